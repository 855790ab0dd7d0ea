-- Names for the tables and functions that are part of the game's code, so that a saved game can refer to them. A name is
-- a module or a data file, a colon, and keys: `game.items:sword`, `game.door:@OPEN` for a local, `data/loot.data:#id=axe`.

local Asset = require("engine.classes.asset")
local Machine = require("engine.classes.machine")
local RandomStream = require("engine.classes.random_stream")
local baseline = require("engine.internal.baseline")
local contributions = require("engine.internal.contributions")
local data = require("engine.internal.data")
local data_files = require("engine.internal.data_files")
local hook_sites = require("engine.internal.hook_sites")
local level_list = require("engine.internal.level_list")
local module_data = require("engine.internal.state.module_data")
local modules = require("engine.internal.modules")
local random = require("engine.random")
local state = require("engine.internal.state")
local steps = require("engine.internal.state.steps")
local streams = require("engine.internal.streams")

local OF_THE_ENGINE =
    { Asset = Asset, Machine = Machine, RandomStream = RandomStream, ["levels.data"] = level_list.data }
local MAX_LENGTH = 400
local STREAM = "random.stream:"

local names = {}

---@param module Module
---@return ContentsOf
local function contents_in(module)
    return function(value)
        local taken = module.baseline and module.baseline.copies[value] and module.baseline
            or contributions.maker_of(value)
        return taken and module_data.initial(taken, value) or value == module.value and value or nil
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
---@param variables_of fun(body: function): table<string, any>? Nil for a function that is another's.
local function name_all(found, starts, contents_of, variables_of)
    for _, start in ipairs(starts) do
        local value, name = start.value, start.name
        local contents = type(value) == "table" and not found[value] and contents_of(value)
        local inside = contents and steps.of(contents, contents_of)
            or type(value) == "function" and not found[value] and variables_of(value)
        if inside then
            found[value] = name
            -- The names down a long chain of tables would fill the memory.
            for _, step in ipairs(#name < MAX_LENGTH and data.names(inside) or {}) do
                table.insert(
                    starts,
                    { value = inside[step], name = name .. (name:sub(-1) == ":" and "" or "/") .. step }
                )
            end
        end
    end
end

---@param found table<any, string>
---@param module Module
local function name_module(found, module)
    local taken = assert(module.baseline)
    local starts, by_name, namesakes = {}, baseline.locals_by_name(taken), {}
    for _, name in ipairs(data.names(by_name)) do
        starts[#starts + 1] = by_name[name] and { value = by_name[name].initial, name = module.name .. ":@" .. name }
            or nil
    end
    -- A local that shares its name with another goes by a function that holds it.
    for _, file_local in ipairs(taken.locals) do
        if not by_name[file_local.name] then
            namesakes[file_local.holder] = namesakes[file_local.holder] or {}
            namesakes[file_local.holder]["@" .. file_local.name] = file_local.initial
        end
    end
    ---@param body function
    ---@return table<string, any>?
    local function variables_of(body)
        return (taken.functions[body] or contributions.maker_of(body)) and (namesakes[body] or {})
    end
    name_all(found, { { value = module.value, name = module.name .. ":" } }, contents_in(module), variables_of)
    name_all(found, starts, contents_in(module), variables_of)
end

---The name of everything that has one.
---@return table<any, string>
function names.all()
    local found = {}
    modules.take_stock()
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
    hook_sites.without_hooks(function()
        for _, module in ipairs(state.game_modules()) do
            name_module(found, module)
        end
    end)
    for _, site in pairs(hook_sites.all) do
        found[site.dispatcher] = found[site.original or false]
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
        modules.take_stock()
        contents_of = module and contents_in(module) or itself
    end
    for _, step in ipairs(way and way ~= "" and way:split("/") or {}) do
        if step:sub(1, 1) == "@" and module and module.baseline and not modules.is_engine(file) then
            local holder = type(value) == "function" and value or nil
            value = (baseline.find_locals(module.baseline, step:sub(2), holder)[1] or {}).initial
        else
            value = steps.follow(type(value) == "table" and contents_of(value) or {}, step, contents_of)
        end
    end
    return value
end

return names
