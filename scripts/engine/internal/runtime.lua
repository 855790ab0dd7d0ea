-- The functions that the host calls. bindings/src/vm.rs says what each is for.

local asset_handles = require("engine.internal.asset_handles")
local console = require("engine.internal.console")
local frames = require("engine.internal.frames")
local guard = require("engine.internal.guard")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
local kept = require("engine.internal.state.kept")
local loop = require("engine.internal.loop")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")
local shield = require("engine.internal.mods.shield")
local spawning = require("engine.internal.spawning")
local state_hash = require("engine.internal.state_hash")
local tasks = require("engine.internal.tasks")
local tool_host = require("engine.internal.tool_host")
local translations = require("engine.internal.translations")
local variables = require("engine.internal.variables")
local vm = require("engine.internal.vm")

require("engine.classes.entity")
require("engine.internal.state.rewinding")

local runtime = { reset = loop.reset }

function runtime.tick()
    shield.run(loop.tick)
end

---@param seconds number
function runtime.frame(seconds)
    shield.run(frames.run, seconds)
end

---Returns whether other mods are active than before.
---@return boolean
local function follow_membership()
    local has_mods = not vm.options.runs_tools and (realms.are_any or vm.host_modules["engine.mods"].list()[1])
    return has_mods and require("engine.internal.mods.membership").follow() or false
end

if not modules.batch or not next(modules.batch.sources) then
    follow_membership()
end

---The host calls this in the midst of whatever switched the entities on or off.
---@param entities Entity[]
vm.methods[0] = function(entities)
    spawning.follow_activity(entities)
end

if vm.options.is_debugged then
    guard.on_error = require("engine.internal.debugger").reach_error
end

function runtime.configure()
    variables.load()
    runtime.is_configured = loop.configure()
end

function runtime.start_tools()
    loop.reset(0)
    require("engine.internal.tool_scripts").load()
end

function runtime.draw_panels()
    if vm.options.runs_tools then
        require("engine.internal.tool_scripts").draw()
    else
        shield.run(frames.draw_panels)
    end
end

---@param question string
function runtime.answer(question)
    host.grant_time(1)
    tool_host.exchange(require("engine.internal.inspection")[question](tool_host.exchange(nil)))
end

function runtime.poll_debugger()
    raw.tell_debugger("poll")
end

---@param main string
---@param fields table
function runtime.start(main, fields)
    runtime.waiting_main = not runtime.is_configured and { name = main, fields = fields } or nil
    if runtime.is_configured then
        shield.run(loop.start, main, fields)
    end
end

---@param module Module
local function validate(module)
    if module.name == "conf" then
        host.check_config(module.value)
    end
end

---@param paths string[]
---@param is_of_mods? boolean
---@return boolean applied
local function reload(paths, is_of_mods)
    translations.paths = nil
    if table.find(paths, "vars.ron") then
        variables.follow_file(console.run_line)
    end
    local is_waiting = runtime.waiting_main ~= nil or loop.unplaced[1] ~= nil
    local changed = require("engine.internal.reload").apply(paths, validate, is_waiting, is_of_mods)
    if vm.options.runs_tools then
        -- A new panel's file is one that nothing has required yet.
        require("engine.internal.tool_scripts").load()
    end
    if not changed then
        return false
    end
    if modules.loaded["engine.internal.interface"] then
        require("engine.internal.interface").forget_errors()
    end
    if runtime.waiting_main then
        -- Nothing has started, so the world can still take the tick rate that the mended file gives it.
        runtime.is_configured = loop.configure()
        loop.reset(host.seed())
        runtime.start(runtime.waiting_main.name, runtime.waiting_main.fields)
    elseif table.find(changed, "scripts/conf.lua") then
        loop.configure()
    end
    if not (runtime.waiting_main or loop.unplaced[1]) then
        loop.place_mods()
    end
    loop.place_waiting()
    if history.loop[1] then
        -- As a console line, so that a recording has it.
        console.run_line("rewind_again")
    end
    return true
end

---@param paths string[]
---@param is_of_mods? boolean
---@return boolean applied
function runtime.reload(paths, is_of_mods)
    return shield.run(reload, paths, is_of_mods) or false
end

---@param paths string[]
function runtime.follow_mods(paths)
    host.grant_time(1)
    -- A mod that is back gets its data as from a saved game, which must be made before its prefabs are placed afresh.
    local as_saved = kept.is_wanted() and shield.run(require("engine.internal.saved_games").compose)
    if shield.run(follow_membership) then
        -- The past has other scripts than these.
        history.forget()
    end
    mod_store.bind_input()
    if runtime.reload(paths, true) and as_saved then
        shield.run(require("engine.internal.state.loading").load, "the game", as_saved)
    end
end

---@param reloaded string[]
---@param saved string[]
function runtime.announce_assets(reloaded, saved)
    -- A script may have failed for want of one of them.
    local is_stuck = next(owners.paused) or next(modules.broken) or loop.unplaced[1] or runtime.waiting_main
    local has_resumed = is_stuck and runtime.reload({ reloaded[1] or saved[1] })
    asset_handles.announce(reloaded, saved, has_resumed and reloaded[2] == nil)
    if reloaded[1] and history.loop[1] and not has_resumed then
        console.run_line("rewind_again")
    end
end

function runtime.release_assets()
    asset_handles.release_collected()
end

---@param line string
function runtime.run_console_line(line)
    host.grant_time(1)
    shield.run(console.run_line, line)
end

---@return boolean
function runtime.has_stale_tasks()
    return tasks.count_stale() > 0
end

---@return string
function runtime.state_hash()
    return state_hash.whole()
end

---@return string[] problems
---@return integer files
function runtime.check_project()
    return require("engine.internal.project_check").run()
end

---@param ... any
---@return integer
function runtime.run_spec_file(...)
    return require("engine.internal.specs").run_file(...)
end

---@param path string
function runtime.compile(path)
    sandbox.compile(path, raw.read_file(path) or "")
end

---@return number
function runtime.bytes_in_use()
    return collectgarbage("count") * 1024
end

return runtime
