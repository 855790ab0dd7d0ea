-- Merges the new version of a module into the live one, three ways, and works out what must be replaced elsewhere.
-- The live tables stay, since others hold them; the new functions win, since they hold the new code.

local Pairing = require("engine.internal.pairing")
local baseline = require("engine.internal.baseline")
local check = require("engine.internal.check")
local data = require("engine.internal.data")
local raw = require("engine.internal.raw")

local METATABLE = baseline.METATABLE

---@class Merge
---@field old Baseline
---@field new Baseline
---@field pairing Pairing
---@field replacements table<any, any> For the whole batch: new tables to live ones, and old functions to new ones.
---@field kept table<table, true> The live tables that stay.
---@field guesses table<function, function> Old functions whose place a function of another name has taken.
---@field removed table<function, string> Old functions that are gone from the module's data, with their paths.

local merge = {
    ---What stands in for each removed function, by file and path, so that one put back reaches its holders again.
    ---@type table<string, function>
    tombstones = {},
}

---@param target table
---@param key any
---@return any
local function get(target, key)
    if key == METATABLE then
        return raw.get_metatable(target)
    end
    return rawget(target, key)
end

---@param target table
---@param key any
---@param value any
local function set(target, key, value)
    local is_frozen = table.isfrozen(target)
    raw.set_read_only(target, false)
    if key == METATABLE then
        raw.set_metatable(target, value)
    else
        rawset(target, key, value)
    end
    raw.set_read_only(target, is_frozen)
end

---Notes that `after` stands where `before` did, if both are this file's functions.
---@param plan Merge
---@param before any
---@param after any
local function pair_functions(plan, before, after)
    if type(before) == "function" and plan.old.functions[before] and type(after) == "function" then
        local is_namesake = plan.new.functions[after] and debug.info(before, "n") == debug.info(after, "n")
        local found = is_namesake and plan.replacements or plan.guesses
        found[before] = found[before] or after
    end
end

