-- Runs what is typed into a running game: a command with its arguments, or else Lua.

local between_ticks = require("engine.internal.between_ticks")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local owners = require("engine.internal.owners")
local sandbox = require("engine.internal.sandbox")
local tape = require("engine.internal.tape")
local tasks = require("engine.internal.tasks")

local console = {
    ---Of those with one name, the newest counts.
    ---@type table<string, Registration[]>
    commands = {},
}

console.COMMAND = owners.define_kind({
    name = "command",
    fields = { name = "string", handler = "function|string" },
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

---@param line string
local function evaluate(line)
    local chunk = sandbox.compile("console", "return " .. line)
    chunk = chunk or assert(sandbox.compile("console", line))
    local results = table.pack(chunk())
    if results.n > 0 then
        sandbox.globals.print(unpack(results, 1, results.n))
    end
end

---@param line string
local function run(line)
    local words = {}
    for word in line:gmatch("%S+") do
        table.insert(words, tonumber(word) or word)
    end
    tape.note("console", line)
    if console.commands[words[1] or ""] then
        local result = console.run_command(unpack(words))
        if result ~= nil then
            sandbox.globals.print(result)
        end
        return
    end
    -- A slip at the prompt is no error of the game's.
    local succeeded, thrown = xpcall(evaluate, guard.capture, line)
    if not succeeded then
        host.announce((guard.take_captured(thrown)))
    end
end

---@param line string
function console.run_line(line)
    run(line)
    host.settle()
    between_ticks.catch_up()
end

owners.register("commands", {
    kind = console.COMMAND,
    owner = owners.current,
    name = "restart_tasks",
    handler = function()
        local restarted, left = tasks.restart_stale()
        local news = { ("restarted %d task%s"):format(restarted, restarted == 1 and "" or "s") }
        for _, place in ipairs(left) do
            table.insert(news, place .. ": this task's function has moved or uses new variables, so it stays as it was")
        end
        host.announce(table.concat(news, "\n  "))
    end,
})

return console
