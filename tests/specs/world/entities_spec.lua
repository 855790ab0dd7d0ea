-- Making, finding and destroying entities, and what they carry.

local behaviour = require("engine.behaviour")
local world = require("engine.world")

local v = vector.create

local Counter = behaviour.define({ properties = { by = 1 }, state = { count = 0 } })

function Counter:update()
    self.count = self.count + self.by
end

function Counter:stop()
    self.entity:emit("stopped")
end

describe("world.spawn", function()
    it("gives defaults to an empty description", function()
        local entity = world.spawn()
        assert.same({ "", vector.zero, vector.one }, { entity.name, entity.position, entity.scale })
        assert.is_true(entity.active)
        assert.is_nil(entity.parent)
    end)

    it("takes vectors and rotations as lists", function()
        local entity = world.spawn({ position = { 1, 2, 3 }, scale = { 4, 5, 6 }, rotation = { 0, 1, 0, 0 } })
        assert.same({ v(1, 2, 3), v(4, 5, 6) }, { entity.position, entity.scale })
        assert.near(v(0, 0, 1), entity.forward, 1e-6)
    end)

    it("spawns children in order, and leaves its description alone", function()
        local description = { children = { { name = "B", children = { { name = "C" } } }, { name = "A" } } }
        local top = world.spawn(description)
        assert.same({ world.find("B"), world.find("A") }, top:children())
        assert.equal(world.find("B"), world.find("C").parent)
        assert.same({ children = { { name = "B", children = { { name = "C" } } }, { name = "A" } } }, description)
    end)

    it("spawns nothing when a part of the description is wrong", function()
        local before = world.query()
        assert.has_error(function()
            world.spawn({ children = { { name = "Good" }, { components = { Shape = { kind = "cube" } } } } })
        end)
        assert.same(before, world.query())
    end)

    it("makes a copy from what describe gives", function()
        local original = world.spawn({
            tags = { "loot" },
            components = { [Counter] = { by = 3 }, Shape = {} },
            children = { { name = "Lid", position = { 0, 1, 0 } } },
        })
        original:get("Shape").kind = "ramp"
        local copy = world.spawn(original:describe())
        assert.same({ original, copy }, world.tagged("loot"))
        assert.same({ 3, "ramp" }, { copy:get(Counter).by, copy:get("Shape").kind })
        assert.equal(v(0, 1, 0), copy:find("Lid").position)
    end)
end)

describe("finding by name", function()
    it("gives the oldest, even when a newer one has an earlier slot", function()
        local filler, older = world.spawn(), world.spawn({ name = "Twin" })
        filler:destroy()
        local newer = world.spawn({ name = "Twin" })
        assert.equal(older, world.find("Twin"))
        older:destroy()
        assert.equal(newer, world.find("Twin"))
    end)

    it("follows a change of name", function()
        local entity = world.spawn({ name = "Egg" })
        entity.name = "Hen"
        assert.is_nil(world.find("Egg"))
        assert.equal(entity, world.find("Hen"))
    end)

    it("looks below an entity depth first, and not at the entity itself", function()
        local top = world.spawn({ name = "Gem", children = { { children = { { name = "Gem" } } }, { name = "Gem" } } })
        local branch, shallow = unpack(top:children())
        assert.equal(branch:children()[1], top:find("Gem"))
        assert.is_nil(shallow:find("Gem"))
    end)
end)

describe("a handle", function()
    it("serves as a table key", function()
        local scores = { [world.spawn({ name = "A" })] = 1, [world.spawn({ name = "B" })] = 2 }
        assert.equal(2, scores[world.find("B")])
    end)

    it("stays stale however often its slot is used again", function()
        local stale = world.spawn()
        stale:destroy()
        for _ = 1, 70000 do
            local fresh = world.spawn()
            if fresh == stale or stale:is_alive() then
                error("the stale handle came back to life")
            end
            fresh:destroy()
        end
    end)

    it("cannot destroy the entity that took its slot", function()
        local stale = world.spawn()
        stale:destroy()
        local fresh = world.spawn()
        stale:destroy()
        assert.is_true(fresh:is_alive())
    end)

    it("inherits nothing from the entity that had its slot", function()
        world.spawn({ tags = { "old" }, enabled = false, components = { Shape = {}, [Counter] = {} } }):destroy()
        local fresh = world.spawn()
        assert.same({}, fresh:tags())
        assert.is_true(fresh.enabled)
        assert.is_nil(fresh:get("Shape"))
        assert.is_nil(fresh:get(Counter))
    end)

    describe("from another world", function()
        local foreign
        setup(function()
            foreign = world.spawn()
        end)

        it("is not alive in this one", function()
            assert.not_equal(foreign, world.spawn())
            assert.is_false(foreign:is_alive())
        end)
    end)
end)

