local driver = require("driver")
local editor = require("editor")
local files = require("editor.core.files")
local history = require("editor.core.history")
local project = require("engine.project")
local ui_test = require("engine.ui_test")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local LEVEL, FIRST = driver.LEVEL, driver.FIRST_TEXTS[driver.LEVEL]

local function set(id, field, value)
    editor.edit("Set " .. field, function()
        editor.set(id, field, value)
    end)
    driver.wait()
end

local function change_on_disk(from, to)
    project.write(LEVEL, (project.read(LEVEL):gsub(from, to)))
    files.follow({ LEVEL })
    driver.wait()
end

before_each(driver.start_afresh)
after_each(driver.finish)

it("undoes a delete to the same id, place, references and bytes", function()
    set("sun", "components/game.door", { lamp = { ["$entity"] = "player/body" } })
    set("stairs", "parent", "player")
    ui_test.press("ctrl+s")
    local saved, siblings = project.read(LEVEL), editor.children("root")
    editor.select({ "player" })
    ui_test.press("delete")
    ui_test.press("ctrl+s")
    assert.same({}, { driver.saved().entities.player, driver.saved().entities.stairs })
    ui_test.press("ctrl+z")
    ui_test.press("ctrl+s")
    assert.same(
        { siblings, { "player/body", "stairs" }, { "player" } },
        { editor.children("root"), editor.children("player"), editor.selection() }
    )
    assert.same({ ["$entity"] = "player/body" }, editor.get("sun", "components/game.door/lamp"))
    assert.equal(saved, project.read(LEVEL))
end)

it("keeps the comments of what is deleted, saved and brought back", function()
    editor.select({ "crate_3" })
    ui_test.press("delete")
    ui_test.press("ctrl+s")
    ui_test.press("ctrl+z")
    ui_test.press("ctrl+s")
    assert.equal(FIRST, project.read(LEVEL))
end)

it("reads a description's nested comments and escapes", function()
    local ron, text = require("editor.core.ron"), [[(/* a /* b */ c */ mesh: "\x41\u{e9}")]]
    assert.same({ mesh = "Aé" }, (ron.parse(text, "a.ron")))
    assert.truthy(ron.write({ mesh = "B" }, text):find("/* a /* b */ c */", 1, true))
end)

it("refuses a value that would not load, and keeps the rest", function()
    assert.error_matches(function()
        set("stairs", "components/Shape/kind", "teapot")
    end, "teapot")
    assert.same({ 0, FIRST }, { history.done, driver.text() })
end)

it("asks before it closes a tab or the program", function()
    set("stairs", "name", "Steps")
    ui_test.press("ctrl+q")
    assert.is_true(driver.shows("Unsaved changes") and driver.shows(LEVEL))
    ui_test.click("Cancel")
    ui_test.click("Close level.prefab")
    ui_test.click("Don't save")
    assert.same({ {}, FIRST }, { workspaces.all, project.read(LEVEL) })
    ui_test.press("ctrl+z")
    assert.equal("Steps", editor.get("stairs", "name"))
    ui_test.click("Close level.prefab")
    ui_test.click("Save")
    assert.same({ {}, "Steps" }, { workspaces.all, driver.saved().entities.stairs.name })
end)

describe("a file that changes on disk", function()
    it("is merged with the edits, which can still be undone", function()
        set("stairs", "name", "Steps")
        change_on_disk("steps = 6", "steps = 9")
        assert.same({ "Steps", 9 }, { editor.get("stairs", "name"), editor.get("stairs", "components/Shape/steps") })
        assert.is_false(driver.shows("Changed on disk"))
        ui_test.press("ctrl+z")
        assert.equal(project.read(LEVEL), driver.text())
    end)

    it("asks about a true conflict, and goes either way", function()
        set("stairs", "components/Shape/steps", 2)
        change_on_disk("steps = 6", "steps = 9")
        assert.is_true(driver.shows("Shape.steps: yours is 2, the disk's 9"))
        ui_test.click("Keep mine, but for those ticked")
        assert.equal(2, editor.get("stairs", "components/Shape/steps"))
        change_on_disk("steps = 9", "steps = 12")
        ui_test.click("Take the disk's")
        assert.equal(12, editor.get("stairs", "components/Shape/steps"))
    end)

    it("is not written over by a save that comes before the news", function()
        set("stairs", "name", "Steps")
        project.write(LEVEL, (FIRST:gsub("steps = 6", "steps = 9")))
        ui_test.press("ctrl+s")
        assert.same(
            { "Steps", 9 },
            { driver.saved().entities.stairs.name, driver.saved().entities.stairs.components.Shape.steps }
        )
    end)

    it("is not brought back by saving, once it is closed and has been deleted", function()
        editor.open("prefabs/crate.prefab")
        set("root", "name", "Box")
        ui_test.press("ctrl+s")
        ui_test.press("ctrl+w")
        project.delete("prefabs/crate.prefab")
        files.follow({ "prefabs/crate.prefab" })
        ui_test.press("ctrl+s")
        assert.is_false(project.exists("prefabs/crate.prefab"))
    end)

    it("is neither taken nor written over while it is broken", function()
        set("stairs", "name", "Steps")
        change_on_disk("steps = 6", "<<<<<<< ours")
        assert.matches("level.prefab:%d+.*keeps the version", driver.take_warnings())
        ui_test.press("ctrl+s")
        ui_test.click("Cancel")
        assert.is_true(project.read(LEVEL):find("<<<") ~= nil and editor.get("stairs", "name") == "Steps")
    end)
end)

