-- Names for the tables and functions that are part of the game's code, so that a saved game can refer to them. A name is
-- a module or a data file, a colon, and keys: `game.items:sword`, `game.door:@OPEN` for a local, `data/loot.data:[3]`.

local Machine = require("engine.classes.machine")
local RandomStream = require("engine.classes.random_stream")
local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")
local data_files = require("engine.internal.data_files")
local level_list = require("engine.internal.level_list")
local modules = require("engine.internal.modules")
local random = require("engine.random")
local state = require("engine.internal.state")
local streams = require("engine.internal.streams")

local OF_THE_ENGINE = { Machine = Machine, RandomStream = RandomStream, ["levels.data"] = level_list.data }
local STREAM = "random.stream:"

local names = {}

---Each key of a table that a name can hold, sorted, with its spelling. A list's element goes by its `id` if it has one.
---@param contents table
---@return { key: any, step: string }[]
local function steps_of(contents)
    local steps = {}
    for key, value in pairs(contents) do
        local id = type(key) == "number" and type(value) == "table" and rawget(value, "id")
        local step = key == baseline.METATABLE and "^" or type(key) == "number" and ("[%s]"):format(tostring(key))
        if type(id) == "string" and not id:find("/") and utf8.len(id) then
            step = "#" .. id
        elseif
            not step
            and type(key) == "string"
            and not key:find("/")
            and not key:find("^[@#^[]")
            and utf8.len(key)
        then
            step = key
        end
        steps[#steps + 1] = step and step ~= "" and { key = key, step = step } or nil
    end
    table.sort(steps, function(a, b)
        return a.step < b.step
    end)
    return steps
end

---What a module's file or a data file put in a table, or nil for a table that is not theirs.
---@alias ContentsOf fun(value: table): table?

---@param module Module
---@return ContentsOf
local function contents_in(module)
    return function(value)
        return module.baseline and module.baseline.copies[value] or value == module.value and value or nil
    end
end

---@param value table
---@return table
local function itself(value)
    return value
end

---Names all that can be reached from some starting points, each by its shortest way.
---@param found table<any, string>
---@param starts { value: any, name: string }[]
---@param contents_of ContentsOf
---@param is_own fun(body: function): boolean
local function name_all(found, starts, contents_of, is_own)
    for _, start in ipairs(starts) do
        local value, name = start.value, start.name
        local contents = type(value) == "table" and contents_of(value)
        if (contents or type(value) == "function" and is_own(value)) and not found[value] then
            found[value] = name
            contents = contents or {}
            for _, entry in ipairs(steps_of(contents)) do
                table.insert(
                    starts,
                    { value = contents[entry.key], name = name .. (name:sub(-1) == ":" and "" or "/") .. entry.step }
                )
            end
        end
    end
end

---The name of everything that has one.
---@return table<any, string>
function names.all()
    local found = {}
    for name, value in pairs(OF_THE_ENGINE) do
        found[value] = name
    end
    for name, stream in pairs(streams.named) do
        found[stream] = STREAM .. name
    end
    for path, file in pairs(data_files.loaded) do
        name_all(found, { { value = file.value, name = path .. ":" } }, itself, error)
    end
    for name, module in pairs(modules.loaded) do
        for key, value in pairs(name:find("^engine%.[^.]*$") and module.value or {}) do
            found[value], found[module.value] = name .. ":" .. key, name .. ":"
        end
    end
    for _, module in ipairs(state.game_modules()) do
        local starts, locals = {}, baseline.locals_by_name(module.baseline)
        ---@param body function
        ---@return boolean
        local function is_own(body)
            return module.baseline.functions[body] == true
        end
        for _, name in ipairs(data.names(locals)) do
            starts[#starts + 1] = locals[name] and { value = locals[name].initial, name = module.name .. ":@" .. name }
                or nil
        end
        name_all(found, { { value = module.value, name = module.name .. ":" } }, contents_in(module), is_own)
        name_all(found, starts, contents_in(module), is_own)
    end
    return found
end

---What has a name now, loading its file if need be. It raises if that file has an error, or is gone.
---@param name string
---@return any
function names.find(name)
    if OF_THE_ENGINE[name] or name:sub(1, #STREAM) == STREAM then
        return OF_THE_ENGINE[name] or random.stream(name:sub(#STREAM + 1))
    end
    local file, way = name:match("^([^:]+):(.*)$")
    local value, contents_of, module = nil, itself, nil
    if file and (file:find("/") or file:find("%.data$")) then
        value = data_files.load(file, nil)
    elseif file then
        value, module = modules.require_public(file), modules.loaded[file]
        contents_of = module and contents_in(module) or itself
    end
    for _, step in ipairs(way and way ~= "" and way:split("/") or {}) do
        local contents = type(value) == "table" and contents_of(value) or {}
        value = rawget(contents, step == "^" and baseline.METATABLE or tonumber(step:match("^%[(.*)%]$")) or step)
        if step:sub(1, 1) == "@" and module and module.baseline and not modules.is_engine(file) then
            value = (baseline.locals_by_name(module.baseline)[step:sub(2)] or {}).initial
        elseif step:sub(1, 1) == "#" then
            for _, item in pairs(contents) do
                value = type(item) == "table" and rawget(item, "id") == step:sub(2) and item or value
            end
        end
    end
    return value
end

return names
