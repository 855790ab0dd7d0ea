-- What the player's keys and buttons are called.

local input = require("engine.input")

local NAMES = {
    escape = "Esc",
    left_shift = "Shift",
    mouse_left = "Left click",
    mouse_middle = "Middle click",
    mouse_right = "Right click",
    pad_east = "B",
    pad_north = "Y",
    pad_south = "A",
    pad_west = "X",
    pad_left_bumper = "LB",
    pad_right_bumper = "RB",
    pad_left_trigger = "LT",
    pad_right_trigger = "RT",
}

local buttons = {}

---@param button string
---@return boolean
function buttons.is_of_pad(button)
    return button:sub(1, 4) == "pad_"
end

---For each action, the name of its first button on the device in use.
---@return table<string, string>
function buttons.by_action()
    local wants_pad = input.device() == "gamepad"
    local names = wants_pad and { walk = "L", look = "R" } or { walk = "W A S D", look = "Q E" }
    for action, bound in pairs(input.bindings().actions) do
        for index = #bound, 1, -1 do
            local button = bound[index]
            if buttons.is_of_pad(button) == wants_pad then
                names[action] = NAMES[button] or button:gsub("^pad_", ""):gsub("_", " "):gsub("^%l", string.upper)
            end
        end
    end
    return names
end

return buttons
