local canvas = require("engine.canvas")
local gui = require("engine.gui")
local gui_test = require("engine.gui_test")
local input = require("engine.input")
local support = require("specs.interface.support")
local window = require("engine.window")
local world = require("engine.world")

local area, block, show = support.area, support.block, support.show

describe("a stack", function()
    it("keeps its children at their anchors on any screen", function()
        show(gui.stack({
            block("corner", 100, 50, { anchor = "bottom_right", margin = 10 }),
            block("middle", 200, 100, { anchor = "centre", offset = { 0, 5 } }),
            block("half", "50%", "fill"),
        }))
        assert.same({ 1170, 660, 100, 50 }, area("corner"))
        assert.same({ 540, 315, 200, 100 }, area("middle"))
        assert.same({ 0, 0, 640, 720 }, area("half"))
        input.simulate_screen(3840, 2160)
        world.step()
        assert.same({ 1170, 660, 100, 50 }, area("corner"))
        input.simulate_screen(640, 720)
        world.step()
        assert.same({ 1170, 1380, 100, 50 }, area("corner"))
        window.configure({ scaling = "pixels", ui_scale = 2 })
        assert.same({ 210, 300, 100, 50 }, area("corner"))
    end)
end)

describe("a row", function()
    it("is as large as its children, their gaps and its padding", function()
        show(gui.row({ id = "row", gap = 5, padding = { 10, 2 }, block("a", 20, 10), false, { block("b", 30, 40) } }))
        assert.same({ 0, 0, 75, 44 }, area("row"))
        assert.same({ 10, 17, 20, 10 }, area("a"))
        assert.same({ 35, 2, 30, 40 }, area("b"))
    end)

    it("shares what is left among those that fill, within their limits", function()
        show(gui.row({
            width = 400,
            block("a", 100, 10),
            block("b", "fill", 10),
            block("c", "fill", 10, { max_width = 20 }),
            block("d", "fill", 10),
        }))
        assert.same(
            { { 100, 0, 140, 10 }, { 240, 0, 20, 10 }, { 260, 0, 140, 10 } },
            { area("b"), area("c"), area("d") }
        )
    end)

    it("justifies and aligns", function()
        show(gui.row({
            width = 100,
            height = 50,
            justify = "between",
            align = "end",
            block("a", 10, 10),
            block("b", 10, 20),
        }))
        assert.same({ { 0, 40, 10, 10 }, { 90, 30, 10, 20 } }, { area("a"), area("b") })
    end)

    it("wraps a text that does not fit, and grows for it", function()
        local words = ("many words "):rep(12)
        show(gui.row({ id = "row", width = 300, block("icon", 100, 10), gui.label({ id = "text", text = words }) }))
        local _, height = canvas.measure(words, { width = 200 })
        assert.is_true(height > 100)
        assert.same({ 100, 0, 200, math.round(height * 100) / 100 }, area("text"))
        assert.equal(area("text")[4], area("row")[4])
    end)
end)

it("a column stretches what has no width of its own", function()
    show(gui.column({ width = 300, gui.button({ id = "wide" }), gui.button({ id = "narrow", width = "auto" }) }))
    assert.same({ 300, 32 }, { area("wide")[3], area("narrow")[3] })
end)

it("a grid has columns of one width, and rows as high as their highest", function()
    show(gui.grid({ id = "grid", columns = 2, gap = 4, block("a", 10, 10), block("b", 30, 20), block("c", nil, 5) }))
    assert.same({ { 0, 0, 64, 29 }, { 34, 0, 30, 20 }, { 0, 24, 30, 5 } }, { area("grid"), area("b"), area("c") })
end)

it("an image keeps its shape", function()
    local wide = canvas.cut("assets/interface/seed.png", { width = 128, height = 64 })
    show(gui.column({
        width = 500,
        gui.image({ id = "a", source = wide, height = 20 }),
        gui.image({ id = "b", source = wide }),
    }))
    assert.same({ { 0, 0, 40, 20 }, { 0, 20, 128, 64 } }, { area("a"), area("b") })
end)

it("a menu that is too high for the screen shortens its list", function()
    show(
        gui.column({ anchor = "centre", block("title", 50, 100), gui.scroll({ id = "list", block("long", 50, 2000) }) })
    )
    assert.same({ 0, 100, 620 }, { area("title")[2], area("list")[2], area("list")[4] })
end)

