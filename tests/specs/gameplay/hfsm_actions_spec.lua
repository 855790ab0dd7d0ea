-- Actions: machines that run inside a state of another, and report success or failure.

local hfsm = require("engine.hfsm")
local support = require("specs.gameplay.support")

local log = support.create_log()

---Lasts for `seconds`, and fails on the event "trip".
local WORK = hfsm.define("work", {
    enter = function(_, machine)
        log.add("+" .. machine.arguments.name)
    end,
    update = function(_, machine, dt)
        machine.data.spent = (machine.data.spent or 0) + dt
        if machine.data.spent >= machine.arguments.seconds then
            machine:finish("success")
        end
    end,
    exit = function(_, machine)
        log.add("-" .. machine.arguments.name)
    end,
    transitions = { { on = "trip", finish = "failure" } },
})

local ERRAND = hfsm.define("errand", {
    initial = "fetch",
    transitions = { { on = "failure", finish = "failure" } },
    states = {
        fetch = {
            action = WORK,
            arguments = { name = "fetch", seconds = 1 },
            transitions = { { on = "success", to = "carry" } },
        },
        carry = {
            action = WORK,
            arguments = function(owner)
                return { name = "carry", seconds = owner.distance }
            end,
            transitions = { { on = "success", finish = "success" } },
        },
    },
})

local function start_servant(action, global)
    local busy = {
        action = action,
        exit = log.adder("-busy"),
        transitions = {
            { on = "success", to = "proud" },
            { on = "failure", to = "ashamed" },
            { on = "trip", to = "asleep" },
            { on = "night", to = "asleep" },
        },
    }
    local states = { busy = busy, proud = {}, ashamed = {}, asleep = {} }
    return hfsm.start(hfsm.define("servant", { initial = "busy", global = global, states = states }), { distance = 2 })
end

before_each(log.take)

describe("an action", function()
    it("starts with its state, and shares the owner", function()
        local servant = start_servant(ERRAND)
        assert.equal("+fetch", log.take())
        assert.equal("fetch", servant:current_action():path())
        assert.equal(servant.owner, servant:current_action():current_action().owner)
    end)

    it("is reused with other arguments, and reports success through every level", function()
        local servant = start_servant(ERRAND)
        servant:update(1)
        servant:update(1)
        assert.equal("+fetch -fetch +carry", log.take())
        servant:update(1)
        assert.equal("-carry -busy", log.take())
        assert.equal("proud", servant:path())
        assert.is_nil(servant:current_action())
    end)

    it("hears events before its state does, and reports failure through every level", function()
        local servant = start_servant(ERRAND)
        assert.is_true(servant:send("trip"))
        assert.equal("ashamed", servant:path())
    end)

    it("hears events after the global transitions", function()
        local servant = start_servant(ERRAND, { { on = "trip", to = "asleep" } })
        servant:send("trip")
        assert.equal("asleep", servant:path())
    end)

    it("is stopped from the inside out when its state is left", function()
        local servant = start_servant(ERRAND)
        local errand = servant:current_action()
        servant:send("night")
        assert.equal("+fetch -fetch -busy", log.take())
        assert.same({ "asleep", "stopped" }, { servant:path(), errand.result })
    end)

    it("starts afresh when its state is entered again", function()
        local servant = start_servant(ERRAND)
        servant:update(1)
        servant:go("busy")
        assert.equal("fetch", servant:current_action():path())
    end)

    it("shares nothing between the machines that run it", function()
        local first, second = hfsm.start(ERRAND, { distance = 1 }), hfsm.start(ERRAND, { distance = 1 })
        first:current_action().arguments.seconds = 5
        first:update(0.75)
        second:update(0.75)
        assert.equal("fetch", second:path())
        second:update(0.75)
        assert.same({ "fetch", "carry" }, { first:path(), second:path() })
    end)

    it("that ends as it starts is heard by the next update", function()
        local servant = start_servant(hfsm.define("refuse", {
            enter = function(_, machine)
                machine:finish("failure")
            end,
        }))
        servant:update(0)
        assert.equal("ashamed", servant:path())
    end)

    it("reports its end once", function()
        local servant = hfsm.start(
            hfsm.define("idler", {
                action = WORK,
                arguments = { name = "nap", seconds = 1 },
                transitions = { { on = "success", run = log.adder("heard") } },
            }),
            {}
        )
        servant:update(1)
        servant:update(1)
        assert.equal("+nap -nap heard", log.take())
    end)

    it("runs alone too, and its update returns the result", function()
        local work = hfsm.start(WORK, {}, { name = "dig", seconds = 2 })
        assert.is_nil(work:update(1))
        assert.equal("success", work:update(1))
    end)

    it("must be a machine, and must end in success or failure", function()
        assert.matches("action: expected what hfsm.define returned", support.error_of(start_servant, {}))
        local errand = hfsm.start(ERRAND, {})
        assert.matches("expected 'success' or 'failure'", support.error_of(errand.finish, errand, "done"))
    end)
end)
