local prefabs = require("engine.prefabs")
local quat = require("engine.quat")
local saves = require("engine.saves")
local support = require("specs.assets.support")
local world = require("engine.world")

local top, v = support.top, vector.create

describe("a model's part", function()
    local model
    before_each(function()
        model = support.solid(support.CHEST):get("Model")
    end)

    it("is hidden with the parts below it, and comes back", function()
        assert.same({ 1.2, 1.2 }, { top(0.1, 0), top(0.05, 0.65) })
        model:set_part("Lid", { visible = false })
        assert.same({ 1 }, { top(0.1, 0), top(0.05, 0.65) })
        model:reset_part("Lid")
        assert.same({}, model.parts)
        assert.equal(1.2, top(0.05, 0.65))
    end)

    it("turns and scales about its pivot, and carries its children", function()
        model:set_part("Lid", { rotation = quat.from_euler(0, math.pi / 2, 0) })
        model:set_part("Lid", { scale = v(1, 3, 1) })
        assert.same({ 1.6 }, { top(0.65, 0.05), top(0.05, 0.65) })
        model:set_part("Lock", { offset = v(0, 0, 1) })
        assert.equal(1.6, top(1.65, 0.05))
    end)

    it("leaves no collider when all are hidden", function()
        model.parts = { Body = { visible = false }, Lid = { visible = false } }
        assert.is_nil(top(0.1, 0))
    end)

    it("is this entity's alone", function()
        model:set_part("Lid", { offset = v(0, 5, 0) })
        support.solid(support.CHEST).position = v(9, 0, 0)
        assert.same({ 6.2, 1.2 }, { top(0.1, 0), top(9.1, 0) })
    end)

    it("is kept in a saved game", function()
        model:set_part("Lid", { offset = v(0, 5, 0), material = "Iron" })
        saves.write("slot")
        saves.load("slot")
        assert.equal(6.2, top(0.1, 0))
        assert.equal("Iron", world.find("Solid"):get("Model").parts.Lid.material)
    end)

    it("keeps its material apart from those of the slots", function()
        model:set_material("Wood", "Iron")
        model:set_material("Iron", "Wood")
        model:set_material("Wood", nil)
        assert.same({ { Iron = "Wood" }, {} }, { model.materials, model.parts })
    end)

    it("refuses a wrong field, and changes nothing", function()
        assert.error_matches(function()
            model:set_part("Lid", { offset = v(0, 5, 0), visble = false })
        end, "did you mean 'visible'")
        assert.error_matches(function()
            model:set_part("Lid", { material = "../out.material" })
        end, "leads out of the project")
        assert.same({}, model.parts)
    end)
end)

it("a variant overrides one part of its base, and follows it in the others", function()
    local model = { source = support.CHEST, parts = { Lid = { offset = { 0, 1, 0 } } } }
    prefabs.create("base.prefab", { root = { components = { Model = model, Collider = {} } } })
    prefabs.create("variant.prefab", {
        root = { prefab = "base.prefab", components = { Model = { parts = { Lock = { visible = false } } } } },
    })
    world.instantiate("variant.prefab")
    assert.same({ 2.2 }, { top(0.1, 0), top(0.05, 0.65) })
    prefabs.set("base.prefab", "root", "components/Model/parts/Lid/offset", { 0, 2, 0 })
    assert.same({ 3.2 }, { top(0.1, 0), top(0.05, 0.65) })
end)
