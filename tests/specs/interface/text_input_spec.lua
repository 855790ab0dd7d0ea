local gui = require("engine.gui")
local gui_test = require("engine.gui_test")
local input = require("engine.input")
local support = require("specs.interface.support")
local world = require("engine.world")

local text, sent

local function keys(...)
    for _, key in ipairs({ ... }) do
        input.simulate_typing(type(key) == "string" and { key = key } or key)
    end
    world.step()
    world.draw()
end

before_each(function()
    text, sent = "", nil
    support.show(function()
        return gui.column({
            modal = true,
            gui.text_input({
                id = "name",
                value = text,
                max_length = 20,
                on_change = function(new)
                    text = new
                end,
                on_submit = function(new)
                    sent = new
                end,
            }),
            gui.button("OK"),
        })
    end)
end)

it("takes typing only from when it is pressed until it is left", function()
    gui_test.type("no")
    gui_test.press("enter")
    gui_test.type("Ada")
    gui_test.press("enter")
    gui_test.type("no")
    assert.same({ "Ada", "Ada" }, { text, sent })
    gui_test.click("name", 0.9)
    gui_test.type("!")
    gui_test.press("escape")
    gui_test.type("no")
    assert.same({ "Ada!", "Ada" }, { text, sent })
end)

describe("while it is edited", function()
    before_each(function()
        gui.focus("name")
        world.step()
    end)

    it("goes by letters with their marks, and by words", function()
        keys({ text = "né e\204\129 👩‍👩‍👧" }, "backspace", "left", "backspace")
        assert.equal("né  ", text)
        keys("home", "right", "delete", "end", { text = "one two" }, { key = "backspace", by_word = true })
        assert.equal("n  one ", text)
    end)

    it("replaces a selection", function()
        keys(
            { text = "abcdef" },
            "left",
            { key = "left", selects = true },
            { key = "left", selects = true },
            { text = "-" }
        )
        assert.equal("abc-f", text)
        keys("select_all", "cut")
        assert.equal("", text)
    end)

    it("makes one line of what is pasted, up to its length", function()
        keys({ text = "one\r\ntwo\n" }, { text = ("я"):rep(50) })
        assert.equal("one two" .. ("я"):rep(13), text)
    end)

    it("puts the caret where it is clicked, and bears a text that the game has changed", function()
        keys({ text = "world" })
        gui_test.click("name", 0.02)
        keys({ text = "> " }, "end")
        assert.equal("> world", text)
        text = "ää"
        keys("backspace")
        assert.equal("ä", text)
    end)

    it("is left by a move", function()
        assert.equal("OK", support.tour("down"))
        gui_test.type("no")
        assert.equal("", text)
    end)
end)

it("has keys on the screen for a gamepad", function()
    gui_test.press("pad_south")
    gui_test.press(
        "pad_down",
        "pad_right",
        "pad_south",
        "pad_down",
        "pad_down",
        "pad_down",
        "pad_south",
        "pad_up",
        "pad_south"
    )
    world.draw()
    assert.matches("^w%u$", text)
    gui_test.click("✓")
    assert.equal(text, sent)
    assert.same({ "OK" }, gui_test.texts())
    assert.equal("name", gui_test.focused().id)
end)
