local prefabs = require("engine.prefabs")
local support = require("specs.content.support")
local world = require("engine.world")

local GOBLIN, error_of, goblin, reference = support.GOBLIN, support.error_of, support.goblin, support.reference
local REMOVE = { ["$remove"] = true }

before_each(support.create_goblin)

describe("an instance", function()
    it("has the entities of all that is nested in it", function()
        local root = world.instantiate("goblin.prefab")
        assert.equal("Hat Sword", support.names(root:children()))
        assert.equal(2, root:find("Gem"):get("PointLight").range)
        assert.same({ "root", "hat", "sword", "sword/gem" }, prefabs.ids("goblin.prefab"))
        assert.same({ "goblin.prefab", "sword/gem" }, { prefabs.source(root:find("Gem")) })
        assert.equal(root:find("Gem"), prefabs.find(root:find("Sword"), "gem"))
        assert.equal(root:find("Hat"), prefabs.find(root:find("Gem"), "hat"))
    end)

    it("has its own references, and shares no table with another", function()
        local first, second = world.instantiate("goblin.prefab"), world.instantiate("goblin.prefab")
        assert.equal(second:find("Sword"), second:get(GOBLIN).weapon)
        first:get(GOBLIN).loot[1].count, first:get(GOBLIN).stats.health = 9, 0
        for _, other in ipairs({ second, world.instantiate("goblin.prefab") }) do
            assert.same({ 1, 10 }, { other:get(GOBLIN).loot[1].count, other:get(GOBLIN).stats.health })
        end
    end)

    it("takes a script's overrides in any of their spellings", function()
        local holder, fields = world.spawn(), { scale = { 2, 2, 2 } }
        for _, root in ipairs({
            world.instantiate("goblin.prefab", { name = "Boss", parent = holder, ["sword/gem"] = fields }),
            world.instantiate("goblin.prefab", { root = { name = "Boss", parent = holder }, ["sword/gem"] = fields }),
            world.spawn({
                prefab = "goblin.prefab",
                name = "Boss",
                parent = holder,
                overrides = { ["sword/gem"] = fields },
            }),
        }) do
            assert.same({ "Boss", holder, vector.one * 2 }, { root.name, root.parent, root:find("Gem").scale })
        end
        assert.equal(
            holder,
            world.instantiate("goblin.prefab", { components = goblin({ weapon = holder }) }):get(GOBLIN).weapon
        )
    end)

    it("is not spawned in part when an override is wrong", function()
        assert.matches(
            "^[^ ]*.lua:%d+: world.instantiate: overrides.swrod: .*did you mean 'sword'",
            error_of(world.instantiate, "goblin.prefab", { swrod = {} })
        )
        assert.matches(
            "speed: must be at least 0, got %-1",
            error_of(world.instantiate, "goblin.prefab", { components = goblin({ speed = -1 }) })
        )
        assert.matches("missing.prefab: no such file", error_of(world.instantiate, "missing.prefab"))
        assert.equal(1, #world.query())
    end)

    it("gets vectors for the lists in a property that is declared to hold them", function()
        local root = world.instantiate("goblin.prefab", { components = goblin({ route = { { 1, 2, 3 } } }) })
        assert.same({ vector.create(1, 2, 3) }, root:get(GOBLIN).route)
    end)
end)

describe("a file", function()
    it("overrides fields, and adds and removes components and children", function()
        prefabs.create("level.prefab", {
            root = {},
            guard = {
                prefab = "goblin.prefab",
                components = { Collider = {}, [GOBLIN] = { stats = { armour = 5 } } },
                overrides = { hat = REMOVE, ["sword/gem"] = { components = { PointLight = REMOVE } } },
            },
            ribbon = { name = "Ribbon", parent = "guard/sword" },
        })
        local guard = world.instantiate("level.prefab"):find("Goblin")
        assert.same({ health = 10, armour = 5 }, guard:get(GOBLIN).stats)
        assert.equal(4, guard:get(GOBLIN).speed)
        assert.is_not_nil(guard:get("Collider"))
        assert.equal("Sword", support.names(guard:children()))
        assert.equal("Gem Ribbon", support.names(guard:find("Sword"):children()))
        assert.is_nil(guard:find("Gem"):get("PointLight"))
    end)

    it("refers from one instance into another", function()
        prefabs.create("level.prefab", {
            root = {},
            thief = {
                name = "Thief",
                prefab = "goblin.prefab",
                components = goblin({ weapon = reference("victim/sword") }),
            },
            victim = { prefab = "goblin.prefab" },
        })
        world.instantiate("level.prefab")
        assert.equal(world.find("Goblin"):find("Sword"), world.find("Thief"):get(GOBLIN).weapon)
    end)

    it("sorts siblings by order, and then by id", function()
        prefabs.create("row.prefab", {
            root = {},
            a = { name = "a", order = 0.5 },
            c = { name = "c" },
            b = { name = "b" },
            z = { name = "z", order = -1 },
        })
        assert.equal("z b c a", support.names(world.instantiate("row.prefab"):children()))
        assert.equal("z b c a", support.names({ unpack(world.query(), 3) }))
    end)

    it("nests a hundred deep, and is overridden through variants by the base's ids", function()
        local path, id = "goblin.prefab", "hat"
        for depth = 1, 100 do
            local inner = { prefab = path }
            path = depth .. ".prefab"
            prefabs.create(path, depth % 2 == 0 and { root = inner } or { root = {}, inner = inner })
            id = depth % 2 == 0 and id or "inner/" .. id
        end
        assert.is_not_nil(world.instantiate(path, { [id] = { name = "Crown" } }):find("Crown"))
    end)

    it("keeps a variant's own entity apart from one of its base that has the same id", function()
        prefabs.create("chief.prefab", { root = { prefab = "goblin.prefab" }, hat = { name = "Crown" } })
        local chief = world.instantiate("chief.prefab", { ["root/hat"] = { name = "Cap" } })
        assert.equal("Crown Cap Sword", support.names(chief:children()))
    end)

    it("is refused for a circle of parents, a wrong value or no root", function()
        assert.matches(
            "is its own ancestor",
            error_of(prefabs.create, "a.prefab", { root = {}, a = { parent = "b" }, b = { parent = "a" } })
        )
        assert.matches(
            "a.prefab:5:13: entities.root.position: expected vector",
            error_of(prefabs.create, "a.prefab", { root = { position = "here" } })
        )
        assert.matches("one of them the root", error_of(prefabs.create, "a.prefab", { a = {} }))
    end)

    it("is refused quickly when its nesting multiplies past the limit", function()
        local message = error_of(function()
            for depth = 1, 9 do
                local entities = { root = {} }
                for index = 1, 100 do
                    entities["e" .. index] = { prefab = depth == 1 and "sword.prefab" or depth - 1 .. ".prefab" }
                end
                prefabs.create(depth .. ".prefab", entities)
            end
        end)
        assert.matches("3.prefab:.*at most 1000000 entities", message)
    end)
end)

describe("a running instance", function()
    local root, mind

    before_each(function()
        root = world.instantiate("goblin.prefab", { hat = { name = "Cap" } })
        mind = root:get(GOBLIN)
        world.step()
    end)

    it("follows its base, and keeps its overrides and what the game has changed", function()
        mind.stats.health, root.position, root:find("Sword"):get("Shape").glow = 2, vector.one, 7
        prefabs.set(
            "goblin.prefab",
            "root",
            nil,
            { position = { 5, 5, 5 }, components = goblin({ speed = 8, stats = { health = 50 } }) }
        )
        prefabs.set("goblin.prefab", "hat", nil, { name = "Helmet", position = { 0, 3, 0 } })
        prefabs.set("sword.prefab", "root", "components/Shape", { glow = 2, kind = "sphere" })
        world.step()
        assert.same({ 8, 2, 1, vector.one }, { mind.speed, mind.stats.health, mind.starts, root.position })
        assert.equal(3, root:find("Cap").position.y)
        assert.same({ 7, "sphere" }, { root:find("Sword"):get("Shape").glow, root:find("Sword"):get("Shape").kind })
    end)

    it("takes an edit to a list of which the game has changed another element", function()
        mind.loot[2].count = 7
        prefabs.set(
            "goblin.prefab",
            "root",
            support.property("loot"),
            { { id = "x" }, { id = "a", count = 3 }, { id = "b", count = 1 } }
        )
        assert.same({ { id = "x" }, { id = "a", count = 3 }, { id = "b", count = 7 } }, mind.loot)
    end)

    it("goes back to a default when its base no longer sets a property", function()
        prefabs.revert("goblin.prefab", "root", support.property("speed"))
        assert.equal(3, mind.speed)
    end)

    it("gains and loses children and components, and gets no destroyed child back", function()
        local gem = root:find("Gem")
        root:find("Cap"):destroy()
        prefabs.add("goblin.prefab", "pet", { name = "Pet", components = goblin({ weapon = reference("root") }) })
        prefabs.set("sword.prefab", "gem", nil, nil)
        prefabs.set("sword.prefab", "root", "components/Shape", nil)
        prefabs.set("goblin.prefab", "root", { "components", GOBLIN }, nil)
        world.step()
        assert.equal("Pet Sword", support.names(root:children()))
        assert.same({ root, 1 }, { root:find("Pet"):get(GOBLIN).weapon, root:find("Pet"):get(GOBLIN).starts })
        assert.same({}, { gem:is_alive() or nil, root:find("Sword"):get("Shape"), root:get(GOBLIN) })
    end)

    it("moves a body that has settled, when the level moves it", function()
        prefabs.create("level.prefab", { root = {}, box = { name = "Box", components = { RigidBody = {} } } })
        world.instantiate("level.prefab")
        world.step(5)
        prefabs.set("level.prefab", "box", "position", { 9, 0, 0 })
        world.step()
        assert.equal(9, world.find("Box").position.x)
    end)
end)
