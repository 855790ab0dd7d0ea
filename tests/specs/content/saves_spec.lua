local data = require("engine.data")
local events = require("engine.events")
local input = require("engine.input")
local ledger = require("specs.content.fixtures.ledger")
local levels = require("engine.levels")
local prefabs = require("engine.prefabs")
local quat = require("engine.quat")
local random = require("engine.random")
local saves = require("engine.saves")
local support = require("specs.content.support")
local system = require("engine.system")
local task = require("engine.task")
local time = require("engine.time")
local world = require("engine.world")

local GOBLIN = support.GOBLIN

local function goblin()
    return world.find("Goblin"):get(GOBLIN)
end

before_each(function()
    support.create_goblin()
    prefabs.create("level.prefab", { root = {}, guard = { prefab = "goblin.prefab" }, chest = { name = "Chest" } })
end)

describe("a saved game", function()
    before_each(function()
        levels.load("level.prefab")
        world.step()
    end)

    it("has what was moved, changed, spawned and destroyed", function()
        local chest = world.find("Chest")
        chest.position, chest.enabled, world.find("Gem"):get("PointLight").range = vector.one, false, 7
        chest:add("RigidBody", { mass = 3 })
        chest:add_tag("open")
        world.find("Hat"):destroy()
        world.find("Sword"):remove("Shape")
        world.find("Sword").parent = world.spawn({ name = "Rack", parent = chest })
        world.instantiate("goblin.prefab", { name = "Recruit", components = support.goblin({ weapon = chest }) })
        world.instantiate("goblin.prefab", { name = "Statue" }):remove(GOBLIN)
        local function describe_all()
            return {
                select(2, levels.current()):describe(),
                world.find("Recruit"):describe(),
                world.find("Statue"):describe(),
            }
        end
        local function by_names(value)
            for key, inner in pairs(value) do
                value[key] = typeof(inner) == "Entity" and inner.name
                    or type(inner) == "table" and by_names(inner)
                    or inner
            end
            return value
        end
        local before = by_names(describe_all())
        assert.same({}, saves.write("slot"))
        levels.load("sword.prefab")
        assert.same({}, saves.load("slot"))
        assert.same(before, by_names(describe_all()))
        world.step()
        assert.same({ 1, 1, 2 }, { goblin().starts, world.find("Recruit"):get(GOBLIN).starts, time.ticks() })
    end)

    it("has data of every kind", function()
        local shared, chain, dead = { 1, 2 }, nil, world.spawn()
        for index = 1, 2000 do
            chain = { next = chain, index = index }
        end
        local plain = {
            numbers = { 0.1, -math.huge, 2 ^ 53 },
            mixed = { [1] = "a", [3] = "c", [true] = 1, ["$remove"] = true, ["@class"] = 2 },
            bytes = "\255\0\r\n",
            at = vector.create(0.1, 2, 3),
            turn = quat.from_euler(1, 2, 3),
        }
        local items = data.load("tests/specs/content/fixtures/items.data")
        local mind = goblin()
        mind.plain, mind.first, mind.second, mind.chain, mind.circle = plain, shared, shared, chain, {}
        mind.circle.self, mind.light, mind.me, mind.dead = mind.circle, world.find("Gem"):get("PointLight"), mind, dead
        mind.purse, mind.dice, mind.by_entity =
            ledger.new_purse(4), random.create(1), { [world.find("Chest")] = "loot" }
        mind.code = { ledger, ledger.visit, ledger.items.sword, items.axe, random.stream("loot") }
        mind.blob, mind.loot = buffer.fromstring("ab"), nil
        dead:destroy()
        assert.same({}, saves.write("slot"))
        local next_roll = mind.dice:number()
        saves.load("slot")

        local loaded = goblin()
        assert.same(plain, loaded.plain)
        assert.is_true(loaded.first == loaded.second and loaded.circle.self == loaded.circle and loaded.me == loaded)
        assert.same(
            { 2, false, 8, next_roll },
            { loaded.light.range, loaded.dead:is_alive(), loaded.purse:worth(), loaded.dice:number() }
        )
        assert.same(
            { "loot", "ab", 1999 },
            { loaded.by_entity[world.find("Chest")], buffer.tostring(loaded.blob), loaded.chain.next.index }
        )
        assert.is_nil(loaded.loot)
        for index, code in ipairs(mind.code) do
            assert.equal(code, loaded.code[index])
        end
    end)

    it("has modules' data, file-level locals and the levels' data", function()
        ledger.gold, levels.data().key = 12, "brass"
        table.insert(ledger.names, "second")
        local visits = ledger.visit()
        saves.write("slot")
        ledger.gold, ledger.names[1], ledger.late, levels.data().key = 0, "changed", ledger.visit(), nil
        saves.load("slot")
        assert.same(
            { 12, { "first", "second" }, visits + 1, "brass" },
            { ledger.gold, ledger.names, ledger.visit(), levels.data().key }
        )
        assert.is_nil(ledger.late)
    end)

    it("goes on with timers, tweens, machines and random streams where they were", function()
        world.spawn({ name = "Clock" }):add("specs.content.fixtures.clockwork")
        local function play_on()
            world.step(130)
            local clock = world.find("Clock")
            return { clock:get("specs.content.fixtures.clockwork").log, clock.position, ledger.chimes }
        end
        world.step(40)
        assert.same({}, saves.write("slot"))
        local uninterrupted = play_on()
        saves.load("slot")
        assert.same(uninterrupted, play_on())
        local metronome = world.find("Clock"):get("specs.content.fixtures.clockwork").metronome
        assert.is_true(metronome:is_active())
        metronome:cancel()
        assert.is_false(metronome:is_active())
    end)

    it("reports what it cannot hold by its path, and holds the rest", function()
        goblin().plans = { { name = "ambush", run = function() end } }
        task.after(goblin(), 1, function() end)
        local lost = saves.write("slot")
        assert.matches("goblin on entity #%d+ 'Goblin': self.plans%[1%].run: a closure cannot be saved", lost[1])
        assert.matches("a timer.handler: a closure", lost[2])
        saves.load("slot")
        assert.same({ { name = "ambush" } }, goblin().plans)
    end)

    it("loads after the level has been edited", function()
        goblin().stats.health, world.find("Chest").name, world.find("Hat").scale = 1, "Empty chest", vector.one * 2
        saves.write("slot")
        prefabs.set(
            "goblin.prefab",
            "root",
            { "components", GOBLIN },
            { speed = 9, stats = { health = 10, armour = 4 } }
        )
        prefabs.set("goblin.prefab", "hat", nil, nil)
        prefabs.set("level.prefab", "chest", "position", { 5, 0, 0 })
        prefabs.add("level.prefab", "added", { name = "Newcomer", prefab = "goblin.prefab" })
        assert.same({ "level.prefab no longer has 'guard/hat'" }, saves.load("slot"))
        world.step()
        assert.same({ 9, { health = 1, armour = 4 }, 1 }, { goblin().speed, goblin().stats, goblin().starts })
        assert.equal(5, world.find("Empty chest").position.x)
        assert.equal(1, world.find("Newcomer"):get(GOBLIN).starts)
    end)

    it("keeps what the game still had, wherever the level has since put it or whatever it has removed", function()
        prefabs.add("level.prefab", "lift", { name = "Lift", position = { 50, 9, 0 } })
        world.spawn({ name = "Rider", parent = world.find("Lift") })
        world.find("Chest"):destroy()
        saves.write("slot")
        prefabs.set("level.prefab", "guard", "parent", "chest")
        prefabs.set("level.prefab", "lift", nil, nil)
        assert.matches("'Rider': its parent is gone", saves.load("slot")[1])
        assert.equal(vector.create(50, 9, 0), world.find("Rider").position)
        assert.equal("Goblin", support.names(select(2, levels.current()):children()))
    end)

    it("has children in their order", function()
        local first, second, hand =
            world.spawn({ name = "first" }), world.spawn({ name = "second" }), world.find("Chest")
        second.parent = hand
        first.parent = hand
        saves.write("slot")
        saves.load("slot")
        assert.equal("second first", support.names(world.find("Chest"):children()))
    end)

    it("moves a body that has only settled along with the level, and leaves one that was pushed", function()
        for _, name in ipairs({ "still", "pushed" }) do
            prefabs.add("level.prefab", name, { name = name, components = { RigidBody = {} } })
        end
        world.find("pushed"):get("RigidBody").velocity = vector.create(60, 0, 0)
        world.step()
        saves.write("slot")
        prefabs.set("level.prefab", "still", "position", { 8, 0, 0 })
        prefabs.set("level.prefab", "pushed", "position", { 8, 0, 0 })
        saves.load("slot")
        assert.equal(8, world.find("still").position.x)
        assert.near(1, world.find("pushed").position.x, 0.001)
    end)

    it("is listed, described and deleted under any name", function()
        saves.write("first")
        saves.write("../Zoë's 100%", { chapter = 2 })
        assert.same({ "../Zoë's 100%", "first" }, { saves.list()[1].name, saves.list()[2].name })
        assert.same({ { chapter = 2 }, "0.1.0" }, { saves.info("../Zoë's 100%") })
        saves.delete("first")
        assert.is_false(saves.exists("first"))
        assert.matches("saves.load: there is no saved game 'first'", support.error_of(saves.load, "first"))
    end)
end)

