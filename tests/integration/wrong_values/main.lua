-- Gives each parameter and field that the host declares every wrong value. What is accepted then plays for two ticks.

local app = require("engine.app")
local declared = require("declared")
local panels = require("engine.panels")
local quat = require("engine.quat")
local task = require("engine.task")
local values = require("values")
local world = require("engine.world")

local HERO = { prefab = "prefabs/player.prefab", position = { 0, 0.1, 0 } }
local SOLID = { Shape = {}, Collider = {}, RigidBody = {} }
---What a component needs to be at work.
local SET_UPS = {
    AudioSource = { source = "assets/sounds/fire.wav", looping = true },
    Decal = { material = "assets/land/mud.material" },
    Model = { source = "assets/models/crate.glb" },
    NavAgent = { destination = { 2, 0, 2 } },
    NavMesh = { size = { 4, 4, 4 } },
    Particles = { source = "assets/effects/flame.particles" },
    Terrain = { height_map = "assets/land/peaks.png" },
}
local OF_HERO =
    { Animator = "Player", CharacterController = "Player", Ragdoll = "Player", Cloth = "Cape", Socket = "Hoe" }

local counts = { refused = 0, accepted = 0 }
---The latest call for the canvas, which only a frame may make.
local waiting
---Likewise the calls for the next panel.
local waiting_for_ui = {}

local function count(is_accepted, problem)
    assert(is_accepted or not tostring(problem):find("bug of its own"), problem)
    local outcome = is_accepted and "accepted" or "refused"
    counts[outcome] = counts[outcome] + 1
    return is_accepted
end

---Returns an entity, and its component of a name or else itself.
local function subject(name)
    if OF_HERO[name] then
        local hero = world.spawn(HERO)
        return hero, (hero:find(OF_HERO[name]) or hero):get(name)
    end
    local components = table.clone(SOLID)
    if SET_UPS[name] or declared.classes[name] and name ~= "Entity" and name ~= "Quat" and not name:find("%.") then
        components[name] = SET_UPS[name] or {}
    end
    local entity = world.spawn({ position = { 0, 0.6, 0 }, components = components })
    return entity, components[name] and entity:get(name) or name == "Quat" and quat.from_euler(1, 1, 1) or entity
end

local function try_each(owner, what, kind, use)
    print("trying " .. owner .. " " .. what)
    local entity, object
    values.each_wrong(kind, function(value)
        if not entity then
            entity, object = subject(owner)
        end
        if count(pcall(use, entity, object, value)) then
            task.wait(2 / 60)
            entity:destroy()
            entity = nil
        end
    end)
    if entity then
        entity:destroy()
    end
    task.wait(1 / 60)
end

local function call(entry, object, arguments)
    if entry.is_method then
        object[entry.name](object, unpack(arguments, 1, #entry.parameters))
    elseif entry.owner == "engine.canvas" then
        waiting = { require(entry.owner)[entry.name], arguments, #entry.parameters }
    else
        require(entry.owner)[entry.name](unpack(arguments, 1, #entry.parameters))
    end
end

---With right arguments: on its object, on one that is gone, and on all that is no such object.
local function try_object(entry)
    print("trying " .. entry.owner .. " " .. entry.name)
    local entity, object = subject(entry.owner)
    local arguments = values.arguments(entry, entity)
    count(pcall(call, entry, object, arguments))
    task.wait(2 / 60)
    entity:destroy()
    count(pcall(call, entry, object, arguments))
    if entry.is_method then
        local method = object[entry.name]
        values.each_wrong("self", function(value)
            count(pcall(method, value, unpack(arguments, 1, #entry.parameters)))
        end)
    end
end

local function try_function(entry)
    try_object(entry)
    for wrong, parameter in ipairs(entry.parameters) do
        try_each(entry.owner, entry.name .. " " .. parameter.name, parameter.kind, function(entity, object, value)
            call(entry, object, values.arguments(entry, entity, wrong, value))
        end)
    end
end

---A `Ui` exists only in a panel, so all of one parameter's values go into the same frame.
local function try_widget(entry)
    for wrong = 0, #entry.parameters do
        print("trying Ui " .. entry.name .. " " .. wrong)
        waiting_for_ui = { entry = entry }
        values.each_wrong(wrong > 0 and entry.parameters[wrong].kind or "self", function(value)
            table.insert(waiting_for_ui, values.arguments(entry, world.root(), wrong, value))
        end)
        task.wait(2 / 60)
    end
    waiting_for_ui = {}
end

local function show_widgets(ui)
    for index, arguments in ipairs(waiting_for_ui) do
        local function add()
            local _, problem = pcall(call, waiting_for_ui.entry, ui, arguments)
            assert(not tostring(problem):find("bug of its own"), problem)
        end
        if waiting_for_ui.entry.name:find("^paint") then
            ui:canvas("canvas " .. index, {}, add)
        else
            add()
        end
    end
end

local function is_component(fields)
    local last = fields[#fields]
    return last and last.name == "entity" and pcall(world.query, fields.name)
end

local function try_all()
    local names = {}
    for name, fields in pairs(declared.classes) do
        fields.name = name
        names[#names + 1] = (name == "Entity" or is_component(fields)) and name or nil
    end
    table.sort(names)
    for _, name in ipairs(names) do
        for _, field in ipairs(declared.classes[name]) do
            try_each(name, field.name, field.kind, function(_, object, value)
                object[field.name] = value
            end)
            local entity, object = subject(name)
            local value = object[field.name]
            entity:destroy()
            assert(not count(pcall(function()
                object[field.name] = value
            end)), name .. "." .. field.name .. " was set through a stale handle")
        end
    end
    for _, entry in ipairs(declared.functions) do
        if entry.owner == "Ui" then
            try_widget(entry)
        elseif entry.owner ~= "engine.app" or entry.name ~= "quit" then
            try_function(entry)
        end
    end
    -- Last, since what it accepts ends the game with this tick.
    values.each_wrong("integer", function(value)
        count(pcall(app.quit, value))
    end)
    print(("done: %d refused, %d accepted"):format(counts.refused, counts.accepted))
    app.quit()
end

local Main = require("engine.behaviour").define({ runs_while_paused = true })

function Main.start()
    world.spawn({ position = { 0, 2, 5 }, components = { Camera = {}, AudioListener = {} } })
    world.spawn({ rotation = quat.from_euler(-1, 0, 0), components = { Sun = {} } })
    local floor = { Shape = { size = { 8, 1, 8 } }, Collider = {}, NavMesh = { size = { 8, 4, 8 } } }
    world.spawn({ position = { 0, -0.5, 0 }, components = floor })
    panels.add("Wrong values", show_widgets)
    task.spawn(try_all)
end

function Main.frame()
    if waiting then
        local _, problem = pcall(waiting[1], unpack(waiting[2], 1, waiting[3]))
        assert(not tostring(problem):find("bug of its own"), problem)
    end
end

return Main
