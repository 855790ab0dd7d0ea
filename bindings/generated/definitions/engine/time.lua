---@meta engine.time
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The simulation's clock.
---@class engine.time
local time = {}

---The seconds that have been simulated, the running tick included. It stands while the game is paused.
---@return number
function time.now() end

---The ticks that have been simulated, the running one included. It stands while the game is paused.
---@return number
function time.ticks() end

---The length of a tick in seconds, which is the `dt` of every update.
---@return number
function time.tick_length() end

---Stops or restarts physics, timers, tasks, tweens and updates, from the next tick on. Behaviours that are
---defined with `runs_while_paused` go on, with what they own, and still get input.
---@param is_paused boolean
function time.set_paused(is_paused) end

---Whether the game is paused.
---@return boolean
function time.is_paused() end

---Slows the game down or speeds it up, by a factor from 0.01 to 100. Ticks come less or more often and keep
---their `dt`, so the game plays out the same at any speed.
---@param scale number
function time.set_scale(scale) end

---The factor that `set_scale` was last given; at first 1.
---@return number
function time.scale() end

return time
