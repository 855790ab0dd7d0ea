-- The order in which blocks run and what is reported, seen by running a second suite inside each test.

local suite = require("engine.spec.suite")

---Runs `declare` as a spec file. It is given the file's globals, and `note(text)`, which makes a block that logs.
---@param declare fun(g: table, note: fun(text: string): function)
---@param overrides? table<string, function> Hooks to use in place of the plain ones.
---@return spec.Result[] results
---@return string log
local function run(declare, overrides)
    local file, results, log = suite.create(), {}, {}
    local function note(text)
        return function()
            table.insert(log, text)
        end
    end
    local snapshots = 0
    local hooks = {
        selects = function(name)
            return not name:find("#skip")
        end,
        before_test = note("<"),
        after_test = function()
            table.insert(log, ">")
            return {}
        end,
        insulate = function()
            snapshots = snapshots + 1
            table.insert(log, "save" .. snapshots)
            return note("restore" .. snapshots)
        end,
        report = function(result)
            table.insert(results, result)
        end,
    }
    for name, hook in pairs(overrides or {}) do
        hooks[name] = hook
    end
    file.run(function()
        declare(file.globals, note)
    end, hooks)
    return results, table.concat(log, " ")
end

---@param results spec.Result[]
---@return string
local function summary(results)
    local lines = {}
    for index, result in ipairs(results) do
        lines[index] = result.name .. ": " .. result.status
    end
    return table.concat(lines, ", ")
end

local function nothing() end

---@param value any
---@return function
local function throwing(value)
    return function()
        error(value)
    end
end

local throw = throwing("boom")

describe("the runner", function()
    it("joins names and knows every alias", function()
        local results = run(function(g)
            g.randomize()
            g.describe("a", function()
                g.context("b", function()
                    g.spec("c", nothing)
                end)
                g.test("d", throw)
            end)
            g.it("e")(nothing)
        end)
        assert.equal("a b c: passed, a d: failed, e: passed", summary(results))
    end)

    it("makes the world first and nests fixtures round the test", function()
        local _, log = run(function(g, note)
            g.teardown(note("teardown"))
            g.after_each(note("after1"))
            g.describe("inner", function()
                g.it("test", function()
                    g.finally(note("finally1"))
                    g.finally(note("finally2"))
                    note("test")()
                end)
                g.before_each(note("before2"))
                g.after_each(note("after2"))
            end)
            g.before_each(note("before1"))
            g.setup(note("setup"))
        end)
        assert.equal("setup < before1 before2 test finally2 finally1 after2 after1 > teardown", log)
    end)

    it("runs lazy fixtures once, and only for a test that runs", function()
        local results, log = run(function(g, note)
            for _, name in ipairs({ "#skip", "kept" }) do
                g.describe(name, function()
                    g.strict_setup(note("strict"))
                    g.lazy_setup(note("lazy"))
                    g.lazy_teardown(note("/lazy"))
                    g.strict_teardown(note("/strict"))
                    g.it("1", nothing)
                    g.it("2", nothing)
                end)
            end
        end)
        assert.equal("strict /strict strict lazy < > < > /lazy /strict", log)
        assert.equal("kept 1: passed, kept 2: passed", summary(results))
    end)

    it("reports pending tests without running them", function()
        local results, log = run(function(g, note)
            g.pending("a", throw)
            g.it("b")
            g.it("c", function()
                g.pending("later")
                note("unreached")()
            end)
        end)
        assert.equal("a: pending, b: pending, c: pending", summary(results))
        assert.equal("later", results[3].message)
        assert.equal("< >", log)
    end)

    it("restores after insulate, but keeps what was exposed", function()
        local _, log = run(function(g, note)
            g.insulate("a", note("a"))
            g.insulate("b", function()
                g.expose("c", note("c"))
            end)
        end)
        assert.equal("save1 a restore1 save2 c save3 restore3", log)
    end)

    it("skips a test whose before_each fails, and still cleans up", function()
        local results, log = run(function(g, note)
            g.before_each(throw)
            g.after_each(note("after"))
            g.it("a", note("unreached"))
        end)
        assert.equal("a: failed", summary(results))
        assert.equal("< after >", log)
    end)

    it("reports errors outside tests and goes on", function()
        local results, log = run(function(g, note)
            g.describe("a", throw)
            g.describe("b", function()
                g.setup(throw)
                g.teardown(note("teardown"))
                g.it("unreached", nothing)
            end)
            g.it("c", nothing)
        end)
        assert.equal("a: failed, b setup: failed, c: passed", summary(results))
        assert.equal("teardown < >", log)
    end)

    it("names the file when its own body fails", function()
        assert.matches("runner_spec%.lua: failed$", summary((run(throw))))
    end)

    it("fails a test for its tasks' errors", function()
        local results = run(function(g)
            g.it("a", nothing)
        end, {
            after_test = function()
                return { "scripts/game/door.lua:7: stuck", "second" }
            end,
        })
        assert.same({ "failed", "scripts/game/door.lua", 7 }, { results[1].status, results[1].file, results[1].line })
        assert.matches("stuck\n.*second$", results[1].message)
    end)

    it("points at the line that failed", function()
        local line
        local results = run(function(g)
            g.it("a", function()
                line = debug.info(1, "l") + 1
                assert.same({ 1 }, { 2 })
            end)
        end)
        local result = results[1]
        assert.matches("runner_spec%.lua$", result.file)
        assert.equal(line, result.line)
        assert.equal(1, result.message:find(result.file .. ":" .. line .. ": ", 1, true))
        assert.not_matches("scripts/engine", result.trace)
    end)

    it("gives a position to any thrown value, and survives runaway recursion", function()
        local function recurse()
            return 1 + recurse()
        end
        local results = run(function(g)
            g.it("table", throwing({ code = 3 }))
            g.it("nil", throwing(nil))
            g.it("recursion", recurse)
        end)
        assert.matches("_spec%.lua:%d+: error raised with { code = 3 }$", results[1].message)
        assert.matches("_spec%.lua:%d+: error raised with nil$", results[2].message)
        assert.matches("_spec%.lua:%d+: stack overflow", results[3].message)
    end)

    it("says where each word belongs", function()
        local results = run(function(g)
            g.it("a", function()
                g.it("nested", nothing)
            end)
            g.describe("b", function()
                g.finally(nothing)
            end)
            g.describe("c", function()
                g.it("d", 5)
            end)
        end)
        assert.matches("it belongs in the body of a file or a describe block", results[1].message)
        assert.matches("finally belongs in a test", results[2].message)
        assert.matches("it needs a function, got number", results[3].message)
    end)
end)

describe("require", function()
    it("knows busted's family", function()
        assert.equal(assert, require("luassert"))
        assert.equal(spy, require("luassert.spy"))
        assert.equal(match, require("luassert.match"))
        assert.equal(describe, require("busted").describe)
        assert.has_no_error(require("busted.runner"))
    end)

    it("leaves other names to the host", function()
        local file = suite.create()
        assert.is_nil(file.require("game.door"))
        assert.is_nil(file.require("luassert.unknown"))
    end)
end)
