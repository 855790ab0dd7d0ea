-- Runs tasks as coroutines, and restarts those that a reload has left in old code.

local baseline = require("engine.internal.baseline")
local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local scheduler = require("engine.internal.scheduler")
local vm = require("engine.internal.vm")

local tasks = {
    ---@type table<Registration, true>
    living = {},
    ---Those that an error has ended since the last good save.
    ---@type Registration[]
    failed = {},
    ---@type Registration?
    running = nil,
}

---One wait of one task. A restart ends the wait and not the task.
---@type RegistrationKind
local WAIT = {}

local TASK = owners.define_kind({ name = "task" })

---@param task Registration
---@param ... any
local function resume(task, ...)
    local thread, outer = task.thread, tasks.running
    tasks.running, task.wait = task, nil
    local succeeded, thrown = coroutine.resume(thread, ...)
    tasks.running = outer
    if not succeeded then
        thrown = guard.capture(thrown, thread)
        tasks.failed[#tasks.failed + 1] = vm.options.reloads and not task.is_ended and task or nil
    end
    if coroutine.status(thread) == "dead" then
        owners.cancel(task)
    elseif not task.wait then
        -- A bare `coroutine.yield` waits for the next tick.
        task.wait = { kind = WAIT, owner = task.owner, task = task }
        scheduler.wake_in(task.wait, 1)
    end
    if not succeeded then
        error(thrown, 0)
    end
end

---@param wait Registration
function WAIT.wake(wait)
    if not wait.task.is_ended then
        guard.call(wait.owner, resume, wait.task)
    end
end

---@param task Registration
local function begin(task)
    task.thread, task.is_stale, task.written_in = coroutine.create(owners.invoke), nil, nil
    guard.call(task.owner, resume, task, task.owner, task.handler, unpack(task.arguments, 1, task.arguments.n))
end

---@param task Registration
function TASK.start(task)
    tasks.living[task] = true
    begin(task)
end

---@param task Registration
function TASK.stop(task)
    tasks.living[task] = nil
    if coroutine.status(task.thread) == "suspended" then
        coroutine.close(task.thread)
    end
end

---@param owner Owner
---@param handler function|string
---@param ... any
---@return Registration
function tasks.spawn(owner, handler, ...)
    return owners.register("task.spawn", { kind = TASK, owner = owner, handler = handler, arguments = table.pack(...) })
end

---Suspends the running task.
---@param caller string
---@param ticks number
function tasks.wait(caller, ticks)
    local task = tasks.running
    if not (task and task.thread == coroutine.running() and coroutine.isyieldable()) then
        check.fail("%s: only a task can wait; start one with task.spawn", caller)
    end
    ---@cast task Registration
    task.wait = { kind = WAIT, owner = task.owner, task = task }
    scheduler.wake_in(task.wait, ticks)
    coroutine.yield()
end

---@param task Registration
---@param old_sources table<string, string>
local function note_source(task, old_sources)
    if type(task.handler) == "function" then
        task.written_in = task.written_in or old_sources[debug.info(task.handler, "s")]
    end
end

---Marks the tasks that are waiting inside a function of a file that has just been reloaded.
---@param old_sources table<string, string> By path.
function tasks.mark_stale(old_sources)
    for task in pairs(tasks.living) do
        for level = 0, math.huge do
            local path = debug.info(task.thread, level, "s")
            if not path then
                break
            end
            task.is_stale = task.is_stale or old_sources[path] ~= nil and path:sub(1, 15) ~= "scripts/engine/"
        end
        note_source(task, old_sources)
    end
    for _, task in ipairs(tasks.failed) do
        note_source(task, old_sources)
    end
end

---@return Registration[] # Oldest first.
local function find_stale()
    local stale = {}
    for task in pairs(tasks.living) do
        stale[#stale + 1] = task.is_stale and task or nil
    end
    table.sort(stale, function(a, b)
        return a.number < b.number
    end)
    return stale
end

---@return integer
function tasks.count_stale()
    return #find_stale()
end

---@param body function
---@return table<string, { value: any }>
local function upvalues_of(body)
    local found = {}
    for index = 1, math.huge do
        local name, value = raw.get_upvalue(body, index)
        if not name then
            break
        end
        found[name] = { value = value }
    end
    return found
end

---The current version of a function that was written inside another, with the old one's variables.
---@param old function
---@param old_source string
---@return function? # Nil if the edit has moved it, or has it use a variable that the old one did not keep.
local function renew_closure(old, old_source)
    local path, line = debug.info(old, "sl")
    local module
    for _, candidate in pairs(modules.loaded) do
        module = candidate.path == path and candidate or module
    end
    if not module then
        -- Another mod has the file now.
        return nil
    elseif module.baseline.functions[old] then
        return old
    end
    local new = raw.rebuild_closure(path, old_source, line, module.source, modules.environment_of(path))
    local captured, file_locals = upvalues_of(old), baseline.locals_by_name(module.baseline)
    for index = 1, new and math.huge or 0 do
        ---@cast new function
        local name = raw.get_upvalue(new, index)
        local file_local = name ~= "self" and file_locals[name]
        if not name then
            break
        elseif not (file_local or captured[name]) then
            return nil
        end
        if file_local then
            raw.set_upvalue(new, index, baseline.live_value(file_local))
        else
            raw.set_upvalue(new, index, captured[name].value)
        end
    end
    return new
end

---Starts each task that is in old code again from its beginning, with its first arguments.
---@return integer restarted
---@return string[] left Where the tasks are that had to be left as they were.
function tasks.restart_stale()
    local restarted, left = 0, {}
    for _, task in ipairs(find_stale()) do
        local handler = task.handler
        if task.written_in then
            handler = renew_closure(handler, task.written_in)
        end
        if not handler then
            table.insert(left, ("%s:%d"):format(debug.info(task.handler, "sl")))
        elseif not task.is_ended and coroutine.status(task.thread) == "suspended" then
            task.handler, task.wait.is_ended, restarted = handler, true, restarted + 1
            coroutine.close(task.thread)
            begin(task)
        end
    end
    return restarted, left
end

---Starts each task that an error has ended again, if its owner is still there. Returns how many that are.
---@return integer
function tasks.restart_failed()
    local failed, count = tasks.failed, 0
    tasks.failed = {}
    for _, task in ipairs(failed) do
        local handler = task.handler
        if task.written_in then
            handler = renew_closure(handler, task.written_in)
        end
        -- A `start` that runs again starts its tasks itself.
        if handler and not task.owner.is_ended and task.number > (task.owner.undone_at or 0) then
            task.handler, task.is_ended, count = handler, nil, count + 1
            owners.activate(task)
        end
    end
    return count
end

return tasks
