-- The game's loop: a fresh world, its start, and one tick.

local between_ticks = require("engine.internal.between_ticks")
local components = require("engine.internal.components")
local console = require("engine.internal.console")
local guard = require("engine.internal.guard")
local happenings = require("engine.internal.happenings")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local kept = require("engine.internal.state.kept")
local level_list = require("engine.internal.level_list")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local past = require("engine.internal.past")
local prefab_store = require("engine.internal.prefab_store")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local save_store = require("engine.internal.save_store")
local scheduler = require("engine.internal.scheduler")
local screens = require("engine.gui.screens")
local spawning = require("engine.internal.spawning")
local state_hash = require("engine.internal.state_hash")
local streams = require("engine.internal.streams")
local tape = require("engine.internal.tape")
local time = require("engine.time")
local timing = require("engine.internal.timing")
local updates = require("engine.internal.updates")
local vm = require("engine.internal.vm")
local watch_list = require("engine.internal.watch_list")
local watchers = require("engine.internal.watchers")

local loop = {
    ---The systems that `scripts/conf.lua` names.
    ---@type string[]
    systems = {},
    ---The steps of the game's start that are still to be taken, because a file that one needs is broken.
    ---@type function[]
    unplaced = {},
}

---Reports an error that belongs to no owner.
---@param body function
---@param ... any
---@return boolean succeeded
local function attempt(body, ...)
    host.grant_time(guard.limits())
    local succeeded, thrown = xpcall(body, guard.capture, ...)
    if not succeeded then
        guard.report_unowned(thrown)
    end
    return succeeded
end

---@param config any What `scripts/conf.lua` returned.
function loop.apply_config(config)
    if type(config) ~= "table" then
        error("scripts/conf.lua: the file must return a table", 0)
    end
    loop.systems = host.configure(config)
    realms.most_bytes, realms.most_entities = mod_store.budgets()
    history.configure()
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
    owners.outside = owners.current
    host.reset_world(seed)
    streams.reset()
    level_list.reset()
    kept.data = nil
    watch_list.clear()
    screens.restore(nil)
    history.forget()
    history.configure()
    loop.unplaced, between_ticks.waiting, between_ticks.is_ticking = {}, {}, false
end

---Starts what is new, and tells systems what has come and gone.
local function catch_up()
    instances.start_new()
    watchers.deliver()
end

---@param name string
---@param fields table
local function place(name, fields)
    local root = vm.host_modules["engine.world"].root()
    local behaviour = components.prepare("starting the game", name, fields)
    if not instances.find(root, behaviour.name) then
        instances.create(root, behaviour.name, behaviour.class, behaviour.values)
    end
end

function loop.place_mods()
    if realms.are_any then
        require("engine.internal.mods.membership").place_mains()
    end
end

---Takes the steps of the start that are still to be taken, in order, up to the first that fails.
function loop.place_waiting()
    while loop.unplaced[1] and attempt(loop.unplaced[1]) do
        table.remove(loop.unplaced, 1)
    end
    catch_up()
    host.settle()
    between_ticks.catch_up()
end

---@param step function
---@param ... any
local function plan(step, ...)
    local arguments = { ... }
    table.insert(loop.unplaced, function()
        step(unpack(arguments))
    end)
end

---@param main string The module of the main script.
---@param fields table Its properties.
---@param level? string In place of the first.
function loop.start(main, fields, level)
    if realms.in_order[1] then
        tape.note("mods", realms.spell_names())
    end
    local saved = save_store.read_first()
    if saved then
        plan(require("engine.internal.state.loading").load, "the saved game to start from", saved)
        return loop.place_waiting()
    end
    level = level or prefab_store.first_level()
    if level then
        -- First, so that no script starts without the level that it counts on.
        plan(level_list.check, "the first level", level)
    end
    for _, name in ipairs(loop.systems) do
        plan(place, name, {})
    end
    plan(place, main, fields)
    plan(loop.place_mods)
    if level then
        -- The systems and the main script must have started, to hear that it has loaded.
        plan(level_list.load, "the first level", { path = level, replaces = false, keep = {}, data = {} }, catch_up)
    end
    return loop.place_waiting()
end

local function replay_console()
    for _, line in ipairs(tape.coming_console_lines()) do
        console.run_line(line)
    end
end

---What the host does just before a stage.
local HOST_STEPS = {
    before_pose = host.advance_characters,
    after_animation = host.pose_characters,
    after_physics = host.step_physics,
}

function loop.tick()
    table.clear(guard.runaways)
    if vm.options.is_debugged then
        raw.tell_debugger("poll")
    end
    if tape.is_playing() then
        replay_console()
    end
    local is_from_past = history.is_kept and past.is_playing()
    if history.is_kept then
        history.keep()
    end
    between_ticks.is_ticking = true
    instances.tidy()
    local is_paused, dt = host.begin_tick(), time.tick_length()
    if level_list.state.coming[1] then
        attempt(level_list.advance)
    end
    catch_up()
    screens.tick()
    scheduler.run(is_paused)
    for _, stage in ipairs(updates.STAGES) do
        catch_up()
        if HOST_STEPS[stage] and not is_paused then
            HOST_STEPS[stage]()
            happenings.deliver()
        end
        updates.run(stage, dt, is_paused)
    end
    catch_up()
    host.settle()
    if not is_paused then
        host.step_cloth()
    end
    host.step_sounds()
    if tape.wants_hashes() then
        state_hash.add_parts()
        tape.end_tick()
    end
    between_ticks.is_ticking = false
    if is_from_past then
        console.play_again()
    end
    between_ticks.catch_up()
    timing.hand_over()
end

return loop
