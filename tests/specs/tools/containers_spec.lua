local error_of = require("specs.tools.support").error_of
local table_text = require("engine.table_text")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

describe("a window", function()
    it("shows its own error after what it had drawn, once in the log, and leaves the others whole", function()
        local clicks, is_broken = 0, false
        ui_test.show(function(ui)
            ui:window("Broken", { position = vector.create(20, 200, 0) }, function()
                ui:label("before")
                ui:row(function()
                    ui:group(function()
                        assert(not is_broken, "boom")
                    end)
                    ui:label("after")
                end)
            end)
            ui:window("Sound", { position = vector.create(700, 200, 0) }, function()
                clicks = clicks + (ui:button("Go") and 1 or 0)
            end)
        end)
        is_broken = true
        assert.matches("containers_spec.lua:%d+: boom.*in the panel 'Broken'", error_of(world.draw))
        ui_test.click("Go")
        assert.equal(1, clicks)
        assert.matches("|before|[^|]*containers_spec.lua:%d+: boom|", table.concat(ui_test.texts(), "|"))
        assert.is_nil(ui_test.find("after"))
        is_broken = false
        world.draw()
        assert.truthy(ui_test.find("after"))
    end)

    it("that runs away is stopped, and not tried again", function()
        local tries, loops = 0, false
        ui_test.show(function(ui)
            ui:window("Stuck", function()
                tries = tries + (loops and 1 or 0)
                while loops do
                    loops = true
                end
            end)
            ui:label("still here")
        end)
        loops = true
        assert.matches("ran too long", error_of(world.draw))
        world.draw()
        assert.equal(1, tries)
        assert.truthy(ui_test.find("still here"))
    end)

    it("tells when it is closed", function()
        local is_open = true
        ui_test.show(function(ui)
            is_open = is_open and ui:window("Notes", { closable = true }, function() end)
        end)
        ui_test.click("Close window")
        assert.is_false(is_open)
    end)

    it("that is modal keeps clicks from what lies behind", function()
        local is_open, clicks = true, 0
        ui_test.show(function(ui)
            clicks = clicks + (ui:button("Behind") and 1 or 0)
            is_open = is_open and ui:modal("ask", function()
                ui:label("Sure?")
            end)
        end)
        ui_test.click("Behind")
        assert.same({ false, 0 }, { is_open, clicks })
    end)
end)

it("a menu opens a further one, and closes on an item", function()
    local chosen
    ui_test.show(function(ui)
        ui:menu_bar(function()
            ui:menu("File", function()
                ui:menu("Recent", function()
                    chosen = ui:button("garden", { shortcut = "Ctrl+1" }) or chosen
                end)
            end)
        end)
    end)
    for _, label in ipairs({ "File", "Recent", "garden" }) do
        ui_test.click(label)
    end
    assert.is_true(chosen)
    assert.same({ "File" }, ui_test.texts())
end)

it("a tree shows its contents while it is open, and one that can be selected opens by its arrow", function()
    local is_selected = false
    ui_test.show(function(ui)
        ui:tree("World", function()
            is_selected = ui:tree("Player", { selected = is_selected }, function()
                ui:label("Hat")
            end) or is_selected
        end)
    end)
    assert.is_nil(ui_test.find("Player"))
    ui_test.click("World")
    ui_test.click("Player")
    assert.same({ true }, { is_selected, ui_test.find("Hat") })
    ui_test.click("Player arrow")
    assert.truthy(ui_test.find("Hat"))
end)

