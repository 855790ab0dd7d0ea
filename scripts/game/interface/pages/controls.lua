local buttons = require("game.interface.buttons")
local gui = require("engine.gui")
local input = require("engine.input")
local parts = require("game.interface.parts")
local task = require("engine.task")
local text = require("engine.translation").text

local ACTIONS = { "jump", "dodge", "strike", "lock", "use", "recall" }

local controls = {}

---Gives the next button to the action that waits, in place of those of the same device, and takes it from any other.
---@param menu game.interface.menu
function controls.listen(menu)
    local pressed, bound = input.pressed_button(), assert(input.bindings().actions)
    for _, action in ipairs(pressed and pressed ~= "escape" and ACTIONS or {}) do
        ---@cast pressed string
        local is_chosen = action == menu.listening_for
        local kept = { is_chosen and pressed or nil }
        for _, button in ipairs(bound[action]) do
            local stays = button ~= pressed
                and not (is_chosen and buttons.is_of_pad(button) == buttons.is_of_pad(pressed))
            kept[#kept + 1] = stays and button or nil
        end
        if is_chosen or #kept < #bound[action] then
            input.rebind(action, kept)
        end
    end
    menu.listening_for = not pressed and menu.listening_for or nil
end

---@param menu game.interface.menu
---@return GuiWidget
function controls.build(menu)
    if menu.listening_for then
        return parts.panel(
            menu.listening_for,
            460,
            { gui.label({ text = text("press_a_button"), text_align = "centre" }) }
        )
    end
    local rows, names = {}, buttons.by_action()
    for index, action in ipairs(ACTIONS) do
        rows[index] = gui.button({
            id = action,
            text = ("%s:  %s"):format(text(action), names[action] or "–"),
            on_press = function()
                -- A tick later, so that the press which has asked for this is not the answer.
                task.after(menu, 0.05, "listen_for", action)
            end,
        })
    end
    local reset = gui.button({ text = text("reset"), on_press = input.reset_bindings })
    return parts.panel("controls", 460, { gui.scroll({ gap = 8, rows, reset }), parts.back() })
end

return controls
