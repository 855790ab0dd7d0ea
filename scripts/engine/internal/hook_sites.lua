-- The functions that have hooks. A dispatcher stands in each one's place, in its module and in that module's baseline,
-- so that neither a snapshot nor a saved game takes it for a change.

local contributions = require("engine.internal.contributions")
local data = require("engine.internal.data")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")

---It outlasts its hooks, since a script may have kept its dispatcher.
---@class HookSite
---@field module string
---@field name string
---@field hooks Registration[]
---@field dispatcher function
---@field original? function
---@field chain? function All of it as one, once it has been called.

local hook_sites = {
    ---@type table<string, HookSite>
    all = {},
}

---@param site HookSite
---@param from function?
---@param to function?
local function exchange(site, from, to)
    local module = modules.loaded[site.module]
    if not (module and module.baseline and type(module.value) == "table") then
        return
    end
    local value = module.value
    for _, holder in pairs({ value, module.baseline.copies[value], contributions.initial[value] }) do
        if from and rawget(holder, site.name) == from then
            local is_frozen = table.isfrozen(holder)
            raw.set_read_only(holder, false)
            rawset(holder, site.name, to)
            raw.set_read_only(holder, is_frozen)
        end
    end
end

---@param site HookSite
local function lay(site)
    local value = modules.values[site.module]
    local present = site.hooks[1] and type(value) == "table" and rawget(value, site.name)
    if type(present) == "function" then
        site.original, site.chain = present ~= site.dispatcher and present or site.original, nil
        exchange(site, site.original, site.dispatcher)
    end
end

---@param given table
---@param passed table
---@return boolean
local function are_same(given, passed)
    for index = 1, math.max(given.n, passed.n) do
        if not data.same(given[index], passed[index]) then
            return false
        end
    end
    return true
end

---A hook that fails is stopped, and the call goes on without it.
---@param hook Registration
---@param inner function
---@return function
local function link(hook, inner)
    local realm = realms.of_function(hook.handler) or realms.of_module[hook.owner.name]
    return function(...)
        if hook.is_ended or not owners.can_run(hook.owner) or realm and realm.is_stopped then
            return inner(...)
        end
        local given, started, outer = table.pack(...), host.watchdog_clock(), realms.enter(realm)
        local inner_outcome, is_inner_at_fault
        ---@param ... any
        ---@return any ...
        local function original(...)
            local caller = realms.enter(outer)
            inner_outcome = table.pack(xpcall(inner, guard.capture, ...))
            realms.enter(caller)
            if not inner_outcome[1] then
                is_inner_at_fault = are_same(given, table.pack(...))
                error(inner_outcome[2], 0)
            end
            return unpack(inner_outcome, 2, inner_outcome.n)
        end
        local outcome = table.pack(xpcall(hook.handler, guard.capture, original, ...))
        local is_passed_on = not outcome[1] and is_inner_at_fault and outcome[2] == inner_outcome[2]
        if not (outcome[1] or is_passed_on) then
            guard.blame(hook.owner, outcome[2], started)
            outcome = inner_outcome and inner_outcome[1] and inner_outcome
        end
        realms.enter(outer)
        if is_passed_on then
            error(inner_outcome[2], 0)
        elseif not outcome then
            return inner(...)
        end
        return unpack(outcome, 2, outcome.n)
    end
end

---The game's own lie innermost, and then each mod's in load order.
---@param a Registration
---@param b Registration
---@return boolean
local function is_further_in(a, b)
    local first, second = realms.of_function(a.handler), realms.of_function(b.handler)
    if first ~= second then
        return (first and first.turn or 0) < (second and second.turn or 0)
    end
    return a.number < b.number
end

---@param module string
---@param name string
---@return HookSite
local function site_of(module, name)
    local key = module .. ":" .. name
    if not hook_sites.all[key] then
        local site = { module = module, name = name, hooks = {} }
        ---@param ... any
        ---@return any ...
        function site.dispatcher(...)
            if not site.chain then
                table.sort(site.hooks, is_further_in)
                site.chain = site.original
                for _, hook in ipairs(site.hooks) do
                    site.chain = link(hook, site.chain)
                end
            end
            return site.chain(...)
        end
        hook_sites.all[key] = site
    end
    return hook_sites.all[key]
end

hook_sites.KIND = owners.define_kind({
    name = "hook",
    fields = { module = "string", name = "string", handler = "function" },
    start = function(hook)
        local site = site_of(hook.module, hook.name)
        table.insert(site.hooks, hook)
        lay(site)
    end,
    stop = function(hook)
        local site = site_of(hook.module, hook.name)
        table.remove(site.hooks, table.find(site.hooks, hook))
        site.chain = nil
        if not site.hooks[1] then
            exchange(site, site.dispatcher, site.original)
        end
    end,
})

---For when the mods' order has changed.
function hook_sites.reorder()
    for _, site in pairs(hook_sites.all) do
        site.chain = nil
    end
end

---Runs engine code that must see the modules as their files made them.
---@param body function
---@param ... any
function hook_sites.without_hooks(body, ...)
    for _, site in pairs(hook_sites.all) do
        exchange(site, site.dispatcher, site.original)
    end
    body(...)
    for _, site in pairs(hook_sites.all) do
        lay(site)
    end
end

return hook_sites
