local check = require("engine.internal.check")
local command_line = require("engine.internal.command_line")
local data = require("engine.internal.data")
local tool_host = require("engine.internal.tool_host")
local tool_scripts = require("engine.internal.tool_scripts")
local vm = require("engine.internal.vm")

---@class engine.tools
local tools = table.clone(vm.host_modules["engine.tools"])

---A way for a typed line to go on.
---@class Suggestion
---@field word string What would take the last word's place.
---@field doc string What it means, or empty.
---@field line string The whole line with it.

---The ways for a typed line to go on.
---@class Completion
---@field suggestions Suggestion[] Sorted.
---@field usage string The arguments of the line's command, or empty.

---A var, with its declaration.
---@class VarInfo: PropertyOptions
---@field name string Like `player.speed`.
---@field value any As it is now.

---A value that the game has put on show.
---@class Watch
---@field name string As `log.watch` was given it.
---@field text string The value.

---The game's pace and its past. A place on the timeline counts ticks, paused ones too.
---@class Timeline
---@field is_held boolean Whether the commands `pause`, `step` or `seek` have stopped it.
---@field speed number What the command `speed` has set.
---@field tick integer As `time.ticks` has it.
---@field tick_length number In seconds.
---@field first integer The earliest place that it can go back to.
---@field position integer Where it is.
---@field last integer Where the player takes over. It is past `position` while earlier input plays again.
---@field loop_start? integer Where each save takes it back to.

---A running state machine.
---@class MachineInfo
---@field key string Its owner and its field there, for `tools.machine`.
---@field name string As `hfsm.define` was given it.
---@field owner string The entity and behaviour, or the module, that holds it.

---One state of a machine.
---@class MachineState
---@field name string Its own, without those that it lies in.
---@field depth integer From 1 for the outermost.
---@field seconds? number If it is current, how long it has been.

---A transition that a machine has taken.
---@class MachineTransition
---@field tick integer When.
---@field from string The states that it was in.
---@field to string The states that it came to, or its result.
---@field cause string Its event, or else `after`, `when` or `go`.

---What a state machine is doing.
---@class MachineView
---@field name string As `hfsm.define` was given it.
---@field path string Its current states.
---@field result? string Set once it has ended.
---@field states MachineState[] All of them, each followed by those inside it.
---@field transitions MachineTransition[] The last 20, oldest first.
---@field action? MachineView The action that it is running.

---@param question string
---@param argument any
---@return any
local function ask(question, argument)
    check.as("tools." .. question, tool_host.check_granted)
    if vm.options.runs_tools then
        return tool_host.ask(question, argument)
    end
    return data.copy((require("engine.internal.inspection")[question](argument)))
end

---Like `run`, for a command whose arguments are values: booleans, numbers, strings and vectors.
---@param name string
---@param ... any
function tools.run_command(name, ...)
    tools.run(command_line.join("tools.run_command", name, ...))
end

---How a line that is being typed might go on: by a command, an argument of one, or a Lua name.
---@param line string
---@return Completion
function tools.complete(line)
    check.type("tools.complete", "line", line, "string")
    return ask("complete", line) or { suggestions = {}, usage = "" }
end

---All vars, by name.
---@return VarInfo[]
function tools.vars()
    return ask("vars") or {}
end

---What `log.watch` has put on show, oldest first.
---@return Watch[]
function tools.watches()
    return ask("watches") or {}
end

---The game's pace and its past.
---@return Timeline
function tools.timeline()
    return ask("timeline")
end

---The state machines that behaviours and modules hold. It looks through them all, so it is not for every frame.
---@return MachineInfo[]
function tools.machines()
    return ask("machines") or {}
end

---One of those that `machines` last listed, as it is now.
---@param key string
---@return MachineView?
function tools.machine(key)
    check.type("tools.machine", "key", key, "string")
    return ask("machine", key)
end

---The path of the oldest level that the game has loaded.
---@return string?
function tools.level()
    return ask("level")
end

---Some fields of an entity in a level that the game has loaded, each in a list of its own; nil if the entity is gone.
---@param path string
---@param id string
---@param fields string[][] Each as `engine.prefabs` names one.
---@return any[][]?
function tools.live(path, id, fields)
    check.type("tools.live", "path", path, "string")
    check.type("tools.live", "id", id, "string")
    check.type("tools.live", "fields", fields, "table")
    return ask("live", { path = path, id = id, fields = fields })
end

---The modules of the files in a folder of `scripts/editor/` that have loaded, each with its file's name and path. It is
---the same read-only list until the next save.
---@param folder string Like `tools`.
---@return { name: string, path: string, module: any }[]
function tools.extensions(folder)
    check.as("tools.extensions", tool_host.check_granted)
    check.type("tools.extensions", "folder", folder, "string")
    return tool_scripts.extensions(folder)
end

---Likewise the modules in `scripts/editor/panels/` that are panels, the project's among them.
---@return table[]
function tools.panels()
    check.as("tools.panels", tool_host.check_granted)
    return tool_scripts.panels()
end

return tools
