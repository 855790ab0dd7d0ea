-- Ragdolls of the sample game's gardener. The Knight's are among the integration tests, with the files.

local physics = require("engine.physics")
local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local error_of = support.error_of
local X, UP = v(1, 0, 0), v(0, 1, 0)
local PROFILES = "tests/specs/physics/fixtures/gardener.ragdoll"

local floor

before_each(function()
    floor = support.floor()
end)

local function gardener(ragdoll, fields, clip)
    fields = fields or {}
    fields.components = fields.components or {}
    fields.components.Model, fields.components.Ragdoll = { source = "assets/models/gardener.glb" }, ragdoll
    fields.components.Animator = { clip = clip or "Idle", applies_root_motion = false }
    local entity = world.spawn(fields)
    return entity, entity:get("Ragdoll"), entity:get("Animator")
end

local function place(animator, joint)
    return (animator:joint(joint))
end

describe("a kinematic ragdoll", function()
    it("leaves the pose alone, and has its bodies there", function()
        local _, ragdoll, animator = gardener({}, nil, "Run")
        local _, _, twin = gardener(nil, nil, "Run")
        world.step(17)
        for _, name in ipairs(ragdoll:bodies()) do
            assert.equal(place(twin, name), place(animator, name))
            assert.near(place(twin, name), ragdoll:body(name).position, 0.0001)
        end
    end)

    it("is hit by a ray in the tick of its spawning, which says where", function()
        local entity = gardener({})
        local hit = physics.raycast(v(-5, 1.05, 0), X)
        assert.same({ entity, "head" }, { hit.entity, hit.limb })
    end)

    it("stops no character", function()
        local entity = gardener({}, { components = { CharacterController = { radius = 0.1 } } })
        local other = world.spawn({ position = { -2, 0, 0.22 } }):add("CharacterController", { radius = 0.1 })
        assert.near(X * 4, other:move(X * 4), 0.01)
        assert.near(X, entity:get("CharacterController"):move(X), 0.01)
    end)

    for _, pushes in ipairs({ false, true }) do
        it("tells of a crate that it brushes, and " .. (pushes and "shoves" or "leaves") .. " it", function()
            local entity, box = gardener({ pushes = pushes }), support.crate(v(0.62, 0.5, -2))
            local heard = support.listen(entity)
            for _ = 1, 60 do
                entity.position = entity.position + v(0, 0, -0.05)
                world.step()
            end
            assert.same({ box, "string" }, { heard[1].other, type(heard[1].contact.limb) })
            assert.equal(pushes, vector.magnitude(box.position - v(0.62, 0.5, -2)) > 0.02)
        end)
    end
end)

