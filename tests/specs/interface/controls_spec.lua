local audio = require("engine.audio")
local gui = require("engine.gui")
local gui_test = require("engine.gui_test")
local input = require("engine.input")
local snapshots = require("engine.snapshots")
local support = require("specs.interface.support")
local time = require("engine.time")
local world = require("engine.world")

local show, tour = support.show, support.tour
local values, pressed

local function store(value, id)
    values[id] = value
end

local function button(id, more)
    local properties = more or {}
    properties.id, properties.text = id, tostring(id)
    properties.on_press = function(own)
        table.insert(pressed, own)
    end
    return gui.button(properties)
end

local function point_at(name)
    local found = gui_test.find(name)
    input.simulate_pointer(found.x + found.width / 2, found.y + found.height / 2)
    world.step()
end

before_each(function()
    values, pressed = { on = false, level = 0.5, mode = "b" }, {}
end)

describe("a form", function()
    before_each(function()
        show(function()
            return gui.column({
                modal = true,
                width = 500,
                button("go"),
                button("off", { disabled = true }),
                gui.toggle({ id = "on", text = "On", value = values.on, on_change = store }),
                gui.slider({ id = "level", text = "Level", value = values.level, step = 0.1, on_change = store }),
                gui.choice({
                    id = "mode",
                    value = values.mode,
                    options = { "a", "b", { value = 3, text = "c" } },
                    on_change = store,
                }),
            })
        end)
    end)

    for device, keys in pairs({
        keys = { "down", "enter", "left", "right" },
        gamepad = { "pad_down", "pad_south", "pad_left", "pad_right" },
    }) do
        it("is worked by " .. device .. ", also while paused", function()
            local down, accept, left, right = unpack(keys)
            time.set_paused(true)
            gui_test.press(accept, down, accept, down, left, left, down, right)
            assert.same({ { "go" }, { on = true, level = 0.3, mode = 3 } }, { pressed, values })
            assert.equal("mode go", tour(right, down))
            assert.equal("a", values.mode)
        end)
    end

    it("is worked by the mouse, on any screen", function()
        input.simulate_screen(3840, 2160)
        world.step()
        for _, name in ipairs({ "go", "off", "on" }) do
            gui_test.click(name)
        end
        gui_test.click("level", 0.1)
        assert.equal(0.5, values.level)
        gui_test.click("level", 0.96)
        gui_test.click("mode", 0.05)
        assert.same({ { "go" }, { on = true, level = 1, mode = "a" } }, { pressed, values })
    end)

    it("follows a drag beyond the slider, and takes a press back that is let go elsewhere", function()
        input.simulate_pointer(400, gui_test.find("level").y + 5)
        input.simulate_button("mouse_left", true)
        world.step()
        input.simulate_pointer(0, 700)
        world.step()
        input.simulate_button("mouse_left", false)
        world.step()
        point_at("go")
        input.simulate_button("mouse_left", true)
        world.step()
        point_at("on")
        input.simulate_button("mouse_left", false)
        world.step()
        assert.same({ {}, { on = false, level = 0, mode = "b" } }, { pressed, values })
    end)

    it("takes a click that is shorter than a tick", function()
        point_at("go")
        input.simulate_button("mouse_left", true)
        input.simulate_button("mouse_left", false)
        world.step()
        assert.same({ "go" }, pressed)
    end)

    it("repeats a stick that is held", function()
        gui.focus("level")
        input.simulate_stick("left_x", -1)
        world.step(20)
        assert.equal(0.4, values.level)
        world.step(30)
        assert.equal(0, values.level)
    end)

    it("goes round by Tab, and back with Shift", function()
        assert.equal("on level mode go", tour("tab", "tab", "tab", "tab"))
        input.simulate_button("left_shift", true)
        assert.equal("mode level", tour("tab", "tab"))
    end)

    it("has its focus in a snapshot", function()
        tour("down")
        local kept = snapshots.take()
        tour("down", "down")
        snapshots.restore(kept)
        assert.equal("on", gui_test.focused().id)
    end)
end)

it("the focus moves through a grid by where things lie", function()
    show(gui.grid({
        modal = true,
        columns = 3,
        gap = 4,
        button(1),
        button(2, { autofocus = true }),
        button(3),
        button(4),
        button(5),
    }))
    assert.equal("3 3 5 4 1 4", tour("right", "right", "down", "left", "up", "up"))
end)

