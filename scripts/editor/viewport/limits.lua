-- Draws how far a ragdoll's body can swing and twist.

local debug_draw = require("engine.debug_draw")
local look = require("editor.look")
local quat = require("engine.quat")
local values = require("editor.core.values")

local STEPS = 24
local SWING, TWIST = { colour = look.AMBER, on_top = true }, { colour = look.LIVE, on_top = true }

local limits = {}

---The way of an arm that turns about an axis, with a spoke now and then.
---@param joint vector
---@param arm vector
---@param axis vector
---@param range vector
---@param pen DrawOptions
local function draw_fan(joint, arm, axis, range, pen)
    local last = nil
    for step = 0, STEPS do
        local point = joint + quat.from_axis_angle(axis, range.x + (range.y - range.x) * step / STEPS) * arm
        debug_draw.line(last or point, point, pen)
        debug_draw.line(step % 6 == 0 and joint or point, point, pen)
        last = point
    end
end

---@param value any
---@param otherwise vector
---@return vector
local function direction(value, otherwise)
    local given = values.to_vector(value)
    return vector.magnitude(given) > 1e-6 and vector.normalize(given) or otherwise
end

---@param joint vector
---@param get fun(field: string): any The body's fields.
function limits.draw(joint, get)
    local up, link = vector.create(0, 1, 0), get("link")
    local own, length =
        direction(get("offset"), up), math.max(vector.magnitude(values.to_vector(get("offset"))) * 2, 0.15)
    local axis = direction(get("axis"), own)
    if link == "ball" then
        local cone = direction(get("cone"), axis)
        local rim = quat.between(up, cone) * vector.create(math.sin(get("swing")), math.cos(get("swing")), 0)
        draw_fan(joint, rim * length, cone, vector.create(0, 2 * math.pi, 0), SWING)
    end
    if link ~= "fixed" then
        local arm = link == "hinge" and own or quat.between(up, axis) * vector.create(0.5, 0, 0)
        draw_fan(joint, arm * length, axis, values.to_vector(get("twist")), TWIST)
    end
end

return limits
