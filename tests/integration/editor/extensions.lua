-- Tries the examples of docs/editor-scripts.md.

local driver = require("driver")
local editor = require("editor")
local ui_test = require("engine.ui_test")

before_each(driver.start_afresh)
after_each(driver.finish)

it("has the command in its menu and on its key", function()
    editor.select({ "stairs" })
    ui_test.click("Tidy")
    ui_test.click("Put on the floor")
    ui_test.press("escape")
    assert.equal(0.75, editor.get("stairs", "position").y)
    ui_test.press("end")
    ui_test.click("Yes")
    assert.equal(vector.create(-4, 0, -4), editor.get("stairs", "position"))
end)

it("has the tool", function()
    ui_test.click("Torches")
    driver.click_at(driver.on_screen(vector.create(3, 0, 1)))
    assert.near(vector.create(3, 0.5, 1), editor.get(editor.find("Torch"), "position"), 0.05)
    assert.same({}, editor.selection())
end)

it("has the widget", function()
    editor.select({ "sun" })
    ui_test.press("ctrl+k")
    driver.pick("loot")
    ui_test.click("3 stars")
    assert.equal(3, editor.get("sun", "components/game.loot/rarity"))
end)