describe("a list of a million rows", function()
    local built

    before_each(function()
        local list = gui.scroll({
            id = "list",
            count = 1e6,
            row_height = 44,
            height = 194,
            row = function(index)
                built = built + 1
                return button(index)
            end,
        })
        built = 0
        show(gui.column({ modal = true, width = 300, list, button("after") }))
    end)

    it("builds those in view, and scrolls with the focus", function()
        assert.equal(5, built)
        assert.equal("2 3 4 5 6", tour("down", "down", "down", "down", "down"))
        assert.same({ 0, 150, 286, 44 }, support.area("6"))
        gui_test.press("enter")
        assert.same({ 6 }, pressed)
    end)

    it("scrolls by the wheel, and hides what is outside from the pointer", function()
        point_at("list")
        input.simulate_wheel(-10)
        world.step()
        assert.equal(0, gui_test.find("13").y)
        gui_test.click("after")
        assert.same({ "after" }, pressed)
    end)

    it("scrolls by its bar", function()
        input.simulate_pointer(297, 5)
        input.simulate_button("mouse_left", true)
        world.step()
        input.simulate_pointer(297, 600)
        world.step()
        assert.equal(150, gui_test.find("1000000").y)
    end)
end)

it("a long text is scrolled by the keys, which then go on", function()
    show(gui.column({
        modal = true,
        gui.scroll({ id = "credits", height = 100, support.block("text", 50, 170) }),
        button("ok"),
    }))
    assert.equal("credits credits ok", tour("down", "down", "down"))
    assert.equal(-70, gui_test.find("text").y)
end)

describe("the game", function()
    local is_open

    before_each(function()
        is_open = true
        show(button("hud", { anchor = "top_right" }))
        local function close()
            is_open = false
        end
        show(function()
            local theme = { press_sound = "assets/sounds/press.wav" }
            return is_open
                and gui.column({
                    modal = true,
                    theme = theme,
                    on_back = close,
                    gui.button({ text = "close", on_press = close }),
                })
        end)
    end)

    it("does not see the press that closes a menu", function()
        for _, pair in ipairs({ { "pad_south", "jump" }, { "escape", "pause" } }) do
            is_open = true
            input.simulate_button(pair[1], true)
            for _ = 1, 3 do
                world.step()
                assert.is_false(is_open or input.is_down(pair[2]) or input.was_pressed(pair[2]))
            end
            input.simulate_button(pair[1], false)
            world.step()
            assert.is_false(input.was_released(pair[2]))
            input.simulate_button(pair[1], true)
            world.step()
            assert.is_true(input.was_pressed(pair[2]))
        end
        assert.equal("interface", audio.played("assets/sounds/press.wav")[1].bus)
    end)

    it("has no axes under a menu, and nothing beneath can be clicked", function()
        input.simulate_button("d", true)
        world.step()
        assert.same({ 0, true }, { input.axis("right"), gui.is_modal() })
        assert.error_matches(function()
            gui_test.click("hud")
        end, "cannot reach 'hud'")
        is_open = false
        world.step()
        assert.same({ 1, false }, { input.axis("right"), gui.is_modal() })
    end)

    it("keeps its keys under a HUD, and the clicks that miss it", function()
        is_open = false
        gui_test.press("space")
        point_at("hud")
        input.simulate_button("mouse_left", true)
        world.step()
        assert.same({ false, true }, { input.is_down("strike"), gui.has_pointer() })
        input.simulate_button("mouse_left", false)
        world.step()
        input.simulate_pointer(500, 500)
        input.simulate_button("mouse_left", true)
        world.step()
        assert.same({ true, false, { "hud" } }, { input.is_down("strike"), gui.has_pointer(), pressed })
    end)

    it("keeps an action's key while the pointer rests on a widget, though a click is also bound to it", function()
        is_open = false
        point_at("hud")
        input.simulate_button("j", true)
        world.step()
        assert.same({ true, true }, { input.was_pressed("strike"), gui.has_pointer() })
    end)
end)

it("a display is built for frames alone, and lets a click through", function()
    local build = spy.new(function()
        return gui.stack({ width = "fill", height = "fill", fill = { 0, 0, 0 }, gui.label("seen") })
    end)
    gui.add_display(function()
        return build()
    end)
    input.simulate_pointer(50, 50)
    input.simulate_button("mouse_left", true)
    world.step(3)
    assert.spy(build).was_not_called()
    assert.is_true(input.is_down("strike"))
    assert.same({ "seen" }, gui_test.texts())
end)

it("a screen ends with its owner", function()
    local entity = world.spawn()
    gui.add(entity, function()
        return gui.label("here")
    end)
    assert.same({ "here" }, gui_test.texts())
    entity.enabled = false
    assert.same({}, gui_test.texts())
    entity.enabled = true
    entity:destroy()
    world.step()
    assert.same({}, gui_test.texts())
end)
