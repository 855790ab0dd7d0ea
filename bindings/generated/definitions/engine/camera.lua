---@meta engine.camera
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Goes between the world and the screen, whose pixels count from its top left corner.
---@class engine.camera
local camera = {}

---The entity through whose `Camera` the game is seen.
---@return Entity?
function camera.current() end

---The picture's width and height in pixels.
---@return number
---@return number
function camera.screen_size() end

---The origin and unit direction of the ray through a pixel, ready for `physics.raycast`.
---@param x number
---@param y number
---@return vector
---@return vector
function camera.screen_to_ray(x, y) end

---A point's pixel as x and y, with its distance in front of the camera as z; nil for a point behind the camera.
---@param point vector
---@return vector?
function camera.world_to_screen(point) end

---In a `frame` callback: draws this one frame from here, wherever the camera's entity is.
---@param position vector
---@param rotation Quat
function camera.draw_from(position, rotation) end

---In a `frame` callback: where in the world an entity is drawn, between its places at the last two ticks.
---@param entity Entity
---@return vector
function camera.drawn_position(entity) end

return camera
