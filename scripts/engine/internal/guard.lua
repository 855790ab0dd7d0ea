-- Runs the game's callbacks, so that an error, an endless loop or a runaway in one pauses its owner and no other.

local host = require("engine.internal.host")
local mod_store = require("engine.internal.mod_store")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local tape = require("engine.internal.tape")
local timing = require("engine.internal.timing")

local OUT_OF_MEMORY = "not enough memory"
local TOOK_TOO_MUCH = "the script took too much memory and was stopped"
---Below a frame of one of these, a mod has not itself called what failed.
local GUARD_FILE, HOOKS_FILE = "scripts/engine/internal/guard.lua", "scripts/engine/internal/hook_sites.lua"
local TRACE_LINES = 12
local TRACE_SEARCH_DEPTH = 100
---After this many runaways of one behaviour in a tick, the rest of its instances are not tried.
local STRIKES = 2

local guard = {
    ---How many guarded calls are under way.
    depth = 0,
    ---How many time limits the code outside any guarded call gets after one.
    outside_limits = 1,
    ---In a spec, errors go here to fail the test.
    ---@type string[]?
    collected = nil,
    ---The last error that `capture` saw.
    ---@type { message: string, trace: string, realm: Realm? }?
    captured = nil,
    ---How many runaways each behaviour has had in this tick.
    ---@type table<string, integer>
    runaways = {},
    ---Hears of a behaviour that keeps running away.
    ---@type fun(name: string)
    on_repeated_runaway = nil,
    ---Under a debugger, hears of each error while its stack is still there.
    ---@type fun(message: string, thread: thread?)?
    on_error = nil,
}

---@param path string?
---@return boolean
local function is_game_file(path)
    return path ~= nil and path ~= "[C]" and path:sub(1, 15) ~= "scripts/engine/"
end

---Advice to add to those of Luau's own messages that leave one guessing.
---@param message string
---@return string
local function hint_for(message)
    if message:find("attempt to index vector with '[xyz]'$") then
        return "; a vector cannot be changed, so make a new one with vector.create"
    elseif phase.current == "drawing" and message:find("attempt to modify a readonly table$") then
        return "; the simulation cannot be changed while a frame is drawn, so keep this in the callback's scratch"
    end
    return ""
end

---The message handler of `xpcall`: gives the error the game's file and line, and notes the calls that led to it.
---@param thrown any
---@param thread? thread A coroutine that died of the error.
---@return string
function guard.capture(thrown, thread)
    if thrown == OUT_OF_MEMORY then
        raw.make_room()
    elseif guard.captured and guard.captured.message == thrown then
        -- It is being passed on, and the first trace is the longer.
        return thrown
    end
    local lines, place, realm, is_others = {}, nil, nil, not realms.are_any
    for level = 0, TRACE_SEARCH_DEPTH do
        local path, line, name
        if thread then
            path, line, name = debug.info(thread, level, "sln")
        else
            path, line, name = debug.info(level, "sln")
        end
        is_others = is_others or path == GUARD_FILE and name == "call" or path == HOOKS_FILE
        realm = realm or not is_others and path and realms.of_path(path) or nil
        if is_game_file(path) and #lines < TRACE_LINES then
            place = place or path .. ":" .. line .. ": "
            table.insert(lines, "  at " .. path .. ":" .. line .. (name ~= "" and " in " .. name or ""))
        end
    end
    local _, message = pcall(tostring, thrown)
    message = thrown == OUT_OF_MEMORY and TOOK_TOO_MUCH or tostring(message)
    if not is_game_file(message:match("^(.-%.lua):%d+:") or message:match("^(console):%d+:")) then
        message = (place or "") .. message
    end
    message = message .. hint_for(message)
    guard.captured = { message = message, trace = table.concat(lines, "\n"), realm = realm }
    if guard.on_error and place and place:find("%.lua:") then
        local captured = guard.captured
        guard.on_error(message, thread)
        guard.captured = captured
    end
    return message
end

---The message and trace of an error that has come out of an `xpcall` with `capture`.
---@param thrown any
---@return string message
---@return string trace
---@return Realm? realm The mod whose script it arose in.
function guard.take_captured(thrown)
    local captured = guard.captured
    guard.captured = nil
    -- When memory runs out, Luau drops what the handler returned.
    if captured and (captured.message == thrown or thrown == OUT_OF_MEMORY) then
        return captured.message, captured.trace, captured.realm
    end
    return tostring(thrown), "", nil
end