describe("an instance", function()
    it("of a missing prefab keeps its overrides, and the level can still be edited", function()
        set("sun", "components/game.door", { lamp = { ["$entity"] = "crate_3" } })
        local before = driver.entry("crate_3")
        files.ask_to_delete("prefabs/crate.prefab")
        driver.wait()
        ui_test.click("Delete")
        ui_test.press("ctrl+s")
        driver.reopen()
        set("sun", "components/game.door/pace", 2)
        editor.select({ "crate_3" })
        driver.wait()
        assert.is_true(driver.shows("crate.prefab: no such file"))
        assert.is_false(editor.run("prefab.unpack"))
        ui_test.press("delete")
        ui_test.press("ctrl+z")
        assert.same(before, driver.entry("crate_3"))
        project.write("prefabs/crate.prefab", driver.FIRST_TEXTS["prefabs/crate.prefab"])
        files.follow({ "prefabs/crate.prefab" })
        driver.wait()
        assert.equal(15, editor.get("crate_3", "components/RigidBody/mass"))
    end)

    it("that is made a prefab still names what is outside from its parts", function()
        set("player/body", "components/game.door", { lamp = { ["$entity"] = "sun" } })
        editor.select({ "player" })
        editor.run("prefab.make")
        driver.wait()
        ui_test.click("Make")
        assert.equal("prefabs/player_2.prefab", driver.entry("player").prefab)
        assert.same({ ["$entity"] = "sun" }, editor.get("player/body", "components/game.door/lamp"))
    end)

    it("gives its prefab what it has deleted and unset too", function()
        set("crate_1", "components/Shape/colour", nil)
        editor.edit("Delete", function()
            editor.delete("player/body")
        end)
        for _, id in ipairs({ "crate_1", "player" }) do
            editor.select({ id })
            editor.run("prefab.apply")
        end
        ui_test.press("ctrl+s")
        assert.same({}, driver.saved("prefabs/crate.prefab").entities.root.components.Shape)
        assert.same({ "root" }, values.names(driver.saved("prefabs/player.prefab").entities))
        assert.same({ prefab = "prefabs/player.prefab" }, driver.entry("player"))
    end)

    it("is not unpacked while one of its scripts is broken, and shows that one", function()
        project.write("scripts/game/torn.lua", "return (")
        change_on_disk("Shape = {", '["game.torn"] = { speed = 2 }, %0')
        files.follow({ "scripts/game/torn.lua" })
        editor.select({ "crate_3" })
        driver.command("Unpack")
        project.delete("scripts/game/torn.lua")
        assert.matches("mend the script of game.torn", driver.take_warnings())
        assert.is_true(history.done == 0 and ui_test.find("Torn") ~= nil)
    end)
end)

it("keeps the model and the comments of a clip that is moved with unsaved edits", function()
    project.write("assets/models/run.clip.ron", '(\r\n source: "gardener.glb", // Old.\r\n clip: "Run",\r\n)')
    files.follow({ "assets/models/run.clip.ron" })
    editor.open("assets/models/run.clip.ron")
    driver.wait()
    ui_test.click("Add event")
    require("editor.core.moving").move({ ["assets/models/run.clip.ron"] = "assets/run.clip.ron" })
    ui_test.press("ctrl+s")
    assert.matches('// Old.%s+source: "assets/models/gardener.glb".*"event"', project.read("assets/run.clip.ron"))
    assert.same({ "assets/run.clip.ron" }, workspaces.current.clips)
end)

it("keeps the edits to a read-only file, and says why they are not saved", function()
    editor.open("prefabs/locked.prefab")
    set("root", "name", "Mine")
    ui_test.press("ctrl+s")
    assert.is_true(
        driver.shows("locked.prefab") and driver.shows("read-only") and driver.shows("Your edits are still here")
    )
    ui_test.click("Cancel")
    assert.same(
        { "Mine", "Crate" },
        { editor.get("root", "name"), driver.saved("prefabs/locked.prefab").entities.root.name }
    )
    assert.is_true(driver.shows("1 unsaved file"))
end)

