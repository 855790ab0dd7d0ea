local assets = require("engine.assets")
local materials = require("engine.materials")
local meshes = require("engine.meshes")
local saves = require("engine.saves")
local support = require("specs.assets.support")
local textures = require("engine.textures")

local error_of, top, v = support.error_of, support.top, vector.create

local function floor(height)
    return { positions = { v(-9, height, -9), v(0, height, 9), v(9, height, -9) } }
end

describe("a mesh", function()
    it("has colliders that follow it, in a saved game too", function()
        local mesh = meshes.create(floor(1))
        support.solid(mesh)
        assert.equal(1, top(0, 0))
        meshes.set(mesh, floor(2))
        assert.equal(2, top(0, 0))
        meshes.move_vertices(mesh, 2, { v(0, 4, 9) })
        saves.write("slot")
        assets.destroy(mesh)
        assert.is_nil(top(0, 0))
        saves.load("slot")
        assert.equal(3, top(0, 0))
    end)

    it("is read out of a model, where it stands and with its material", function()
        local read = meshes.read(support.CHEST)
        local lock = read[2]
        assert.same({ 3, 36, support.CHEST .. "#Iron" }, { #read, #lock.indices, lock.material })
        support.solid(meshes.create(lock))
        assert.same({ 1.2 }, { top(0.05, 0.65), top(0.1, 0) })
    end)

    it("names what is wrong with its data", function()
        local three = floor(0).positions
        assert.matches(
            "indices: 4 is out of range",
            error_of(meshes.create, { positions = three, indices = { 1, 2, 4 } })
        )
        assert.matches(
            "indices: 0 is out of range",
            error_of(meshes.create, { positions = three, indices = { 0, 1, 2 } })
        )
        assert.matches("a triangle takes three", error_of(meshes.create, { positions = { vector.one } }))
        assert.matches("uvs: there are 1 for 3", error_of(meshes.create, { positions = three, uvs = { { 0, 0 } } }))
        assert.matches("out of range", error_of(meshes.move_vertices, meshes.create(floor(0)), 2, three))
        assert.matches("expected a mesh, got texture:2", error_of(meshes.get, textures.create(1, 1)))
        assert.matches("expected a model", error_of(support.solid, "texture:2"))
    end)
end)

describe("a texture", function()
    it("is painted within its edges", function()
        local texture = textures.create(4, 2)
        textures.fill(texture, -5, 1, 7, 1e9, v(1, 0, 0), 0)
        textures.write(texture, 3, 0, 2, { v(0, 1, 0), vector.zero, v(0, 0, 1), vector.zero })
        textures.set(texture, 99, 0, vector.zero)
        assert.same({ v(1, 0, 0), 0 }, { textures.get(texture, 1, 1) })
        assert.same({ vector.one, 1 }, { textures.get(texture, 2, 1) })
        assert.same({ v(0, 0, 1), 1 }, { textures.get(texture, 3, 1) })
        assert.same({ vector.zero, 0 }, { textures.get(texture, 4, 1) })
    end)

    it("is copied from a file, and goes into a saved game", function()
        local texture = textures.copy(support.FOLDER .. "dot.png")
        saves.write("slot")
        textures.set(texture, 3, 1, vector.zero)
        saves.load("slot")
        assert.same({ 4, 2 }, { textures.size(texture) })
        assert.equal(v(0, 0, 1), (textures.get(texture, 3, 1)))
    end)

    it("has a limit to its size", function()
        assert.matches("goes from 1 to 2048", error_of(textures.create, 100000, 100000))
    end)
end)

it("a material changes just the fields that are given", function()
    local material = materials.create({ metallic = 1, colour_map = textures.create(1, 1) })
    materials.set(material, { roughness = 0.25 })
    assert.matches(
        "normal_map: expected a texture",
        error_of(materials.set, material, { metallic = 0, normal_map = material })
    )
    local fields = materials.get(material)
    assert.same({ 1, 0.25, "texture:1" }, { fields.metallic, fields.roughness, fields.colour_map })
end)
