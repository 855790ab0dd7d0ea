-- What the specs of prefabs, levels and saves share.

local prefabs = require("engine.prefabs")

local support = { GOBLIN = "specs.content.fixtures.goblin", error_of = require("specs.gameplay.support").error_of }

---The field of a goblin's property, for `engine.prefabs`.
function support.property(name)
    return { "components", support.GOBLIN, name }
end

function support.goblin(fields)
    return { [support.GOBLIN] = fields }
end

function support.reference(id)
    return { ["$entity"] = id }
end

---Makes sword.prefab, with a gem, and goblin.prefab, which holds one and wears a hat.
function support.create_goblin()
    prefabs.create("sword.prefab", {
        root = { name = "Sword", components = { Shape = { glow = 1 } } },
        gem = { name = "Gem", components = { PointLight = { range = 2 } } },
    })
    prefabs.create("goblin.prefab", {
        root = {
            name = "Goblin",
            tags = { "enemy" },
            components = support.goblin({
                speed = 4,
                weapon = support.reference("sword"),
                loot = { { id = "a", count = 1 }, { id = "b", count = 1 } },
            }),
        },
        hat = { name = "Hat", position = { 0, 2, 0 } },
        sword = { prefab = "sword.prefab" },
    })
end

function support.names(entities)
    local names = {}
    for index, entity in ipairs(entities) do
        names[index] = entity.name
    end
    return table.concat(names, " ")
end

return support
