-- `moonseed check`: loads every script, prefab and data file and the vars, and starts nothing.

local data_store = require("engine.internal.data_store")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local loop = require("engine.internal.loop")
local modules = require("engine.internal.modules")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")

local FOLDERS = { "scripts", "prefabs", "data", "assets" }

local project_check = {}

---@param path string
---@return string[]
local function check_prefab(path)
    prefab_instances.prepare({ prefab = path })
    return prefab_store.problems(path)
end

---@param path string
---@return string[]
local function check_script(path)
    if path:find("^scripts/editor/") then
        -- These may use what only the tools have, and so are just compiled.
        local source, unreadable = raw.read_file(path)
        local chunk, message = sandbox.compile(path, source or "")
        return { unreadable or not chunk and message or nil }
    end
    -- This also checks the data files that it loads against their shapes.
    local name = modules.normalise(path:sub(#"scripts/" + 1, -#".lua" - 1))
    local value = modules.require_public(name)
    if name ~= "conf" then
        return {}
    end
    loop.apply_config(value)
    local problems, named = {}, table.clone(loop.systems)
    table.insert(named, value.level)
    for _, text in ipairs(named) do
        if not (text == value.level and host.file_exists(text) or text ~= value.level and modules.find(text)) then
            local source = raw.read_file(path) or ""
            local _, line = source:sub(1, source:find(text, 1, true) or 0):gsub("\n", "")
            local noun = text == value.level and "level" or "system"
            table.insert(problems, ("%s:%d: there is no %s '%s'"):format(path, line + 1, noun, text))
        end
    end
    return problems
end

---@param name string
---@return string[]
local function check_module(name)
    modules.require_public(name)
    return {}
end

local CHECKS = { lua = check_script, prefab = check_prefab, data = data_store.problems }

---@return string[] problems Each starts with its file and line.
---@return integer files
function project_check.run()
    host.forget_user_files()
    local problems, is_listed, count = {}, {}, 0
    ---@param check fun(subject: string): string[]
    ---@param subject string
    local function try(check, subject)
        count = count + 1
        host.grant_time(4)
        local succeeded, found = xpcall(check, guard.capture, subject)
        for _, problem in ipairs(succeeded and found or { (guard.take_captured(found)) }) do
            -- The line to mend is the data file's, and not the one that loads it.
            problem = problem:gsub("^.-: data%.load: (.-:%d+:%d+: )", "%1")
            problems[#problems + 1], is_listed[problem] = not is_listed[problem] and problem or nil, true
        end
    end
    for _, folder in ipairs(FOLDERS) do
        for _, path in ipairs(host.list_files(folder)) do
            local ending = path:match("%.(%w+)$")
            if
                CHECKS[ending or ""]
                and (ending == "lua") == (folder == "scripts")
                and not path:find("^scripts/engine/")
                and host.is_own_file(path)
            then
                try(CHECKS[ending], path)
            end
        end
    end
    for _, realm in ipairs(realms.in_order) do
        local name = ("mods.%s.main"):format(realm.name)
        if modules.find(name) then
            try(check_module, name)
        end
    end
    if host.file_exists("vars.ron") then
        local found = require("engine.internal.variables").problems()
        table.move(found, 1, #found, #problems + 1, problems)
        count = count + 1
    end
    return problems, count
end

return project_check
