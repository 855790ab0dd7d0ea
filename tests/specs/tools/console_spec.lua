local commands = require("engine.commands")
local log = require("engine.log")
local settings = require("engine.settings")
local support = require("specs.tools.support")
local tools = require("engine.tools")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local screen = support.screen

describe("the console", function()
    before_each(function()
        tools.clear_log()
        support.show("console")
    end)

    it("shows each line's level and source, and filters by them", function()
        log.debug("a detail")
        tools.echo("a note")
        commands.run("restart_tasks")
        assert.matches("|D script *|a detail|.*|I script *|a note|I engine *|restarted 0 tasks|", screen())
        ui_test.click("Debug 1")
        assert.not_matches("a detail", screen())
        ui_test.click("View")
        ui_test.click("engine")
        assert.matches("a note", screen())
        assert.not_matches("restarted", screen())
    end)

    it("shows a slip at the prompt as a warning, each time", function()
        for _ = 1, 2 do
            support.enter("hlep me")
            assert.matches("|W engine *|console:1: there is no command", screen())
        end
    end)

    it("searches in any case, and is cleared", function()
        log.debug("The Über guard")
        log.debug("a crate")
        ui_test.type("Search", "üBER")
        assert.same({ true, false }, { ui_test.find("The Über guard") ~= nil, ui_test.find("a crate") ~= nil })
        ui_test.click("Clear")
        assert.truthy(ui_test.find("Debug 0"))
        assert.is_nil(ui_test.find("The Über guard"))
    end)

    it("folds repeats unless told not to", function()
        for _ = 1, 3 do
            log.debug("again\nand again")
        end
        assert.matches("|×3|again|.*|and again|$", screen())
        ui_test.click("View")
        ui_test.click("Fold repeats")
        assert.equal(3, select(2, screen():gsub("|again|", "")))
    end)

    it("follows the newest line until the user scrolls away", function()
        for number = 1, 500 do
            log.debug("line " .. number)
        end
        assert.matches("|line 500|", screen())
        ui_test.scroll("line 490", -2000)
        log.debug("line 501")
        assert.not_matches("|line 50%d|", screen())
        ui_test.click("Newest")
        log.debug("line 502")
        assert.matches("|line 502|", screen())
    end)

    it("keeps the last 100,000 lines", function()
        for number = 1, 100050 do
            log.debug(number)
        end
        assert.matches("|Debug 100000|.*|100050|", screen())
        assert.equal("51", tools.log_line(1).text)
    end)

    it("opens a file at the line that is clicked, and copies a line", function()
        local opened = stub(tools, "open_file").returns(true)
        finally(function()
            opened:revert()
        end)
        log.debug("see scripts/game/player.lua:12: it is there")
        ui_test.click("scripts/game/player.lua:12")
        assert.stub(opened).was.called_with("scripts/game/player.lua", 12)
        ui_test.right_click(": it is there")
        ui_test.click("Copy the line")
        assert.equal("see scripts/game/player.lua:12: it is there", ui_test.clipboard())
    end)

    it("stores the colours that the user picks", function()
        ui_test.click("View")
        ui_test.click("Edit colours")
        ui_test.click("error colour")
        ui_test.type("B", "255")
        ui_test.press("enter")
        require("editor.preferences").store_if_settled(0)
        require("editor.preferences").store_if_settled(1)
        assert.near(1, settings.get("console.colour.error").z, 0.01)
        assert.near(1, support.fresh("editor.console.colours").of("error").z, 0.01)
    end)

    describe("prompt", function()
        local function enter(line)
            ui_test.type("Prompt", line)
            ui_test.press("enter")
        end

        it("runs Lua in the game, and goes back through what was typed", function()
            enter("world.spawn({ name = 'Typed' }).position.x == 1 or nil")
            enter("_G.typed = 1")
            assert.truthy(world.find("Typed"))
            assert.truthy(ui_test.find("> _G.typed = 1"))
            ui_test.type("Prompt", "draft")
            ui_test.press("up")
            ui_test.press("up")
            assert.matches("^world.spawn", ui_test.find("Prompt").text)
            ui_test.press("down")
            ui_test.press("down")
            assert.equal("draft", ui_test.find("Prompt").text)
        end)

        it("stores a line at once, as it may end the game", function()
            ui_test.type("Prompt", "app.quit")
            ui_test.press("enter")
            assert.same({ "app.quit" }, settings.get("console.history"))
        end)

        it("keeps the keyboard when an arrow comes in the frame after it got it", function()
            require("editor.panels.console").focus_prompt()
            world.draw()
            ui_test.press("up")
            assert.is_true(require("editor.console.prompt").has_focus)
        end)

        it("completes a command and its argument with Tab, or by a click", function()
            local given
            commands.add(
                "give_item",
                { arguments = { { name = "item", choices = { "axe", "apple pie", "bow" } } } },
                function(item)
                    given = item
                end
            )
            ui_test.type("Prompt", "give_")
            ui_test.press("tab")
            assert.equal("give_item", ui_test.find("Prompt").text)
            ui_test.type("Prompt", "give_item a")
            assert.matches('|give_item <item: string>|"apple pie"|axe|', screen())
            ui_test.press("tab")
            ui_test.press("tab")
            assert.equal("give_item axe", ui_test.find("Prompt").text)
            ui_test.click('"apple pie"')
            ui_test.press("enter")
            assert.equal("apple pie", given)
        end)
    end)
end)
