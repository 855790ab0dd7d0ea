-- Moves a state machine through its tree. The machine is plain data that names its states, so it outlives reloads.
-- This file is the other half of the class Machine, and so uses the fields that games must not.
---@diagnostic disable: invisible

local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local state_tree = require("engine.internal.state_tree")
local time = require("engine.time")
local vm = require("engine.internal.vm")

---Forgives the rounding of summed ticks.
local TIME_TOLERANCE = 1e-9
local KEPT_TRANSITIONS = 20
---Ends a machine whose callbacks keep asking for more transitions.
local MAX_QUEUED_STEPS = 1000

local runner = {
    ---Each machine's latest transitions, for the tools. They lie beside it, since they are no part of the game's state.
    ---@type table<Machine, MachineTransition[]>
    journals = setmetatable({}, { __mode = "k" }),
}

---@param machine Machine
---@return StateTree
function runner.tree(machine)
    return state_tree.by_id[machine.id]
end

---@param machine Machine
---@return StateNode
function runner.leaf(machine)
    return runner.tree(machine).nodes[machine.state]
end

---@param machine Machine
---@param step function
---@param ... any
---@return any
local function run_to_completion(machine, step, ...)
    if machine.times[1] and runner.needs_repair(machine) then
        runner.repair(machine)
    end
    local result = step(machine, ...)
    for _ = 1, MAX_QUEUED_STEPS do
        local queued = table.remove(machine.queue, 1)
        if not queued or machine.result then
            return result
        end
        queued[1](machine, unpack(queued, 2, queued.n))
    end
    return check.fail("the machine '%s' goes from state to state without end", runner.tree(machine).name)
end

---Does a step now, or after the one that is running.
---@param machine Machine
---@param step function
---@param ... any
---@return any
function runner.perform(machine, step, ...)
    if machine.result then
        return nil
    elseif machine.is_busy then
        table.insert(machine.queue, table.pack(step, ...))
        return nil
    end
    machine.is_busy = true
    local succeeded, result = xpcall(run_to_completion, guard.capture, machine, step, ...)
    machine.is_busy = nil
    table.clear(machine.queue)
    if not succeeded then
        error(result, 0)
    end
    return result
end

---@param machine Machine
local function enter_top(machine)
    runner.enter(machine, runner.leaf(machine))
    runner.descend(machine)
end

---@param node StateNode?
---@param ancestor StateNode
---@return boolean
local function is_within(node, ancestor)
    while node and node ~= ancestor do
        node = node.parent
    end
    return node ~= nil
end

---@param machine Machine
local function stop_action(machine)
    local action = machine.action
    machine.action = nil
    if action then
        action:stop()
    end
end

---@param machine Machine
---@param options StateOptions
local function start_action(machine, options)
    local arguments = options.arguments
    if type(arguments) == "function" then
        arguments = arguments(machine.owner, machine)
    end
    machine.action = runner.create(getmetatable(machine), options.action.id, machine.owner, arguments --[[@as table?]])
    runner.perform(machine.action, enter_top)
end

---@param metatable table
---@param id string
---@param owner any
---@param arguments table?
---@return Machine
function runner.create(metatable, id, owner, arguments)
    local machine = { id = id, owner = owner, arguments = table.clone(arguments or {}), data = {}, state = "" }
    machine.times, machine.history, machine.queue = {}, {}, {}
    return setmetatable(machine, metatable)
end

---@param ... any What `create` takes.
---@return Machine
function runner.start(...)
    local machine = runner.create(...)
    runner.perform(machine, enter_top)
    return machine
end

---@param machine Machine
---@param node StateNode
function runner.enter(machine, node)
    machine.state, machine.times[node.depth + 1] = node.path, 0
    if node.options.enter then
        node.options.enter(machine.owner, machine)
    end
end

---Goes down from the current state until it is one without states of its own.
---@param machine Machine
function runner.descend(machine)
    local node, is_deep = runner.leaf(machine), false
    while node.options.initial do
        is_deep = is_deep or node.options.history == "deep"
        local remembered = (is_deep or node.options.history) and machine.history[node.path]
        node = node.children[remembered] or node.children[node.options.initial]
        runner.enter(machine, node)
    end
    if node.options.action and not machine.action then
        start_action(machine, node.options)
    end
end

---Leaves states from the inside out, until the current one is `ancestor`; with nil, leaves the top too.
---@param machine Machine
---@param ancestor StateNode?
function runner.exit_to(machine, ancestor)
    stop_action(machine)
    ---@type StateNode?
    local node = runner.leaf(machine)
    while node and node ~= ancestor do
        if node.options.exit then
            node.options.exit(machine.owner, machine)
        end
        if node.parent then
            machine.history[node.parent.path], machine.state = node.name, node.parent.path
            machine.times[node.depth + 1] = nil
        end
        node = node.parent
    end
end

---@param machine Machine
---@param from StateNode
---@param to StateNode
local function enter_down_to(machine, from, to)
    if to ~= from then
        enter_down_to(machine, from, to.parent --[[@as StateNode]])
        runner.enter(machine, to)
    end
