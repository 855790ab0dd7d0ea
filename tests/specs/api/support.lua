-- Finds what stands behind each section of the reference.

local assets = require("engine.assets")
local behaviour = require("engine.behaviour")
local events = require("engine.events")
local hfsm = require("engine.hfsm")
local quat = require("engine.quat")
local random = require("engine.random")
local reference = require("specs.api.reference")
local ui_test = require("engine.ui_test")
local vars = require("engine.vars")
local world = require("engine.world")

local support = { MACHINE = hfsm.define("idle", {}) }

local VAR = vars.define("api.speed", 1)
local MAKERS = {
    Asset = function()
        return assets.load("assets/sounds/jump.wav")
    end,
    Entity = world.spawn,
    Handle = function()
        return events.on("never", print)
    end,
    Machine = function()
        return hfsm.start(support.MACHINE, {})
    end,
    Quat = quat.identity,
    RandomStream = function()
        return random.create(1)
    end,
    Var = function()
        return VAR
    end,
}

---Calls `visit` once with each module, and with an object of each class and component, where its functions can be called.
---@param visit fun(section: reference.Section, holder: any)
function support.each_holder(visit)
    for _, section in ipairs(reference.sections) do
        if section.name == "Ui" then
            local is_visited = false
            ui_test.show(function(ui)
                if not is_visited then
                    is_visited = true
                    visit(section, ui)
                end
            end)
        elseif section.name == "engine.canvas" then
            local Painter, entity = behaviour.define(), world.spawn()
            function Painter.frame()
                visit(section, require(section.name))
            end
            entity:add(Painter)
            world.step()
            world.draw()
            entity:destroy()
        elseif section.chapter == "Modules" then
            visit(section, require(section.name))
        elseif section.chapter == "Classes" then
            visit(section, MAKERS[section.name]())
        elseif section.chapter == "Components" and section.functions[1] then
            local entity = world.spawn({ components = { Model = {}, Animator = {} } })
            visit(section, entity:get(section.name) or entity:add(section.name))
            entity:destroy()
        end
    end
end

return support
