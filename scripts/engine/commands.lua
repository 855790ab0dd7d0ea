local check = require("engine.internal.check")
local command_line = require("engine.internal.command_line")
local console = require("engine.internal.console")
local data = require("engine.internal.data")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local realms = require("engine.internal.mods.realms")
local tool_host = require("engine.internal.tool_host")

---Named commands, which scripts can run and which can be typed into the console. They are owned as subscriptions are;
---see `engine.events`.
---@class engine.commands
local commands = {}

---One argument of a command. The last, if it is a string or an entity, takes the rest of the line.
---@class CommandArgument
---@field name string What help and errors call it.
---@field type? "any"|"boolean"|"number"|"integer"|"string"|"vector"|"Entity" Left out, that of its default, or else a string. A vector is typed as three numbers, and an entity by its name.
---@field default? any Serves when it is left out.
---@field optional? boolean Lets it be left out with no default.
---@field min? number The least that a number may be.
---@field max? number The most that a number may be.
---@field choices? any[] All that it may be. The console completes them.
---@field suggest? fun(...: string): any[] Gives the console values to offer, from the words before it. It must change nothing.

---What a command takes.
---@class CommandOptions
---@field doc? string One line, for `help`.
---@field arguments? CommandArgument[] Left out, each typed word arrives as a number or else as a string.

---Adds a command, which hides any older one of that name.
---@param name string One word.
---@param options CommandOptions
---@param handler function
---@return Handle
---@overload fun(name: string, handler: function): Handle
---@overload fun(owner: table|Entity, name: string, handler: function|string): Handle
---@overload fun(owner: table|Entity, name: string, options: CommandOptions, handler: function|string): Handle
function commands.add(name, options, handler, ...)
    local owner, word, declared, callback = owners.split("commands.add", name, options, handler, ...)
    if callback == nil then
        declared, callback = nil, declared
    end
    check.type("commands.add", "name", word, "string")
    check.type("commands.add", "options", declared, "table?")
    if not word:find("^%S+$") then
        check.fail("commands.add: argument 'name': expected one word, got '%s'", word)
    end
    command_line.check_options("commands.add", declared or {})
    owners.check_handler("commands.add", owner, callback)
    local command = { kind = console.COMMAND, owner = owner, name = word, options = declared, handler = callback }
    return handles.wrap(owners.register("commands.add", command))
end

---@param caller string
---@param name string
local function check_known(caller, name)
    check.type(caller, "name", name, "string")
    if not console.commands[name] then
        check.fail("%s: there is no command '%s'%s", caller, name, check.suggest(name, console.commands))
    end
end

---Runs a command, and returns its result. Arguments that it has declared are checked, and get their defaults.
---@param name string
---@param ... any
---@return any
function commands.run(name, ...)
    check_known("commands.run", name)
    phase.check_writable("commands.run")
    local values, options = table.pack(...), console.find(name).options
    for index, argument in ipairs(options and options.arguments or {}) do
        local value, problem = data.first_set(values[index], argument.default), nil
        if value ~= nil or not argument.optional then
            value, problem = command_line.conform(argument, value)
        end
        if problem then
            check.fail("commands.run: %s: %s: %s", name, argument.name, problem)
        end
        values[index], values.n = value, math.max(values.n, index)
    end
    return console.run_command(name, unpack(values, 1, values.n))
end

---For a panel or a `frame`: has a command run once the frame is drawn, as if it had been typed, so that a recording
---has it. Its arguments are booleans, numbers, strings and vectors.
---@param name string
---@param ... any
function commands.queue(name, ...)
    check_known("commands.queue", name)
    if phase.current ~= "drawing" then
        check.fail("commands.queue: it is for while a frame is drawn; commands.run runs a command now")
    end
    local options = console.find(name).options
    for _, value in ipairs({ ... }) do
        if type(value) == "vector" and not (options and options.arguments) then
            check.fail("commands.queue: '%s' must declare its arguments to be given a vector", name)
        end
    end
    -- By then the command may be gone, and a mod's line must not be taken for Lua or for one that only a person may give.
    tool_host.queue((realms.are_any and console.COMMAND_ONLY or "") .. command_line.join("commands.queue", name, ...))
end

---The names of all commands that scripts can run, sorted.
---@return string[]
function commands.names()
    return data.names(console.commands)
end

return commands
