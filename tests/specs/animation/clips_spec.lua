local quat = require("engine.quat")
local support = require("specs.animation.support")
local time = require("engine.time")
local world = require("engine.world")

local spawn, pose, gap, still = support.spawn, support.pose, support.gap, support.still

describe("a clip with no graph", function()
    it("loops, and has a pose before its first tick", function()
        local animator = spawn({ clip = "Walk" })
        local first, tenth = still("Walk", 0), still("Walk", 10 / 60)
        assert.equal(0, gap(first, pose(animator)))
        world.step(46)
        assert.near(0, gap(tenth, pose(animator)), 1e-5)
        assert.is_true(gap(first, tenth) > 0.1)
        assert.same({ "Walk", true }, { animator:playing().name, animator:playing().ended })
    end)

    it("blends into the next over the animator's fade", function()
        local animator = spawn({ clip = "Idle", fade = 0.5 })
        world.step()
        animator.clip = "Fall"
        world.step(15)
        assert.near(0.5, animator:playing().blend, 1e-5)
        assert.equal("Idle", animator:playing().previous)
        world.step(15)
        assert.near(0, gap(still("Fall", 0.5), pose(animator)), 1e-5)
    end)

    it("played once, holds its last frame when there is nothing below", function()
        local animator = spawn()
        animator:play("Jump")
        world.step(60)
        assert.near(0, gap(still("Jump", 9), pose(animator)), 1e-6)
        animator:stop(0)
        world.step()
        assert.is_nil(animator:playing())
        assert.equal(0, gap(pose((spawn())), pose(animator)))
    end)

    it("played once, gives way again to what is below", function()
        local animator, twin = spawn({ clip = "Idle" }), spawn({ clip = "Idle" })
        animator:play("Jump")
        world.step(16)
        assert.is_true(animator:playing().ended and gap(pose(twin), pose(animator)) > 0.1)
        world.step(13)
        assert.equal(0, gap(pose(twin), pose(animator)))
    end)

    it("is seen whole however short it is, and gives way to what comes below it later", function()
        local animator = spawn()
        world.step()
        animator:play("Jump", { speed = 100 })
        world.step(30)
        animator.clip = "Idle"
        world.step(20)
        assert.equal("Idle", animator:playing().name)
        animator:play("Jump", { speed = 100 })
        world.step(12)
        assert.near(0, gap(still("Jump", 9), pose(animator)), 1e-5)
    end)

    it("plays backwards from its end", function()
        local animator = spawn()
        animator:play("Cheer", { speed = -2 })
        assert.same({ 1, 1 }, { support.count(animator, "window", 18) })
        assert.near(0, gap(still("Cheer", 0.2), pose(animator)), 1e-5)
    end)

    it("keeps to a joint and those below it", function()
        local animator, twin = spawn({ clip = "Walk" }), spawn({ clip = "Walk" })
        animator:play("Fall", { mask = "upper_arm.l", loop = true })
        world.step(20)
        assert.is_true(vector.magnitude(pose(twin)["hand.l"] - pose(animator)["hand.l"]) > 0.2)
        support.assert_near(pose(twin)["hand.r"], pose(animator)["hand.r"], 1e-6)
    end)

    it("may come from a description, another model or a set", function()
        local expected = still("Cheer", 0.3)
        for _, name in ipairs({ support.FIXTURES .. "wave.clip.ron", support.GARDENER .. "#Cheer", "greet" }) do
            local animator = spawn({ animset = support.FIXTURES .. "other.animset" })
            animator:play(name, { start = 0.3 })
            assert.near(0, gap(expected, pose(animator)), 1e-6)
            assert.near(0.8, animator:duration(name), 1e-6)
        end
    end)

    it("stands still while the game is paused, its entity is off or its speed is 0", function()
        local animator, entity = spawn({ clip = "Walk" })
        world.step(5)
        local before = pose(animator)
        for _, hold in ipairs({
            time.set_paused,
            function(is_held)
                entity.enabled = not is_held
            end,
            function(is_held)
                animator.speed = is_held and 0 or 1
            end,
        }) do
            hold(true)
            world.step(7)
            hold(false)
            assert.equal(0, gap(before, pose(animator)))
        end
        world.step()
        assert.near(0, gap(still("Walk", 0.1), pose(animator)), 1e-5)
    end)
end)