describe("the sample game", function()
    it("saves and loads with a key each, and its system keeps count", function()
        local failed = spy.new()
        events.on("load_failed", failed)
        world.start_game("prefabs/garden.prefab")
        input.press("load")
        world.step()
        assert.spy(failed).was.called(1)

        world.find("Player"):teleport(world.query("game.seed")[2].position - vector.create(0, 0.5, 0))
        world.step(40)
        input.press("save")
        world.step(2)
        local place = world.find("Player").position
        input.set_axis("forward", 1)
        world.step(60)
        input.set_axis("forward", 0)
        input.press("load")
        world.step(2)
        assert.near(place, world.find("Player").position, 0.001)
        assert.same({ 1, 5 }, { system.get("game.harvest").gathered, system.get("game.harvest").waiting })
        assert.truthy(require("engine.gui_test").find("Seeds: 1 of 6"))
        assert.same({}, saves.write("again"))
    end)
end)

it("keeps destroyed entities apart as keys", function()
    local seen = world.spawn({ name = "Clock" }):add("specs.content.fixtures.clockwork")
    seen.by_entity = {}
    for index = 1, 3 do
        local entity = world.spawn()
        seen.by_entity[entity] = index
        entity:destroy()
    end
    saves.write("gone")
    saves.load("gone")
    local sum = 0
    for entity, index in pairs(world.find("Clock"):get("specs.content.fixtures.clockwork").by_entity) do
        assert.is_false(entity:is_alive())
        sum = sum + index
    end
    assert.equal(6, sum)
end)
