-- The sample game's HUD, menus and sounds.

local audio = require("engine.audio")
local canvas = require("engine.canvas")
local gui_test = require("engine.gui_test")
local input = require("engine.input")
local time = require("engine.time")
local translation = require("engine.translation")
local window = require("engine.window")
local world = require("engine.world")

local player

local function count(sound)
    return #audio.played("assets/sounds/" .. sound .. ".wav")
end

before_each(function()
    world.start_game("prefabs/garden.prefab")
    world.step(30)
    player = world.find("Player")
end)

it("has music, steps, jumps, landings and seeds to hear", function()
    assert.equal("assets/sounds/garden.ogg", audio.music().source)
    input.set_axis("forward", 1)
    world.step(60)
    assert.near(4, count("step"), 1)
    input.set_axis("forward", 0)
    input.press("jump")
    world.step(60)
    assert.same({ 1, 1 }, { count("jump"), count("land") })
    player:teleport(world.query("game.seed")[1].position)
    world.step(5)
    assert.equal(1, count("seed"))
end)

it("shows the controls of the device in use, and marks a beetle that hunts", function()
    assert.truthy(gui_test.find("Space"))
    gui_test.press("pad_left_bumper")
    assert.same({ false, true }, { gui_test.find("Space") ~= nil, gui_test.find("Start") ~= nil })
    assert.is_nil(gui_test.find("!"))
    player:teleport(world.query("game.beetle")[1].position + vector.create(0, 0, 2.5))
    world.step(20)
    assert.truthy(gui_test.find("!"))
end)

it("is paused, set up and resumed with a gamepad alone", function()
    gui_test.press("pad_start")
    assert.same({ true, "Resume" }, { time.is_paused(), gui_test.focused().text })
    gui_test.press("pad_down", "pad_down", "pad_south", "pad_down", "pad_left", "pad_left")
    assert.near(0.9, audio.player_volume("music"), 1e-6)
    gui_test.press("pad_down", "pad_down", "pad_south", "pad_down", "pad_down", "pad_down", "pad_right")
    assert.same({ "fullscreen", "ru" }, { window.settings().mode, translation.language() })
    gui_test.press("pad_east")
    assert.equal("Настройки", gui_test.focused().text)
    gui_test.press("pad_up", "pad_up", "pad_south")
    world.step(10)
    assert.same({ false, 0, 0 }, { time.is_paused(), count("jump"), count("dodge") })
end)

it("is saved and loaded from the menu with the mouse", function()
    local place = player.position
    gui_test.press("escape")
    assert.is_true(gui_test.find("Load").is_disabled)
    gui_test.click("Save")
    player:teleport(vector.create(3, 0, 3))
    gui_test.press("escape")
    gui_test.click("Load")
    assert.near(place, world.find("Player").position, 0.01)
    assert.is_false(time.is_paused())
end)

it("has every text in every language, and its menus fit every screen", function()
    gui_test.press("escape")
    gui_test.click("settings")
    window.configure({ ui_scale = 1.5 })
    for _, language in ipairs(translation.languages()) do
        assert.same({}, translation.missing(language.value))
        translation.set_language(language.value)
        for _, screen in ipairs({ { 1280, 720 }, { 3840, 2160 }, { 400, 900 }, { 3440, 600 } }) do
            input.simulate_screen(screen[1], screen[2])
            world.step()
            world.draw()
            local back, width, height = gui_test.find(translation.text("back")), canvas.size()
            assert.is_true(back.x > 0 and back.x + back.width < width and back.y + back.height < height)
        end
    end
end)