describe("a joint", function()
    it("is found in the world, in the model and below its parent", function()
        local animator, entity = spawn({ clip = "Fall" }, { position = { 1, 2, 3 }, scale = { 2, 2, 2 } })
        world.step(9)
        local elbow, elbow_turn = animator:joint("forearm.l", "model")
        local offset, turn = animator:joint("hand.l", "local")
        local hand, hand_turn = animator:joint("hand.l")
        support.assert_near(entity:to_world(elbow + elbow_turn * offset), hand, 1e-5)
        support.assert_near(entity.rotation * (elbow_turn * (turn * vector.one)), hand_turn * vector.one, 1e-5)
    end)

    it("carries a socket, by its own name or the set's", function()
        local animator, entity = spawn({ clip = "Run", animset = support.FIXTURES .. "other.animset" })
        local tilt = quat.from_euler(1, 0, 0)
        local socket = { joint = "grip", offset = { 0, -0.1, 0 }, rotation = tilt }
        local sword = world.spawn({ parent = entity, scale = { 3, 3, 3 }, components = { Socket = socket } })
        for _ = 1, 10 do
            world.step()
            local hand, turn = animator:joint("hand.r")
            support.assert_near(hand + turn * vector.create(0, -0.1, 0), sword.world_position, 1e-5)
            support.assert_near(turn * (tilt * vector.one), sword.world_rotation * vector.one, 1e-5)
        end
        assert.equal(vector.one * 3, sword.scale)
        sword:get("Socket").joint = "head"
        world.step()
        assert.near(0.1, vector.magnitude(animator:joint("head") - sword.world_position), 1e-5)
    end)
end)

it("a morph target follows its clip unless a script holds it", function()
    local animator = spawn({ clip = "Hit" })
    assert.equal(1, animator:morph("blink"))
    animator:set_morph("blink", 0.25)
    world.step()
    assert.equal(0.25, animator:morph("blink"))
    animator:set_morph("blink", nil)
    animator.clip = "Walk"
    world.step(6)
    assert.near(0.5, animator:morph("blink"), 1e-5)
end)

it("a wrong name is an error with the nearest, and changes nothing", function()
    local animator, entity = spawn({ graph = "states", clip = "Idle" })
    local function assign(field, value)
        animator[field] = value
    end
    for message, attempt in pairs({
        ["has no clip 'Wlak'; did you mean 'Walk'?"] = { animator.play, animator, "Wlak" },
        ["has no clip 'idle'; did you mean 'Idle'?"] = { assign, "clip", "idle" },
        ["has no joint 'haed'; did you mean 'head'?"] = { animator.joint, animator, "haed" },
        ["no variable 'sped'; did you mean 'speed'?"] = { animator.set, animator, "sped", 1 },
        ["grounded: expected boolean, got number"] = { animator.set, animator, "grounded", 1 },
        ["expected a finite number"] = { animator.set, animator, "speed", 0 / 0 },
        ["no transition 'atack'; did you mean 'attack'?"] = { animator.request, animator, "atack" },
        ["no layer 'arm'; did you mean 'arms'?"] = { animator.state, animator, "arm" },
        ["no slot 'acton'; did you mean 'action'?"] = { animator.fill, animator, "acton", "Idle" },
        ["no morph target 'blnk'; did you mean 'blink'?"] = { animator.set_morph, animator, "blnk", 1 },
        ["no mask or joint 'uper'; did you mean 'upper'?"] = { animator.play, animator, "Idle", { mask = "uper" } },
        ["has no clip 'Rn'; did you mean 'Run'?"] = { spawn, { clip = "Rn" } },
        ["graph: assets/none.animgraph: no such file"] = { assign, "graph", "assets/none.animgraph" },
        ["this is a graph, and a set of clips is wanted"] = { spawn, { animset = animator.graph } },
        ["speed: expected number, got vector"] = { assign, "variables", { speed = vector.one } },
        ["Socket.joint"] = { world.spawn, { parent = entity, components = { Socket = { joint = "tail" } } } },
        ["none of the joints that it moves"] = {
            spawn,
            { clip = support.GARDENER .. "#Idle" },
            {
                components = { Model = { source = "assets/models/crate.glb" } },
            },
        },
    }) do
        local succeeded, said = pcall(unpack(attempt))
        assert.is_false(succeeded)
        assert.matches(message, said, 1, true)
    end
    world.step()
    assert.same({ "Idle", {}, {}, {} }, { animator.clip, animator.slots, animator.morphs, animator.variables })
    assert.same({ entity }, world.query("Animator"))
end)
