local prefabs = require("engine.prefabs")
local support = require("specs.content.support")
local table_text = require("engine.table_text")
local world = require("engine.world")

local GOBLIN, error_of, property = support.GOBLIN, support.error_of, support.property

local function stored(path)
    return table_text.parse(prefabs.text(path)).entities
end

before_each(function()
    support.create_goblin()
    prefabs.create("chief.prefab", { root = { prefab = "goblin.prefab" } })
    prefabs.create("level.prefab", { root = {}, boss = { prefab = "chief.prefab" } })
end)

describe("a variant", function()
    it("edits b and appends v, and is x, a, edited b, v once its base has put x first", function()
        local a, b, edited, v, x =
            { id = "a", count = 1 }, { id = "b", count = 1 }, { id = "b", count = 5 }, { id = "v" }, { id = "x" }
        local chief = world.instantiate("chief.prefab"):get(GOBLIN)
        prefabs.set("chief.prefab", "root", property("loot"), { a, edited, v })
        prefabs.set("goblin.prefab", "root", property("loot"), { x, a, b })
        assert.same({ x, a, edited, v }, chief.loot)
        assert.same({ x, a, edited, v }, prefabs.get("level.prefab", "boss", property("loot")))
    end)

    it("keeps its override and its text when the base renames and reparents the child", function()
        prefabs.set("chief.prefab", "hat", "scale", vector.one * 2)
        local text, chief = prefabs.text("chief.prefab"), world.instantiate("chief.prefab")
        local hat = chief:find("Hat")
        prefabs.set("goblin.prefab", "hat", nil, { name = "Pommel", parent = "sword" })
        assert.same({ "Pommel", chief:find("Sword"), vector.one * 2 }, { hat.name, hat.parent, hat.scale })
        assert.equal(vector.one * 2, world.instantiate("chief.prefab"):find("Sword"):find("Pommel").scale)
        assert.equal(text, prefabs.text("chief.prefab"))
    end)

    it("adds a tag beside those that its base has and gains", function()
        prefabs.set("chief.prefab", "root", "tags", { "enemy", "boss" })
        prefabs.set("goblin.prefab", "root", "tags", { "green", "enemy" })
        assert.same({ "boss", "enemy", "green" }, world.instantiate("chief.prefab"):tags())
    end)
end)

