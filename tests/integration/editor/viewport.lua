local driver = require("driver")
local editor = require("editor")
local history = require("editor.core.history")
local preferences = require("editor.preferences")
local project = require("engine.project")
local ui_test = require("engine.ui_test")
local viewport = require("editor.views.viewport")
local workspaces = require("editor.core.workspaces")

local CRATE = vector.create(1.5, 0.5, -3)

before_each(function()
    driver.start_afresh()
    local camera = workspaces.current.camera
    camera.focus, camera.distance = vector.create(2, 0, -2), 12
    driver.wait()
end)
after_each(driver.finish)

describe("selecting", function()
    it("takes what is clicked, adds with Shift, and takes a part at the second click", function()
        driver.click_at(driver.on_screen(CRATE))
        assert.same({ "crate_1" }, editor.selection())
        assert.truthy(workspaces.current.nodes.crate_1.entity:get("Outline"))
        ui_test.hold("shift", true)
        driver.click_at(driver.on_screen(vector.create(0, 1.5, 0)))
        ui_test.hold("shift", false)
        assert.same({ "crate_1", "player" }, editor.selection())
        ui_test.press("q")
        editor.select({ "player" })
        driver.click_at(driver.on_screen(vector.create(0, 1.5, 0)))
        assert.same({ "player/body" }, editor.selection())
        assert.is_nil(workspaces.current.nodes.crate_1.entity:get("Outline"))
    end)

    it("takes what is in a box, and passes over what is locked", function()
        editor.select({ "crate_2" })
        ui_test.press("l")
        editor.select({})
        local first, last = driver.on_screen(CRATE), driver.on_screen(vector.create(4.5, 0.5, -3))
        driver.drag(vector.min(first, last) - vector.one * 8, vector.max(first, last) + vector.one * 8)
        local ids = editor.selection()
        table.sort(ids)
        assert.same({ "crate_1", "crate_3" }, ids)
    end)

    it("takes a light by its icon", function()
        driver.command("Point light")
        local id = editor.selection()[1]
        ui_test.press("escape")
        assert.same({}, editor.selection())
        driver.click_at(driver.on_screen(editor.get(id, "position")))
        assert.same({ id }, editor.selection())
    end)
end)

describe("the camera", function()
    it("flies while the right button is held, and then the keys choose no tool", function()
        local before = viewport.view
        ui_test.point(driver.middle("Picture"))
        ui_test.press("q")
        ui_test.hold("mouse_right", true)
        ui_test.hold("w", true)
        driver.wait(20)
        ui_test.hold("w", false)
        ui_test.hold("mouse_right", false)
        assert.is_true((before.rotation:inverse() * (viewport.view.position - before.position)).z < -2)
        assert.equal("select", require("editor.level.toolbox").chosen)
    end)

    it("focuses on the selection, and orbits that", function()
        editor.select({ "crate_1" })
        ui_test.press("f")
        local before = viewport.view.position
        ui_test.hold("alt", true)
        driver.drag(driver.middle("Picture"), driver.middle("Picture") + vector.create(150, 0, 0))
        ui_test.hold("alt", false)
        assert.is_true(vector.magnitude(viewport.view.position - before) > 1)
        assert.near(driver.middle("Picture"), driver.on_screen(CRATE), 1)
        assert.equal(0, history.done)
    end)
end)

describe("the gizmo", function()
    before_each(function()
        editor.select({ "crate_2", "crate_1" })
        driver.wait()
    end)

    it("moves all that is selected, in one step", function()
        assert.equal(
            1,
            driver.round_trip(function()
                driver.drag_arrow(CRATE, vector.create(2, 0, 0))
            end)
        )
        assert.near(vector.create(3.5, 0.5, -3), editor.get("crate_1", "position"), 0.05)
        assert.near(vector.create(5, 0.5, -3), editor.get("crate_2", "position"), 0.05)
    end)

    it("takes a drag back at Escape", function()
        driver.drag_arrow(CRATE, vector.create(0, 2, 0), function()
            assert.is_true(editor.get("crate_1", "position").y > 2)
            ui_test.press("escape")
        end)
        assert.same({ 0, driver.FIRST_TEXTS[driver.LEVEL] }, { history.done, driver.text() })
    end)

    it("snaps to the grid, to a surface and to a vertex", function()
        editor.select({ "crate_1" })
        driver.choose("Snap to", "Grid")
        driver.drag_arrow(CRATE, vector.create(0, 0, 1.1))
        assert.same({ 1.5, 0.5, -2 }, driver.entry("crate_1").position)
        preferences.set("snap", "Surface")
        driver.drag(driver.on_screen(editor.get("crate_1", "position")), driver.on_screen(vector.create(4.5, 1, -3)))
        assert.near(vector.create(4.5, 1.5, -3), editor.get("crate_1", "position"), 0.05)
        preferences.set("snap", "Vertex")
        driver.drag(driver.on_screen(editor.get("crate_1", "position")), driver.on_screen(vector.create(2.6, 1, -2.6)))
        assert.same({ 2.5, 1, -2.5 }, driver.entry("crate_1").position)
    end)

    it("turns the selection about its last entity, and then moves along that one's own axes", function()
        ui_test.press("e")
        preferences.set("snap", "Grid")
        workspaces.current.camera.pitch = -1.5
        driver.wait()
        local reach = viewport.view:metres_per_point(CRATE) * 90
        driver.drag(
            driver.on_screen(CRATE + vector.create(0.7, 0, 0.7) * reach),
            driver.on_screen(CRATE + vector.create(0.7, 0, -0.7) * reach)
        )
        assert.near(vector.create(1.5, 0.5, -4.5), editor.get("crate_2", "position"), 0.001)
        ui_test.press("w")
        ui_test.click("World")
        driver.drag_arrow(CRATE, vector.create(0, 0, -1))
        ui_test.click("Local")
        assert.near(vector.create(1.5, 0.5, -4), editor.get("crate_1", "position"), 0.001)
    end)

    it("scales along an axis", function()
        ui_test.press("r")
        driver.drag_arrow(CRATE, vector.create(0, viewport.view:metres_per_point(CRATE) * 70, 0))
        assert.near(vector.create(1, 2, 1), editor.get("crate_2", "scale"), 0.05)
    end)
end)