describe("tags", function()
    it("are a sorted set", function()
        local entity = world.spawn({ tags = { "red", "enemy", "red" } })
        entity:add_tag("boss")
        entity:add_tag("enemy")
        assert.same({ "boss", "enemy", "red" }, entity:tags())
        entity:remove_tag("enemy")
        entity:remove_tag("absent")
        assert.same({ "boss", "red" }, entity:tags())
        assert.same({ true, false }, { entity:has_tag("red"), entity:has_tag("enemy") })
    end)

    it("find their entities oldest first, whenever they were tagged", function()
        local first, second = world.spawn(), world.spawn({ tags = { "coin" } })
        first:add_tag("coin")
        assert.same({ first, second }, world.tagged("coin"))
        first:remove_tag("coin")
        second:destroy()
        assert.same({}, world.tagged("coin"))
    end)
end)

describe("switching an entity off", function()
    it("makes its descendants inactive, and remembers their own switches", function()
        local top = world.spawn({ children = { {}, { enabled = false } } })
        local on, off = unpack(top:children())
        top.enabled = false
        assert.same({ true, false }, { on.enabled, on.active })
        top.enabled = true
        assert.same({ true, false }, { on.active, off.active })
    end)

    it("hides it from queries and tags, but not from find", function()
        local entity = world.spawn({ name = "Coin", tags = { "coin" }, components = { Shape = {}, [Counter] = {} } })
        entity.enabled = false
        assert.same({ {}, {}, {} }, { world.tagged("coin"), world.query("Shape"), world.query(Counter) })
        assert.equal(entity, world.find("Coin"))
    end)

    it("pauses its behaviours", function()
        local counter = world.spawn():add(Counter)
        world.step(2)
        counter.entity.enabled = false
        world.step(10)
        counter.entity.enabled = true
        world.step(3)
        assert.equal(5, counter.count)
    end)

    it("reaches an entity that becomes its child, until that leaves", function()
        local counter = world.spawn():add(Counter)
        counter.entity.parent = world.spawn({ enabled = false })
        world.step(10)
        counter.entity:reparent(nil)
        world.step(3)
        assert.equal(3, counter.count)
    end)
end)

describe("a component", function()
    it("is added with defaults for the fields left out", function()
        local entity = world.spawn()
        local light = entity:add("PointLight", { range = 3 })
        assert.same({ 3, 5, entity }, { light.range, light.intensity, light.entity })
        assert.equal(light, entity:get("PointLight"))
    end)

    it("cannot be added twice", function()
        local entity = world.spawn({ components = { PointLight = { range = 3 }, [Counter] = {} } })
        for _, kind in ipairs({ "PointLight", Counter }) do
            assert.error_matches(function()
                entity:add(kind)
            end, "already has")
        end
        assert.equal(3, entity:get("PointLight").range)
    end)

    it("is removed alone, and comes back with its defaults", function()
        local entity = world.spawn({ components = { PointLight = { range = 3 }, Shape = {} } })
        entity:remove("PointLight")
        entity:remove("PointLight")
        assert.is_nil(entity:get("PointLight"))
        assert.is_not_nil(entity:get("Shape"))
        assert.equal(10, entity:add("PointLight").range)
    end)

    it("that is a behaviour is stopped when removed, and updates no more", function()
        local counter, stops = world.spawn():add(Counter), spy.new()
        counter.entity:on("stopped", function()
            stops()
        end)
        world.step()
        counter.entity:remove(Counter)
        world.step(5)
        assert.spy(stops).was.called(1)
        assert.equal(1, counter.count)
    end)
end)

describe("world.query", function()
    it("finds the entities that have all the components, oldest first", function()
        local late = world.spawn()
        local shape = world.spawn({ components = { Shape = {} } })
        local both = world.spawn({ components = { Shape = {}, [Counter] = {} } })
        late:add("Shape")
        late:add(Counter)
        assert.same({ late, shape, both }, world.query("Shape"))
        assert.same({ late, both }, world.query(Counter, "Shape"))
        assert.same({}, world.query("Shape", "Camera"))
        assert.same({ world.root(), late, shape, both }, world.query())
    end)

    it("gives a list that is safe to destroy from", function()
        for _ = 1, 5 do
            world.spawn({ components = { Shape = {} } })
        end
        for _, entity in ipairs(world.query("Shape")) do
            entity:destroy()
        end
        assert.same({}, world.query("Shape"))
    end)
end)

describe("destroying an entity", function()
    it("takes its descendants at once, and leaves its parent and siblings", function()
        local top = world.spawn({ children = { { name = "A" }, { name = "B", children = { {} } }, { name = "C" } } })
        local grandchild = world.find("B"):children()[1]
        world.find("B"):destroy()
        assert.is_false(grandchild:is_alive())
        assert.same({ world.find("A"), world.find("C") }, top:children())
    end)

    it("stops a parent first, so that it can save a child", function()
        local top = world.spawn({ components = { [Counter] = {} }, children = { {}, {} } })
        local saved, lost = unpack(top:children())
        top:on("stopped", function()
            saved:reparent(nil)
        end)
        world.step()
        top:destroy()
        assert.same({ false, true, false }, { top:is_alive(), saved:is_alive(), lost:is_alive() })
    end)

    it("is refused for the root", function()
        assert.error_matches(function()
            world.root():destroy()
        end, "the root lives as long as its world")
    end)
end)
