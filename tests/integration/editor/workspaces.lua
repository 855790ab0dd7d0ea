local driver = require("driver")
local project = require("engine.project")
local ui_test = require("engine.ui_test")
local workspaces = require("editor.core.workspaces")

local assets = require("engine.assets")

local function settle()
    assets.wait()
    driver.wait(5)
end

after_each(driver.finish)

it("shows numbers that are not finite, and keeps all the digits of a whole one", function()
    project.write("assets/odd.data", "{ far = math.huge, seed = 1 }")
    driver.start("assets/odd.data")
    driver.enter("seed", 123456789)
    assert.matches("far = math.huge,%s+seed = 123456789,", driver.text("assets/odd.data"))
end)

it("edits a prefab alone", function()
    driver.start("prefabs/crate.prefab")
    driver.round_trip(function()
        ui_test.click("Crate")
        driver.enter("Mass", 3)
        driver.command("Create: Sphere")
    end)
    assert.equal(3, driver.saved("prefabs/crate.prefab").entities.root.components.RigidBody.mass)
    assert.truthy(ui_test.find("Sphere"))
end)

it("edits a model's description, which starts out as no file", function()
    local path = "assets/models/cape.glb"
    driver.start(path)
    local width = assets.facts(path).max.x
    driver.round_trip(function()
        driver.enter("Scale", 2)
        ui_test.click("Collider")
        ui_test.click("Convex")
    end)
    settle()
    assert.near(width * 2, assets.facts(path).max.x, 1e-4)
    assert.matches("collider: Convex", project.read(path .. ".ron"))
end)

it("edits a texture's description", function()
    driver.start("assets/land/blot.png")
    driver.round_trip(function()
        ui_test.click("Mips")
    end)
    settle()
    assert.equal(1, assets.facts("assets/land/blot.png").mips)
end)

it("edits a material", function()
    driver.start("assets/land/mud.material")
    driver.round_trip(function()
        driver.enter("Metallic", 0.75, 2)
        ui_test.click("Two sided")
    end)
    local material = driver.saved("assets/land/mud.material")
    assert.same({ 0.75, true }, { material.metallic, material.two_sided })
end)

it("scrubs a clip, and edits its events and markers", function()
    local path = "assets/models/gardener.glb"
    driver.start(path, "animation")
    ui_test.click("Cheer")
    local track, animator = ui_test.find("Track"), workspaces.current.shown:get("Animator")
    local duration, hand = animator:duration("Cheer"), animator:joint("hand.r")
    local function at(share, y)
        return track.position + vector.create(14 + (track.size.x - 28) * share, y, 0)
    end
    driver.round_trip(function()
        driver.click_at(at(0.5, 10))
        assert.is_true(animator:joint("hand.r").y > hand.y + 0.1)
        ui_test.click("Add event")
        driver.enter("Name", "hurrah")
        driver.enter("Duration", 0.2)
        driver.drag(at(0.5, 58), at(0.25, 58))
        ui_test.click("Add sync marker")
    end)
    settle()
    for _, clip in ipairs(assets.facts(path).animations) do
        if clip.name == "Cheer" then
            assert.same({ "hurrah", "marker" }, { clip.events[1].name, clip.sync_markers[1].name })
            assert.near(
                vector.create(duration / 4, 0.2, 0),
                vector.create(clip.events[1].time, clip.events[1].duration, 0),
                0.01
            )
        end
    end
end)

