local error_of = require("specs.tools.support").error_of
local ui_test = require("engine.ui_test")
local world = require("engine.world")

---Shows one widget that edits a value, and returns a table with that value and the count of its changes.
local function editing(method, value, ...)
    local state, extra = { value = value, changes = 0 }, { ... }
    ui_test.show(function(ui)
        local is_changed
        state.value, is_changed = ui[method](ui, "It", state.value, unpack(extra))
        state.changes = state.changes + (is_changed and 1 or 0)
    end)
    return state
end

describe("a widget", function()
    it("that is a button is clicked once for a click, and not while it is disabled", function()
        local clicks = 0
        ui_test.show(function(ui)
            clicks = clicks + (ui:button("Go") and 1 or 0) + (ui:button("No", { enabled = false }) and 10 or 0)
        end)
        ui_test.click("Go")
        assert.equal(1, clicks)
        assert.matches("'No' is disabled", error_of(ui_test.click, "No"))
        assert.matches("no widget has the label 'Goo'.*did you mean 'Go'.*Go | No", error_of(ui_test.click, "Goo"))
    end)

    it("takes numbers as large as counts of bytes, and no typed NaN", function()
        local state = editing("slider", 5, { max = 2 ^ 40 })
        ui_test.drag("It", vector.create(500, 0, 0))
        assert.equal(2 ^ 40, state.value)
        state = editing("number", 5)
        ui_test.type("It", "NaN")
        ui_test.press("enter")
        assert.equal(5, state.value)
        ui_test.show(function(ui)
            ui:plot("Level", { series = { { values = { 1e15, 1e15 } } } })
            ui:plot("Narrow", { series = { { values = { 1e15 - 0.125, 1e15 }, positions = { 1e15 - 0.125, 1e15 } } } })
            ui:plot("Wide", { series = { { values = { -1e15, 1e15 }, bars = true } } })
        end)
        assert.truthy(ui_test.find("Wide"))
    end)

    it("ticks", function()
        local state = editing("checkbox", false)
        ui_test.click("It")
        assert.same({ value = true, changes = 1 }, state)
        assert.is_true(ui_test.find("It").is_on)
    end)

    it("takes text, whatever is in it", function()
        local state = editing("input", "old")
        ui_test.type("It", "Grüße %s <b>")
        assert.equal("Grüße %s <b>", state.value)
        assert.equal("Grüße %s <b>", ui_test.find("It").text)
    end)

    it("takes a typed number within its range and step, and leaves one outside alone until then", function()
        local state = editing("number", 50.123456789, { min = 0, max = 10, step = 1 })
        assert.same({ value = 50.123456789, changes = 0 }, state)
        for typed, expected in pairs({ ["3.4"] = 3, ["99"] = 10 }) do
            ui_test.type("It", typed)
            ui_test.press("enter")
            assert.equal(expected, state.value)
        end
    end)

    it("slides", function()
        local state = editing("slider", 0.123456789, { max = 4 })
        assert.same({ value = 0.123456789, changes = 0 }, state)
        ui_test.drag("It", vector.create(500, 0, 0))
        assert.equal(4, state.value)
    end)

    it("edits one part of a vector", function()
        local state = editing("vector", vector.create(0.1, 2, 3))
        ui_test.type("It y", "-7")
        ui_test.press("enter")
        assert.same({ value = vector.create(0.1, -7, 3), changes = 1 }, state)
    end)

    it("chooses", function()
        local state = editing("choice", "red", { "red", "green" })
        ui_test.click("It")
        ui_test.click("green")
        assert.same({ value = "green", changes = 1 }, state)
    end)

    it("picks a colour", function()
        local state = editing("colour", vector.create(0.123, 0, 0))
        ui_test.click("It")
        assert.equal(0, state.changes)
        ui_test.type("G", "255")
        ui_test.press("enter")
        assert.near(1, state.value.y, 0.01)
    end)

    it("has a tooltip and a menu for the right button", function()
        local chosen
        ui_test.show(function(ui)
            ui:label("Crate")
            ui:tooltip("It is heavy")
            ui:context_menu(function()
                chosen = ui:button("Delete") or chosen
            end)
        end)
        ui_test.hover("Crate")
        assert.truthy(ui_test.find("It is heavy"))
        ui_test.right_click("Crate")
        ui_test.click("Delete")
        assert.is_true(chosen)
        assert.is_nil(ui_test.find("Delete"))
    end)

    it("is dragged onto a target of its kind alone", function()
        local dropped = {}
        ui_test.show(function(ui)
            ui:label("Sword")
            ui:drag_source("item", { id = 7 })
            for _, kind in ipairs({ "spell", "item" }) do
                ui:button(kind .. " slot")
                dropped[kind] = ui:drop_target(kind) or dropped[kind]
            end
        end)
        ui_test.drag("Sword", "spell slot")
        ui_test.drag("Sword", "item slot")
        assert.same({ item = { id = 7 } }, dropped)
    end)

    it("that is a canvas tells where it is dragged, and takes every shape", function()
        local moved, points = vector.zero, { vector.zero, vector.create(9, 0, 0), vector.one * 1e9, vector.one }
        ui_test.show(function(ui)
            ui:canvas("Map", { width = 200, height = 100 }, function(_, size)
                assert.equal(vector.create(200, 100, 0), size)
                moved = moved + ui:response().drag
                ui:paint_line(points)
                ui:paint_curve(points)
                ui:paint_polygon(points, { fill = vector.one })
                ui:paint_rectangle(size, -size, { rounding = 255 })
                ui:paint_circle(size, -1)
                assert.is_true(ui:paint_text(size, "Here", { size = 128 }).y > 100)
            end)
        end)
        ui_test.drag("Map", vector.create(80, 40, 0))
        assert.equal(vector.create(80, 40, 0), moved)
    end)

    it("plots, and shows a render target in its shape", function()
        ui_test.show(function(ui)
            ui:plot("Speed", { series = { { name = "x", values = { 1, 1 } }, { bars = true, values = { -1e9 } }, {} } })
            ui:image("albedo", { width = 320 })
        end)
        assert.near(120, ui_test.find("Speed").size.y, 20)
        assert.equal(vector.create(320, 180, 0), ui_test.find("albedo").size)
    end)

    it("hears just its own keys", function()
        local heard = {}
        ui_test.show(function(ui)
            for _, keys in ipairs({ "s", "ctrl+s", "ctrl+shift+s", "page_up" }) do
                heard[#heard + 1] = ui:shortcut(keys) and keys or nil
            end
        end)
        ui_test.press("ctrl+shift+s")
        ui_test.press("page_up")
        assert.same({ "ctrl+shift+s", "page_up" }, heard)
    end)
end)

describe("a wrong call", function()
    local function error_from(draw)
        return error_of(ui_test.show, draw)
    end

    local cases = {
        ["Ui has no method 'buton'; did you mean 'button'"] = function(ui)
            ui:buton("a")
        end,
        ["Ui:label: a method is called as ui:label%(%)"] = function(ui)
            ui.label("a")
        end,
        ["Ui:row: argument 'contents': expected a function"] = function(ui)
            ui:row({})
        end,
        ["Ui:slider: argument 'value': expected a finite number"] = function(ui)
            ui:slider("a", 0 / 0)
        end,
        ["min is 2, which is above the max of 1"] = function(ui)
            ui:slider("a", 0, { min = 2 })
        end,
        ["there is no key 'entr'; did you mean 'enter'"] = function(ui)
            ui:shortcut("entr")
        end,
        ["at most 50000 calls"] = function(ui)
            while true do
                ui:space(0)
            end
        end,
    }
    for message, draw in pairs(cases) do
        it("is named with its line: " .. message, function()
            assert.matches("widgets_spec.lua:%d+: .*" .. message, error_from(draw))
        end)
    end

    it("of a Ui that was kept past its frame is refused", function()
        local kept
        ui_test.show(function(ui)
            kept = ui
        end)
        world.draw()
        assert.matches("only while its panel is being drawn", error_of(kept.label, kept, "late"))
    end)
end)
