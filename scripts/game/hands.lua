-- What the player wants of the gardener.

local camera = require("engine.camera")
local input = require("engine.input")
local time = require("engine.time")
local world = require("engine.world")

---How long a press waits for the gardener to be ready, so that one just before a landing is not lost.
local PATIENCE = { jump = 0.15, dodge = 0.15, strike = 0.3, use = 0.15 }
local ACTIONS = { "jump", "dodge", "strike", "use" }
local REACH = 1.5

---A press that is yet to be acted on.
---@class Wish
---@field action string
---@field ends_at number

local hands = {}

---Where the keys point, as the camera sees it. Its length is at most 1.
---@return vector
function hands.steering()
    local eye = camera.current()
    local right = eye and eye.right or vector.create(1, 0, 0)
    local wish = right * input.axis("right") + vector.create(right.z, 0, -right.x) * input.axis("forward")
    return wish / math.max(vector.magnitude(wish), 1)
end

---@return boolean
function hands.is_steering()
    return input.axis("right") ~= 0 or input.axis("forward") ~= 0
end

---Offers a machine the latest press, as an event. Returns the one that still waits.
---@param wish Wish?
---@param brain Machine
---@return Wish?
function hands.pass_on(wish, brain)
    for _, action in ipairs(ACTIONS) do
        if input.was_pressed(action) then
            wish = { action = action, ends_at = time.now() + PATIENCE[action] }
        end
    end
    return wish and time.now() <= wish.ends_at and not brain:send(wish.action) and wish or nil
end

---The lever or the bed that the gardener stands at.
---@param gardener Behaviour
---@return Entity?
function hands.find_usable(gardener)
    for _, usable in ipairs(world.tagged("usable")) do
        if vector.magnitude(usable.world_position - gardener.entity.position) < REACH then
            return usable
        end
    end
    return nil
end

return hands
