local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local components = require("engine.internal.components")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local loop = require("engine.internal.loop")
local phase = require("engine.internal.phase")
local spawning = require("engine.internal.spawning")
local vm = require("engine.internal.vm")

local ENTITY_FIELDS = {}
for name in ("name position rotation scale parent enabled tags order components children overrides"):gmatch("%S+") do
    ENTITY_FIELDS[name] = true
end

---@class engine.world
local world = table.clone(vm.host_modules["engine.world"])

---Spawns an entity with its components and children; on an error, nothing. Its behaviours start before the next stage.
---@param description? EntityDescription
---@return Entity
function world.spawn(description)
    check.type("world.spawn", "description", description, "table?")
    phase.check_writable("world.spawn")
    if rawequal(description, world) then
        check.fail("world.spawn: a module's function is called with a dot, as world.spawn(...), and not with a colon")
    end
    return spawning.spawn(description or {}, "world.spawn")
end

---Spawns a prefab, and returns its root; on an error, nothing. The instance follows the prefab's file from then on.
---@param path string Like `prefabs/crate.prefab`.
---@param overrides? table Fields of the root, like `position`, and patches for the prefab's entities by id.
---@return Entity
function world.instantiate(path, overrides)
    check.type("world.instantiate", "path", path, "string")
    check.type("world.instantiate", "overrides", overrides, "table?")
    phase.check_writable("world.instantiate")
    local description = {}
    for key, value in pairs(overrides or {}) do
        if ENTITY_FIELDS[key] then
            description[key] = value
        end
    end
    for id, fields in pairs(overrides or {}) do
        if not ENTITY_FIELDS[id] then
            description.overrides = table.clone(description.overrides or {})
            description.overrides[id] = fields
        end
    end
    local root = type(description.overrides) == "table" and description.overrides.root
    if type(root) == "table" and root.parent ~= nil then
        description.overrides, description.parent = table.clone(description.overrides), root.parent
        description.overrides.root = table.clone(root)
        description.overrides.root.parent = nil
    end
    description.prefab = path
    return spawning.spawn(description, "world.instantiate")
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
    if not vm.options.runs_specs or between_ticks.is_ticking or guard.depth > 0 then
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
    local specs = require("engine.internal.specs")
    for _ = 1, ticks do
        loop.tick()
        host.grant_time(guard.outside_limits)
        raise_collected()
        if host.real_time() > specs.started_at + specs.time_limit and not vm.options.is_debugged then
            local advice = "world.set_time_limit allows it more"
            check.fail("world.step: the spec has run for over %g seconds and was stopped; %s", specs.time_limit, advice)
        end
    end
end

---In a spec: lets this test step for so many real seconds, and not the usual 60.
---@param seconds number
function world.set_time_limit(seconds)
    check.seconds("world.set_time_limit", "seconds", seconds)
    check_in_spec("world.set_time_limit")
    require("engine.internal.specs").time_limit = seconds
end

---In a spec: runs the `frame` callbacks and panels of one frame. `engine.ui_test` tells what those show.
---@param seconds? number The frame's length; by default a sixtieth.
function world.draw(seconds)
    check.seconds("world.draw", "seconds", seconds or 0)
    check_in_spec("world.draw")
    require("engine.internal.spec_frames").run(seconds or (1 / 60))
    raise_collected()
end

---In a spec: starts the game as `moonseed run` does, with its systems, its main script and its level.
---@param level? string A prefab to start in, as with `--level`.
function world.start_game(level)
    check_in_spec("world.start_game")
    check.type("world.start_game", "level", level, "string?")
    loop.start("main", {}, level)
    raise_collected()
end

return world
