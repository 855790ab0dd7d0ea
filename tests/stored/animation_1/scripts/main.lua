local behaviour = require("engine.behaviour")
local saves = require("engine.saves")
local time = require("engine.time")
local world = require("engine.world")

local Main = behaviour.define()

function Main:start()
    local animator = { graph = "assets/hero.animgraph", animset = "assets/hero.animset", variables = { speed = 1.5 } }
    self.hero = world.spawn({ components = { Model = { source = "assets/hero.glb" }, Animator = animator } })
    self.tool = world.spawn({ parent = self.hero, components = { Socket = { joint = "weapon_hand" } } })
end

function Main:update()
    local animator, tick = self.hero:get("Animator"), time.ticks()
    if tick == 10 then
        animator:set("grounded", false)
        animator:fill("gesture", "Cheer")
        animator:request("gesture")
    elseif tick == 14 then
        animator:set("grounded", true)
    elseif tick == 19 then
        animator:set("victim", vector.create(2, 0, -2))
        animator:request("attack")
        animator:play("Fall", { mask = "upper_arm.l", loop = true })
    elseif tick == 22 then
        saves.write("slot")
    elseif tick == 26 or tick == 55 then
        local place = self.tool.world_position
        print(animator:state(), animator:state("arms"), ("%.4f %.4f %.4f"):format(place.x, place.y, place.z))
    end
end

return Main
