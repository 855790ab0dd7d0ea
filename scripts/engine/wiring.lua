local behaviour = require("engine.behaviour")
local check = require("engine.internal.check")
local task = require("engine.task")

---One connection.
---@class Wire
---@field event string What is sent to this entity.
---@field only_from string If not empty, the event's first argument must be an entity with this tag.
---@field target? Entity What is acted on; by default this entity.
---@field component string Its component or behaviour; or empty, for the entity's `enable`, `disable`, `toggle`, `destroy` and `emit`.
---@field method string What is called.
---@field argument any What that is given.
---@field delay number In seconds.
---@field once boolean Whether it works only the first time.

---The behaviour behind the editor's wires: when its entity gets an event, it calls a method of another.
---@class engine.wiring: Behaviour
---@field wires Wire[] Its one property.
---@field private spent table<string, true>
local Wiring = behaviour.define({
    properties = {
        wires = {
            default = {},
            widget = "wires",
            doc = "What happens when this entity gets an event.",
            items = {
                fields = {
                    id = "",
                    event = "",
                    only_from = { default = "", doc = "A tag that whatever has set it off must have." },
                    target = { type = "Entity", doc = "What is acted on." },
                    component = "",
                    method = "",
                    argument = { type = "any", doc = "What the method is given." },
                    delay = { default = 0, min = 0, unit = "s", doc = "How long it waits." },
                    once = { default = false, doc = "Whether it works only the first time." },
                },
            },
        },
    },
    state = { spent = {} },
})

local ENTITY_ACTIONS = {
    enable = function(entity)
        entity.enabled = true
    end,
    disable = function(entity)
        entity.enabled = false
    end,
    toggle = function(entity)
        entity.enabled = not entity.enabled
    end,
    destroy = function(entity)
        entity:destroy()
    end,
    emit = function(entity, event)
        entity:emit(event)
    end,
}

---@package
---@param wire Wire
function Wiring:act(wire)
    local target = wire.target or self.entity
    if not target:is_alive() then
        return
    end
    local subject = wire.component == "" and target or target:get(wire.component)
    ---@type any
    local method = wire.component == "" and ENTITY_ACTIONS[wire.method]
        or wire.component ~= "" and subject and subject[wire.method]
    if not check.is_callable(method) then
        check.fail("the wire for '%s': %s has no %s %s", wire.event, tostring(target), wire.component, wire.method)
    end
    method(subject, wire.argument)
end

function Wiring:attach()
    for index, wire in ipairs(self.wires) do
        local key = (wire --[[@as table]]).id ~= "" and (wire --[[@as table]]).id or tostring(index)
        ---@param first any
        local function hear(first)
            local is_tagged = typeof(first) == "Entity" and first:is_alive() and first:has_tag(wire.only_from)
            if self.spent[key] or wire.only_from ~= "" and not is_tagged then
                return
            end
            self.spent[key] = wire.once or nil
            if wire.delay > 0 then
                task.after(self, wire.delay, "act", wire)
            else
                self:act(wire)
            end
        end
        if wire.event ~= "" and wire.method ~= "" then
            self.entity:on(wire.event, hear)
        end
    end
end

-- Mods reach it, as a metatable.
table.freeze(Wiring)

return Wiring
