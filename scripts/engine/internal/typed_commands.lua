-- The commands that only a person may give, since they write files or reach outside the simulation.

local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local command_line = require("engine.internal.command_line")
local console = require("engine.internal.console")
local data = require("engine.internal.data")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
local pace = require("engine.internal.pace")
local past = require("engine.internal.past")
local tape = require("engine.internal.tape")
local time = require("engine.time")
local variables = require("engine.internal.variables")

local TEST_SECONDS = 5

---@class TypedCommand
---@field options CommandOptions
---@field handler function
---@field is_outside? boolean The simulation cannot tell, so a recording leaves it out.
---@field kind nil

---@type table<string, TypedCommand>
local commands = {}

---@param name string
---@param doc string
---@param arguments CommandArgument[]
---@param handler function
---@return TypedCommand
local function add(name, doc, arguments, handler)
    commands[name] = { options = { doc = doc, arguments = arguments }, handler = handler, is_outside = true }
    return commands[name]
end

---@return string[]
local function command_names()
    return data.names(console.all_commands())
end

add(
    "help",
    "Lists the commands, or explains one",
    { { name = "command", optional = true, suggest = command_names } },
    function(wanted)
        local lines = {}
        for _, name in ipairs(wanted and { wanted } or command_names()) do
            local command = console.find(name) or error(("help: there is no command '%s'"):format(name), 0)
            local doc = command.options and command.options.doc
            table.insert(
                lines,
                ("%-48s %s"):format(command_line.usage(name, command.options), doc or ""):match("^(.-)%s*$")
            )
        end
        lines[#lines + 1] = not wanted
                and "Any other line runs as Lua, with the engine's modules at hand: world.find('Player').position"
            or nil
        return table.concat(lines, "\n")
    end
)

---@param caller string
---@param name string
---@return PropertyOptions
local function find_var(caller, name)
    local hint = not variables.declared[name] and check.suggest(name, variables.declared)
    return hint and error(("%s: there is no var '%s'%s"):format(caller, name, hint), 0) or variables.declared[name]
end

local VAR = {
    name = "var",
    suggest = function()
        return data.names(variables.declared)
    end,
}
local VALUE = {
    name = "value",
    optional = true,
    suggest = function(name)
        local property = variables.declared[name] or {}
        return property.choices or property.type == "boolean" and { true, false } or { variables.values[name] }
    end,
}

add("set", "Changes a var and stores it in vars.ron, or shows it", { VAR, VALUE }, function(name, text)
    local property = find_var("set", name)
    if not text then
        return ("%s = %s"):format(name, command_line.spell(variables.values[name]))
    end
    local words = property.type == "string" and { { text = text } } or command_line.split(text)
    local argument = table.clone(property) --[[@as CommandArgument]]
    argument.name, argument.default = name, nil
    local values, problem = command_line.read({ argument }, words)
    return variables.set(name, (values or error("set: " .. problem, 0))[1])
end).is_outside =
    false

add("reset", "Gives a var its default again", { VAR }, function(name)
    find_var("reset", name)
    variables.set(name, nil)
end).is_outside =
    false

---@param changes table
local function change_pace(changes)
    local changed = pace.get()
    for name, value in pairs(changes) do
        changed[name] = value
    end
    pace.set(changed)
end

add("pause", "Holds the game, which cannot tell", {}, function()
    change_pace({ is_held = true })
end)

add("resume", "Lets the game go on", {}, function()
    change_pace({ is_held = false })
end)

add(
    "step",
    "Holds the game, and runs some ticks",
    { { name = "ticks", type = "integer", default = 1, min = 1, max = 1e6 } },
    function(ticks)
        change_pace({ is_held = true, steps = math.min(pace.get().steps + ticks, 1e6) })
    end
)

add(
    "speed",
    "Slows the game down or speeds it up",
    { { name = "factor", default = 1, min = 0.01, max = 100 } },
    function(factor)
        change_pace({ speed = factor })
    end
)

add(
    "rewind_to",
    "Goes back to the latest snapshot at or before a place on the timeline",
    { { name = "place", type = "integer", min = 0 } },
    function(place)
        local position = past.position()
        local moment = history.find(math.max(position - place, 0) * time.tick_length())
        if moment then
            between_ticks.run(function()
                history.rewind(moment, position, false)
            end)
        end
    end
).is_outside =
    false

---@param caller string
local function check_past(caller)
    if not history.moments[1] then
        error(caller .. ": there is no past to go back to", 0)
    end
end

add(
    "seek",
    "Holds the game at a place on the timeline, counted in ticks",
    { { name = "place", type = "integer", min = 0 } },
    function(place)
        check_past("seek")
        if place < past.position() then
            console.run_line(("rewind_to %d"):format(place))
        end
        change_pace({ is_held = true, steps = math.clamp(place - past.position(), 0, past.coming()) })
    end
)

local STRETCH = { { name = "name" }, { name = "seconds", type = "number", optional = true, min = 0, max = 1e9 } }

---Only the game as it is can be written, so this visits the stretch's start and comes back.
---@param name string
---@param start Moment
---@param is_loop boolean
local function write_test(name, start, is_loop)
    local snapshots = require("engine.internal.state.snapshots")
    local now = snapshots.take()
    snapshots.restore(start.capture, true)
    local succeeded, problem = pcall(function()
        if tape.is_playing() then
            return
        end
        local scripts, notes = require("engine.internal.state.saving").encode()
        local path, ticks = check.as("save_test", pace.write_test, name, scripts, not is_loop and start.position or nil)
        table.insert(notes, 1, ("wrote %s, which plays %.3g s"):format(path, ticks * time.tick_length()))
        if history.lua_typed_at > start.position then
            table.insert(notes, "it leaves out the Lua that was typed meanwhile; a command would have been kept")
        end
        host.announce(table.concat(notes, "\n  "))
    end)
    host.grant_time(1)
    snapshots.restore(now, true)
    snapshots.release(now)
    if not succeeded then
        error(problem, 0)
    end
end

add("save_test", "Writes a stretch of play to tests/, as a recording and a spec", STRETCH, function(name, seconds)
    check_past("save_test")
    if not tape.is_playing() then
        check.as("save_test", pace.check_test_name, name)
    end
    -- The visit starts tasks again, and so a recording must make it too.
    tape.note("console", command_line.join("save_test", "save_test", unpack({ name, seconds })))
    local loop_start = not seconds and history.loop[1]
    local start = loop_start or history.find(seconds or past.is_playing() and 0 or TEST_SECONDS)
    between_ticks.run(function()
        write_test(name, start --[[@as Moment]], start == loop_start)
    end)
end)

return commands
