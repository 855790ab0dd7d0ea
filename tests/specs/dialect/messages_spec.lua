-- What a failed assertion says.

---@param assertion function
---@param ... any
---@return string message Without the position, which it must start with.
local function failure(assertion, ...)
    local finished, message = pcall(assertion, ...)
    assert.is_false(finished)
    return assert.matches("^[^:]*messages_spec%.lua:%d+: (.*)$", message)
end

describe("a failure", function()
    it("shows both values", function()
        assert.equal('expected 1, got "1"', failure(assert.equal, 1, "1"))
        assert.equal("expected anything but nil, got nil", failure(assert.is_not_nil, nil))
        assert.matches("use assert.same$", failure(assert.equal, {}, {}))
    end)

    it("lists the differences between tables by path", function()
        local expected = { items = { { name = "axe" } }, ["hit points"] = 3 }
        local actual = { items = { { name = "bow" } }, speed = 1 }
        local lines = {
            "the tables differ in 3 places:",
            '  ["hit points"]: expected 3, got nil',
            '  .items[1].name: expected "axe", got "bow"',
            "  .speed: expected nil, got 1",
        }
        assert.equal(table.concat(lines, "\n"), failure(assert.same, expected, actual))
    end)

    it("finds the first difference in long texts", function()
        assert.matches("line 2, column 3", failure(assert.equal, "one\ntwo", "one\ntwenty"))
    end)

    it("says how far off a vector is", function()
        assert.equal(
            "expected vector(0, 0, 0) within 1, got vector(3, 4, 0) (off by 5)",
            failure(assert.near, vector.create(0, 0, 0), vector.create(3, 4, 0), 1)
        )
    end)

    it("stays short for large and cyclic values", function()
        local large = {}
        for index = 1, 1000 do
            large[index] = index
        end
        assert.matches("and 990 more$", failure(assert.same, large, {}))
        assert.is_true(#failure(assert.is_nil, large) < 400)
        assert.is_true(#failure(assert.is_nil, ("x"):rep(10000)) < 400)
        local cycle = {}
        cycle[1] = cycle
        assert.equal("expected nil, got { <cycle> }", failure(assert.is_nil, cycle))
    end)

    it("escapes bytes that are not text", function()
        assert.equal('expected nil, got "é\\000\\255"', failure(assert.is_nil, "é\0\255"))
    end)

    it("starts with the spec's own message", function()
        assert.matches("^mine\nexpected", failure(assert.equal, 1, 2, "mine"))
        assert.matches("^mine\nexpected", failure(assert.message("mine").is_true, false))
        assert.matches("^mine\nexpected", failure(assert.matches, "a", "b", "mine"))
        assert.matches("^mine\nexpected", failure(assert.matches, "a", "b", 1, true, "mine"))
    end)

    it("lists a spy's calls", function()
        local hit = spy.new()
        hit(1, "a")
        assert.equal(
            'expected a call with (<match.is_string()>), got 1:\n  1: (1, "a")',
            failure(assert.spy(hit).was.called_with, match.is_string())
        )
    end)
end)