describe("a file that is dragged in", function()
    it("lands where the ray hits, and stands on that", function()
        driver.drag(driver.middle("crate.prefab"), driver.on_screen(vector.create(4, 0, 1)))
        assert.equal("prefabs/crate.prefab", driver.entry(editor.selection()[1]).prefab)
        assert.near(vector.create(4, 0.5, 1), editor.get(editor.selection()[1], "position"), 0.05)
    end)

    it("hangs in the open at a distance that the wheel sets", function()
        workspaces.current.camera.pitch, workspaces.current.camera.focus = 0.3, vector.create(0, 20, 0)
        local placing = require("editor.level.placing")
        driver.drag(driver.middle("crate.prefab"), driver.middle("Picture"), function()
            ui_test.scroll("Picture", -200)
        end)
        assert.is_true(placing.distance > 15)
        assert.near(
            placing.distance,
            vector.magnitude(editor.get(editor.selection()[1], "position") - viewport.view.position),
            0.01
        )
    end)

    it("becomes the material of what it is dropped on", function()
        ui_test.type("Search the assets", "mud")
        driver.drag(driver.middle("mud.material"), driver.on_screen(CRATE))
        ui_test.type("Search the assets", "")
        assert.equal("assets/land/mud.material", driver.entry("crate_1").components.Shape.material)
    end)
end)

describe("the brushes", function()
    it("draw a blockout shape, and resize it by one face", function()
        ui_test.press("b")
        preferences.set("snap", "Grid")
        driver.drag(driver.on_screen(vector.create(2, 0, 0)), driver.on_screen(vector.create(5, 0, 2)))
        local id = editor.selection()[1]
        assert.same(
            { { 3.5, 1, 1 }, { 3, 2, 2 } },
            { driver.entry(id).position, driver.entry(id).components.Shape.size }
        )
        driver.drag(driver.on_screen(vector.create(3.5, 2, 1)), driver.on_screen(vector.create(3.5, 3, 1)))
        assert.same(
            { { 3.5, 1.5, 1 }, { 3, 3, 2 } },
            { driver.entry(id).position, driver.entry(id).components.Shape.size }
        )
        assert.equal(2, history.done)
    end)

    it("scatter prefabs on the ground and apart, and take them away again", function()
        ui_test.click("Scatter")
        ui_test.click("Prefab to scatter")
        driver.pick("crate")
        local from, to = driver.on_screen(vector.create(5, 0, 1)), driver.on_screen(vector.create(5, 0, 2))
        driver.drag(from, to)
        local ids = editor.children(editor.find("Scattered crate"))
        assert.is_true(#ids > 4 and history.done == 1)
        for index, id in ipairs(ids) do
            assert.near(0, editor.get(id, "position").y, 0.001)
            for other = 1, index - 1 do
                assert.is_true(vector.magnitude(editor.get(id, "position") - editor.get(ids[other], "position")) > 1.49)
            end
        end
        ui_test.hold("shift", true)
        driver.drag(from, to)
        ui_test.hold("shift", false)
        assert.is_true(#editor.children(editor.find("Scattered crate")) < #ids / 2)
    end)

    it("sculpt and paint a terrain, which undoes, redoes, saves and reopens", function()
        editor.edit("Clear", function()
            editor.delete("ground")
        end)
        driver.command("Create: Terrain")
        local id, spot = editor.selection()[1], vector.create(5, 0, 0)
        local function height()
            require("engine.assets").wait()
            driver.wait()
            return workspaces.current.nodes[id].entity:get("Terrain"):ground_at(spot).y
        end
        assert.near(0, height(), 0.01)
        for _, tool in ipairs({ "Sculpt terrain", "Paint terrain" }) do
            ui_test.click(tool)
            local place = driver.on_screen(spot + vector.create(0, height(), 0))
            driver.drag(place, place + vector.create(5, 0, 0))
        end
        local raised = height()
        assert.is_true(raised > 0.3)
        ui_test.press("ctrl+z")
        ui_test.press("ctrl+z")
        assert.near(0, height(), 0.01)
        ui_test.press("ctrl+y")
        ui_test.press("ctrl+y")
        ui_test.press("ctrl+s")
        driver.reopen()
        assert.near(raised, height(), 0.001)
        local map, origin =
            project.read_image(editor.get(id, "components/Terrain/blend_map"), "colour"), editor.get(id, "position")
        local texel = vector.floor(((spot - origin) / 64 + vector.one / 2) * map.width)
        assert.same({ 255, 0 }, { map.texels[texel.z * map.width + texel.x + 1] % 256, map.texels[1] % 256 })
    end)
end)