it("edits a graph's states, transitions and nodes while it runs", function()
    local path = "assets/hero.animgraph"
    driver.start(path)
    local workspace = workspaces.current
    assert.equal("assets/models/gardener.glb", workspace.model)
    workspace.places = { ["1/moving"] = { 0, 0, 0 }, ["1/cheering"] = { 200, 0, 0 }, ["1/$any"] = { 0, 150, 0 } }
    local function at(x, y)
        return ui_test.find("Diagram").position + vector.create(16 + x, 16 + y, 0)
    end
    driver.enter("speed", 0.25)
    assert.near(0.25, workspace.weights.Walk, 0.01)
    assert.near(0.75, workspace.weights.Idle, 0.01)
    driver.round_trip(function()
        ui_test.click("Add a state…")
        driver.enter("Name", "cheering")
        driver.drag(at(128, 21), at(260, 21))
        driver.enter("Duration", 0.05)
        driver.click_at(at(260, 21))
        ui_test.click(require("editor.graph.nodes").title(workspace.clips[1]))
        ui_test.click("Choose clip")
        driver.pick("Walk")
        driver.choose("Type", "blend_1d")
        driver.choose("By from", "speed")
        ui_test.click("Add a point")
        ui_test.click("Back to the states")
        settle()
        ui_test.click("cheering")
        driver.wait(10)
        assert.equal("cheering", workspace.progress[1].name)
        ui_test.click("Rename…")
        driver.enter("Name", "glad")
    end)
    local states = driver.saved(path).layers[1].states
    assert.same({ { name = "cheering", to = "glad", duration = 0.05 } }, states.moving.transitions)
    assert.same(
        { type = "blend_1d", by = "speed", points = { { at = 0, clip = "Walk" }, { at = 1, clip = "Walk" } } },
        states.glad.node
    )
end)

it("drafts a ragdoll, edits its shapes and limits, simulates it and drags it", function()
    local path = "assets/models/gardener.ragdoll"
    driver.start("assets/models/gardener.glb")
    ui_test.click("Make a ragdoll…")
    ui_test.press("enter")
    ui_test.press("ctrl+s")
    settle()
    local workspace = workspaces.current
    local function head()
        return workspace.shown:get("Ragdoll"):body("head")
    end
    local function centre()
        return head().position + head().rotation * vector.create(unpack(driver.entry("$rest").bodies.head.offset))
    end
    local offset = driver.saved(path).bodies.head.offset
    driver.round_trip(function()
        driver.click_at(driver.on_screen(centre()))
        driver.enter("Swing", 20, 2)
        driver.drag_arrow(centre(), vector.create(0, 0.1, 0))
        settle()
        ui_test.click("Simulate")
        driver.wait(200)
        assert.is_true(head().position.y < 0.4)
        driver.drag(driver.on_screen(centre()), driver.on_screen(centre() + vector.create(0, 1, 0)), function()
            driver.wait(60)
            assert.is_true(centre().y > 0.7)
        end)
        driver.choose("Profile", "kinematic")
        driver.wait(60)
        assert.is_true(head().mode == "kinematic" and head().position.y > 0.8)
    end)
    assert.near(math.rad(20), driver.saved(path).bodies.head.swing, 1e-5)
    assert.near(offset[2] + 0.1, driver.saved(path).bodies.head.offset[2], 0.01)
end)

it("edits particles, with their spreads and curves", function()
    local path = "assets/effects/sparkles.particles"
    driver.start(path)
    local count = #driver.saved(path).emitters
    driver.round_trip(function()
        ui_test.click("Add an emitter")
        driver.enter("Lifetime to", 3)
        ui_test.click("Add a point to opacity")
        ui_test.hover("Opacity")
        local graph = ui_test.find("Opacity")
        driver.click_at(graph.position + graph.size / 2)
    end)
    local emitter = driver.saved(path).emitters[count + 1]
    assert.same({ 0.8, 3 }, emitter.lifetime)
    assert.near(vector.create(1, 0.5, 0), vector.create(unpack(emitter.opacity)), 0.03)
end)

it("edits game data, and keeps its comments", function()
    project.write("assets/balance.data", "-- Tuned by ear.\n{ format = 1, goblin = { health = 3 } }\n")
    driver.start("assets/balance.data")
    driver.round_trip(function()
        driver.enter("health", 5)
    end)
    assert.matches("^%-%- Tuned by ear%..*health = 5", project.read("assets/balance.data"))
end)

it("makes each kind of file, which is on disk once it is saved", function()
    driver.start()
    for _, kind in ipairs({ "level", "prefab", "material", "particles", "animation graph" }) do
        driver.command("New " .. kind)
        ui_test.press("enter")
        assert.is_false(project.exists(workspaces.current.path))
        ui_test.press("ctrl+s")
        assert.is_true(project.exists(workspaces.current.path))
    end
    assert.equal(6, #workspaces.all)
end)
