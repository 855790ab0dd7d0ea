local Machine = require("engine.classes.machine")
local check = require("engine.internal.check")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local runner = require("engine.internal.state_runner")
local state_tree = require("engine.internal.state_tree")

---Hierarchical state machines. Each callback gets the machine's owner and then the `Machine`.
---@class engine.hfsm
local hfsm = {}

---A way out of a state. It is open when all of `on`, `after` and `when` that it has agree.
---@class TransitionOptions
---@field on? string The event that it waits for. Without one, it is tried in each update.
---@field after? number The seconds that its state must have lasted.
---@field when? fun(owner: any, machine: Machine, ...: any): any A guard. It gets the event's arguments.
---@field to? string A state: a sibling, one further out, or a path like `combat.attack`.
---@field finish? "success"|"failure" Ends the machine, in place of `to`.
---@field run? fun(owner: any, machine: Machine, ...: any) Runs between the exits and the enters. With just `on`, it handles the event and the state stays.

---One state.
---@class StateOptions
---@field enter? fun(owner: any, machine: Machine) Called as it becomes current.
---@field update? fun(owner: any, machine: Machine, dt: number) Called in each update, before those inside it.
---@field exit? fun(owner: any, machine: Machine) Called as it stops being current.
---@field transitions? TransitionOptions[] Tried in order. They hold in the states inside it too.
---@field states? table<string, StateOptions> The states inside it.
---@field initial? string The one of those that it starts in.
---@field history? "shallow"|"deep" Has it go back to the state that it was last in: one level down, or all the way.
---@field action? MachineDefinition A machine to run while it is current. Its end arrives as the event `success` or `failure`.
---@field arguments? table|fun(owner:any,machine:Machine):table What the action is started with.

---A whole machine: its outermost state, and this.
---@class MachineOptions: StateOptions
---@field global? TransitionOptions[] Tried before all others, in every state but their own targets.

---Names a machine. It stays good through reloads.
---@class MachineDefinition
---@field id string The name of its module and its own.

---A reload may rename or delete a definition while machines still run it, so the last version always stays.
---@type RegistrationKind
local DEFINITION = {
    start = function(registration)
        state_tree.by_id[registration.id] = registration.tree
    end,
}

---Defines a machine or an action. After a reload, running machines follow the new definition of that name.
---@param name string Unique in its file.
---@param options MachineOptions
---@return MachineDefinition
function hfsm.define(name, options)
    check.type("hfsm.define", "name", name, "string")
    check.type("hfsm.define", "options", options, "table")
    local module = modules.loading[#modules.loading]
    local id, tree = (module and module.name or "") .. ":" .. name, state_tree.build(name, options)
    for _, other in ipairs(owners.staged or {}) do
        if other.kind == DEFINITION and other.id == id then
            check.fail("hfsm.define: this file already has a machine named '%s'", name)
        end
    end
    -- So that the file can start the machine as it first loads.
    state_tree.by_id[id] = state_tree.by_id[id] or tree
    owners.register(
        "hfsm.define",
        { kind = DEFINITION, owner = owners.current, id = id, tree = tree, handler = options }
    )
    return table.freeze({ id = id })
end

---Starts a machine, and enters its initial states.
---@param definition MachineDefinition
---@param owner any What its callbacks get first; as a rule the behaviour.
---@param arguments? table Becomes its `arguments`.
---@return Machine
function hfsm.start(definition, owner, arguments)
    if type(definition) ~= "table" or not state_tree.by_id[definition.id or false] then
        check.fail("hfsm.start: argument 'definition': expected what hfsm.define returned, got %s", typeof(definition))
    end
    check.type("hfsm.start", "arguments", arguments, "table?")
    return runner.start(Machine, definition.id, owner, arguments)
end

return hfsm
