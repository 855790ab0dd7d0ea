local assets = require("engine.assets")
local materials = require("engine.materials")
local meshes = require("engine.meshes")
local textures = require("engine.textures")
local voxels = require("engine.voxels")
local world = require("engine.world")

local Main = require("engine.behaviour").define()

function Main:start()
    local v, owner = vector.create, world.spawn({ name = "Owner" })
    self.chest = assets.load("assets/big.model.ron")
    self.post = voxels.copy("assets/post.vox", owner)
    voxels.fill_box(self.post, v(-2, 4, -1), v(1, 5, 0), 0)
    voxels.set(self.post, v(-40, 0, 0), 7)
    voxels.set_palette_entry(self.post, 7, { emission = 2 })
    self.paint = textures.create(2, 1)
    textures.set(self.paint, 1, 0, v(1, 0, 0), 0)
    self.material = materials.create({ colour_map = self.paint, roughness = 0.25 })
    self.mesh = meshes.create({ positions = { v(0, 0, 0), v(1, 0, 0), v(0, 1, 0) }, material = self.material })
    owner:add("Model", { source = self.post, parts = {} })
    owner:add("Collider")
end

function Main:update()
    local clip, small = assets.facts("assets/open.clip.ron").animations[1], assets.facts("assets/small.texture.ron")
    print(self.chest, self.chest:facts().textures, self.chest:facts().animations[1].travel.z > 1.99)
    print(assets.facts("assets/lid.model.ron").triangles, assets.facts("assets/beep.wav").streamed)
    print(clip.travel, clip.events[1].payload.volume, clip.sync_markers[1].name)
    print(small.width, small.mips, small.encoding, small.colour_space)
    print(voxels.count(self.post), voxels.palette_entry(self.post, 7).emission, textures.get(self.paint, 1, 0))
    print(meshes.get(self.mesh).material, materials.get(self.material).roughness, textures.create(1, 1))
    world.find("Owner"):destroy()
    print(assets.exists(self.post), assets.exists(self.mesh))
end

return Main