---@param plan Merge
---@param live table
---@param fresh table
---@param path string
---@param merge_later fun(live: table, fresh: table, path: string)
local function merge_table(plan, live, fresh, path, merge_later)
    local old, new, pairing = plan.old.copies[live], plan.new.copies[fresh], plan.pairing
    -- Positions mean nothing once a list has been edited, so a list is one value.
    local is_list = (old[1] ~= nil or new[1] ~= nil) and pairing.edited[live]
    if is_list then
        for index = #live, 1, -1 do
            set(live, index, nil)
        end
        for index, value in ipairs(new) do
            set(live, index, value)
        end
    end
    local keys = table.clone(old)
    for key in pairs(new) do
        keys[key] = true
    end
    for key in pairs(keys) do
        local before, after, current = old[key], new[key], get(live, key)
        local inner_path = path .. "." .. (type(key) == "string" and key or type(key) == "number" and key or "?")
        if not (is_list and type(key) == "number" and key >= 1 and key % 1 == 0 and key <= math.max(#old, #new)) then
            local is_same_table = after ~= nil and rawequal(pairing.partners[before or false], after)
            if is_same_table and not plan.kept[before] then
                merge_later(before, after, #inner_path < 200 and inner_path or path)
            end
            -- The game has chosen another of some file's tables, and an edit inside the first is no word on that.
            local is_choice = is_same_table and baseline.claimed[current or false]
            local is_edited = not is_choice and not pairing:is_unedited(before, after)
            pair_functions(plan, before, after)
            if is_edited or data.same(current, before) then
                set(live, key, after)
            end
            if after == nil and type(before) == "function" and plan.old.functions[before] then
                plan.removed[before] = inner_path
            elseif before == nil and type(after) == "function" and merge.tombstones[inner_path] then
                plan.replacements[merge.tombstones[inner_path]], merge.tombstones[inner_path] = after, nil
            end
        end
    end
end

---Pairs what a file-level local held with what it holds now. It starts afresh, but others may hold its functions, or
---objects of the class that it is.
---@param plan Merge
---@param before any
---@param after any
---@param seen table<table, true>
local function pair_local(plan, before, after, seen)
    local waiting = { { before, after } }
    for _, pair in ipairs(waiting) do
        before, after = pair[1], pair[2]
        pair_functions(plan, before, after)
        local old = type(before) == "table" and not (plan.kept[before] or seen[before]) and plan.old.copies[before]
        local new = type(after) == "table" and not plan.replacements[after] and plan.new.copies[after]
        if old and new then
            seen[before] = true
            for key, value in pairs(old) do
                waiting[#waiting + 1] = (type(value) == "table" or type(value) == "function") and { value, new[key] }
                    or nil
                if key == "__index" or type(value) == "function" and plan.old.functions[value] and old[1] == nil then
                    plan.replacements[before] = after
                end
            end
        end
    end
end

---@param plan Merge
---@param live Module
---@param fresh Module
local function merge_tables(plan, live, fresh)
    local waiting = {}
    ---@param old table
    ---@param new table
    ---@param path string
    local function merge_later(old, new, path)
        plan.replacements[new], plan.kept[old] = old, true
        table.insert(waiting, { old, new, path })
    end
    merge_later(live.value, fresh.value, live.name)
    for _, entry in ipairs(waiting) do
        merge_table(plan, entry[1], entry[2], entry[3], merge_later)
    end
end

---@param functions table<function, true>
---@return table<string, function|false> # False for a name that several have.
local function by_name(functions)
    local named = {}
    for body in pairs(functions) do
        local name = debug.info(body, "n")
        named[name] = name ~= "" and named[name] == nil and body
    end
    return named
end

---Finds new versions for the old functions that have moved, and tombstones for those that are gone.
---@param plan Merge
local function settle_functions(plan)
    local replacements, new_by_name = plan.replacements, by_name(plan.new.functions)
    for name, before in pairs(by_name(plan.old.functions)) do
        if before and not replacements[before] and not plan.removed[before] then
            replacements[before] = new_by_name[name] or nil
        end
    end
    for before, after in pairs(plan.guesses) do
        replacements[before] = replacements[before] or after
    end
    for before, path in pairs(plan.removed) do
        if not replacements[before] then
            merge.tombstones[path] = function()
                check.fail("%s has been removed from its file", path)
            end
            replacements[before] = merge.tombstones[path]
        end
    end
end

---The names of the file-level locals whose changed values are about to be discarded, sorted.
---@param plan Merge
---@param new_locals table<string, FileLocal|false>
---@return string[]
local function find_losses(plan, new_locals)
    local lost, skipped = {}, table.clone(plan.kept)
    for _, file_local in ipairs(plan.old.locals) do
        local value, successor = baseline.live_value(file_local), new_locals[file_local.name]
        local is_changed = not data.same(value, file_local.initial) or baseline.has_changed(plan.old, value, skipped)
        if is_changed and not (successor and data.same(value, successor.initial)) then
            lost[file_local.name] = true
        end
    end
    return data.names(lost)
end

---Changes the live module's tables in place, and adds to `replacements`.
---@param live Module
---@param fresh Module
---@param replacements table<any, any>
---@return string[] lost The file-level locals that had changed, and now start afresh.
function merge.module(live, fresh, replacements)
    local old, new = assert(live.baseline), assert(fresh.baseline)
    ---@type Merge
    local plan = {
        old = old,
        new = new,
        replacements = replacements,
        kept = {},
        guesses = {},
        removed = {},
        pairing = Pairing.create(live, fresh, replacements),
    }
    if plan.pairing.partners[live.value] then
        merge_tables(plan, live, fresh)
    elseif type(live.value) == "function" and old.functions[live.value] then
        replacements[live.value] = fresh.value
    end
    local new_locals, seen = baseline.locals_by_name(new), {}
    local lost = find_losses(plan, new_locals)
    for name, file_local in pairs(baseline.locals_by_name(old)) do
        local successor = new_locals[name]
        if file_local and successor then
            pair_local(plan, file_local.initial, successor.initial, seen)
        end
    end
    settle_functions(plan)
    for target in pairs(old.copies) do
        -- Whoever still holds one that was not kept now has it as their own data.
        baseline.claimed[target] = plan.kept[target] or data.identities[target]
    end
    return lost
end

return merge
