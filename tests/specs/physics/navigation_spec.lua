local actions = require("engine.actions")
local behaviour = require("engine.behaviour")
local hfsm = require("engine.hfsm")
local navigation = require("engine.navigation")
local quat = require("engine.quat")
local random = require("engine.random")
local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local solid = support.solid
local WEST, EAST = v(-5, 0, 0), v(5, 0, 0)

local floor, mesh

before_each(function()
    floor = solid("box", v(0, -0.5, 0), v(36, 1, 36))
    mesh = world.spawn():add("NavMesh", { size = v(40, 20, 40) })
end)

---A wall across the whole floor at x = 0, with an opening about z = 6.
local function wall_with_gap(width)
    solid("box", v(0, 1.5, -6 - width / 2), v(0.5, 3, 24))
    solid("box", v(0, 1.5, 12 + width / 2), v(0.5, 3, 12))
end

local function agent_at(position, fields, has_body)
    local entity = world.spawn({ position = position, components = { CharacterController = has_body and {} or nil } })
    return entity:add("NavAgent", fields), entity
end

local function ticks_until(agent, status)
    for ticks = 1, 1800 do
        world.step()
        if agent.status == status then
            return ticks
        end
    end
    error(("not %s but %s, at %s"):format(status, agent.status, tostring(agent.entity.position)), 2)
end

