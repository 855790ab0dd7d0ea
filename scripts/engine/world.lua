local check = require("engine.internal.check")
local components = require("engine.internal.components")
local frames = require("engine.internal.frames")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local loop = require("engine.internal.loop")
local phase = require("engine.internal.phase")
local spawning = require("engine.internal.spawning")
local vm = require("engine.internal.vm")

---Ends a spec that steps while it waits for something that never comes.
local MAX_SPEC_SECONDS = 60

---@class engine.world
local world = table.clone(vm.host_modules["engine.world"])

---Spawns an entity with its components and children; on an error, nothing. Its behaviours start before the next stage.
---@param description? EntityDescription
---@return Entity
function world.spawn(description)
    check.type("world.spawn", "description", description, "table?")
    phase.check_writable("world.spawn")
    return spawning.spawn(description or {})
end

---The active entities that have all these components, oldest first. With none, every active entity.
---@param ... string|table Names like `"RigidBody"` or `"game.mover"`, or behaviours' tables.
---@return Entity[]
function world.query(...)
    local names = {}
    for index = 1, select("#", ...) do
        names[index] = components.name("world.query", (select(index, ...)))
    end
    return components.query(names)
end

---@param caller string
local function check_in_spec(caller)
    phase.check_writable(caller)
    if not vm.options.runs_specs or loop.is_ticking or guard.depth > 0 then
        check.fail("%s: only a spec's own code may call this", caller)
    end
end

local function raise_collected()
    local message = table.remove(guard.collected, 1)
    if message then
        error(message, 0)
    end
end

---In a spec: runs some ticks, by default one. An error in a behaviour, a task or a timer is raised from here.
---@param ticks? integer
function world.step(ticks)
    check.type("world.step", "ticks", ticks, "number?")
    check_in_spec("world.step")
    ticks = ticks or 1
    if not (ticks >= 0 and ticks % 1 == 0) then
        check.fail("world.step: argument 'ticks': expected a whole number from 0 up, got %s", tostring(ticks))
    end
    local deadline = require("engine.internal.specs").started_at + MAX_SPEC_SECONDS
    for _ = 1, ticks do
        loop.tick()
        host.grant_time(guard.outside_limits)
        raise_collected()
        if host.real_time() > deadline then
            check.fail("world.step: the spec has run for over %d seconds and was stopped", MAX_SPEC_SECONDS)
        end
    end
end

---In a spec: runs the `frame` callbacks and panels of one frame, and returns the lines of each panel by its title.
---@param seconds? number The frame's length; by default a sixtieth.
---@return table<string, string[]>
function world.draw(seconds)
    check.seconds("world.draw", "seconds", seconds or 0)
    check_in_spec("world.draw")
    local by_title = {}
    for _, panel in ipairs(frames.run(seconds or (1 / 60))) do
        by_title[panel.title] = panel.lines
    end
    raise_collected()
    return by_title
end

---In a spec: starts the game as `moonseed run` does, with its systems and its main script.
function world.start_game()
    check_in_spec("world.start_game")
    loop.start("main", {})
    raise_collected()
end

return world
