-- What the specs of physics share, beside the scenery of the world's.

local time = require("engine.time")

local support = table.clone(require("specs.world.support"))

support.error_of = require("specs.gameplay.support").error_of

local EVENTS = { "contact_began", "contact_ended", "trigger_entered", "trigger_exited", "joint_broke" }

---Lists the events of physics that an entity gets from now on.
---@param entity Entity
function support.listen(entity)
    local heard = {}
    for _, name in ipairs(EVENTS) do
        entity:on(name, function(other, contact)
            table.insert(heard, { name = name, other = other, contact = contact, tick = time.ticks() })
        end)
    end
    return heard
end

---The names of such events, in one string.
function support.story(heard)
    local names = {}
    for index, event in ipairs(heard) do
        names[index] = event.name
    end
    return table.concat(names, " ")
end

return support
