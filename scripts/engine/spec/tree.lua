-- `describe`, `it` and their kin: the globals with which a spec file declares its tree of blocks and tests.

local Outcome = require("engine.spec.outcome")
local stack = require("engine.spec.stack")

local tree = {}

---@class spec.Node A test, or a block of them.
---@field kind "describe"|"insulate"|"expose"|"it"|"pending"
---@field name string The full name; empty for the file itself.
---@field body? function
---@field declared spec.Frame
---@field parent? spec.Node
---@field children spec.Node[]
---@field fixtures table<string, function[]> By kind, such as "before_each".
---@field prepared? boolean Whether the `lazy_setup` blocks succeeded; nil until they run.
---@field restore? function Ends an `insulate` block.

-- stylua: ignore
local NODE_KINDS = {
    describe = "describe", context = "describe", expose = "expose", insulate = "insulate",
    it = "it", spec = "it", test = "it", pending = "pending",
}
-- stylua: ignore
local FIXTURE_KINDS = {
    before_each = "before_each", setup = "setup", strict_setup = "setup", lazy_setup = "lazy_setup",
    after_each = "after_each", teardown = "teardown", strict_teardown = "teardown", lazy_teardown = "lazy_teardown",
}

---@param block spec.Node
---@param name string
---@return string
function tree.name_within(block, name)
    return block.name == "" and name or block.name .. " " .. name
end

---@param chunk function
---@return spec.Node block The block that a whole file is.
function tree.root(chunk)
    local declared = { file = debug.info(chunk, "s"), line = 1 }
    return { kind = "describe", name = "", body = chunk, declared = declared, children = {}, fixtures = {} }
end

---@param run spec.Run
---@param word string The global that was called.
---@return spec.Node
local function open_block(run, word)
    if not run.block then
        stack.fail(word .. " belongs in the body of a file or a describe block, not in a test or a fixture")
    end
    return run.block
end

---@param word string
---@param body any
local function check_body(word, body)
    if type(body) ~= "function" and type(body) ~= "table" then -- a spy is a table
        stack.fail(word .. " needs a function, got " .. type(body))
    end
end

---Adds a block or a test. It is pending until it has a body.
---@param block spec.Node
---@param word string
---@param name any
---@return fun(body: function) set_body
local function declare(block, word, name)
    ---@type spec.Node
    local node = {
        kind = "pending",
        name = tree.name_within(block, tostring(name or word)),
        declared = stack.frames(1)[1] or block.declared,
        parent = block,
        children = {},
        fixtures = {},
    }
    table.insert(block.children, node)
    return function(body)
        if word ~= "pending" then
            check_body(word, body)
            node.kind, node.body = NODE_KINDS[word], body
        end
    end
end

---@param run spec.Run
---@return table<string, any>
function tree.globals(run)
    local globals = { randomize = function() end } -- the order stays fixed, so that a failure repeats

    for word in pairs(NODE_KINDS) do
        globals[word] = function(name, body)
            if word == "pending" and run.finalizers then
                Outcome.postpone(name ~= nil and tostring(name) or nil)
            end
            if type(name) == "function" and body == nil then
                name, body = nil, name
            end
            local set_body = declare(open_block(run, word), word, name)
            if body == nil then
                return set_body -- for `it "name" (function() end)`
            end
            return set_body(body)
        end
    end

    for word, kind in pairs(FIXTURE_KINDS) do
        globals[word] = function(first, second)
            local body = second or first -- busted lets a fixture have a name
            local fixtures = open_block(run, word).fixtures
            check_body(word, body)
            fixtures[kind] = fixtures[kind] or {}
            table.insert(fixtures[kind], body)
        end
    end

    ---@param body function
    function globals.finally(body)
        if not run.finalizers then
            stack.fail("finally belongs in a test")
        end
        check_body("finally", body)
        table.insert(run.finalizers, body)
    end

    return globals
end

return tree
