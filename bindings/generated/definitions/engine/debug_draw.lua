---@meta engine.debug_draw
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Lines and text over the game, in the world's space. They are no part of the simulation, so any script may draw at
---any time. A world shows at most 200,000 lines and 1,000 texts at once.
---@class engine.debug_draw
local debug_draw = {}

---Draws a line.
---@param from vector
---@param to vector
---@param options DrawOptions?
function debug_draw.line(from, to, options) end

---Draws an arrow.
---@param from vector
---@param to vector
---@param options DrawOptions?
function debug_draw.arrow(from, to, options) end

---Draws a box.
---@param centre vector
---@param size vector
---@param options DrawOptions?
function debug_draw.box(centre, size, options) end

---Draws a sphere.
---@param centre vector
---@param radius number
---@param options DrawOptions?
function debug_draw.sphere(centre, radius, options) end

---Draws a capsule between the centres of its caps.
---@param from vector
---@param to vector
---@param radius number
---@param options DrawOptions?
function debug_draw.capsule(from, to, radius, options) end

---Draws X in red, Y in green and Z in blue, by default a metre long.
---@param origin vector
---@param length number?
---@param options DrawOptions?
function debug_draw.axes(origin, length, options) end

---Draws text above a point. Nothing hides it.
---@param position vector
---@param text string
---@param options DrawOptions?
function debug_draw.text(position, text, options) end

return debug_draw
