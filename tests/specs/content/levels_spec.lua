local events = require("engine.events")
local levels = require("engine.levels")
local prefabs = require("engine.prefabs")
local support = require("specs.content.support")
local world = require("engine.world")

before_each(function()
    for name, other in pairs({ cave = "hall", hall = "cave" }) do
        prefabs.create(name .. ".prefab", {
            root = { name = name, position = { 0, #other, 0 } },
            door = { name = name .. "_door", components = support.goblin({ leads_to = other .. ".prefab" }) },
        })
    end
end)

local function all_names()
    return support.names({ unpack(world.query(), 2) })
end

describe("levels", function()
    it("whose doors lead to each other load, and each replaces all that there is", function()
        local root = levels.load("cave.prefab")
        world.spawn({ name = "arrow" })
        assert.same({ "cave.prefab", root }, { levels.current() })
        levels.load(world.find("cave_door"):get(support.GOBLIN).leads_to)
        assert.equal("hall hall_door", all_names())
        levels.load(world.find("hall_door"):get(support.GOBLIN).leads_to)
        assert.equal("cave cave_door", all_names())
    end)

    it("are added and unloaded", function()
        levels.load("cave.prefab")
        local hall = levels.add("hall.prefab")
        assert.equal(2, #levels.list())
        levels.unload("./cave.prefab")
        assert.same({ { path = "hall.prefab", root = hall } }, levels.list())
        levels.unload(hall)
        assert.equal("", all_names())
    end)

    it("leave chosen entities where they are, and hand data on", function()
        local player =
            world.spawn({ name = "player", parent = levels.load("cave.prefab"), children = { { name = "bag" } } })
        local pet = world.spawn({ name = "pet" })
        levels.keep(player)
        levels.load("hall.prefab", { keep = { pet }, data = { entrance = "north" } })
        assert.equal("player bag pet hall hall_door", all_names())
        assert.equal(4, player.position.y)
        levels.load("cave.prefab")
        assert.equal("player bag cave cave_door", all_names())
        assert.equal("north", levels.data().entrance)
        levels.keep(player, false)
        levels.load("cave.prefab")
        assert.is_false(player:is_alive())
    end)

    it("stay as they are when the next cannot be loaded", function()
        levels.load("cave.prefab")
        assert.matches("levels.load: nowhere.prefab: no such file", support.error_of(levels.load, "nowhere.prefab"))
        assert.matches("no such file", support.error_of(levels.load, "nowhere.prefab", { background = true }))
        assert.equal("cave cave_door", all_names())
    end)

    it("load in the background with rising progress, while the old one goes on", function()
        local loaded, progress = spy.new(), {}
        levels.load("cave.prefab")
        events.on("level_loaded", loaded)
        assert.is_nil(levels.load("prefabs/garden.prefab", { background = true }))
        while levels.progress() do
            assert.is_not_nil(world.find("cave"))
            assert.is_true(levels.progress() >= (progress[#progress] or 0) and levels.progress() < 1)
            table.insert(progress, levels.progress())
            world.step()
        end
        assert.is_true(progress[#progress] >= 0.5)
        assert.spy(loaded).was.called_with("prefabs/garden.prefab", world.find("Garden"))
        assert.is_nil(world.find("cave"))
    end)
end)
