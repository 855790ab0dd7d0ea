---@meta engine.rendering
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---How the game is drawn on this machine, and what has been drawn. Saved games and rewinds leave it alone.
---@class engine.rendering
local rendering = {}

---Changes the given settings, and leaves the others. They start as `graphics` in `scripts/conf.lua` has them.
---@param changes Graphics
function rendering.configure(changes) end

---A copy of the settings.
---@return Graphics
function rendering.settings() end

---In a `frame` callback or a panel: asks what is drawn at a pixel, and returns a ticket for `picked`. The answer comes
---within three frames, so that nothing waits for the GPU. A frame takes 16.
---@param x number
---@param y number
---@return integer
function rendering.pick(x, y) end

---In a `frame` callback or a panel: the answer for a ticket, or without one the newest; nil until it has come. The last
---256 are kept.
---@param ticket integer?
---@return Pick?
function rendering.picked(ticket) end

---In a `frame` callback or a panel: what one of the last three frames took.
---@return RenderStats
function rendering.stats() end

return rendering