describe("a limp ragdoll", function()
    it("takes its entity along, and keeps the velocity that that had", function()
        local entity, ragdoll, animator = gardener({})
        for _ = 1, 10 do
            entity.position = entity.position + X * 0.1
            world.step()
        end
        ragdoll.profile = "limp"
        assert.near(X * 6, ragdoll:body("hips").velocity, 0.1)
        world.step(300)
        assert.is_true(ragdoll:is_resting())
        assert.is_true(entity.position.x > 2.5 and place(animator, "head").y < 0.35)
        assert.near(place(animator, "hips") * v(1, 0, 1), entity.position, 0.02)
    end)

    it("lies still in every stage while its clip plays on, with what hangs on its joints", function()
        local _, _, animator = gardener({ profile = "limp" }, nil, "Run")
        local socket = world.spawn({ parent = animator.entity, components = { Socket = { joint = "toe.l" } } })
        world.step(300)
        local before, furthest = socket.world_position, 0
        local Watcher = require("engine.behaviour").define()
        function Watcher.after_animation()
            furthest = math.max(furthest, vector.magnitude(socket.world_position - before))
        end
        Watcher.after_physics = Watcher.after_animation
        world.spawn():add(Watcher)
        world.step(30)
        assert.near(0, furthest, 0.0001)
    end)

    it("takes its character out of the way, and gives it back", function()
        local body = world.spawn({ components = { CharacterController = {} } })
        local _, ragdoll = gardener({ profile = "limp" }, { parent = body })
        ragdoll:apply_impulse(v(200, 0, 0))
        world.step(240)
        local function is_solid()
            return physics.overlap({}, body.position + UP * 1.5)[1] == body
        end
        assert.is_true(body.position.x > 0.7)
        assert.same({ false, vector.zero }, { is_solid(), body:get("CharacterController"):move(X) })
        ragdoll.profile = "kinematic"
        world.step()
        assert.is_true(is_solid())
        assert.near(X, body:get("CharacterController"):move(X), 0.02)
    end)

    for _, profile in ipairs({ "kinematic", "active" }) do
        it("blends back to its animation without a jump, as " .. profile, function()
            local entity, ragdoll, animator = gardener({ profile = "limp", blend = 1 })
            world.step(240)
            local _, _, twin = gardener(nil, { position = entity.position })
            ragdoll.profile = profile
            for _ = 1, 90 do
                local before = place(animator, "head")
                world.step()
                assert.near(before, place(animator, "head"), 0.05)
            end
            assert.near(place(twin, "head"), place(animator, "head"), 0.03)
        end)
    end

    it("is teleported and scaled with its entity", function()
        local entity, ragdoll = gardener({ profile = "limp" }, { scale = { 3, 3, 3 } })
        world.step(300)
        local hips = ragdoll:body("hips").position
        assert.near(3 * 0.36, vector.magnitude(ragdoll:body("head").position - hips), 0.06)
        entity:teleport(entity.position + X * 20)
        world.step(10)
        assert.near(hips + X * 20, ragdoll:body("hips").position, 0.05)
    end)

    it("rides a slow lift", function()
        local lift = floor:add("RigidBody", { kind = "kinematic" }).entity
        local entity = gardener({ profile = "limp" })
        for _ = 1, 600 do
            lift.position = lift.position + v(0.05, 0.05, 0) / 60
            world.step()
        end
        assert.near(0.5, entity.position.y, 0.02)
    end)

    it("goes on from a snapshot exactly, and from a saved game nearly", function()
        local _, ragdoll, animator = gardener({ profile = "limp" }, { position = { 0, 3, 0 } })
        ragdoll:apply_impulse(v(20, 0, 5), nil, "head")
        world.step(10)
        local snapshot = snapshots.take()
        saves.write("slot")
        world.step(20)
        local falling = place(animator, "hand.l")
        world.step(100)
        local hash = snapshots.hash()
        snapshots.restore(snapshot)
        world.step(120)
        assert.equal(hash, snapshots.hash())
        saves.load("slot")
        world.step(20)
        assert.near(falling, place(world.query("Ragdoll")[1]:get("Animator"), "hand.l"), 0.01)
    end)
end)

describe("a profile", function()
    it("can leave one arm limp on a character that walks", function()
        local entity, ragdoll, animator = gardener({ source = PROFILES, profile = "numb_arm" }, nil, "Cheer")
        local _, _, twin = gardener(nil, { parent = entity }, "Cheer")
        local apart = 0
        for tick = 1, 240 do
            entity.position = X * math.max(tick - 180, 0) * 0.05
            world.step()
            assert.near(place(twin, "hand.r"), place(animator, "hand.r"), 0.00001)
            assert.near(place(twin, "upper_arm.l"), ragdoll:body("upper_arm.l").position, 0.01)
            apart = math.max(apart, place(twin, "hand.l").y - place(animator, "hand.l").y)
        end
        assert.is_true(apart > 0.25)
        assert.same({ "limp", "kinematic" }, { ragdoll:body("forearm.l").mode, ragdoll:body("chest").mode })
    end)

    it("with no hold falls, and goes on moving its limbs", function()
        local entity, ragdoll = gardener(
            { source = PROFILES, profile = "thrown" },
            { position = { 0, 30, 0 } },
            "Cheer"
        )
        for _ = 1, 60 do
            world.step()
            assert.near(0, ragdoll:body("forearm.l").deviation, 0.5)
        end
        assert.near(25.1, entity.position.y, 0.5)
    end)
end)

