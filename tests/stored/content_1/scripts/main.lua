-- Prints all that the files beside it hold. `prepare` made the state that slot.save has.

local behaviour = require("engine.behaviour")
local data = require("engine.data")
local hfsm = require("engine.hfsm")
local levels = require("engine.levels")
local quat = require("engine.quat")
local random = require("engine.random")
local settings = require("engine.settings")
local task = require("engine.task")
local time = require("engine.time")
local tween = require("engine.tween")
local world = require("engine.world")

local ITEMS = data.load("data/items.data", { values = { fields = { cost = 1, grip = vector.zero } } })
local MOOD = hfsm.define("mood", { initial = "calm", states = { calm = {}, angry = {} } })
local visits = 0

local Main = behaviour.define()
Main.score = 0

local function print_world()
    for _, entity in ipairs(world.query()) do
        local guard, loot = entity:get("guard"), {}
        for index, item in ipairs(guard and guard.loot or {}) do
            loot[index] = item.id .. item.count
        end
        print(entity.name, entity.parent and entity.parent.name, entity.position, table.concat(entity:tags(), ","))
        if guard then
            print("", guard.speed, table.concat(loot, ","), guard.weapon.name, entity:get("Shape") ~= nil)
        end
    end
end

function Main.start()
    print_world()
    print(ITEMS.axe.cost, ITEMS.axe.grip, ITEMS["épée"].cost)
end

function Main:prepare()
    local boss, shared = world.find("Boss"), { "shared" }
    Main.score, visits, levels.data().door = 12, 3, "north"
    self.mood = hfsm.start(MOOD, self)
    self.mood:go("angry")
    self.things = { shared, shared, ITEMS.axe, boss:get("guard") }
    self.things[true], self.things.turn = "\255", quat.identity()
    self.timer = task.after(self, 0.5, "report")
    boss:get("guard").speed = 7
    boss:add_tag("awake")
    world.find("Flag"):destroy()
    world.instantiate("prefabs/guard.prefab", { name = "Recruit" }).parent = world.spawn({ name = "Cart" })
    tween.to(boss, 0.25, { position = vector.create(4, 0, 0) }, { owner = self })
    random.stream("loot"):number()
end

function Main:report()
    local things = self.things
    print_world()
    print(time.ticks(), Main.score, visits, levels.data().door, levels.current(), self.mood:path())
    print(things[1] == things[2], things[3] == ITEMS.axe, things[4].speed, things[true]:byte(), things.turn.w)
    print(self.timer:is_active(), random.stream("loot"):integer(1, 1000), math.random(1000))
    print(settings.get("volume"), settings.get("tint"))
end

return Main
