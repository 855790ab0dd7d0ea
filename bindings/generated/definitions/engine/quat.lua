---@meta engine.quat
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Makes rotations. Angles are in radians, and a positive one turns anticlockwise as seen from the axis's tip.
---@class engine.quat
local quat = {}

---The rotation that turns nothing.
---@return Quat
function quat.identity() end

---From a quaternion's four numbers, which are scaled to a length of 1.
---@param x number
---@param y number
---@param z number
---@param w number
---@return Quat
function quat.create(x, y, z, w) end

---A turn about an axis of any length.
---@param axis vector
---@param angle number
---@return Quat
function quat.from_axis_angle(axis, angle) end

---Angles about X, Y and Z. As an aircraft does, it turns by the yaw, pitches from there, and then rolls.
---@param pitch number
---@param yaw number
---@param roll number
---@return Quat
function quat.from_euler(pitch, yaw, roll) end

---The rotation that points forward, which is -Z, along a direction, with its top towards `up` or else +Y.
---@param direction vector
---@param up vector?
---@return Quat
function quat.look(direction, up) end

---The shortest turn from one direction to another.
---@param from vector
---@param to vector
---@return Quat
function quat.between(from, to) end

return quat
