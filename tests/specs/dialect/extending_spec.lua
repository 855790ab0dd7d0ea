-- Words, texts and formatters that a spec adds, and the snapshots that take changes back.

local say = require("say")
local util = require("luassert.util")

---@param namespace "assertion"|"modifier"|"matcher"
---@param name string
---@param ... any
local function register(namespace, name, ...)
    assert:register(namespace, name, ...)
    finally(function()
        assert:unregister(namespace, name)
    end)
end

describe("a registered word", function()
    it("can be an assertion with texts from say", function()
        say:set("dialect.has_key.positive", "%s lacks %s")
        say:set("dialect.has_key.negative", "%s has %s")
        register("assertion", "key_named", function(_, arguments)
            return arguments[1][arguments[2]] ~= nil
        end, "dialect.has_key.positive", "dialect.has_key.negative")
        assert.has_key_named({ a = 1 }, "a")
        assert.has.no.key.named({}, "a")
        assert.has_error(function()
            assert.key_named({}, "a")
        end, '{} lacks "a"')
        assert.has_error(function()
            assert.no_key_named({ a = 1 }, "a")
        end, '{ a = 1 } has "a"')
    end)

    it("fails clearly without texts", function()
        register("assertion", "even", function(_, arguments)
            return arguments[1] % 2 == 0
        end)
        assert.has_error(function()
            assert.is_even(3)
        end, "assert.is_even(3) does not hold")
    end)

    it("can be a modifier that hands a value on", function()
        register("modifier", "door", function(state, arguments)
            state.door = arguments[1]
        end)
        register("assertion", "open", function(state)
            return state.door.open, { "returned" }
        end)
        assert.equal("returned", assert.door({ open = true }).is.open())
        assert.door({}).is_not.open()
    end)

    it("can be a matcher", function()
        register("matcher", "above", function(_, arguments)
            return function(value)
                return value > arguments[1]
            end
        end)
        assert.is_true(match.is_above(1)(2))
        assert.is_false(match.not_above(1)(2))
    end)

    it("is unknown once unregistered", function()
        assert.error_matches(assert.is_even, "no assertion")
    end)
end)

describe("a snapshot", function()
    it("takes back spies, formatters and parameters, and later snapshots", function()
        local module = { run = print }
        local snapshot = assert:snapshot()
        stub(module, "run")
        assert:set_parameter("TableFormatLevel", 0)
        assert:snapshot()
        spy.on(module, "run")
        assert:add_formatter(function(value)
            return value == 1 and "one" or nil
        end)
        local during = assert:format({ 1, { 2 } })
        snapshot:revert()
        assert.same({ "one", "{...}" }, during)
        assert.same({ "1", "{ 2 }" }, assert:format({ 1, { 2 } }))
        assert.equal(print, module.run)
    end)

    it("reverts when called", function()
        local snapshot = assert:snapshot()
        assert:set_parameter("mine", true)
        snapshot()
        assert.is_nil(assert:get_parameter("mine"))
    end)
end)

describe("say", function()
    it("falls back to another language", function()
        finally(function()
            say:set_namespace("en")
        end)
        say:set("dialect.greeting", "hello %s, 100%")
        say:set_namespace("nl")
        assert.equal("hello Ada, 100%", say("dialect.greeting", { "Ada" }))
        assert.is_nil(say("dialect.unknown"))
    end)
end)

describe("luassert.util", function()
    it("edits lists that hold nils", function()
        local values = util.pack(nil, 2)
        util.tinsert(values, 1, util.tremove(values, 2))
        assert.same(util.pack(2, nil), values)
        util.cleararglist(values)
        assert.same({}, values)
    end)
end)
