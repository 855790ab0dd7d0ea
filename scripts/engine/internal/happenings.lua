-- Delivers the events that the host has queued for entities: contacts, triggers, joints that broke.

local channels = require("engine.internal.channels")
local host = require("engine.internal.host")

local happenings = {}

function happenings.deliver()
    for index = 1, host.take_happenings() do
        local entity, name = host.happening(index)
        local by_name = channels.by_target[entity]
        local arguments = by_name and by_name[name] and host.happening_arguments(index)
        if arguments then
            channels.emit(entity, name, unpack(arguments))
        end
    end
end

return happenings
