-- Reads the words of a typed command as its arguments, and spells values so that they read back the same.

local check = require("engine.internal.check")
local properties = require("engine.internal.properties")
local vm = require("engine.internal.vm")

local BOOLEANS = { ["true"] = true, on = true, ["1"] = true, ["false"] = false, off = false, ["0"] = false }
local TYPES = { any = 1, boolean = 1, number = 1, integer = 1, string = 1, vector = 1, Entity = 1 }
local ESCAPES = { n = "\n", r = "\r", t = "\t", ['"'] = '"', ["'"] = "'", ["\\"] = "\\" }
local SPELLINGS = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }
local COMMAND_OPTIONS = { doc = "string", arguments = "table" }
local ARGUMENT_OPTIONS = {
    name = "string",
    type = "string",
    default = "any",
    optional = "boolean",
    min = "number",
    max = "number",
    choices = "table",
    suggest = "function",
}

---@class Word
---@field text string
---@field is_quoted boolean
---@field start integer Its place in the line.
---@field finish integer
---@field line? string The whole of that.

local command_line = {}

---@param line string
---@return Word[]
function command_line.split(line)
    local words, start = {}, line:find("%S")
    while start do
        local quote, finish = line:match("^[\"']", start), line:find("%s", start) or #line + 1
        local text = line:sub(start, finish - 1)
        if quote then
            finish = start + 1
            while finish <= #line and line:sub(finish, finish) ~= quote do
                finish = finish + (line:sub(finish, finish) == "\\" and 2 or 1)
            end
            text, finish = line:sub(start + 1, finish - 1):gsub("\\(.)", ESCAPES), finish + 1
        end
        table.insert(words, { text = text, is_quoted = quote ~= nil, start = start, finish = finish - 1, line = line })
        start = line:find("%S", finish)
    end
    return words
end

---@param value any
---@return string? # Nil for what cannot be typed.
function command_line.spell(value)
    if type(value) == "string" then
        local is_plain = value:find("^[^%s\"'\\]+$") and not tonumber(value)
        return is_plain and value or '"' .. value:gsub('[\n\r\t"\\]', SPELLINGS) .. '"'
    elseif type(value) == "vector" then
        return ("%.9g %.9g %.9g"):format(value.x, value.y, value.z)
    end
    return (type(value) == "number" or type(value) == "boolean") and tostring(value) or nil
end

---The line for a command with these arguments.
---@param caller string
---@param name string
---@param ... any
---@return string
function command_line.join(caller, name, ...)
    check.type(caller, "name", name, "string")
    local words = { name }
    for index = 1, select("#", ...) do
        local value = select(index, ...)
        words[index + 1] = command_line.spell(value)
            or check.fail("%s: a command cannot be given a %s here", caller, typeof(value))
    end
    return table.concat(words, " ")
end

---@param context string
---@param options CommandOptions
function command_line.check_options(context, options)
    check.options(context, options, COMMAND_OPTIONS)
    for index, argument in ipairs(options.arguments or {}) do
        local inner = ("%s: arguments[%d]"):format(context, index)
        check.type(context, "arguments", argument, "table")
        check.options(inner, argument, ARGUMENT_OPTIONS)
        check.type(inner, "name", argument.name, "string")
        if not TYPES[command_line.type_of(argument)] then
            local kind = command_line.type_of(argument)
            check.fail("%s: an argument cannot be of the type '%s'%s", inner, kind, check.suggest(kind, TYPES))
        end
    end
end

---@param argument CommandArgument|PropertyOptions
---@return string
function command_line.type_of(argument)
    local example = argument.default
    if example == nil then
        example = argument.choices and argument.choices[1]
    end
    return argument.type or example ~= nil and typeof(example) or "string"
end

---@param argument CommandArgument|PropertyOptions
---@param value any
---@return any converted
---@return string? problem
function command_line.conform(argument, value)
    local property =
        { type = command_line.type_of(argument), min = argument.min, max = argument.max, choices = argument.choices }
    if value == math.huge or value == -math.huge then
        return nil, "expected a finite number"
    end
    return properties.convert(property, value)
end

---Takes the words of one argument off the front of a list.
---@param argument CommandArgument|PropertyOptions
---@param words Word[]
---@param is_last boolean A text then takes all that are left.
---@return any value
---@return string? problem
function command_line.take(argument, words, is_last)
    local kind, word = command_line.type_of(argument), table.remove(words, 1)
    ---@type any
    local value = word.text
    if kind == "vector" then
        value = { word, table.remove(words, 1), (table.remove(words, 1)) }
        for index, part in ipairs(value) do
            value[index] = tonumber((part.text:gsub("[(),]", ""))) or part.text
        end
    elseif kind == "string" or kind == "Entity" then
        if is_last and words[1] and word.line then
            value = word.line:sub(word.start, words[#words].finish)
            table.clear(words)
        end
    elseif kind == "boolean" then
        value = BOOLEANS[value:lower()]
    elseif not (word.is_quoted and kind == "any") then
        value = tonumber(value) or kind == "any" and value or nil
    end
    if kind == "Entity" then
        local entity = vm.host_modules["engine.world"].find(value)
        return entity, not entity and ("no entity has the name '%s'"):format(value) or nil
    elseif value == nil then
        return nil, ("expected %s, got '%s'"):format(kind == "boolean" and "true or false" or kind, word.text)
    end
    return command_line.conform(argument, value)
end

---@param name string
---@param options CommandOptions?
---@return string
function command_line.usage(name, options)
    local parts = { name }
    for _, argument in ipairs(options and options.arguments or {}) do
        local is_optional = argument.optional or argument.default ~= nil
        table.insert(
            parts,
            (is_optional and "[%s: %s]" or "<%s: %s>"):format(argument.name, command_line.type_of(argument))
        )
    end
    return table.concat(parts, " ")
end

---The arguments of a command. With none declared, each word is a number or else a string.
---@param declared CommandArgument[]?
---@param words Word[] Those after its name.
---@return table? values As `table.pack` gives them.
---@return string? problem
function command_line.read(declared, words)
    local values = { n = declared and #declared or #words }
    for index = 1, values.n do
        local argument = declared and declared[index] or { name = tostring(index), type = "any" }
        local problem
        if words[1] then
            values[index], problem = command_line.take(argument, words, index == values.n)
        else
            values[index] = argument.default
            problem = argument.default == nil and not argument.optional and "it is missing" or nil
        end
        if problem then
            return nil, ("%s: %s"):format(argument.name, problem)
        end
    end
    if words[1] then
        return nil, ("'%s' is one argument too many"):format(words[1].text)
    end
    return values
end

return command_line
