-- Works out how a line that is being typed into the console might go on.

local command_line = require("engine.internal.command_line")
local console = require("engine.internal.console")
local data = require("engine.internal.data")
local host = require("engine.internal.host")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local world = require("engine.world")

local MAX_SUGGESTIONS = 200

local completion = {}

---@param argument CommandArgument
---@param earlier string[] The words of the arguments before it.
---@return any[]
local function values_for(argument, earlier)
    local kind, values = command_line.type_of(argument), {}
    if argument.suggest then
        -- A recording has no note of this, so it must change nothing.
        host.grant_time(1)
        local outer = phase.enter("drawing")
        local succeeded, result = pcall(argument.suggest, unpack(earlier))
        phase.enter(outer)
        return succeeded and type(result) == "table" and result or {}
    end
    for _, entity in ipairs(kind == "Entity" and world.query() or {}) do
        values[entity.name] = entity.name ~= "" or nil
    end
    return argument.choices or kind == "boolean" and { true, false } or data.names(values)
end

---@param command Registration|TypedCommand
---@param words Word[] Those between the command's name and the one that is being typed.
---@return table<string, string> docs By word.
local function words_for_argument(command, words)
    local earlier, found, left = {}, {}, #words
    for index, word in ipairs(words) do
        earlier[index] = word.text
    end
    for _, argument in ipairs(command.options and command.options.arguments or {}) do
        for _, value in ipairs(left == 0 and values_for(argument, earlier) or {}) do
            found[command_line.spell(value) or ""] = ""
        end
        left = left - (command_line.type_of(argument) == "vector" and 3 or 1)
    end
    found[""] = nil
    return found
end

---The fields of what a path like `world.` names. No script's function runs for this.
---@param path string
---@return table<string, string>
local function words_for_lua(path)
    local found, holder, modules = {}, sandbox.globals, console.module_names()
    for name in path:gmatch("[%w_]+") do
        local is_module = holder == sandbox.globals and holder[name] == nil and modules[name]
        -- Requiring `engine.rewind` would have a replay differ.
        holder = is_module and name ~= "rewind" and require("engine." .. name) or rawget(holder, name)
        holder = type(holder) == "table" and holder or {}
    end
    local class = raw.get_metatable(holder)
    local inherited = class and rawget(class, "__index")
    for _, fields in ipairs({ holder, type(inherited) == "table" and inherited or {}, path == "" and modules or {} }) do
        for _, name in ipairs(data.names(fields)) do
            found[name] = name:find("^%a[%w_]*$") and "" or nil
        end
    end
    return found
end

---@param line string
---@return Completion
function completion.of(line)
    local words = command_line.split(line)
    local typed = words[1] and words[#words].finish >= #line and table.remove(words) or { text = "", start = #line + 1 }
    local name = words[1] and table.remove(words, 1).text
    local command, start, begun, found = name and console.find(name), typed.start, typed.text, nil
    if command then
        found = words_for_argument(command, words)
    else
        -- From the end, since a pattern that is tied to the end would be tried at each place.
        local path = line:reverse():match("^[%w_.:]*"):reverse()
        begun = path:reverse():match("^[%w_]*"):reverse()
        start, found = #line - #begun + 1, path == "" and {} or words_for_lua(path:sub(1, #path - #begun))
        for _, names in ipairs(start == 1 and { console.commands, console.typed_commands() } or {}) do
            for word in pairs(names) do
                found[word] = (console.find(word).options or {}).doc or ""
            end
        end
    end
    local suggestions = {}
    for _, word in ipairs(data.names(found)) do
        if #suggestions < MAX_SUGGESTIONS and word:gsub('^"', ""):sub(1, #begun):lower() == begun:lower() then
            table.insert(suggestions, { word = word, doc = found[word], line = line:sub(1, start - 1) .. word })
        end
    end
    return { suggestions = suggestions, usage = command and command_line.usage(name, command.options) or "" }
end

return completion
