local log = require("engine.log")
local settings = require("engine.settings")
local support = require("specs.tools.support")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local screen = support.screen
local shell = require("editor.shell")

describe("the tools", function()
    before_each(function()
        shell.is_open = false
        -- Other files' models may still be on their way, and would show a bar.
        require("engine.assets").wait()
        require("editor.preferences").known = {}
        ui_test.show(shell.draw)
    end)

    it("show a progress bar while assets load, unless that is over at once", function()
        local progress = stub(require("engine.assets"), "progress").returns(3, 12)
        world.draw()
        assert.same({}, ui_test.texts())
        assert.equal("|Loading assets: 3 of 12|", screen())
        progress:revert()
        assert.equal("||", screen())
    end)

    it("show and hide with F1, and open at the prompt with the key below Escape", function()
        assert.equal("||", screen())
        ui_test.press("f1")
        local signs = { Vars = "Search vars", Profiler = "Freeze", Memory = "Set a mark", Targets = "albedo" }
        for tab, sign in pairs(signs) do
            ui_test.click(tab)
            assert.truthy(ui_test.find(sign), tab)
        end
        ui_test.click("Hide")
        assert.equal("||", screen())
        ui_test.press("backtick")
        assert.is_true(ui_test.find("Prompt").is_focused)
    end)

    it("close and open panels from a menu, and store the layout", function()
        ui_test.press("f1")
        ui_test.click("Panels")
        ui_test.click("Console", 2)
        assert.not_matches("Prompt", screen())
        assert.equal(0, #settings.get("layout").parts[1].tabs)
        ui_test.click("Panels")
        ui_test.click("Reset the layout")
        assert.matches("Prompt", screen())
        assert.is_nil(settings.get("layout"))
    end)

    it("show watched values in a steady order", function()
        log.watch("speed", 1 / 3)
        log.watch("place", vector.create(1, 2, 3))
        log.watch("speed", { "fast" })
        assert.matches('^|speed| *|{ "fast" }|.*place| *|%(1.000, 2.000, 3.000%)|', screen())
        log.watch("speed", nil)
        assert.matches("^|place|", screen())
    end)

    it("show news, count it when it comes again, and let it fade", function()
        log.notify("checkpoint")
        log.notify("checkpoint")
        assert.equal("|checkpoint (2 times)|", screen())
        world.draw(4)
        assert.equal("||", screen())
    end)
end)
