local physics = require("engine.physics")
local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local crate, listen, story = support.crate, support.listen, support.story

local floor

before_each(function()
    floor = support.floor()
end)

describe("a contact", function()
    it("begins once on both sides, and says where and how hard", function()
        local box = crate(v(3, 5.5, 0))
        local of_box, of_floor = listen(box), listen(floor)
        world.step(300)
        assert.same({ "contact_began", "contact_began" }, { story(of_box), story(of_floor) })
        assert.same({ floor, box }, { of_box[1].other, of_floor[1].other })
        assert.near(v(0, 1, 0), of_box[1].contact.normal, 0.01)
        assert.near(v(0, -1, 0), of_floor[1].contact.normal, 0.01)
        assert.near(math.sqrt(2 * 9.81 * 5), of_box[1].contact.speed, 0.4)
        assert.near(v(3, 0, 0), of_box[1].contact.position, 0.8)
        assert.is_true(box:get("RigidBody"):is_sleeping())
        assert.same({ floor }, physics.touching(box))
    end)

    for name, part in pairs({
        ["jumps off"] = function(box)
            box:get("RigidBody"):apply_impulse(v(0, 9, 0))
        end,
        ["is destroyed"] = function(box)
            box:destroy()
        end,
        ["is switched off"] = function(box)
            box.enabled = false
        end,
    }) do
        it("ends when the other " .. name, function()
            local box, heard = crate(v(0, 0.5, 0)), listen(floor)
            world.step(90)
            part(box)
            world.step(5)
            assert.equal("contact_began contact_ended", story(heard))
            assert.equal(box, heard[2].other)
            assert.same({}, physics.touching(floor))
        end)
    end

    it("ends for a sleeping body whose floor is destroyed", function()
        local heard = listen((crate(v(0, 0.5, 0))))
        world.step(90)
        floor:destroy()
        world.step()
        assert.equal("contact_began contact_ended", story(heard))
        assert.is_false(heard[2].other:is_alive())
    end)

    it("lasts while a collider is remade", function()
        local box, heard = crate(v(0, 0.5, 0)), listen(floor)
        for tick = 1, 30 do
            box.scale = v(1 + tick / 100, 1, 1)
            world.step()
        end
        assert.equal("contact_began", story(heard))
    end)

    it("is one for a body of several colliders, which hears of it", function()
        local function foot(x)
            return { name = "Foot", position = { x, 0, 0 }, components = { Collider = {} } }
        end
        local bench =
            world.spawn({ position = { 0, 1, 0 }, components = { RigidBody = {} }, children = { foot(-1), foot(1) } })
        local of_bench, of_floor = listen(bench), listen(floor)
        world.step(90)
        assert.same({ "contact_began", "contact_began" }, { story(of_bench), story(of_floor) })
        assert.equal(bench, of_floor[1].other)
        assert.same({ "Foot", "Foot" }, { of_floor[1].contact.other_collider.name, of_bench[1].contact.collider.name })
    end)

    it("never begins with one that an earlier handler has destroyed", function()
        local box = crate(v(0, 0.6, 0))
        local heard = listen(box)
        floor:on("contact_began", function()
            floor:destroy()
        end)
        world.step(30)
        assert.is_false(floor:is_alive())
        assert.equal("", story(heard))
    end)

    it("is heard by a character, with the ground and with a wall", function()
        local wall = support.solid("box", v(2, 1, 0), v(1, 2, 9))
        local walker = world.spawn({ components = { CharacterController = {} } })
        local heard = listen(walker)
        for tick = 1, 60 do
            walker:get("CharacterController"):move(v(tick <= 40 and 0.05 or -0.05, -0.01, 0.01))
            world.step()
        end
        assert.equal("contact_began contact_began contact_ended", story(heard))
        assert.same({ floor, wall, wall }, { heard[1].other, heard[2].other, heard[3].other })
        assert.near(v(-1, 0, 0), heard[2].contact.normal, 0.01)
        assert.near(3, heard[2].contact.speed, 0.01)
    end)
end)

describe("a trigger", function()
    local zone, heard

    before_each(function()
        zone = world.spawn({ name = "Zone", components = { Collider = { size = { 4, 4, 4 }, trigger = true } } })
        heard = listen(zone)
    end)

    it("lets a body through, tells both, and takes no notice of the floor", function()
        local box = crate(v(-5, 1, 0), { gravity_scale = 0, velocity = v(6, 0, 0) })
        local of_box = listen(box)
        world.step(50)
        assert.same({ box }, physics.touching(zone))
        world.step(50)
        assert.near(5, box.position.x, 0.01)
        assert.same({ "trigger_entered trigger_exited", story(heard) }, { story(heard), story(of_box) })
        assert.same({ box, zone }, { heard[1].other, of_box[1].other })
        assert.near(25, heard[1].tick, 1)
        assert.near(75, heard[2].tick, 1)
    end)

    it("lets a character through, and keeps one that stands still or a body that sleeps", function()
        local walker = world.spawn({ position = { -5, 0, 0 }, components = { CharacterController = {} } })
        local box = crate(v(0, 0.5, 1.5))
        assert.near(v(5, 0, 0), walker:get("CharacterController"):move(v(5, 0, 0)), 0.01)
        world.step(120)
        assert.equal("trigger_entered trigger_entered", story(heard))
        assert.same({ walker, box }, physics.touching(zone))
    end)

    it("is left when either side is destroyed", function()
        local first, second = crate(v(1, 1, 0), { kind = "kinematic" }), crate(v(-1, 1, 0), { kind = "kinematic" })
        local of_second = listen(second)
        world.step()
        first:destroy()
        world.step()
        assert.same({ "trigger_exited", first }, { heard[3].name, heard[3].other })
        zone:destroy()
        world.step()
        assert.equal("trigger_entered trigger_exited", story(of_second))
        assert.same({ second }, world.query("RigidBody"))
    end)

    it("neither notices nor weighs down what carries it", function()
        local box, body = crate(v(0, 0.5, 0), { mass = 2 })
        zone.parent = box
        zone.position = v(1.5, 0, 0)
        body:apply_impulse(v(0, 2, 0), box.position)
        assert.same({ v(0, 1, 0), vector.zero }, { body.velocity, body.angular_velocity })
        world.step(5)
        assert.equal("", story(heard))
    end)

    it("is found by a query only when that asks", function()
        assert.equal(floor, support.probe(0, 0).entity)
        assert.equal(zone, physics.raycast(v(0, 9, 0), v(0, -1, 0), nil, { triggers = true }).entity)
    end)

    it("is entered again after a rewind to before that", function()
        crate(v(-5, 1, 0), { gravity_scale = 0, velocity = v(6, 0, 0) })
        local snapshot = snapshots.take()
        world.step(50)
        snapshots.restore(snapshot)
        assert.same({}, physics.touching(zone))
        world.step(50)
        assert.equal(1, #physics.touching(zone))
    end)

    it("is not entered a second time in a loaded game, but is left", function()
        crate(v(0, 0.5, 0))
        crate(v(0, 0.5, 1.5))
        world.step(10)
        world.query("RigidBody")[2]:destroy()
        saves.write("slot")
        saves.load("slot")
        local box = world.query("RigidBody")[1]
        local of_zone, of_box = listen(world.find("Zone")), listen(box)
        world.step(10)
        assert.same({ "trigger_exited", "" }, { story(of_zone), story(of_box) })
        box:teleport(v(9, 9, 9))
        world.step(2)
        assert.equal("contact_ended trigger_exited", story(of_box))
    end)
end)
