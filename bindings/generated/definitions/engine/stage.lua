---@meta engine.stage
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---For the editor: worlds to show things in. One at a time is entered, and is then the world of the whole API. No
---behaviour runs in one. Only the tools and specs may call these.
---@class engine.stage
local stage = {}

---Makes an empty one, and returns its number. The world that the VM began with is number 0.
---@return integer
function stage.create() end

---Enters one, and returns the number of the one that it leaves. The entities of the others cannot be used meanwhile.
---@param number integer
---@return integer
function stage.enter(number) end

---Destroys one that is not entered.
---@param number integer
function stage.destroy(number) end

---Starts a frame: drops the last one's debug drawing, and lets time pass for particles and shaders alone.
---@param seconds number
function stage.begin_frame(seconds) end

---Runs one tick of animation, and unless told otherwise of physics and cloth.
---@param has_physics boolean?
function stage.step(has_physics) end

---Brings the picture up to date with all changes, also of assets. Returns the mistakes that have been found since the
---last call.
---@return string[]
function stage.settle() end

---Adds its colliders to this frame's debug drawing.
function stage.outline_colliders() end

---The first triangle along a ray, of all that is drawn but some entities and their descendants. It needs no colliders,
---and sees things as `settle` left them.
---@param origin vector
---@param direction vector
---@param ignore Entity[]?
---@return SurfaceHit?
function stage.raycast(origin, direction, ignore) end

---The lowest and the highest corner of the box round what some entities and their descendants draw; nil for nothing.
---@param entities Entity[]
---@return vector?
---@return vector?
function stage.bounds(entities) end

---The entities whose origins the camera sees, nearest first.
---@param filter ViewFilter
---@return Entity[]
function stage.find(filter) end

---Whether a photograph has yet to be taken, so that its stage had better stay as it is.
---@return boolean
function stage.is_photographing() end

---Has the stage that is entered drawn after this frame, into a square picture for `Ui:paint_picture`. That waits for
---its assets, and takes the place of one with that name.
---@param name string
---@param side integer
function stage.photograph(name, side) end

return stage
