-- Spies, stubs, mocks and the matchers that describe their calls.

local function double(value)
    return value * 2
end

describe("a spy", function()
    it("passes calls on and counts them", function()
        local watched = spy.new(double)
        assert.spy(watched).was_not.called()
        assert.equal(4, watched(2))
        watched(3)
        assert.spy(watched).was.called(2)
        assert.spy(watched).was_called_at_least(2)
        assert.spy(watched).was.called.at_most(2)
        assert.spy(watched).was_not.called_more_than(2)
        assert.spy(watched).was_not.called_less_than(2)
        assert.spy(watched).was.returned_with(6)
        assert.spy(watched:clear()).was.called(0)
    end)

    it("records arguments as they were, nils included", function()
        local watched, list = spy.new(), { 1 }
        watched(list, nil)
        list[1] = 2
        assert.spy(watched).was.called_with({ 1 }, nil)
        assert.spy(watched).was_not.called_with({ 1 })
        assert.spy(watched).was_not.called_with(list, nil)
        assert.spy(watched).was.called_with(match.is_ref(list), nil)
        assert.spy(watched).was_not.called_with(match.is_ref({ 1 }), nil)
    end)

    it("leaves an inherited method inherited when reverted", function()
        local object = setmetatable({}, { __index = { double = double } })
        local watched = spy.on(object, "double")
        assert.equal(watched, object.double)
        assert.equal(double, watched:revert())
        assert.is_nil(rawget(object, "double"))
    end)

    it("explains misuse", function()
        assert.error_matches(assert.spy(double).was_not.called, "expected a spy or a stub")
        assert.error_matches(function()
            spy.on({ speed = 3 }, "speed")
        end, "only something callable")
        assert.error_matches(function()
            spy.on(table.freeze({ double = double }), "double")
        end, '^cannot replace "double": attempt to modify a readonly table')
    end)
end)

describe("a stub", function()
    it("answers in place of the original until reverted", function()
        local module = { double = double }
        local fake = stub(module, "double", 1, 2)
        assert.same({ 1, 2 }, { module.double(5) })
        assert.stub(fake).was.called_with(5)
        fake:revert()
        assert.equal(double, module.double)
    end)

    it("answers by arguments", function()
        local fake = stub().returns("default")
        fake.on_call_with(1).returns("one")
        fake.on_call_with(match.is_number()).invokes(double)
        assert.same({ "one", 4, "default" }, { fake(1), fake(2), fake("a") })
    end)

    it("can stand where nothing was", function()
        local module = {}
        stub(module, "missing"):revert()
        assert.same({}, module)
    end)
end)

describe("a mock", function()
    it("spies on every function at any depth", function()
        local module = { inner = { double = double } }
        module.cycle = module
        assert.equal(2, mock(module).inner.double(1))
        assert.spy(module.inner.double).was.called(1)
        assert.spy(mock.clear(module).inner.double).was_not.called()
        assert.equal(double, mock.revert(module).inner.double)
    end)

    it("stubs them if asked", function()
        assert.is_nil(mock({ double = double }, true).double(1))
    end)
end)

describe("a matcher", function()
    it("accepts some values and refuses others", function()
        local cases = {
            { match.is_string(), "a", 1 },
            { match.is_not.string(), 1, "a" },
            { match.is_truthy(), 0, false },
            { match.is_equal(1), 1, 2 },
            { match.is_same({ 1 }), { 1 }, { 2 } },
            { match.is_near(1, 0.5), 1.5, "far" },
            { match.is_near(vector.create(0, 0, 0), 1), vector.create(1, 0, 0), vector.create(1, 1, 0) },
            { match.has_match("^%d"), "1a", {} },
            { match.is_unique(), { 1, 2 }, { 1, 1 } },
            { match.any_of(match.is_string(), match.is_number()), 1, true },
            { match.all_of(match.is_number(), match.not_equal(2)), 1, 2 },
            { match.none_of(match.is_string(), match.is_number()), true, 1 },
        }
        for _, case in ipairs(cases) do
            assert.is_true(case[1](case[2]), case[1])
            assert.is_false(case[1](case[3]), case[1])
        end
    end)

    it("works inside a table", function()
        local watched = spy.new()
        watched("hit", { damage = 3 })
        assert.spy(watched).was.called_with(match._, { damage = match.is_number() })
        assert.spy(watched).was_not.called_with(match._, { damage = match.is_string() })
    end)

    it("checks its arguments", function()
        assert.error_matches(match.any_of, "needs matchers")
    end)
end)
