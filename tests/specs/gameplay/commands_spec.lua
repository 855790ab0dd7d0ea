-- Commands and panels.

local commands = require("engine.commands")
local panels = require("engine.panels")
local support = require("specs.gameplay.support")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local error_of, spawn = support.error_of, support.spawn

describe("a command", function()
    it("gets its arguments, and gives its result", function()
        commands.add("larger", math.max)
        assert.equal(5, commands.run("larger", 2, 5))
    end)

    it("is listed in order, with the engine's own", function()
        commands.add("zoom", print)
        commands.add("fly", print)
        assert.matches("^fly restart_tasks .* zoom$", table.concat(commands.names(), " "))
    end)

    it("hides an older one of its name for as long as it lasts", function()
        commands.add("choose", math.min)
        local newer = commands.add("choose", math.max)
        assert.equal(2, commands.run("choose", 1, 2))
        newer:cancel()
        assert.equal(1, commands.run("choose", 1, 2))
    end)

    it("may be a method, and ends with its behaviour", function()
        local hero = spawn({
            attach = function(self)
                commands.add(self, "heal", "heal")
            end,
            heal = function(self, amount)
                self.health = self.health + amount
            end,
        }, { state = { health = 1 } })
        world.step()
        commands.run("heal", 4)
        assert.equal(5, hero.health)
        hero.entity:destroy()
        assert.matches("no command 'heal'", error_of(commands.run, "heal"))
        assert.equal("restart_tasks rewind rewind_again rewind_loop rewind_stop", table.concat(commands.names(), " "))
    end)

    it("that fails gives nil, and pauses its owner and not its caller", function()
        commands.add(world.spawn({ name = "Wizard" }), "cast", support.explode)
        assert.is_nil(commands.run("cast"))
        assert.matches("boom.*Wizard.* is paused", error_of(world.step))
    end)

    it("must be one word, and is suggested when misspelt", function()
        assert.matches("expected one word", error_of(commands.add, "god mode", print))
        assert.matches("no command 'restart_task'.*restart_tasks", error_of(commands.run, "restart_task"))
    end)
end)

describe("a panel", function()
    local function shown()
        world.draw()
        return ui_test.texts()
    end

    local function greet(ui)
        ui:label("Hello")
    end

    it("is filled afresh for each frame", function()
        local score = 1
        panels.add("Score", function(ui)
            ui:label("Points")
            ui:label(tostring(score))
        end)
        assert.same({ "Score", "Points", "1" }, shown())
        score = 2
        assert.same({ "Score", "Points", "2" }, shown())
    end)

    it("is not shown without text, or once cancelled", function()
        panels.add("Empty", function() end)
        panels.add("Cancelled", greet):cancel()
        assert.same({}, shown())
    end)

    it("may be a method, hides while its entity is off, and ends with it", function()
        local sign = spawn({
            show = function(self, ui)
                ui:label(self.text)
            end,
        }, { properties = { text = "Keep out" } })
        panels.add(sign, "Sign", "show")
        world.step()
        sign.entity.enabled = false
        assert.same({}, shown())
        sign.entity.enabled = true
        assert.same({ "Sign", "Keep out" }, shown())
        sign.entity:destroy()
        assert.same({}, shown())
    end)

    it("cannot change the simulation", function()
        local entity = world.spawn()
        panels.add("Cheat", function()
            entity.position = vector.one
        end)
        assert.matches("the panel 'Cheat' is paused", error_of(world.draw))
        assert.equal(vector.zero, entity.position)
    end)

    it("is paused alone by its error", function()
        panels.add("Broken", function(ui)
            ui:label(nil)
        end)
        panels.add("Sound", greet)
        assert.matches("'text': expected string, got nil", error_of(world.draw))
        local texts = shown()
        assert.matches("commands_spec.lua:%d+: Ui:label: argument 'text'", table.remove(texts, 2))
        assert.same({ "Broken", "Sound", "Hello" }, texts)
    end)

    it("changes the game by queueing a command", function()
        commands.add("grow", { arguments = { { name = "name" }, { name = "by", type = "vector" } } }, function(name, by)
            world.spawn({ name = name, scale = by })
        end)
        panels.add("Cheats", function(ui)
            if ui:button("Grow") then
                commands.queue("grow", 'A "big" one', vector.create(0.1, 2, 3))
            end
        end)
        ui_test.click("Grow")
        assert.equal(vector.create(0.1, 2, 3), world.find('A "big" one').scale)
        assert.matches("for while a frame is drawn", error_of(commands.queue, "grow"))
    end)
end)
