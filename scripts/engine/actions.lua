local check = require("engine.internal.check")
local hfsm = require("engine.hfsm")

---Actions for state machines, which a state names as its `action`. The machine's owner must be a behaviour.
---@class engine.actions
---@field go_to MachineDefinition Has the `NavAgent` of the owner's entity go to a target; see `GoToArguments`. It succeeds on arriving, and fails once it is as near as it can get, is out of patience, or loses its target.
local actions = {}

---The `arguments` of `actions.go_to`.
---@class GoToArguments
---@field target vector|Entity A point in world space, or an entity to follow.
---@field within? number How near it must get, in metres. Left out, it is the agent's.
---@field speed? number In m/s. Left out, it is the agent's.
---@field patience? number The seconds after which it gives up. Left out, it never does.

---@param machine Machine
---@return vector?
local function place_of_target(machine)
    local target = machine.arguments.target
    if typeof(target) == "Entity" then
        return target:is_alive() and target.world_position or nil
    end
    return target
end

---@param owner Behaviour
---@return NavAgent?
local function agent_of(owner)
    return owner.entity:is_alive() and owner.entity:get("NavAgent") or nil
end

actions.go_to = hfsm.define("go_to", {
    enter = function(owner, machine)
        local agent, arguments = agent_of(owner), machine.arguments
        if not agent then
            return check.fail("actions.go_to: %s has no NavAgent", tostring(owner.entity))
        elseif typeof(arguments.target) ~= "vector" and typeof(arguments.target) ~= "Entity" then
            check.fail("actions.go_to: target: expected a vector or an Entity, got %s", typeof(arguments.target))
        end
        machine.data.speed, machine.data.within = agent.speed, agent.within
        agent.speed, agent.within = arguments.speed or agent.speed, arguments.within or agent.within
        agent.destination = place_of_target(machine)
    end,
    update = function(owner, machine)
        local agent, place = agent_of(owner), place_of_target(machine)
        local is_late = machine:time_in_state() > (machine.arguments.patience or math.huge)
        if agent and place and agent.status == "arrived" then
            machine:finish("success")
        elseif not (agent and place) or agent.status == "blocked" or is_late and agent.status ~= "crossing" then
            machine:finish("failure")
        else
            agent.destination = place
        end
    end,
    exit = function(owner, machine)
        local agent = agent_of(owner)
        if agent and machine.data.speed then
            agent.destination, agent.speed, agent.within = nil, machine.data.speed, machine.data.within
        end
    end,
})

return actions
