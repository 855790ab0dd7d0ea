-- Runs what is typed into a running game: a command with its arguments, or else Lua.

local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local command_line = require("engine.internal.command_line")
local guard = require("engine.internal.guard")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
local log_store = require("engine.internal.log_store")
local owners = require("engine.internal.owners")
local past = require("engine.internal.past")
local sandbox = require("engine.internal.sandbox")
local tape = require("engine.internal.tape")
local tasks = require("engine.internal.tasks")

local console = {
    ---Of those with one name, the newest counts.
    ---@type table<string, Registration[]>
    commands = {},
    ---A line that starts with this runs one of the scripts' commands, or nothing.
    COMMAND_ONLY = ":",
}

---The handlers of the engine's own commands, which a rewind does not play again.
---@type table<function|string, true>
local is_engines = {}

console.COMMAND = owners.define_kind({
    name = "command",
    fields = { name = "string", handler = "function|string", options = "table|nil" },
    start = function(command)
        console.commands[command.name] = console.commands[command.name] or {}
        table.insert(console.commands[command.name], command)
    end,
    stop = function(command)
        local namesakes = console.commands[command.name]
        table.remove(namesakes, table.find(namesakes, command))
        console.commands[command.name] = namesakes[1] and namesakes
    end,
})

---The commands that only a person may give, and no script. They load late, since most runs have no use for them.
---@return table<string, TypedCommand>
function console.typed_commands()
    return require("engine.internal.typed_commands")
end

---Its keys are the names of all that can be typed.
---@return table<string, any>
function console.all_commands()
    local all = table.clone(console.typed_commands()) --[[@as table]]
    for name in pairs(console.commands) do
        all[name] = true
    end
    return all
end

---The command that a typed word names.
---@param name string
---@return Registration|TypedCommand?
function console.find(name)
    local namesakes = console.commands[name]
    return namesakes and namesakes[#namesakes] or console.typed_commands()[name]
end

---@param name string
---@param ... any
---@return any
function console.run_command(name, ...)
    local namesakes = console.commands[name]
    local command = namesakes[#namesakes]
    local owner = owners.whole(command.owner)
    local succeeded, result = guard.call(owner, owners.invoke, owner, command.handler, ...)
    if succeeded then
        return result
    end
    return nil
end

---@param ... any
local function show(...)
    local parts = table.pack(...)
    for index = 1, parts.n do
        local part = parts[index]
        parts[index] = type(part) == "table" and require("engine.internal.describe").at_length(part) or tostring(part)
    end
    if parts.n > 0 then
        log_store.print("console", table.concat(parts, "\t"))
    end
end

---The prompt has the game's globals, and the engine's modules by their short names. A new name is its own.
local PROMPT = setmetatable({}, {
    __index = function(_, name)
        local is_module = sandbox.globals[name] == nil and console.module_names()[name]
        return is_module and require("engine." .. name) or sandbox.environment[name]
    end,
    __newindex = function(prompt, name, value)
        if sandbox.globals[name] == nil then
            rawset(prompt, name, value)
        else
            sandbox.environment[name] = value
        end
    end,
})

---@return table<string, true>
function console.module_names()
    local names = {}
    for name in pairs(require("engine.internal.modules").available()) do
        names[name:match("^engine%.(.*)$") or ""] = true
    end
    names[""], names.tools, names.ui_test, names.replay = nil, nil, nil, nil
    return names
end

---@param line string
local function evaluate(line)
    local chunk = sandbox.compile("console", "return " .. line, PROMPT)
    local problem
    if not chunk then
        chunk, problem = sandbox.compile("console", line, PROMPT)
    end
    if not chunk then
        local word = line:match("^%s*([%a_][%w_]*)%s+[^%s=.(]")
        local hint = word and check.suggest(word, console.all_commands()) or ""
        error(hint ~= "" and ("console:1: there is no command '%s'%s"):format(word, hint) or problem, 0)
    end
    show(chunk())
end

---@param name string
---@param command Registration|TypedCommand
---@param words Word[]
local function obey(name, command, words)
    local values, problem = command_line.read(command.options and command.options.arguments, words)
    if not values then
        error(("%s: %s\n  usage: %s"):format(name, problem, command_line.usage(name, command.options)), 0)
    end
    local result
    if command.kind then
        result = console.run_command(name, unpack(values, 1, values.n))
    else
        result = command.handler(unpack(values, 1, values.n))
    end
    if result ~= nil then
        show(result)
    end
end

---@param line string
---@param is_new boolean Whether it has just been given, and is not being played again.
---@return Registration|TypedCommand|false|nil command
local function run(line, is_new)
    local is_command_only = line:sub(1, 1) == console.COMMAND_ONLY
    local words = command_line.split(is_command_only and line:sub(2) or line)
    local name = words[1] and not words[1].is_quoted and table.remove(words, 1).text or ""
    local command = not (words[1] and words[1].text:find("^=") and not words[1].is_quoted) and console.find(name)
    if is_command_only and not (command and command.kind) then
        host.warn(("there is no command '%s' to run"):format(name))
        return nil
    elseif is_new and not (command and command.is_outside) then
        tape.note("console", line)
    end
    -- A slip at the prompt is no error of the game's.
    local succeeded, thrown
    if command then
        succeeded, thrown = pcall(obey, name, command, words)
    else
        succeeded, thrown = xpcall(evaluate, guard.capture, line)
    end
    if not succeeded then
        host.complain((guard.take_captured(thrown)))
    end
    host.settle()
    between_ticks.catch_up()
    return command
end

---@param line string
function console.run_line(line)
    local position = history.is_kept and past.position()
    local command = run(line, true)
    -- A command that has itself rewound would do so for ever.
    if position and history.is_kept and position == past.position() then
        if not command then
            history.lua_typed_at = position
        elseif command.kind and not is_engines[command.handler] then
            past.note_command(line)
        end
    end
end

---For the end of a tick that came from the past: gives the commands again that followed it then.
function console.play_again()
    for _, line in ipairs(past.latest_commands()) do
        run(line, false)
    end
end

---For the engine's own.
---@param name string
---@param options CommandOptions
---@param handler function
function console.add_command(name, options, handler)
    local command =
        { kind = console.COMMAND, owner = owners.current, name = name, options = options, handler = handler }
    is_engines[handler] = true
    owners.register("commands", command)
end

console.add_command("restart_tasks", { doc = "Starts the tasks that are in old code again", arguments = {} }, function()
    local restarted, left = tasks.restart_stale()
    local news = { ("restarted %d task%s"):format(restarted, restarted == 1 and "" or "s") }
    for _, place in ipairs(left) do
        table.insert(news, place .. ": this task's function has moved or uses new variables, so it stays as it was")
    end
    host.announce(table.concat(news, "\n  "))
end)

return console