describe("dismembering", function()
    it("makes an entity of the part, with its pose, its velocity and what it holds", function()
        local entity, ragdoll, animator = gardener({}, { position = { 0, 0, 3 } }, "Run")
        local trowel = world.spawn({ parent = entity, components = { Socket = { joint = "hand.r" } } })
        local hat = world.spawn({ parent = entity, components = { Socket = { joint = "head" } } })
        world.step(12)
        local hand, held = ragdoll:body("hand.r"), trowel.world_position
        local piece = ragdoll:dismember("right_arm")
        local its = piece:get("Ragdoll")
        assert.same({ "upper_arm.r", "forearm.r", "hand.r" }, its:bodies())
        assert.near(hand.position, place(piece:get("Animator"), "hand.r"), 0.0001)
        assert.near(hand.velocity, its:body("hand.r").velocity, 0.0001)
        assert.is_true(vector.magnitude(hand.velocity) > 0.3)
        assert.near(held, trowel.world_position, 0.0001)
        assert.same({ piece, entity, { "right_arm" } }, { trowel.parent, hat.parent, ragdoll.lost })
        assert.is_nil(ragdoll:body("forearm.r"))

        world.step(240)
        assert.is_true(its:is_resting() and trowel.world_position.y < 0.1)
        assert.near(v(0, 0, 3), piece.position, 1.5)
        assert.is_true(place(animator, "hand.l").y > 0.4)
    end)

    it("takes nothing twice, and a part can be cut again", function()
        local _, ragdoll = gardener({})
        assert.is_not_nil(ragdoll:dismember("hand.l"))
        local arm = ragdoll:dismember("left_arm"):get("Ragdoll")
        assert.same({ "upper_arm.l", "forearm.l" }, arm:bodies())
        assert.is_nil(ragdoll:dismember("forearm.l"))
        assert.same({ "forearm.l" }, arm:dismember("forearm.l"):get("Ragdoll"):bodies())
        assert.matches("nothing would be left", error_of(arm.dismember, arm, "left_arm"))
    end)

    it("is kept by a saved game", function()
        local _, ragdoll = gardener({}, { name = "Whole" })
        local head = ragdoll:dismember("head"):get("Ragdoll")
        head:apply_impulse(v(40, 0, 0))
        world.step(300)
        local lying = head:body("head").position
        saves.write("slot")
        saves.load("slot")
        world.step(60)
        assert.is_nil(world.find("Whole"):get("Ragdoll"):body("head"))
        assert.near(lying, world.find("head"):get("Ragdoll"):body("head").position, 0.02)
    end)
end)

it("a wrong name is refused with the nearest, and changes nothing", function()
    local _, ragdoll = gardener({})
    assert.error_matches(function()
        ragdoll.profile = "lmip"
    end, "there is no profile 'lmip'; did you mean 'limp'%?")
    assert.matches(
        "no part or body 'left_amr'; did you mean 'left_arm'",
        error_of(ragdoll.dismember, ragdoll, "left_amr")
    )
    assert.matches("no body 'haed'; did you mean 'head'", error_of(ragdoll.body, ragdoll, "haed"))
    assert.matches("expected a finite vector", error_of(ragdoll.apply_impulse, ragdoll, X * math.huge))
    assert.matches("Ragdoll.source: .*no such file", error_of(gardener, { source = "assets/none.ragdoll" }))
    assert.matches("has no Animator", error_of(world.spawn, { components = { Ragdoll = {} } }))
    world.step(5)
    assert.equal("kinematic", ragdoll:body("head").mode)
end)

it("has a part that is cut off pass through the whole after a load too, and loads once the whole is gone", function()
    local _, ragdoll = gardener({ profile = "limp" }, { name = "Whole" })
    world.step(20)
    ragdoll:dismember("head").name = "Part"
    saves.write("cut")
    saves.load("cut")
    world.step()
    local entity = assert(world.find("Whole"))
    local part, met = assert(world.find("Part")), {}
    assert.equal(entity, part:get("Ragdoll").passes_through)
    part:on("contact_began", function(other)
        met[other] = true
    end)
    world.step(120)
    assert.is_true(next(met) ~= nil and not met[entity])
    entity:destroy()
    world.step()
    part:get("Ragdoll").blend = 1
    saves.write("cut")
    saves.load("cut")
    world.step(2)
    assert.equal(1, assert(world.find("Part")):get("Ragdoll").blend)
end)

it("grows where it lies", function()
    local entity = gardener({ profile = "limp" })
    world.step(300)
    local lying = entity.position
    entity.scale = vector.one * 2
    world.step(60)
    assert.near(0, vector.magnitude(entity.position - lying), 0.5)
end)