it("changes no file by previewing an animation", function()
    editor.edit("Add", function()
        editor.add({ components = { Model = { source = "assets/models/gardener.glb" }, Animator = { clip = "Run" } } })
    end)
    ui_test.press("ctrl+s")
    local saved, description = project.read(LEVEL), project.read("assets/models/gardener.glb.ron")
    workspaces.open("assets/models/gardener.glb", "animation")
    ui_test.click("Run")
    ui_test.click("Play the clip")
    driver.wait(10)
    assert.is_true(workspaces.current.time > 0.1)
    editor.open(LEVEL)
    driver.wait(30)
    ui_test.press("ctrl+s")
    assert.same(
        { saved, description, 1 },
        { project.read(LEVEL), project.read("assets/models/gardener.glb.ron"), history.done }
    )
end)

it("gives the first bytes when 1,000 random edits are undone, and the last when they are redone", function()
    local copying, fields = require("editor.level.copying"), require("editor.level.fields")
    local documents, structure = require("editor.core.documents"), require("editor.level.structure")
    local dice, level, made = require("engine.random").create("edits"), workspaces.current, 0
    values.dice = require("engine.random").create("ids")
    local function any_node()
        return level.nodes[dice:pick(values.names(level.nodes))]
    end
    local function any_vector()
        return vector.create(dice:integer(1, 40), dice:integer(1, 40), dice:integer(1, 40)) / 8
    end
    local edits = {
        function(node)
            editor.set(node.id, dice:pick({ "position", "scale" }), any_vector())
        end,
        function(node)
            editor.set(node.id, "name", dice:pick({ "Ünï", 'a "b"', "x\ny", "" }))
        end,
        function(node)
            editor.add({ parent = node.id, prefab = dice:pick({ "prefabs/crate.prefab", "prefabs/player.prefab" }) })
        end,
        function(node)
            editor.add({ parent = node.id, components = { Shape = { size = any_vector() } } })
        end,
        function(node)
            editor.delete(#node.children < 3 and node.id or "root")
        end,
        function(node)
            local sibling = any_node()
            structure.reparent(level, { node }, assert(sibling.above), dice:chance(0.5) and sibling or nil)
        end,
        function(node)
            copying.insert(level, copying.extract(level, { assert(#node.children < 2 and node.above and node) }))
        end,
        function(node)
            editor.set(
                node.id,
                "components/game.door",
                not node.components["game.door"] and { lamp = { ["$entity"] = any_node().id } } or nil
            )
        end,
        function(node)
            editor.set(node.id, "components/game.door/keys", { dice:pick({ "a", "b" }), dice:pick({ "c", "d" }) })
        end,
        function(node)
            editor.set(node.id, "components/Shape/size", any_vector())
        end,
        function(node)
            fields.revert(level.document, node.id, dice:pick({ { "position" }, { "components", "Shape", "size" } }))
        end,
        function(node)
            fields.set_in_base(level, node, { "scale" }, any_vector())
        end,
        function(node)
            copying.unpack(level, assert(node.prefab and node.id))
        end,
        function(node)
            made = made + 1
            copying.make_prefab(
                level,
                { assert(node.above and #node.children < 3 and node) },
                ("prefabs/made_%d.prefab"):format(made)
            )
        end,
    }
    local function all_bytes()
        local texts = {}
        for path, document in pairs(documents.by_path) do
            texts[path] = documents.text(document)
        end
        return texts
    end
    local function described()
        local all = {}
        for id, node in pairs(level.nodes) do
            all[id] = values.plain({
                node.name,
                node.position,
                node.components,
                node.above and node.above.id or "",
                editor.children(id),
            })
        end
        return all
    end
    local first, first_tree, counts = all_bytes(), described(), {}
    while history.done < 1000 do
        local kind, before = dice:integer(1, #edits), history.done
        pcall(editor.edit, "Edit", function()
            edits[kind](any_node())
        end)
        counts[kind] = (counts[kind] or 0) + history.done - before
        require("engine.session").keep_alive()
    end
    assert.is_true(math.min(unpack(counts)) >= 10, table.concat(counts, " "))
    local last, last_tree = all_bytes(), described()
    history.go_to(0)
    assert.same(first, all_bytes())
    assert.same(first_tree, described())
    history.go_to(1000)
    assert.same(last, all_bytes())
    ui_test.press("ctrl+s")
    driver.reopen()
    level = workspaces.current
    assert.same(last_tree, described())
end)