describe("what follows an entity", function()
    local near, far

    before_each(function()
        world.spawn({ components = { Camera = {} } })
        near, far = world.spawn({ position = { 1, 0, -5 } }), world.spawn({ position = { 0, 0, -20 } })
        show(gui.stack({
            "HUD",
            gui.label({ text = "near", follow = near, above = 1 }),
            gui.label({ text = "far", follow = far }),
        }))
    end)

    it("stands over it, with the farthest at the back", function()
        near.position = vector.create(-2, 0, -6)
        world.step()
        local label, point = gui_test.find("near"), canvas.project(vector.create(-2, 1, -6))
        assert.near(point.x, label.x + label.width / 2, 0.01)
        assert.near(point.y, label.y + label.height, 0.01)
        assert.same({ "far", "near", "HUD" }, gui_test.texts())
    end)

    it("is not shown behind the camera, or once the entity is gone", function()
        near.position = vector.create(0, 0, 5)
        far:destroy()
        world.step()
        world.draw()
        assert.same({ "HUD" }, gui_test.texts())
    end)
end)

describe("a theme", function()
    local RED, GREEN, BLUE = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)

    local function colours()
        world.draw()
        local found = {}
        for _, drawn in ipairs(canvas.drawn()) do
            found[drawn.text or "shape"] = drawn.colour
        end
        return found
    end

    it("gives way to styles, to inner themes and to a widget's own properties", function()
        show(gui.column({
            theme = { colour = RED, warning = { colour = GREEN } },
            "plain",
            gui.label({ text = "styled", style = "warning" }),
            gui.label({ text = "own", style = "warning", colour = BLUE }),
            gui.row({
                theme = { warning = { colour = { 0, 0, 1 } } },
                gui.label({ text = "inner", style = "warning" }),
            }),
            gui.row({ colour = GREEN, gui.row({ "inherited" }) }),
        }))
        assert.same({ plain = RED, styled = GREEN, own = BLUE, inner = BLUE, inherited = GREEN }, colours())
    end)

    it("paints a widget by its state", function()
        local theme = { colour = BLUE, button = { when_focused = { colour = RED } } }
        show(gui.column({ modal = true, theme = theme, gui.button("first"), gui.button("second") }))
        gui_test.press("down")
        assert.same({ BLUE, RED }, { colours().first, colours().second })
    end)
end)

describe("a mistake", function()
    it("in a property is named where it is made", function()
        for message, make in pairs({
            ["gui.button: there is no property 'on_pres'.*on_press"] = { gui.button, { on_pres = print } },
            ["anchor: expected .*'centre'.*got 'center'"] = { gui.row, { anchor = "center" } },
            ["width: expected number or .*got 'wide'"] = { gui.row, { width = "wide" } },
            ["value: expected number, got NaN"] = { gui.bar, { value = 0 / 0 } },
            ["write text = "] = { gui.label, { "Hello" } },
            ["min must be below max"] = { gui.slider, { min = 2 } },
            ["all of count, row_height and row"] = { gui.scroll, { count = 3 } },
            ["a list of at least one"] = { gui.choice, { options = {} } },
        }) do
            assert.error_matches(function()
                make[1](make[2])
            end, message)
        end
    end)

    for message, widget in pairs({
        ["no style 'titel'.*title"] = gui.label({ style = "titel" }),
        ["the id 'a' is used twice"] = gui.row({ block("a"), block("a") }),
        ["theme: button: there is no property 'fil'"] = gui.row({ theme = { button = { fil = 1 } } }),
        ["only a screen's outermost"] = gui.row({ gui.row({ modal = true }) }),
        ["a child is a widget.*got number"] = gui.row({ 5 }),
    }) do
        it("in a tree is named: " .. message, function()
            assert.error_matches(function()
                show(widget)
            end, message)
        end)
    end

    it("stops its screen alone", function()
        local entity = world.spawn()
        show(gui.label("sound"))
        assert.error_matches(function()
            show(function()
                entity.position = vector.one
            end)
        end, "cannot")
        world.step()
        assert.same({ "sound" }, gui_test.texts())
    end)
end)
