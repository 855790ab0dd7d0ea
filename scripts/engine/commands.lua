local check = require("engine.internal.check")
local console = require("engine.internal.console")
local data = require("engine.internal.data")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")

---Named commands, which scripts can run and which can be typed into a game started with `--console`. The engine has
---`restart_tasks` and those of `engine.rewind`. They are owned as subscriptions are; see `engine.events`.
---@class engine.commands
local commands = {}

---Adds a command, which hides any older one of that name. Typed arguments arrive as numbers or strings.
---@param name string One word.
---@param handler function
---@return Handle
---@overload fun(owner: table|Entity, name: string, handler: function|string): Handle
function commands.add(name, handler, ...)
    local owner, word, callback = owners.split("commands.add", name, handler, ...)
    check.type("commands.add", "name", word, "string")
    if not word:find("^%S+$") then
        check.fail("commands.add: argument 'name': expected one word, got '%s'", word)
    end
    owners.check_handler("commands.add", owner, callback)
    local command = { kind = console.COMMAND, owner = owner, name = word, handler = callback }
    return handles.wrap(owners.register("commands.add", command))
end

---Runs a command, and returns its result.
---@param name string
---@param ... any
---@return any
function commands.run(name, ...)
    check.type("commands.run", "name", name, "string")
    phase.check_writable("commands.run")
    if not console.commands[name] then
        check.fail("commands.run: there is no command '%s'%s", name, check.suggest(name, console.commands))
    end
    return console.run_command(name, ...)
end

---The names of all commands, sorted.
---@return string[]
function commands.names()
    return data.names(console.commands)
end

return commands