describe("a path", function()
    it("is straight over open ground, whichever tiles it crosses", function()
        local dice = random.stream("ways")
        for _ = 1, 100 do
            local from, to =
                v(dice:number(-17, 17), 0, dice:number(-17, 17)), v(dice:number(-17, 17), 0, dice:number(-17, 17))
            local path = navigation.path(from, to)
            assert.same({ true, 2 }, { path.complete, #path.points })
            assert.near(to, path.points[2].position, 0.05)
        end
        assert.equal(2, #navigation.path(v(-12, 0, -12), v(12, 0, 12)).points)
    end)

    it("goes round a wall, a radius from it, by nearly the shortest way", function()
        wall_with_gap(2)
        local path = navigation.path(WEST, EAST)
        assert.is_true(path.complete)
        assert.near(2 * math.sqrt(4.5 ^ 2 + 5.4 ^ 2) + 1, path.length, 0.35)
        for index = 2, #path.points - 1 do
            assert.near(v(0, 0, 5.3), path.points[index].position, 0.85)
        end
    end)

    it("can be walked from each point to the next, among many pillars", function()
        local dice, worst = random.stream("pillars"), 1
        for _ = 1, 60 do
            local pillar = solid(
                dice:pick({ "box", "cylinder" }),
                v(dice:number(-15, 15), 1, dice:number(-15, 15)),
                v(1.5, 2, 1.5)
            )
            pillar.rotation = quat.from_euler(0, dice:number(0, 3), 0)
        end
        for _ = 1, 100 do
            local from, to = v(-17, 0, dice:number(-17, 17)), v(17, 0, dice:number(-17, 17))
            local path = navigation.path(from, to)
            assert.is_true(path.complete)
            worst = math.max(worst, path.length / vector.magnitude(to - from))
            for index = 2, #path.points do
                local a, b = path.points[index - 1].position, path.points[index].position
                local probe = { radius = 0.2 }
                assert.is_nil(require("engine.physics").sweep(probe, a + v(0, 1, 0), b - a, vector.magnitude(b - a)))
            end
        end
        assert.near(1, worst, 0.15)
    end)

    it("ends as near as it can to what cannot be reached", function()
        wall_with_gap(0.6)
        local path = navigation.path(WEST, EAST)
        assert.is_false(path.complete)
        assert.near(v(-0.7, 0, 0), path.points[#path.points].position, 0.15)
    end)

    it("takes the opening that suits the agent's size", function()
        wall_with_gap(1.5)
        world.spawn():add("NavMesh", { size = v(40, 20, 40), radius = 1 })
        assert.is_true(navigation.path(WEST, EAST, { radius = 0.3 }).complete)
        assert.is_false(navigation.path(WEST, EAST, { radius = 0.5 }).complete)
    end)

    it("climbs stairs to a bridge, and goes under that too", function()
        solid("stairs", v(0, 1.25, 4), v(3, 2.5, 6)):get("Shape").steps = 12
        solid("box", v(0, 2.4, -3), v(3, 0.2, 8))
        local over, under = navigation.path(v(0, 0, -3), v(0, 2.5, -3)), navigation.path(v(-5, 0, -3), v(5, 0, -3))
        assert.is_true(over.complete and over.length > 17)
        assert.near(10, under.length, 0.01)
    end)

    it("follows a height field, and keeps off what is too steep", function()
        floor:destroy()
        local heights = {}
        for index = 0, 37 * 37 - 1 do
            local x, z = index % 37 - 18, math.floor(index / 37) - 18
            heights[index + 1] = 0.1 + 0.06 * math.sin(x / 2) + (x * x + z * z < 9 and 0.6 or 0)
        end
        local terrain = { heights = heights, size = { 36, 10, 36 } }
        world.spawn({ components = { Terrain = terrain, Collider = { shape = "height_field" } } })
        local path = navigation.path(v(-15, 1, 0), v(15, 1, 0))
        assert.is_true(path.complete and #path.points > 2)
        assert.near(support.probe(10, 10).position, navigation.nearest(v(10, 1, 10)), 0.25)
    end)
end)

it("the nearest point is off walls and ledges, never inside a pillar, and nil far away", function()
    solid("box", v(0, 3, 0), v(4, 6, 4))
    assert.near(v(2.45, 0, 0), navigation.nearest(v(1, 0, 0)), 0.15)
    assert.near(v(17.5, 0, 5), navigation.nearest(v(19, 0, 5)), 0.15)
    assert.is_nil(navigation.nearest(v(9, 8, 9)))
    assert.near(v(9, 0, 9), navigation.nearest(v(9, 8, 9), { reach = 10 }), 0.05)
    assert.is_nil(navigation.path(v(99, 0, 0), EAST))
    local stop, is_clear = navigation.walk(WEST, EAST)
    assert.near(v(-2.45, 0, 0), stop, 0.15)
    assert.same({ false, true }, { is_clear, select(2, navigation.walk(WEST, v(-5, 0, 15))) })
end)

describe("a door", function()
    before_each(function()
        wall_with_gap(2)
    end)

    local function is_open()
        return navigation.path(WEST, EAST).complete
    end

    it("that is static blocks until it is moved, switched off or destroyed", function()
        local door = solid("box", v(0, 1, 6), v(0.1, 2, 2))
        assert.is_false(is_open())
        door.position = v(0, 4, 6)
        assert.is_true(is_open())
        door.position = v(0, 1, 6)
        door:add("RigidBody", { kind = "static" })
        assert.is_false(is_open())
        door.enabled = false
        assert.is_true(is_open())
        door.enabled = true
        assert.is_false(is_open())
        door:destroy()
        assert.is_true(is_open())
    end)

    it("that slides blocks as an obstacle, and an agent waits for it", function()
        local door = solid("box", v(0, 1, 6), v(0.1, 2, 2))
        door:add("RigidBody", { kind = "kinematic" })
        assert.is_true(is_open())
        local obstacle = door:add("NavObstacle")
        local agent, entity = agent_at(WEST, { destination = EAST }, true)
        ticks_until(agent, "blocked")
        assert.is_true(entity.position.x < 0)
        obstacle.blocks = false
        assert.is_true(is_open())
        obstacle.blocks = true
        for _ = 1, 60 do
            door.position = door.position - v(0, 0, 2 / 60)
            world.step()
        end
        ticks_until(agent, "arrived")
        assert.near(EAST, entity.position, 0.15)
    end)
end)

describe("a link", function()
    local link
    local LEDGE = v(8, 2, 0)

    before_each(function()
        solid("box", v(8, 1, 0), v(6, 2, 6))
        link = world
            .spawn({ position = { 3.5, 0, 2 }, name = "Link" })
            :add("NavLink", { to = v(2.5, 2, 0), two_way = false })
    end)

    it("is part of a path, one way or both, while it is switched on", function()
        local path = navigation.path(WEST, LEDGE)
        assert.same({ true, 4, link.entity }, { path.complete, #path.points, path.points[2].link })
        assert.near(v(6, 2, 2), path.points[3].position, 0.05)
        assert.is_false(navigation.path(LEDGE, WEST).complete)
        link.two_way = true
        assert.is_true(navigation.path(LEDGE, WEST).complete)
        link.entity.enabled = false
        assert.is_false(navigation.path(WEST, LEDGE).complete)
    end)

    it("is hopped over by an agent, also across a saved game", function()
        local agent, entity = agent_at(WEST, { destination = LEDGE }, true)
        local heard = spy.new()
        entity:on("link_reached", heard)
        ticks_until(agent, "crossing")
        world.step(40)
        assert.spy(heard).was.called(1)
        assert.spy(heard).was.called_with(link.entity)
        assert.is_true(entity.position.y > 2)
        saves.write("slot")
        saves.load("slot")
        agent = world.query("NavAgent")[1]:get("NavAgent")
        assert.equal(world.find("Link"), agent.crossing.link)
        ticks_until(agent, "arrived")
        assert.near(LEDGE, agent.entity.position, 0.15)
    end)

    it("is left to a script that moves the entity itself", function()
        local agent, entity = agent_at(v(3.5, 0, 2), { destination = LEDGE, moves_entity = false })
        world.step(30)
        assert.same({ "crossing", v(3.5, 0, 2) }, { agent.status, entity.position })
        entity:teleport(agent.crossing.to)
        world.step()
        assert.equal("walking", agent.status)
        assert.near(vector.normalize(v(1, 0, -1)) * 3, agent.velocity, 0.01)
    end)
end)

describe("an agent", function()
    for _, has_body in ipairs({ true, false }) do
        it("walks round a wall at its speed, " .. (has_body and "with" or "without") .. " a character", function()
            wall_with_gap(2)
            local agent, entity = agent_at(WEST, { destination = EAST, speed = 4 }, has_body)
            local heard = spy.new()
            entity:on("destination_reached", heard)
            assert.near(navigation.path(WEST, EAST).length / 4 * 60, ticks_until(agent, "arrived"), 8)
            world.step(10)
            assert.near(EAST, entity.position, 0.11)
            assert.near(0, entity.position.y, 0.003)
            assert.near(vector.normalize(v(4.5, 0, -5.4)), entity.forward, 0.1)
            assert.spy(heard).was.called(1)
        end)
    end

    it("has not arrived through a wall", function()
        wall_with_gap(2)
        local agent = agent_at(v(-1, 0, 0), { destination = v(1, 0, 0), within = 3 })
        assert.is_true(ticks_until(agent, "arrived") > 120)
    end)

    it("goes straight where there is no mesh", function()
        mesh.entity:destroy()
        assert.near(200, ticks_until(agent_at(WEST, { destination = EAST }), "arrived"), 3)
    end)

    ---Steps until all have arrived. Returns the least distance that there has been between two.
    local function closest_while_arriving(agents, ticks)
        local closest = math.huge
        for _ = 1, ticks do
            world.step()
            for index, agent in ipairs(agents) do
                for other = 1, index - 1 do
                    closest = math.min(closest, vector.magnitude(agent.entity.position - agents[other].entity.position))
                end
            end
        end
        for _, agent in ipairs(agents) do
            assert.equal(agent.destination and "arrived" or "idle", agent.status)
        end
        return closest
    end

    for _, count in ipairs({ 2, 12 }) do
        it(("and %d more cross a circle without touching"):format(count - 1), function()
            local agents = {}
            for index = 1, count do
                local place = quat.from_euler(0, index / count * 2 * math.pi, 0) * EAST
                agents[index] = agent_at(place, { destination = -place })
            end
            assert.is_true(closest_while_arriving(agents, 600) > 0.78)
        end)
    end

    it("goes round one that stands, unless it does not avoid", function()
        local agents = { agent_at(WEST, { destination = EAST }), (agent_at(vector.zero)) }
        assert.is_true(closest_while_arriving(agents, 300) > 0.79)
        agents[1].avoids, agents[1].destination = false, WEST
        assert.is_true(closest_while_arriving(agents, 300) < 0.15)
    end)

    it("gets through an opening with others that come both ways, the same after a snapshot", function()
        wall_with_gap(3)
        local agents = {}
        for index = 1, 8 do
            local side = index % 2 * 2 - 1
            agents[index] = agent_at(v(4 * side, 0, index), { destination = v(-7 * side, 0, index) }, true)
        end
        agent_at(v(9, 0, 9), { destination = v(9, 0, -9) })
        agent_at(v(9, 0, 9), { destination = v(9, 0, -12) })
        world.step(30)
        local snapshot = snapshots.take()
        closest_while_arriving(agents, 900)
        local hash = snapshots.hash()
        snapshots.restore(snapshot)
        world.step(900)
        assert.equal(hash, snapshots.hash())
    end)
end)

describe("the action go_to", function()
    local function start(arguments)
        local Walker = behaviour.define()
        function Walker:update(dt)
            self.machine:update(dt)
        end
        local agent, entity = agent_at(WEST)
        local walker = entity:add(Walker)
        walker.machine = hfsm.start(actions.go_to, walker, arguments)
        return walker.machine, agent
    end

    it("catches an entity that moves behind a wall, and leaves the agent as it was", function()
        wall_with_gap(2)
        local prey = world.spawn({ position = EAST })
        local machine, agent = start({ target = prey, speed = 6, within = 1 })
        for _ = 1, 600 do
            prey.position = prey.position + (machine.result and vector.zero or v(0, 0, -0.03))
            world.step()
        end
        assert.equal("success", machine.result)
        assert.near(1, vector.magnitude(prey.position - agent.entity.position), 0.15)
        assert.same({ "idle", 3, 0.1 }, { agent.status, agent.speed, agent.within })
    end)

    it("fails where there is no way, when it takes too long, and when its target is gone", function()
        wall_with_gap(0)
        local prey = world.spawn({ position = { -5, 0, 15 } })
        local machines =
            { start({ target = EAST }), start({ target = v(-15, 0, 0), patience = 1 }), (start({ target = prey })) }
        prey:destroy()
        world.step(200)
        assert.same({ "failure", "failure", "failure" }, { machines[1].result, machines[2].result, machines[3].result })
    end)

    it("says what it lacks", function()
        assert.matches(
            "has no NavAgent",
            support.error_of(hfsm.start, actions.go_to, { entity = floor }, { target = EAST })
        )
        assert.matches("target: expected a vector or an Entity, got nil", support.error_of(start, {}))
    end)
end)

it("a mesh that is too large is refused at once", function()
    local message = support.error_of(floor.add, floor, "NavMesh", { size = v(5000, 10, 5000) })
    assert.matches("size: it would have 343396 tiles, and the most is 16384", message)
end)

it("leaves a hole for a lone box wherever that stands, and keeps the floor round it", function()
    for index = 0, 119 do
        local place = v(index % 15 - 7, 0.5, math.floor(index / 15) * 0.75)
        local box = solid("box", place, vector.one * (index % 2 == 0 and 1 or 0.9))
        box.rotation = quat.from_euler(0, index % 3 * 0.2, 0)
        local foot = v(place.x, 0, place.z)
        local path = assert(navigation.path(foot - v(2, 0, 0), foot + v(2, 0, 0)), tostring(place))
        assert.is_true(path.complete and path.length > 4.2 and path.length < 5.5, tostring(place))
        box:destroy()
    end
end)

it("lets an agent be teleported off a link", function()
    solid("box", v(0, 1, 0), v(1, 2, 40))
    world.spawn({ position = v(-1.5, 0, 0), components = { NavLink = { to = v(3, 0, 0) } } })
    local agent = world.spawn({ position = v(-3, 0, 0) }):add("NavAgent", { destination = EAST })
    for _ = 1, 200 do
        world.step(agent.crossing and 0 or 1)
    end
    assert.is_not_nil(agent.crossing)
    agent.destination = nil
    agent.entity:teleport(v(-8, 0, 8))
    world.step(60)
    assert.equal(v(-8, 0, 8), agent.entity.position)
end)
