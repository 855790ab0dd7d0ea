local assets = require("engine.assets")
local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local support = require("specs.assets.support")
local task = require("engine.task")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local CHEST, FOLDER = support.CHEST, support.FOLDER

local function is_loaded(path)
    assets.wait()
    assets.unload_unused()
    for _, asset in ipairs(assets.loaded()) do
        if asset.path == path then
            return true
        end
    end
    return false
end

describe("the database", function()
    it("lists files that are not loaded, by folder and kind", function()
        assert.same({ FOLDER .. "dot.png", FOLDER .. "small.texture.ron" }, assets.list(FOLDER, "texture"))
        assert.truthy(table.find(assets.list(), "prefabs/crate.prefab"))
        assert.is_true(assets.exists(CHEST))
        assert.is_false(assets.exists(FOLDER .. "none.glb"))
        assert.is_nil(assets.kind_of("prefabs/crate.prefab"))
    end)

    it("knows who uses what", function()
        assert.truthy(table.find(assets.uses("prefabs/crate.prefab"), "assets/models/crate.glb"))
        assert.truthy(table.find(assets.users("assets/models/crate.glb"), "prefabs/crate.prefab"))
        assert.same({ FOLDER .. "beep.wav.ron" }, assets.uses(FOLDER .. "beep.wav"))
        assert.same({ FOLDER .. "small.texture.ron" }, assets.users(FOLDER .. "dot.png"))
        assert.truthy(table.find(assets.users("scripts/game/actions/dash.lua"), "scripts/game/player.lua"))
    end)
end)

describe("a handle", function()
    it("is typed, and equal to others of its path", function()
        local chest = assets.load(CHEST, "model")
        assert.equal(chest, assets.load("./" .. CHEST))
        assert.same({ CHEST, "model", 36 }, { chest.path, chest.kind, chest:facts().triangles })
        assert.error_matches(function()
            assets.load(CHEST, "sound")
        end, "is a model, and a sound is wanted")
        assert.error_matches(function()
            assets.load("notes.txt")
        end, "this is no kind of asset")
    end)

    it("keeps its asset loaded until it is released or collected", function()
        local beep = FOLDER .. "beep.wav"
        local held = { assets.load(beep) }
        collectgarbage()
        assert.is_true(is_loaded(beep))
        held[1]:release()
        assert.is_false(is_loaded(beep))
        assert.equal(8000, held[1]:facts().sample_rate)

        held[1] = assets.load(beep)
        assert.is_true(is_loaded(beep))
        table.clear(held)
        collectgarbage()
        assert.is_false(is_loaded(beep))
    end)

    it("goes into snapshots and saved games", function()
        local holder = world.spawn({ name = "Holder" }):add("specs.content.fixtures.goblin")
        holder.asset = assets.load(CHEST)
        world.step()
        local snapshot = snapshots.take()
        holder.asset = nil
        snapshots.restore(snapshot)
        saves.write("slot")
        saves.load("slot")
        local asset = world.find("Holder"):get("specs.content.fixtures.goblin").asset
        assert.same({ true, 36 }, { asset == assets.load(CHEST), asset:facts().triangles })
    end)
end)

it("an entity keeps its model loaded, even while that is hidden", function()
    local post = support.POST
    local entity = world.spawn({ components = { Model = { source = post, visible = false } } })
    assert.is_true(is_loaded(post))
    entity:destroy()
    assert.is_false(is_loaded(post))
end)

it("the simulation cannot see what has arrived, and a frame can", function()
    local refusals = {}
    task.spawn(function()
        task.wait(0)
        refusals = { support.error_of(assets.progress), support.error_of(assets.loaded) }
    end)
    world.step(2)
    assert.matches("assets.progress: the simulation cannot see what has loaded", refusals[1])
    assert.matches("assets.loaded: the simulation cannot see", refusals[2])

    assets.wait()
    ui_test.show(function(ui)
        ui:label(("%d of %d"):format(assets.progress()))
    end)
    assert.truthy(ui_test.find("0 of 0"))
end)
