local events = require("engine.events")
local input = require("engine.input")
local ledger = require("specs.content.fixtures.ledger")
local prefabs = require("engine.prefabs")
local rewind = require("engine.rewind")
local snapshots = require("engine.snapshots")
local spawn = require("specs.gameplay.support").spawn
local task = require("engine.task")
local time = require("engine.time")
local world = require("engine.world")

local function hashes_of(ticks, before_tick)
    local hashes = {}
    for tick = 1, ticks do
        if before_tick then
            before_tick(tick)
        end
        world.step()
        hashes[tick] = snapshots.hash()
    end
    return hashes
end

local function wander(tick)
    input.set_axis("right", math.sin(tick / 70) + 0.2)
    input.set_axis("forward", math.cos(tick / 110))
    if tick % 50 == 0 then
        input.press("jump")
    end
end

describe("a snapshot", function()
    it("of the sample game in mid-collision goes on for 600 ticks as the uninterrupted run does", function()
        world.start_game("prefabs/garden.prefab")
        world.step(30)
        local crates = world.query("RigidBody")
        for _, crate in ipairs(crates) do
            crate:get("RigidBody"):apply_impulse((vector.create(5.3, 1.2, 1.9) - crate.position) * 90)
        end
        world.step(14)
        assert.is_true(vector.magnitude(crates[3]:get("RigidBody").angular_velocity) > 0.1, "the stack has been hit")
        local snapshot = snapshots.take()
        local uninterrupted = hashes_of(600, wander)
        for _ = 1, 2 do
            snapshots.restore(snapshot)
            assert.same(uninterrupted, hashes_of(600, wander))
        end
        assert.same({}, snapshots.lost(snapshot))
    end)

    it("keeps a module's buffer, and what lies inside a frozen table", function()
        local clockwork = world.spawn():add("specs.content.fixtures.clockwork")
        clockwork.fixed = table.freeze({ inner = { count = 1 } })
        local untouched = snapshots.take()
        buffer.writeu8(ledger.tally, 0, 1)
        local snapshot = snapshots.take()
        buffer.writeu8(ledger.tally, 0, 2)
        clockwork.fixed.inner.count = 2
        snapshots.restore(snapshot)
        assert.same({ 1, 1 }, { buffer.readu8(ledger.tally, 0), clockwork.fixed.inner.count })
        assert.is_true(table.isfrozen(clockwork.fixed))
        snapshots.restore(untouched)
        assert.equal(0, buffer.readu8(ledger.tally, 0))
    end)

    it("keeps timers, tweens, subscriptions, machines and random streams in step", function()
        local clockwork = world.spawn():add("specs.content.fixtures.clockwork")
        world.step(40)
        local snapshot = snapshots.take()
        local hashes = hashes_of(200)
        local log = table.clone(clockwork.log)
        clockwork.metronome:cancel()
        snapshots.restore(snapshot)
        assert.is_true(clockwork.metronome:is_active())
        assert.same(hashes, hashes_of(200))
        assert.same(log, clockwork.log)
        assert.is_true(#log > 15)
    end)

    it("brings back what was destroyed, and takes away what was spawned, without a start or a stop", function()
        local calls = spy.new()
        local thing = spawn({ start = calls, stop = calls })
        world.step()
        local snapshot = snapshots.take()
        thing.entity:destroy()
        local later = world.spawn()
        snapshots.restore(snapshot)
        world.step()
        assert.same({ true, false }, { thing.entity:is_alive(), later:is_alive() })
        assert.spy(calls).was.called(2)
    end)

    it("has modules' data and file-level locals", function()
        ledger.gold = 5
        local visits, snapshot = ledger.visit(), snapshots.take()
        ledger.gold, ledger.items.sword.damage, ledger.extra = 6, 9, ledger.visit()
        snapshots.restore(snapshot)
        assert.same({ 5, 3, visits + 1 }, { ledger.gold, ledger.items.sword.damage, ledger.visit() })
        assert.is_nil(ledger.extra)
    end)

    it("has the variables of closures, and tables that iterate as they did", function()
        local thing = spawn({
            start = function(self)
                local count = 0
                self.seen = {}
                task.every(0, function()
                    count = count + 1
                    self.seen["key " .. count] = true
                    self.first = next(self.seen)
                end)
            end,
        })
        world.step(3)
        local snapshot = snapshots.take()
        local hashes = hashes_of(100)
        snapshots.restore(snapshot)
        assert.same(hashes, hashes_of(100))
        assert.is_true(thing.seen["key 100"])
    end)

    it("reports a task that it cannot keep, and has attach start its own again", function()
        local function count(self, field)
            while true do
                task.wait()
                self[field] = (self[field] or 0) + 1
            end
        end
        local thing = spawn({
            start = function(self)
                task.spawn(count, self, "from_start")
            end,
            attach = function(self)
                task.spawn(count, self, "from_attach")
            end,
        })
        world.step(2)
        local snapshot = snapshots.take()
        assert.equal(1, #snapshots.lost(snapshot))
        assert.matches("on entity #2: the task .*snapshots_spec.lua:%d+ cannot be kept", snapshots.lost(snapshot)[1])
        snapshots.restore(snapshot)
        world.step(5)
        assert.equal(thing.from_start + 5, thing.from_attach)
    end)

    it("that a behaviour takes and restores waits for the end of the tick", function()
        local thing = spawn({
            update = function(self)
                self.ticks = (self.ticks or 0) + 1
                if self.ticks == 2 then
                    self.checkpoint = snapshots.take()
                elseif input.was_pressed("jump") then
                    snapshots.restore(self.checkpoint)
                end
                self.is_whole = self.ticks
            end,
        })
        world.step(9)
        input.press("jump")
        world.step()
        assert.same({ 2, 2, 2 }, { thing.ticks, thing.is_whole, time.ticks() })
    end)
end)

describe("a rewind", function()
    before_each(function()
        world.start_game("prefabs/garden.prefab")
    end)

    it("plays the same input to the same hashes, and then hands the game back", function()
        local hashes, heard = hashes_of(450, wander), spy.new()
        input.set_axis("right", 0)
        input.set_axis("forward", 0)
        events.on("rewound", heard)
        assert.near(5, rewind.back(5), 1e-9)
        assert.equal(hashes[150], snapshots.hash())
        assert.is_true(rewind.is_playing())
        assert.same({ unpack(hashes, 151) }, hashes_of(300))
        assert.is_false(rewind.is_playing())
        assert.spy(heard).was.called(1)
    end)

    it("goes no further than the past is kept", function()
        world.step(60 * 45)
        assert.near(30, rewind.back(1000), 0.3)
    end)

    it("has the prefabs as they are now", function()
        world.step(120)
        prefabs.set("prefabs/player.prefab", "root", "components/game.player/speed", 9)
        rewind.back(1)
        assert.same({ 60, 9 }, { time.ticks(), world.find("Player"):get("game.player").speed })
    end)
end)
