---@meta engine.canvas
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Rectangles, sprites and text over the game, in units from the top left corner; the window's `scaling` says how large
---one is. Only `frame` callbacks draw, each call over those before it. Any script may measure. An image is a
---texture's path, a made texture, a camera's target or what `cut` returns.
---@class engine.canvas
local canvas = {}

---The screen's width and height in units.
---@return number
---@return number
function canvas.size() end

---The pixels in a unit.
---@return number
function canvas.scale() end

---The mouse pointer's x and y in units.
---@return number
---@return number
function canvas.pointer() end

---Where a point of the world is on the canvas, with its distance in front of the camera as z; nil for a point
---behind it. With an entity, the point is an offset from that. In a `frame` callback it goes by where the camera
---and the entity are drawn, between two ticks.
---@param point vector
---@param entity Entity?
---@return vector?
function canvas.project(point, entity) end

---Draws a rectangle on whole pixels, by default white. `radius` rounds its corners, and `thickness` leaves only a rim.
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour vector?
---@param opacity number?
---@param radius number?
---@param thickness number?
function canvas.rectangle(x, y, width, height, colour, opacity, radius, thickness) end

---Draws a line with round ends, by default one unit thick.
---@param from_x number
---@param from_y number
---@param to_x number
---@param to_y number
---@param colour vector?
---@param opacity number?
---@param thickness number?
function canvas.line(from_x, from_y, to_x, to_y, colour, opacity, thickness) end

---Draws an image, once it has loaded. With no size a texel is a unit, and with one side the other keeps its shape.
---`colour` multiplies it, and `angle` turns it clockwise about its middle.
---@param image string
---@param x number
---@param y number
---@param width number?
---@param height number?
---@param colour vector?
---@param opacity number?
---@param angle number?
function canvas.sprite(image, x, y, width, height, colour, opacity, angle) end

---Stretches an image over a rectangle, and keeps the shape of its corners.
---@param image string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options SliceOptions
function canvas.nine_slice(image, x, y, width, height, options) end

---Names a part of an image. The name is a plain string, and can be kept anywhere.
---@param image string
---@param cut Cut
---@return string
function canvas.cut(image, cut) end

---An image's width and height in texels. It waits for one that is loading.
---@param image string
---@return number
---@return number
function canvas.image_size(image) end

---Draws a text, and returns what `measure` would.
---@param text string
---@param x number
---@param y number
---@param style TextStyle?
---@return number
---@return number
function canvas.text(text, x, y, style) end

---The width of a text's longest line, and the height of them all. It is the same on every screen and machine.
---@param text string
---@param style TextStyle?
---@return number
---@return number
function canvas.measure(text, style) end

---The places of a caret in a text's first line, unwrapped: before each letter with its marks, and at the end.
---@param text string
---@param style TextStyle?
---@return Caret[]
function canvas.carets(text, style) end

---Keeps what is drawn from now on inside a rectangle, and inside the clips before it.
---@param x number
---@param y number
---@param width number
---@param height number
function canvas.push_clip(x, y, width, height) end

---Ends the latest `push_clip`. The end of a callback ends all.
function canvas.pop_clip() end

---For specs: what the last `world.draw` showed, back to front. Outside specs it is empty.
---@return Drawn[]
function canvas.drawn() end

return canvas
