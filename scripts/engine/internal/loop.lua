-- The game's loop: a fresh world, its start, and one tick.

local components = require("engine.internal.components")
local console = require("engine.internal.console")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local scheduler = require("engine.internal.scheduler")
local spawning = require("engine.internal.spawning")
local state_hash = require("engine.internal.state_hash")
local streams = require("engine.internal.streams")
local tape = require("engine.internal.tape")
local time = require("engine.time")
local updates = require("engine.internal.updates")
local vm = require("engine.internal.vm")
local watchers = require("engine.internal.watchers")

local loop = {
    ---The systems that `scripts/conf.lua` names.
    ---@type string[]
    systems = {},
    ---What is still to be put on the root, because a file that it needs is broken.
    ---@type { name: string, fields: table }[]
    unplaced = {},
    is_ticking = false,
}

---Reports an error that belongs to no owner.
---@param body function
---@param ... any
---@return boolean succeeded
local function attempt(body, ...)
    host.grant_time(guard.limits())
    local succeeded, thrown = xpcall(body, guard.capture, ...)
    if not succeeded then
        guard.report(guard.take_captured(thrown))
    end
    return succeeded
end

---@param config any What `scripts/conf.lua` returned.
function loop.apply_config(config)
    if type(config) ~= "table" then
        error("scripts/conf.lua: the file must return a table", 0)
    end
    loop.systems = host.configure(config)
end

---@return boolean succeeded
function loop.configure()
    return not modules.find("conf") or attempt(function()
        loop.apply_config(modules.require("conf"))
    end)
end

---Replaces the world with an empty one. Modules stay loaded.
---@param seed? integer
function loop.reset(seed)
    spawning.forget_all()
    owners.finish(owners.current)
    owners.current = owners.create(vm.options.runs_specs and "the spec" or "the console")
    host.reset_world(seed)
    streams.reset()
    loop.unplaced, loop.is_ticking = {}, false
end

---Starts what is new, and tells systems what has come and gone.
local function catch_up()
    instances.start_new()
    watchers.deliver()
end

---@param entry { name: string, fields: table }
local function place(entry)
    local root = vm.host_modules["engine.world"].root()
    local behaviour = components.prepare("starting the game", entry.name, entry.fields)
    if not instances.find(root, behaviour.name) then
        instances.create(root, behaviour.name, behaviour.class, behaviour.values)
    end
end

---Puts on the root what is still to be put there, in order, up to the first that fails.
function loop.place_waiting()
    while loop.unplaced[1] and attempt(place, loop.unplaced[1]) do
        table.remove(loop.unplaced, 1)
    end
    catch_up()
    host.settle()
end

---@param main string The module of the main script.
---@param fields table Its properties.
function loop.start(main, fields)
    for _, name in ipairs(loop.systems) do
        table.insert(loop.unplaced, { name = name, fields = {} })
    end
    table.insert(loop.unplaced, { name = main, fields = fields })
    loop.place_waiting()
end

local function replay_console()
    for _, line in ipairs(tape.coming_console_lines()) do
        console.run_line(line)
        host.settle()
    end
end

function loop.tick()
    loop.is_ticking = true
    table.clear(guard.runaways)
    if tape.is_playing() then
        replay_console()
    end
    instances.tidy()
    local is_paused, dt = host.begin_tick(), time.tick_length()
    catch_up()
    scheduler.run(is_paused)
    for _, stage in ipairs(updates.STAGES) do
        catch_up()
        if stage == "after_physics" and not is_paused then
            host.step_physics()
        end
        updates.run(stage, dt, is_paused)
    end
    catch_up()
    host.settle()
    if tape.wants_hashes() then
        state_hash.add_parts()
        tape.end_tick()
    end
    loop.is_ticking = false
end

return loop