---@param message string
---@param details string
function guard.report(message, details)
    if guard.collected then
        table.insert(guard.collected, details == "" and message or message .. "\n" .. details)
    else
        -- A mod can make the game fail without a script of its own on the way.
        local mods = realms.in_order[1] and "\n  these mods are on, and may be the cause: " .. realms.spell_names()
            or ""
        host.report_error(message, ((details .. mods):gsub("^\n", "")))
    end
end

---Stops the mod that is to blame for an error, if any is. Returns whether one was.
---@param message string
---@param trace string
---@param realm Realm? The mod whose script it arose in.
---@param withdraws boolean
---@return boolean
local function stop_mod(message, trace, realm, withdraws)
    if realms.are_any and not guard.collected then
        realm = realm or realms.current or realms.by_name[mod_store.behind(message) or ""]
        if realm and not realm.is_closed then
            require("engine.internal.mods.stopping").stop(realm, message, trace, withdraws)
            return true
        end
    end
    return false
end

---Reports an error that has come out of an `xpcall` with `capture`, and that no owner's pause would end.
---@param thrown any
function guard.report_unowned(thrown)
    local message, trace, realm = guard.take_captured(thrown)
    if not stop_mod(message, trace, realm, true) then
        guard.report(message, trace)
    end
end

---The time that a callback gets. A tick that has had one runaway must not freeze again for each of a crowd.
---@return number
function guard.limits()
    return next(guard.runaways) and 0.2 or 1
end

---Reports an error and pauses the owner that it is blamed on.
---@param owner Owner
---@param thrown any What the `xpcall` returned.
---@param started number The watchdog's clock when the callback began.
function guard.blame(owner, thrown, started)
    local message, trace, realm = guard.take_captured(thrown)
    local is_overrun = host.is_overrun()
    if is_overrun and guard.depth > 0 and host.watchdog_clock() - started < guard.limits() / 2 then
        -- The loop is in a caller, which the watchdog stops next.
        return
    end
    owner = owners.whole(owner)
    local is_out_of_memory = thrown == OUT_OF_MEMORY or message:sub(-#TOOK_TOO_MUCH) == TOOK_TOO_MUCH
    if is_out_of_memory then
        -- Many mods can fill the memory between them, each within its budget.
        realm = realm or realms.current or realms.find_glutton()
    end
    -- Where the game itself has called into a mod, it can go on only once that mod has gone.
    local is_of_mod = stop_mod(message, trace, realm, not realms.current or is_out_of_memory)
    if not (is_of_mod and realms.current and not realms.of_module[owner.name]) then
        owners.pause(owner)
    end
    owner.failure = message
    if not is_of_mod then
        local where = owner.entity and owner.entity:is_alive() and " on " .. tostring(owner.entity) or ""
        local consequence = ("  %s%s is paused%s"):format(
            owner.name,
            where,
            guard.collected and "" or " until the next save"
        )
        guard.report(message, (trace ~= "" and trace .. "\n" or "") .. consequence)
    end
    if is_overrun or is_out_of_memory then
        tape.note("watchdog", message)
        guard.runaways[owner.name] = (guard.runaways[owner.name] or 0) + 1
        if guard.runaways[owner.name] >= STRIKES and not is_of_mod then
            guard.on_repeated_runaway(owner.name)
        end
        host.grant_time(guard.limits())
    end
end

---Calls a function for an owner. If it throws, whoever was the current owner at that moment is blamed.
---@param owner Owner
---@param body function
---@param ... any
---@return boolean succeeded
---@return any result The function's result, or on failure the owner that was blamed.
function guard.call(owner, body, ...)
    local outer, depth, has_mods, outer_realm = owners.current, guard.depth, realms.are_any, nil
    if has_mods then
        local realm = realms.of_module[owner.stands_for or owner.name] or realms.of_function(body)
        if realm and realm.is_stopped then
            owners.pause(owners.whole(owner))
            return false, owner
        end
        outer_realm = realms.enter(realm)
    end
    if depth == 0 then
        host.grant_time(guard.limits())
    end
    local started = host.watchdog_clock()
    owners.current, guard.depth = owner, depth + 1
    local is_timed = timing.is_on
    local outer_name = is_timed and timing.switch(owner.name, 1) or nil
    local succeeded, result = xpcall(raw.call, guard.capture, body, ...)
    if is_timed then
        timing.switch(outer_name, 0)
    end
    local culprit = owners.current
    owners.current, guard.depth = outer, depth
    if not succeeded then
        guard.blame(culprit, result, started)
        result = culprit
    end
    if has_mods then
        realms.enter(outer_realm)
    end
    if depth == 0 then
        host.grant_time(guard.outside_limits)
    end
    return succeeded, result
end

return guard
