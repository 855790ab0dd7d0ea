---@meta engine.internal.canvas_host
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---What the engine's Lua needs round the callbacks that draw.
---@class engine.internal.canvas_host
local canvas_host = {}

---Starts a spec's frame, on a screen of the size that the last tick was told of.
function canvas_host.open() end

---Ends it.
function canvas_host.close() end

---Ends the clips that a callback has left open.
function canvas_host.pop_all_clips() end

---Has the window put a text on the clipboard. A replay leaves that alone.
---@param text string
function canvas_host.copy(text) end

---Tells an input method where the caret is, in units, and returns the text that it is composing.
---@param x number
---@param y number
---@param height number
---@return string
function canvas_host.place_caret(x, y, height) end

return canvas_host
