-- State machines: nesting, transitions, events, history and time. Actions are in hfsm_actions_spec.lua.

local hfsm = require("engine.hfsm")
local support = require("specs.gameplay.support")

local error_of = support.error_of
local log

before_each(function()
    log = support.create_log()
end)

---A state that logs "+name" as it is entered and "-name" as it is left.
local function logged(name, options)
    options = options or {}
    options.enter, options.exit = log.adder("+" .. name), log.adder("-" .. name)
    return options
end

---Starts a machine with the states calm (idle, patrol) and combat (chase, melee (swing, parry)).
---@param extras? table<string, table> More options for each state by its name, and for "top".
local function start_guard(extras)
    local function state(name, initial, states)
        local options = logged(name, { initial = initial, states = states })
        for key, value in pairs(extras and extras[name] or {}) do
            options[key] = value
        end
        return options
    end
    local melee = state("melee", "swing", { swing = state("swing"), parry = state("parry") })
    local top = state("top", "calm", {
        calm = state("calm", "idle", { idle = state("idle"), patrol = state("patrol") }),
        combat = state("combat", "chase", { chase = state("chase"), melee = melee }),
    })
    local machine = hfsm.start(hfsm.define("guard", top), {})
    return machine, log.take()
end

local function leads(transition)
    return { transitions = { transition } }
end

local function is_alarmed(owner)
    return owner.is_alarmed
end

describe("nested states", function()
    it("are entered from the outside in", function()
        local machine, entered = start_guard()
        assert.equal("+top +calm +idle", entered)
        assert.equal("calm.idle", machine:path())
    end)

    it("are known by name or by path", function()
        local machine = start_guard()
        assert.is_true(machine:is_in("calm") and machine:is_in("idle") and machine:is_in("calm.idle"))
        assert.is_false(machine:is_in("patrol") or machine:is_in("combat") or machine:is_in("cal"))
    end)

    it("update from the outside in, with the owner, the machine and the time", function()
        local update = spy.new(log.adder("idle"))
        local machine = start_guard({ calm = { update = log.adder("calm") }, idle = { update = update } })
        machine:update(0.5)
        assert.equal("calm idle", log.take())
        assert.spy(update).was.called_with(match.is_ref(machine.owner), match.is_ref(machine), 0.5)
    end)

    it("are left only as far as the shared parent, with run in between", function()
        local machine = start_guard({ patrol = leads({ on = "ambush", to = "combat.melee", run = log.adder("run") }) })
        machine:go("patrol")
        assert.equal("-idle +patrol", log.take())
        machine:send("ambush")
        assert.equal("-patrol -calm run +combat +melee +swing", log.take())
    end)

    it("are left and entered again when they are their own target", function()
        start_guard({ calm = leads({ on = "reset", to = "calm" }) }):send("reset")
        assert.equal("-idle -calm +calm +idle", log.take())
    end)

    it("are all left when the machine stops, after which it does nothing", function()
        local machine = start_guard({ top = { update = log.adder("update") } })
        machine:stop()
        machine:go("combat")
        assert.equal("stopped", machine:update(1))
        assert.equal("-idle -calm -top", log.take())
    end)
end)

describe("a guard", function()
    it("opens its transition in an update, and the new state updates at once", function()
        local machine =
            start_guard({ calm = leads({ when = is_alarmed, to = "combat" }), chase = { update = log.adder("run") } })
        machine:update(1)
        assert.equal("", log.take())
        machine.owner.is_alarmed = true
        machine:update(1)
        assert.equal("-idle -calm +combat +chase run", log.take())
    end)

    it("of an outer state comes before that of an inner one", function()
        local machine = start_guard({ calm = leads({ to = "combat" }), idle = leads({ to = "patrol" }) })
        machine:update(1)
        assert.equal("-idle -calm +combat +chase", log.take())
    end)

    it("is tried in order, and one transition is taken in an update", function()
        local machine = start_guard({
            idle = { transitions = { { when = is_alarmed, to = "combat" }, { to = "patrol" }, { to = "combat" } } },
            patrol = leads({ to = "idle" }),
        })
        machine:update(1)
        assert.equal("-idle +patrol", log.take())
    end)
end)

