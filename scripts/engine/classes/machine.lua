local check = require("engine.internal.check")
local runner = require("engine.internal.state_runner")
local state_tree = require("engine.internal.state_tree")

---A running state machine, from `hfsm.start`. It is plain data: keep it on a behaviour, and call `update` from there.
---What its own callbacks ask of it through `send`, `go` and `finish` is done once the running step is over.
---@class Machine
---@field owner any What its callbacks get first; as a rule the behaviour.
---@field arguments table What it was started with.
---@field data table Its callbacks' own, to keep things in.
---@field result? "success"|"failure"|"stopped" Set once it has ended.
---@field package id string
---@field package state string
---@field package times number[]
---@field package history table<string, string>
---@field package queue table[]
---@field package action? Machine
---@field package is_busy? boolean
---@field package is_heard? boolean
local Machine = {}
Machine.__index = Machine

---@param machine Machine
local function repair_if_needed(machine)
    if not (machine.is_busy or machine.result or table.isfrozen(machine)) and runner.needs_repair(machine) then
        runner.perform(machine, function() end)
    end
end

---Adds to the time in state, takes the first open transition that needs no event, and calls each current state's
---`update` from the outside in. Returns `result`.
---@param dt number
---@return string?
function Machine:update(dt)
    check.self("Machine:update", self, Machine)
    check.seconds("Machine:update", "dt", dt)
    runner.perform(self, runner.update, dt)
    return self.result
end

---Offers an event to the global transitions, then to the running action, then to each state from the inside out, until
---one takes it. Returns whether one did.
---@param event string
---@param ... any Passed to the transition's `when` and `run`.
---@return boolean
function Machine:send(event, ...)
    check.self("Machine:send", self, Machine)
    check.type("Machine:send", "event", event, "string")
    return runner.perform(self, runner.dispatch, true, event, ...) or false
end

---Goes to a state, named as a transition of the current one would name it.
---@param state string
function Machine:go(state)
    check.self("Machine:go", self, Machine)
    check.type("Machine:go", "state", state, "string")
    repair_if_needed(self)
    local tree = runner.tree(self)
    local target, hint = state_tree.resolve(tree, runner.leaf(self) or tree.nodes[""], state)
    if not target then
        check.fail("Machine:go: the machine '%s' has no state '%s'%s", tree.name, state, hint)
    end
    runner.perform(self, runner.take, { target = target })
end

---Leaves every state and ends. If the machine is another's action, that one gets the result as an event.
---@param result "success"|"failure"
function Machine:finish(result)
    check.self("Machine:finish", self, Machine)
    if result ~= "success" and result ~= "failure" then
        check.fail("Machine:finish: argument 'result': expected 'success' or 'failure', got %s", tostring(result))
    end
    runner.perform(self, runner.take, { finish = result })
end

---Leaves every state and ends, with the result `"stopped"`.
function Machine:stop()
    check.self("Machine:stop", self, Machine)
    runner.perform(self, runner.take, { finish = "stopped" })
end

---The current states from the outside in, with dots between them, like `combat.attack`.
---@return string
function Machine:path()
    check.self("Machine:path", self, Machine)
    repair_if_needed(self)
    return self.state
end

---@param machine Machine
---@param state string
---@return integer? depth Of the innermost current state that has this name or path.
local function find_current(machine, state)
    local before = ("." .. machine:path() .. "."):match("^(.*)%." .. state:gsub("%p", "%%%0") .. "%.")
    return before and select(2, (before .. "." .. state):gsub("%.", ""))
end

---Whether a state, by its name or its path, is among the current ones.
---@param state string
---@return boolean
function Machine:is_in(state)
    check.self("Machine:is_in", self, Machine)
    check.type("Machine:is_in", "state", state, "string")
    return find_current(self, state) ~= nil
end

---The seconds since the innermost state was entered, or else the one named; 0 for one that is not current.
---@param state? string
---@return number
function Machine:time_in_state(state)
    check.self("Machine:time_in_state", self, Machine)
    check.type("Machine:time_in_state", "state", state, "string?")
    repair_if_needed(self)
    return self.times[state and (find_current(self, state) or -1) + 1 or #self.times] or 0
end

---The machine of the current state's action, if it has one.
---@return Machine?
function Machine:current_action()
    check.self("Machine:current_action", self, Machine)
    repair_if_needed(self)
    return self.action
end

-- Mods reach it, as a metatable.
table.freeze(Machine)

return Machine
