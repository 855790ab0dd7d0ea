local data = require("engine.data")
local error_of = require("specs.content.support").error_of
local patch = require("engine.patch")
local quat = require("engine.quat")
local settings = require("engine.settings")
local table_text = require("engine.table_text")

local ITEMS = "tests/specs/content/fixtures/items.data"

describe("engine.patch", function()
    it("diffs, applies and inverts, and changes and shares nothing of its arguments", function()
        local from = { at = vector.one, gone = true, inner = { kept = {}, flag = true } }
        local to = { at = vector.zero, inner = { kept = {}, flag = false }, turn = quat.identity() }
        local difference = patch.diff(from, to)
        assert.same(
            { at = vector.zero, gone = { ["$remove"] = true }, inner = { flag = false }, turn = quat.identity() },
            difference
        )
        local result = patch.apply(from, difference)
        assert.same(to, result)
        assert.are_not.equal(from.inner.kept, result.inner.kept)
        assert.same({ at = vector.one, gone = true, inner = { kept = {}, flag = true } }, from)
        assert.same(from, patch.apply(result, patch.invert(from, difference)))
        assert.same({}, patch.diff(from, from))
    end)

    it("merges, and names conflicts and orphans", function()
        local merged, conflicts = patch.merge({ a = { x = 1 } }, { a = { x = 2 }, b = 1 }, { a = { x = 3 }, c = 1 })
        assert.same({ a = { x = 2 }, b = 1, c = 1 }, merged)
        assert.same({ { path = "a.x", base = 1, ours = 2, theirs = 3 } }, conflicts)
        assert.matches('no element "b" to remove', patch.orphans({ "a" }, patch.diff({ "a", "b" }, { "a" }))[1])
    end)

    it("refuses what is not data", function()
        local circle = {}
        circle.self = circle
        assert.matches("argument 'to': a.b: a function is not data", error_of(patch.diff, {}, { a = { b = print } }))
        assert.matches("none may contain itself", error_of(patch.diff, circle, {}))
    end)
end)

describe("engine.table_text", function()
    it("writes what it parses, with the comments of an earlier text", function()
        assert.equal(
            "{\n    a = { 1, 0.1, 0 }, -- Up.\n}\n",
            table_text.write({ a = vector.create(1, 0.1, 0) }, "{ a = 1 -- Up.\n}")
        )
        assert.matches("mine:1:5: 'b' is no value", error_of(table_text.parse, "{ a=b }", "mine"))
    end)
end)

describe("a data file", function()
    it("has the defaults and the vectors of its shape, and is read-only", function()
        local items = data.load(ITEMS, {
            values = {
                fields = { damage = { type = "integer", required = true }, kind = "melee", grip = vector.zero },
            },
        })
        assert.same({ damage = 7, kind = "melee", grip = vector.create(0, 0.5, 0) }, items.axe)
        assert.equal(items, data.load(ITEMS))
        assert.matches("readonly", error_of(rawset, items.axe, "damage", 1))
    end)

    for expected, fields in pairs({
        ["9:9: bow.damage: must be at least 5, got 4"] = { damage = { type = "number", min = 5 }, grip = {}, kind = "" },
        ["6:9: axe.grip: there is no such field; did you mean 'grips'"] = { damage = 0, grips = {} },
        ["4:5: axe: the field 'price' is missing"] = {
            damage = 0,
            grip = {},
            price = { type = "number", required = true },
        },
        ["10:9: bow.kind: expected one of"] = {
            damage = 0,
            grip = {},
            kind = { type = "string", choices = { "melee" } },
        },
    }) do
        it("is refused with " .. expected, function()
            assert.matches("items.data:" .. expected, error_of(data.load, ITEMS, { values = { fields = fields } }))
        end)
    end
end)

describe("settings", function()
    for _, time in ipairs({ "first", "second" }) do
        it("start empty in each test, the " .. time .. " too", function()
            assert.equal(0.5, settings.get("volume", 0.5))
            settings.set("volume", false)
            settings.set("keys", { jump = "j", tint = vector.one })
            assert.same(
                { false, { jump = "j", tint = vector.one } },
                { settings.get("volume", 0.5), settings.get("keys") }
            )
            settings.set("keys", nil)
            assert.same({ "volume" }, settings.keys())
        end)
    end
end)