describe("an event", function()
    it("bubbles out to the first state that takes it", function()
        local machine = start_guard({
            idle = leads({ on = "noise", to = "patrol" }),
            calm = leads({ on = "noise", to = "combat" }),
        })
        for _, expected in ipairs({ { true, "calm.patrol" }, { true, "combat.chase" }, { false, "combat.chase" } }) do
            assert.same(expected, { machine:send("noise"), machine:path() })
        end
    end)

    it("gives its arguments to when and run, and bubbles past a closed guard", function()
        local function is_heavy(_, _, damage)
            return damage > 5
        end
        local function note(_, _, damage)
            log.add("took " .. damage)
        end
        local machine = start_guard({
            idle = leads({ on = "hit", when = is_heavy, to = "combat" }),
            top = leads({ on = "hit", run = note }),
        })
        machine:send("hit", 2)
        assert.equal("took 2", log.take())
        machine:send("hit", 9)
        assert.equal("combat.chase", machine:path())
    end)

    it("that a callback sends waits until the running transition is over", function()
        local function shout(_, machine)
            machine:send("close")
            log.add("sent")
        end
        start_guard({ combat = { enter = shout }, chase = leads({ on = "close", to = "melee" }) }):go("combat")
        assert.equal("-idle -calm sent +chase -chase +melee +swing", log.take())
    end)
end)

describe("a global transition", function()
    it("comes before a state's own", function()
        local machine = start_guard({
            top = { global = { { on = "noise", to = "combat" } } },
            idle = leads({ on = "noise", to = "patrol" }),
        })
        machine:send("noise")
        assert.equal("combat.chase", machine:path())
    end)

    it("does not start its target over while that is current", function()
        local machine = start_guard({ top = { global = { { when = is_alarmed, to = "combat" } } } })
        machine.owner.is_alarmed = true
        machine:update(1)
        machine:update(1)
        assert.equal("-idle -calm +combat +chase", log.take())
    end)
end)

describe("history", function()
    local function return_to_combat(history, target)
        local machine = start_guard({ combat = { history = history } })
        machine:go("combat.melee.parry")
        machine:go("calm")
        machine:go(target or "combat")
        return machine:path()
    end

    it("is not kept unless asked for", function()
        assert.equal("combat.chase", return_to_combat(nil))
    end)

    it("goes back one level if shallow, and all the way if deep", function()
        assert.equal("combat.melee.swing", return_to_combat("shallow"))
        assert.equal("combat.melee.parry", return_to_combat("deep"))
    end)

    it("gives way to a target that names an inner state", function()
        assert.equal("combat.chase", return_to_combat("deep", "combat.chase"))
    end)
end)

describe("time in state", function()
    it("is kept for each level, from its last entry", function()
        local machine = start_guard()
        machine:update(2)
        machine:go("patrol")
        machine:update(0.5)
        assert.equal(0.5, machine:time_in_state())
        assert.equal(2.5, machine:time_in_state("calm"))
        assert.equal(0, machine:time_in_state("idle"))
    end)

    it("opens after on the very tick, by the time of the state that has it", function()
        local machine = start_guard({ calm = leads({ after = 0.1, to = "combat" }) })
        for _ = 1, 5 do
            machine:go("patrol")
            machine:update(1 / 60)
        end
        assert.is_true(machine:is_in("calm"))
        machine:update(1 / 60)
        assert.is_true(machine:is_in("combat"))
    end)

    it("can hold back an event", function()
        local machine = start_guard({ idle = leads({ on = "noise", after = 1, to = "patrol" }) })
        assert.is_false(machine:send("noise"))
        machine:update(1)
        assert.is_true(machine:send("noise"))
    end)
end)

describe("a faulty machine", function()
    it("is refused as it is defined, with the state's path and a hint", function()
        local function refusal(idle)
            return error_of(start_guard, { idle = idle })
        end
        assert.matches("guard.calm.idle: .*'combt'.*combat", refusal(leads({ to = "combt" })))
        assert.matches("guard.calm.idle: .*no field 'updat'.*update", refusal({ updat = print }))
        assert.matches("needs either 'to' or 'finish'", refusal(leads({ on = "hit" })))
        assert.matches("initial must name one of its states", refusal({ states = { doze = {} } }))
        assert.matches("a table in a list", refusal({ transitions = { on = "hit", to = "combat" } }))
    end)

    it("cannot go to a state that it lacks", function()
        local machine = start_guard()
        assert.matches("'guard' has no state 'flee'", error_of(machine.go, machine, "flee"))
    end)

    it("is stopped if it goes from state to state without end", function()
        local function again(_, machine)
            machine:go("idle")
        end
        assert.matches("without end", error_of(start_guard, { idle = { enter = again } }))
    end)

    it("passes on a callback's error, and can go on afterwards", function()
        local machine = start_guard({ combat = { enter = support.explode } })
        assert.matches("boom", error_of(machine.go, machine, "combat"))
        machine:go("calm")
        assert.equal("calm.idle", machine:path())
    end)
end)
