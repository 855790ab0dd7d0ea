-- Runs blocks and tests in busted's order: a block's body only declares its children, and a nested body runs when
-- its turn comes among them.

local Outcome = require("engine.spec.outcome")
local tree = require("engine.spec.tree")

local runner = {}

---@class spec.Hooks
---@field selects fun(full_name: string): boolean False leaves the test out, unreported.
---@field before_test fun() Runs before a test's `before_each` blocks.
---@field after_test fun(): string[] Runs after its `after_each` blocks; each message fails the test.
---@field insulate fun(): function Notes the globals and modules; its result, if called, restores them.
---@field report fun(result: spec.Result) Hears of each test, and of each error outside a test.

---@class spec.Run
---@field hooks spec.Hooks
---@field block? spec.Node The block whose body is running.
---@field finalizers? function[] The running test's `finally` blocks; nil outside a test.

---@param run spec.Run
---@param outcome spec.Outcome
local function report(run, outcome)
    -- A result that the reporter chokes on must not vanish: offer it once more, as a failure.
    if not outcome:attempt(run.hooks.report, outcome.result) then
        pcall(run.hooks.report, outcome.result)
    end
end

---Calls a function that belongs to no test, and reports it only if it fails.
---@param run spec.Run
---@param block spec.Node
---@param name string
---@param body function
---@param ... any
---@return boolean finished
---@return any returned
local function attempt_alone(run, block, name, body, ...)
    local outcome = Outcome.new(name ~= "" and name or block.declared.file, block.declared)
    local finished, returned = outcome:attempt(body, ...)
    if not finished then
        report(run, outcome)
    end
    return finished, returned
end

---Runs all of a block's fixtures of one kind, even after one fails.
---@param run spec.Run
---@param block spec.Node
---@param kind string
---@param outcome? spec.Outcome The test that their errors belong to.
---@return boolean succeeded
local function run_fixtures(run, block, kind, outcome)
    local succeeded = true
    for _, body in ipairs(block.fixtures[kind] or {}) do
        if outcome then
            succeeded = outcome:attempt(body) and succeeded
        else
            succeeded = attempt_alone(run, block, tree.name_within(block, kind), body) and succeeded
        end
    end
    return succeeded
end

---Runs the `lazy_setup` blocks that have not yet run, outermost first.
---@param run spec.Run
---@param block spec.Node
---@return boolean succeeded
local function prepare(run, block)
    if block.parent and not prepare(run, block.parent) then
        return false
    end
    if block.prepared == nil then
        block.prepared = run_fixtures(run, block, "lazy_setup")
    end
    return block.prepared
end

---Runs a test between its blocks' `before_each` and `after_each`. Only the blocks that were entered are left.
---@param run spec.Run
---@param test spec.Node
---@param outcome spec.Outcome
local function run_within_fixtures(run, test, outcome)
    local blocks, outer = {}, test.parent
    while outer do
        table.insert(blocks, 1, outer)
        outer = outer.parent
    end
    local finalizers = {}
    local function finalize()
        while #finalizers > 0 do
            outcome:attempt(table.remove(finalizers))
        end
    end

    run.finalizers = finalizers
    local entered, ready = 0, true
    while ready and entered < #blocks do
        entered = entered + 1
        ready = run_fixtures(run, blocks[entered], "before_each", outcome)
    end
    if ready then
        outcome:attempt(test.body)
    end
    finalize()
    for depth = entered, 1, -1 do
        run_fixtures(run, blocks[depth], "after_each", outcome)
    end
    finalize()
    run.finalizers = nil
end

---@param run spec.Run
---@param test spec.Node
local function run_test(run, test)
    local _, selected = attempt_alone(run, test, test.name, run.hooks.selects, test.name)
    if not selected or (test.kind == "it" and not prepare(run, test.parent)) then
        return
    end
    local outcome = Outcome.new(test.name, test.declared)
    if test.kind == "pending" then
        outcome.result.status = "pending"
    else
        if outcome:attempt(run.hooks.before_test) then
            run_within_fixtures(run, test, outcome)
        end
        local _, messages = outcome:attempt(run.hooks.after_test)
        for _, message in ipairs(messages or {}) do
            outcome:fail(message, {})
        end
    end
    report(run, outcome)
end

---Notes the globals and modules as they are now, to be restored when the block ends.
---@param run spec.Run
---@param block spec.Node
local function insulate(run, block)
    local _, restore = attempt_alone(run, block, block.name, run.hooks.insulate)
    block.restore = restore
end

---@param run spec.Run
---@param block spec.Node
local function run_block(run, block)
    if block.kind == "insulate" then
        insulate(run, block)
    end
    run.block = block
    local declared = attempt_alone(run, block, block.name, block.body)
    run.block = nil
    if declared then
        if run_fixtures(run, block, "setup") then
            for _, child in ipairs(block.children) do
                local run_child = (child.kind == "it" or child.kind == "pending") and run_test or run_block
                run_child(run, child)
            end
        end
        if block.prepared ~= nil then
            run_fixtures(run, block, "lazy_teardown")
        end
        run_fixtures(run, block, "teardown")
    end
    if block.restore then
        attempt_alone(run, block, block.name, block.restore)
    elseif block.kind == "expose" and block.parent.restore then
        insulate(run, block.parent) -- what was exposed becomes part of what its parent restores
    end
end

---@return table<string, any> globals The functions that declare blocks, tests and fixtures.
---@return fun(chunk: function, hooks: spec.Hooks) run
function runner.create()
    local run = {} -- filled in when the file runs
    return tree.globals(run),
        function(chunk, hooks)
            run.hooks = hooks
            local file = tree.root(chunk)
            attempt_alone(run, file, "", run_block, run, file)
        end
end

return runner
