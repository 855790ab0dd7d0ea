-- Checks the description of a state machine, and turns it into a tree with every transition's target resolved.

local check = require("engine.internal.check")
local data = require("engine.internal.data")

---@class StateNode
---@field name string
---@field path string From the top, with dots; empty for the top itself.
---@field depth integer
---@field parent? StateNode
---@field children table<string, StateNode>
---@field options StateOptions
---@field transitions ResolvedTransition[]

---@class ResolvedTransition: TransitionOptions
---@field target? StateNode

---@class StateTree
---@field name string
---@field nodes table<string, StateNode> By path.
---@field global ResolvedTransition[]

local STATE_OPTIONS = {
    enter = "function",
    update = "function",
    exit = "function",
    transitions = "table",
    states = "table",
    initial = "string",
    history = "string",
    action = "table",
    arguments = "table|function",
}
local MACHINE_OPTIONS = table.clone(STATE_OPTIONS)
MACHINE_OPTIONS.global = "table"
local TRANSITION_OPTIONS =
    { on = "string", when = "function", after = "number", to = "string", finish = "string", run = "function" }
local MAX_DEPTH = 32

local state_tree = {
    ---The current version of each machine, by its id.
    ---@type table<string, StateTree>
    by_id = {},
}

---@param tree StateTree
---@param node StateNode
---@return string
local function context_of(tree, node)
    return ("hfsm.define: %s%s"):format(tree.name, node.path == "" and "" or "." .. node.path)
end

---@param tree StateTree
---@param parent StateNode?
---@param name string
---@param options any
---@return StateNode
local function add_node(tree, parent, name, options)
    local path = parent and parent.parent and parent.path .. "." .. name or name
    local depth = parent and parent.depth + 1 or 0
    local node = { name = name, path = path, depth = depth, parent = parent, children = {}, options = options }
    local context = context_of(tree, node)
    if type(options) ~= "table" or name:find(".", 1, true) or depth > MAX_DEPTH then
        check.fail("%s: a state is a table, has no dot in its name, and nests at most %d deep", context, MAX_DEPTH)
    end
    check.options(context, options, parent and STATE_OPTIONS or MACHINE_OPTIONS)
    tree.nodes[path] = node
    for _, child in ipairs(data.names(options.states or {})) do
        node.children[child] = add_node(tree, node, child, options.states[child])
    end
    if options.states and options.action then
        check.fail("%s: a state has either states or an action", context)
    elseif (options.states or options.initial) and not node.children[options.initial or false] then
        check.fail("%s: initial must name one of its states%s", context, check.suggest(options.initial, node.children))
    elseif options.action and type(options.action.id) ~= "string" then
        check.fail("%s: action: expected what hfsm.define returned", context)
    elseif options.history and options.history ~= "shallow" and options.history ~= "deep" then
        check.fail("%s: history: expected 'shallow' or 'deep', got '%s'", context, options.history)
    end
    return node
end

---Looks for a state among a node's siblings, then further and further out, and last among its own children.
---@param tree StateTree
---@param node StateNode
---@param name string
---@return StateNode? target
---@return string hint
function state_tree.resolve(tree, node, name)
    local scope = node.parent
    while scope do
        local found = tree.nodes[scope.parent and scope.path .. "." .. name or name]
        if found and found.parent then
            return found, ""
        end
        scope = scope.parent
    end
    local child = name ~= "" and tree.nodes[node.parent and node.path .. "." .. name or name] or nil
    return child, child and "" or check.suggest(name, tree.nodes)
end

---@param tree StateTree
---@param node StateNode
---@param list table?
---@return ResolvedTransition[]
local function resolve_transitions(tree, node, list)
    local resolved, context = {}, context_of(tree, node) .. ": a transition"
    for key, options in pairs(list or {}) do
        if type(key) ~= "number" or type(options) ~= "table" then
            check.fail('%s is a table in a list, like { { on = "hit", to = "hurt" } }', context)
        end
        check.options(context, options, TRANSITION_OPTIONS)
        local transition = table.clone(options)
        if options.to then
            local hint
            transition.target, hint = state_tree.resolve(tree, node, options.to)
            if not transition.target then
                check.fail("%s leads to '%s', which is no state%s", context, options.to, hint)
            end
        end
        if options.finish and options.finish ~= "success" and options.finish ~= "failure" then
            check.fail("%s: finish: expected 'success' or 'failure', got '%s'", context, options.finish)
        elseif options.to and options.finish or not (options.to or options.finish or options.on and options.run) then
            check.fail("%s needs either 'to' or 'finish'; one with 'on' may have just 'run'", context)
        end
        table.insert(resolved, transition)
    end
    return resolved
end

---@param name string
---@param options table
---@return StateTree
function state_tree.build(name, options)
    ---@type StateTree
    local tree = { name = name, nodes = {}, global = {} }
    local top = add_node(tree, nil, "", options)
    for _, path in ipairs(data.names(tree.nodes)) do
        local node = tree.nodes[path]
        node.transitions = resolve_transitions(tree, node, node.options.transitions)
    end
    tree.global = resolve_transitions(tree, top, options.global)
    return tree
end

return state_tree
