-- The way through the game: from level to level, and back to the last checkpoint.

local levels = require("engine.levels")
local saves = require("engine.saves")
local system = require("engine.system")
local tween = require("engine.tween")

local FIRST_LEVEL, TITLE = "prefabs/garden.prefab", "prefabs/title.prefab"
local CHECKPOINT = "checkpoint"
local FADE_SECONDS = 0.6

---@class game.journey: System
---@field darkness number How far the picture has faded.
---@field destination? string
---@field seconds number
---@field has_checkpoint boolean Whether the one on the disk is of this journey.
local Journey = system.define({ state = { darkness = 0, seconds = 0, has_checkpoint = false } })

function Journey:begin()
    self.seconds = 0
    self:travel(FIRST_LEVEL)
end

function Journey:give_up()
    self:travel(TITLE)
end

---@param level string
function Journey:travel(level)
    if not self.destination then
        self.destination = level
        tween.to(self, FADE_SECONDS, { darkness = 1 }, { owner = self, on_done = "arrive" })
    end
end

function Journey:arrive()
    local root = assert(levels.load(self.destination))
    self.destination = nil
    tween.to(self, FADE_SECONDS, { darkness = 0 }, { owner = self })
    if not root:get("game.interface.front") then
        self:keep_checkpoint()
    end
end

function Journey:keep_checkpoint()
    self.has_checkpoint = true
    saves.write(CHECKPOINT)
end

function Journey:retry()
    if self.has_checkpoint and saves.exists(CHECKPOINT) then
        saves.load(CHECKPOINT)
    else
        self:travel(assert(levels.current()))
    end
end

---@param dt number
function Journey:update(dt)
    self.seconds = self.seconds + dt
end

return Journey