end

---For after a rewind.
function runner.forget_the_future()
    for _, journal in pairs(runner.journals) do
        while journal[1] and journal[#journal].tick > time.ticks() do
            table.remove(journal)
        end
    end
end

---@param machine Machine
---@param from string
---@param transition ResolvedTransition
local function note_transition(machine, from, transition)
    local journal, tick = runner.journals[machine] or {}, time.ticks()
    local cause = transition.on or transition.when and "when" or transition.after and "after" or "go"
    table.insert(journal, { tick = tick, from = from, to = transition.finish or machine.state, cause = cause })
    if #journal > KEPT_TRANSITIONS then
        table.remove(journal, 1)
    end
    runner.journals[machine] = journal
end

---Takes a transition. A state that is its own target is left and entered again.
---@param machine Machine
---@param transition ResolvedTransition
---@param ... any
function runner.take(machine, transition, ...)
    local target, from = transition.target, machine.state
    local shared = target and target.parent
    while shared and not is_within(runner.leaf(machine), shared) do
        shared = shared.parent
    end
    if target or transition.finish then
        runner.exit_to(machine, shared)
    end
    if transition.run then
        transition.run(machine.owner, machine, ...)
    end
    if target and shared then
        enter_down_to(machine, shared, target)
        runner.descend(machine)
    end
    machine.result = machine.result or transition.finish
    if (target or transition.finish) and (vm.options.reloads or vm.options.runs_specs) then
        note_transition(machine, from, transition)
    end
end

---Takes the first of a list of transitions that is open.
---@param machine Machine
---@param transitions ResolvedTransition[]
---@param seconds number How long the state that has them has lasted.
---@param event string?
---@param ... any
---@return boolean taken
local function try(machine, transitions, seconds, event, ...)
    local is_global = transitions == runner.tree(machine).global
    for _, transition in ipairs(transitions) do
        if
            transition.on == event
            and seconds + TIME_TOLERANCE >= (transition.after or 0)
            and not (is_global and transition.target and is_within(runner.leaf(machine), transition.target))
            and (not transition.when or transition.when(machine.owner, machine, ...))
        then
            runner.take(machine, transition, ...)
            return true
        end
    end
    return false
end

---Offers an event to the global transitions, then to the running action, then to each state from the inside out.
---@param machine Machine
---@param is_for_action boolean
---@param event string
---@param ... any
---@return boolean handled
function runner.dispatch(machine, is_for_action, event, ...)
    if try(machine, runner.tree(machine).global, machine.times[1], event, ...) then
        return true
    elseif is_for_action and machine.action and machine.action:send(event, ...) then
        runner.hear_action(machine)
        return true
    end
    ---@type StateNode?
    local node = runner.leaf(machine)
    while node and not try(machine, node.transitions, machine.times[node.depth + 1], event, ...) do
        node = node.parent
    end
    return node ~= nil
end

---Turns the end of the running action into an event, once.
---@param machine Machine
function runner.hear_action(machine)
    local action = machine.action
    if action and action.result and not action.is_heard then
        action.is_heard = true
        runner.dispatch(machine, false, action.result)
    end
end

---@param machine Machine
---@param node StateNode?
---@return boolean taken
local function try_guards(machine, node)
    return node ~= nil
        and (try_guards(machine, node.parent) or try(machine, node.transitions, machine.times[node.depth + 1]))
end

---@param machine Machine
---@param node StateNode?
---@param dt number
local function update_states(machine, node, dt)
    if node then
        update_states(machine, node.parent, dt)
        if node.options.update then
            node.options.update(machine.owner, machine, dt)
        end
    end
end

---@param machine Machine
---@param dt number
function runner.update(machine, dt)
    for level, seconds in ipairs(machine.times) do
        machine.times[level] = seconds + dt
    end
    if not try(machine, runner.tree(machine).global, machine.times[1]) then
        try_guards(machine, runner.leaf(machine))
    end
    if not machine.result then
        update_states(machine, runner.leaf(machine), dt)
        if machine.action then
            machine.action:update(dt)
            runner.hear_action(machine)
        end
    end
end

---Whether a reload, or an error halfway through a transition, has left the machine where it cannot stay.
---@param machine Machine
---@return boolean
function runner.needs_repair(machine)
    local leaf = runner.leaf(machine)
    local action = leaf and leaf.options.action
    return not leaf or leaf.options.initial ~= nil or (action and action.id) ~= (machine.action and machine.action.id)
end

---@param machine Machine
function runner.repair(machine)
    local tree, lost = runner.tree(machine), machine.state
    stop_action(machine)
    while not tree.nodes[machine.state] do
        machine.state = machine.state:match("^(.*)%.") or ""
        table.remove(machine.times)
    end
    local kept = machine.state
    runner.descend(machine)
    if kept ~= lost then
        local parent = kept == "" and "its top" or "'" .. kept .. "'"
        local news = "the machine '%s' has no state '%s' any more; it fell back to %s and is now in '%s'"
        host.announce(news:format(tree.name, lost, parent, machine.state))
    end
end

return runner