describe("a field", function()
    it("says which file and line set it", function()
        prefabs.set("chief.prefab", "sword/gem", "components/PointLight/intensity", 1)
        local file, line = prefabs.origin("level.prefab", "boss/sword/gem", "components/PointLight/intensity")
        assert.same({ "chief.prefab", "intensity = 1," }, { file, prefabs.text(file):split("\n")[line]:match("%S.*") })
        assert.equal("sword.prefab", (prefabs.origin("level.prefab", "boss/sword/gem", "components/PointLight/range")))
        assert.is_nil((prefabs.origin("level.prefab", "boss/sword/gem", "components/PointLight/colour")))
    end)

    it("stays an override while it equals its base", function()
        prefabs.set("level.prefab", "boss", property("speed"), 6)
        prefabs.set("goblin.prefab", "root", property("speed"), 6)
        prefabs.set("level.prefab", "boss", "name", "Boss")
        prefabs.set("goblin.prefab", "root", property("speed"), 1)
        assert.equal(6, prefabs.get("level.prefab", "boss", property("speed")))
    end)

    it("is pinned by setting it to what it is", function()
        prefabs.set("level.prefab", "boss", property("speed"), 4)
        prefabs.set("goblin.prefab", "root", property("speed"), 9)
        assert.equal(4, prefabs.get("level.prefab", "boss", property("speed")))
    end)

    it("takes no defaults along when its whole entity is applied to the base", function()
        prefabs.set(
            "chief.prefab",
            "hat",
            nil,
            { name = "Crown", components = { Collider = {}, [GOBLIN] = { speed = 1 } } }
        )
        prefabs.apply_to_base("chief.prefab", "hat")
        assert.same(
            { name = "Crown", position = { 0, 2, 0 }, components = { Collider = {}, [GOBLIN] = { speed = 1 } } },
            stored("goblin.prefab").hat
        )
        assert.same({ prefab = "goblin.prefab" }, stored("chief.prefab").root)
    end)

    it("is reverted without a trace", function()
        local text = prefabs.text("level.prefab")
        prefabs.set("level.prefab", "boss/sword", "components/Shape/glow", 9)
        prefabs.set("level.prefab", "boss", { "components", GOBLIN, "stats", "armour" }, 2)
        assert.same({ stats = { armour = 2 } }, stored("level.prefab").boss.components[GOBLIN])
        prefabs.revert("level.prefab", "boss/sword", "components/Shape/glow")
        prefabs.revert("level.prefab", "boss", { "components", GOBLIN, "stats", "armour" })
        assert.equal(text, prefabs.text("level.prefab"))
    end)

    it("is applied to the base, with its references", function()
        prefabs.set("level.prefab", "boss", property("weapon"), support.reference("boss/hat"))
        assert.equal("chief.prefab", prefabs.apply_to_base("level.prefab", "boss", property("weapon")))
        assert.same({ prefab = "chief.prefab" }, stored("level.prefab").boss)
        local chief = world.instantiate("chief.prefab")
        assert.equal(chief:find("Hat"), chief:get(GOBLIN).weapon)

        prefabs.set("level.prefab", "boss", property("weapon"), support.reference("root"))
        assert.matches(
            "names 'root', which chief.prefab does not have",
            error_of(prefabs.apply_to_base, "level.prefab", "boss", property("weapon"))
        )
    end)

    it("keeps its value when an edit is refused", function()
        local text = prefabs.text("goblin.prefab")
        assert.matches(
            "^[^ ]*.lua:%d+: prefabs.set: .*must be at least 0",
            error_of(prefabs.set, "goblin.prefab", "root", property("speed"), -2)
        )
        assert.matches("did you mean 'speed'", error_of(prefabs.set, "goblin.prefab", "root", property("sped"), 2))
        assert.matches("contains itself", error_of(prefabs.add, "goblin.prefab", "twin", { prefab = "level.prefab" }))
        assert.equal(text, prefabs.text("goblin.prefab"))
    end)

    it("comes back with an entity or a component that was removed and reverted", function()
        prefabs.set("level.prefab", "boss/hat", nil, nil)
        prefabs.set("level.prefab", "boss/sword", "components/Shape", nil)
        assert.is_nil(prefabs.get("level.prefab", "boss/hat"))
        assert.is_nil(prefabs.get("level.prefab", "boss/sword", "components/Shape"))
        prefabs.revert("level.prefab", "boss/hat")
        prefabs.revert("level.prefab", "boss/sword", "components/Shape")
        assert.same({ prefab = "chief.prefab" }, stored("level.prefab").boss)
    end)
end)

describe("what a file says and the game has no use for", function()
    it("stays in the file through edits, and is reported", function()
        local odd = {
            prefab = "goblin.prefab",
            components = { Sprite = { frame = 2 }, [GOBLIN] = { haste = 1 } },
            overrides = { cape = { name = "Cape" } },
        }
        prefabs.add("level.prefab", "odd", odd)
        prefabs.set("level.prefab", "odd", "name", "Odd")
        assert.is_not_nil(world.instantiate("level.prefab"):find("Odd"))
        odd.name = "Odd"
        assert.same(odd, stored("level.prefab").odd)
        local problems = table.concat(prefabs.problems("level.prefab"), "\n")
        assert.matches("level.prefab:%d+:%d+: entities.odd.components.Sprite: there is no such component", problems)
        assert.matches('haste: there is no such property; .*formerly = "haste"', problems)
        assert.matches("overrides.cape: goblin.prefab has no entity 'cape'", problems)
    end)

    it("moves over from a property's former name, at any layer", function()
        prefabs.add("level.prefab", "old", { prefab = "goblin.prefab", components = support.goblin({ pace = 9 }) })
        assert.equal(9, prefabs.get("level.prefab", "old", property("speed")))
        assert.same({ speed = 9 }, stored("level.prefab").old.components[GOBLIN])
        assert.same({}, prefabs.problems("level.prefab"))
    end)
end)

it("lets no script of the game write to the project", function()
    require("specs.gameplay.support").spawn({
        update = function()
            prefabs.save("level.prefab")
        end,
    })
    assert.matches("only the console or a spec may write", error_of(world.step))
end)
