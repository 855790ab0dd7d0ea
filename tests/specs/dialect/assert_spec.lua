-- Each built-in assertion, both where it holds and where it must not.

---Checks that an assertion holds for the arguments, and that its negation does not.
---@param name string
---@param ... any
local function holds(name, ...)
    assert[name](...)
    assert(not pcall(assert["not_" .. name], ...), "not_" .. name .. " should fail")
end

---Checks the opposite.
---@param name string
---@param ... any
local function fails(name, ...)
    assert["not_" .. name](...)
    assert(not pcall(assert[name], ...), name .. " should fail")
end

---@param value any
---@return function
local function throwing(value)
    return function()
        error(value)
    end
end

local function nothing() end

describe("assert", function()
    it("is callable like Lua's own", function()
        assert.same({ 1, "a", 3 }, { assert(1, "a", 3) })
        assert.has_error(function()
            assert(false, "why")
        end, "why")
        assert.has_error(function()
            assert(nil)
        end, "assertion failed!")
    end)

    it("reads dotted, underscored and capitalised chains alike", function()
        assert.are.equal(1, 1)
        assert.are_not_equal(1, 2)
        assert.is_not.Nil(1)
        assert.True(true)
        assert.has.no.errors(nothing)
        assert.has_error_matches(throwing("abc"), "b")
        assert.is_not.not_equal(1, 1)
    end)

    it("lets a chain be kept and used again", function()
        local refute = assert.is_not
        refute.equal(1, 2)
        refute.equal(1, 2)
    end)

    it("returns its arguments", function()
        assert.equal("a", assert.is_string("a"))
    end)

    it("refuses unknown words and missing arguments", function()
        assert.error_matches(function()
            assert.is_purple(1)
        end, "no assertion or modifier is called 'is_purple'")
        assert(not pcall(assert.equal, nil))
        assert(not pcall(assert.not_near, 1, 2))
    end)

    it("tells truth from truthiness, and types apart", function()
        holds("true", true)
        fails("true", 1)
        holds("false", false)
        fails("false", nil)
        holds("truthy", 0)
        holds("falsy", nil)
        fails("nil", false)
        holds("function", nothing)
        holds("thread", coroutine.create(nothing))
        holds("vector", vector.create(1, 2, 3))
        fails("number", "1")
    end)

    it("compares by identity with equal and by contents with same", function()
        fails("equal", {}, {})
        holds("same", { 1, { a = false } }, { 1, { a = false } })
        fails("same", { 1 }, { 1, 2 })
        fails("same", { a = false }, {})
        fails("same", { 0 / 0 }, { 0 / 0 })
        holds("same", { vector.create(1, 2, 3) }, { vector.create(1, 2, 3) })
    end)

    it("compares cycles", function()
        local left, right = {}, {}
        left.next, right.next = left, { next = right }
        holds("same", left, right)
        right.extra = true
        fails("same", left, right)
    end)

    it("lets __eq decide below the top of same", function()
        local always = {
            __eq = function()
                return true
            end,
        }
        local left, right = setmetatable({ 1 }, always), setmetatable({ 2 }, always)
        holds("equal", left, right)
        fails("same", left, right)
        holds("same", { left }, { right })
    end)

    it("measures numbers and vectors with near", function()
        holds("near", 1, 1.5, 0.5)
        fails("near", 1, 1.6, 0.5)
        fails("near", 1, 0 / 0, 0.5)
        holds("near", vector.create(0, 0, 0), vector.create(3, 4, 0), 5)
        fails("near", vector.create(0, 0, 0), vector.create(3, 4, 0), 4.9)
        assert(not pcall(assert.not_near, 1, vector.create(1, 1, 1), 1))
    end)

    it("searches texts", function()
        assert.same({ "1", "2" }, { assert.matches("(%d)%.(%d)", "v1.2") })
        fails("matches", "a", "abc", 2)
        holds("matches", "%d", "a%d", 1, true)
        fails("matches", "%d", "a1", nil, true)
        holds("matches", "%d", "a1", 1, "a message is not the plain flag")
    end)

    it("checks lists", function()
        holds("unique", { {}, {} })
        fails("unique", { {}, {} }, true)
        fails("unique", { {}, {} }, "message", true)
        holds("returned_arguments", 2, nil, nil)
        assert.equal(2, assert.array({ 1, nil, 3 }).has.holes())
        assert.array({ 1, 2 }).has.no.holes()
        assert.array({ 1, 2 }).has.holes(3)
    end)

    it("compares a whole error, without its position", function()
        holds("error", throwing("boom"))
        fails("error", nothing)
        holds("error", throwing("boom"), "boom")
        fails("error", throwing("boom"), "boo")
        holds("error", throwing(5), 5)
        holds("error", throwing({ code = 1 }), { code = 1 })
        fails("error", throwing({ code = 1 }), { code = 2 })
        holds("error", throwing(nil))
        assert.equal("boom", (assert.has_error(throwing("boom"))))
        assert(not pcall(assert.has_error, "not callable"))
    end)

    it("matches errors by their text", function()
        local object = setmetatable({}, {
            __tostring = function()
                return "object"
            end,
        })
        holds("error", throwing(object), "object")
        holds("error_matches", throwing(object), "^obj")
        holds("error_matches", throwing(true), "true")
        fails("error_matches", throwing("boom"), "_spec")
        fails("error_matches", nothing, ".*")
        assert.equal("42", assert.error_matches(throwing("code 42"), "%d+"))
    end)
end)