describe("a list", function()
    local options, filled, is_at_end

    before_each(function()
        options = { count = 100000, height = 180, follows_end = true, dropped = 0 }
        ui_test.show(function(ui)
            filled = {}
            is_at_end = ui:list("rows", options, function(_, index)
                table.insert(filled, index + options.dropped)
                ui:label(index + options.dropped)
            end)
        end)
    end)

    it("fills just the rows in view, and follows its end", function()
        assert.same({ 10, 100000 }, { #filled, filled[#filled] })
        options.count = 100500
        world.draw()
        assert.same({ 100500, true }, { filled[#filled], is_at_end })
    end)

    it("stays where the user has scrolled to while rows come and go, until they go back", function()
        ui_test.scroll("99995", -900)
        local seen = filled
        assert.is_false(is_at_end)
        options.dropped = 300
        world.draw()
        assert.equal(seen[1], filled[1])
        ui_test.scroll(tostring(seen[5]), 99999)
        options.dropped = 400
        world.draw()
        assert.same({ 100400, true }, { filled[#filled], is_at_end })
    end)

    it("brings a row into view", function()
        options.scroll_to = 7
        world.draw()
        assert.equal(7, filled[1])
    end)
end)

it("a table fills the cells in view, and tells which heading is clicked", function()
    local cells, sorted_by = 0, nil
    ui_test.show(function(ui)
        local options =
            { columns = { { title = "Name" }, { title = "Size", width = 80 } }, count = 50000, height = 100 }
        cells = 0
        sorted_by = ui:table("files", options, function(_, row, column)
            cells = cells + 1
            ui:label(row .. "," .. column)
        end) or sorted_by
    end)
    ui_test.click("Size")
    assert.equal(2, sorted_by)
    assert.is_true(cells < 20)
    assert.is_true(ui_test.find("3,2").position.x > ui_test.find("3,1").position.x + 500)
end)

describe("a dock", function()
    local layout, changes

    before_each(function()
        layout, changes = { parts = { { tabs = { "A", "B" } }, { tabs = { "C" } } }, share = 0.25 }, 0
        ui_test.show(function(ui)
            local is_changed
            layout, is_changed = ui:dock("dock", layout, function(_, tab)
                ui:label("in " .. tab)
                assert(tab ~= "Bad", "boom")
            end)
            changes = changes + (is_changed and 1 or 0)
        end)
    end)

    it("is split as its layout says, and tells of a change", function()
        assert.near(320, ui_test.find("in C").position.x, 16)
        assert.equal(0, changes)
        ui_test.click("B")
        assert.same({ "B", 1 }, { layout.parts[1].active, changes })
        assert.is_nil(ui_test.find("in A"))
    end)

    it("moves a dragged tab, and comes back from a file as it was", function()
        ui_test.drag("A", "C")
        assert.same({ { "B" }, { "A", "C" } }, { layout.parts[1].tabs, layout.parts[2].tabs })
        local stored = table_text.write(layout)
        layout = { tabs = { "Z" } }
        world.draw()
        layout = table_text.parse(stored)
        world.draw()
        assert.equal(stored, table_text.write(layout))
        assert.is_true(ui_test.find("in A").position.x > 320)
    end)

    it("has windows, and leaves out what is empty or there twice", function()
        local window = { tabs = { "W", "A" }, position = vector.create(600, 300, 0), size = vector.create(300, 200, 0) }
        layout = { parts = { {}, { tabs = { "A", "A" } } }, windows = { window, {} } }
        for _ = 1, 4 do
            world.draw()
        end
        assert.same({ { "A" }, { "W" }, 1 }, { layout.tabs, layout.windows[1].tabs, #layout.windows })
        assert.near(610, ui_test.find("in W").position.x, 20)
        assert.same({ window.position, window.size }, { layout.windows[1].position, layout.windows[1].size })
    end)

    it("shows a tab's error in that tab", function()
        layout = { parts = { { tabs = { "Bad" } }, { tabs = { "C" } } } }
        assert.matches("boom.*in the panel 'Bad'", error_of(world.draw))
        world.draw()
        assert.truthy(ui_test.find("in C"))
    end)
end)

it("a tree opens inside a row, a list and a table", function()
    local function node(ui)
        ui:tree("Node", { open = true }, function()
            ui:label("Leaf")
        end)
    end
    ui_test.show(function(ui)
        ui:row(node)
        ui:list("list", { count = 1, height = 60, row_height = 50 }, node)
        ui:table("table", { count = 1, row_height = 50, columns = { { title = "Only" } } }, node)
    end)
    assert.truthy(ui_test.find("Leaf", 3))
end)

it("containers without end are refused by name", function()
    for _, nest in ipairs({ "group", "contain" }) do
        local function deeper(ui)
            ui[nest](ui, nest == "contain" and "Inner" or {}, deeper)
        end
        assert.matches("at most 40 deep", require("specs.tools.support").error_of(ui_test.show, deeper))
    end
end)
