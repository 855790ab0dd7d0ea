-- Questions that block the editor until they are answered, one at a time.

local look = require("editor.look")
local notifications = require("editor.notifications")
local values = require("editor.core.values")

---A question for the user. Each method returns the pop-up, so that they can be chained.
---@class Popup
---@field package title string
---@field package text? string
---@field package fill? fun(ui: Ui)
---@field package buttons { label: string, action: function? }[]
---@field package width number
local Popup = {}
Popup.__index = Popup

local popups = {
    ---@type Popup[]
    waiting = {},
}

---Adds a text.
---@param text string
---@return Popup
function Popup:message(text)
    self.text = text
    return self
end

---Adds widgets of its own, below the text.
---@param fill fun(ui: Ui)
---@param width? number In points.
---@return Popup
function Popup:contents(fill, width)
    self.fill, self.width = fill, width or self.width
    return self
end

---Adds a button, which closes it. Enter presses the first, and Escape one that is called Cancel. If the action raises,
---the pop-up stays and shows why.
---@param label string
---@param action? fun()
---@return Popup
function Popup:button(label, action)
    table.insert(self.buttons, { label = label, action = action })
    return self
end

---Shows it, after those that are waiting.
---@return Popup
function Popup:show()
    table.insert(popups.waiting, self)
    return self
end

---Closes it unanswered.
function Popup:close()
    table.remove(popups.waiting, table.find(popups.waiting, self) or #popups.waiting + 1)
end

---@param title string
---@return Popup
function popups.create(title)
    return setmetatable({ title = title, buttons = {}, width = 420 }, Popup)
end

---Runs what the user has asked for, and tells them if it fails.
---@param action function
---@param ... any
---@return boolean succeeded
function popups.try(action, ...)
    local succeeded, thrown = pcall(action, ...)
    if not succeeded then
        notifications.add(values.cause(thrown), true)
    end
    return succeeded
end

---Asks for a line of text.
---@param title string
---@param label string
---@param text string
---@param verb string
---@param action fun(text: string)
function popups.ask(title, label, text, verb, action)
    local is_new = true
    local popup = popups.create(title):contents(function(ui)
        text = ui:input(label, text, { focus = is_new, selects_all = true })
        is_new = is_new and not ui:is_typing()
    end)
    popup:button(verb, function()
        action(text:match("^%s*(.-)%s*$"))
    end)
    popup:button("Cancel"):show()
end

---@param ui Ui
function popups.draw(ui)
    ---@type any
    local popup = popups.waiting[1]
    if not popup then
        return
    end
    local pressed = popup.buttons[1] and ui:shortcut("enter") and popup.buttons[1] or nil
    local is_escaped = ui:shortcut("escape")
    local stays = ui:modal(popup.title, function()
        ui:scope({ width = popup.width }, function()
            ui:heading(popup.title)
            ui:space(4)
            if popup.text then
                ui:label(popup.text)
            end
            if popup.fill then
                popup.fill(ui)
            end
            if popup.failure then
                ui:label(popup.failure, { colour = look.RED })
            end
            ui:space(popup.buttons[1] and 8 or 0)
            ui:row({ from_right = true }, function()
                for index = #popup.buttons, 1, -1 do
                    local button = popup.buttons[index]
                    local is_clicked = ui:button(button.label, { width = 76, selected = index == 1 })
                    pressed = (is_clicked or is_escaped and button.label == "Cancel") and button or pressed
                end
            end)
        end)
    end)
    if pressed then
        local succeeded, thrown = pcall(pressed.action or type, nil)
        popup.failure = not succeeded and values.cause(thrown) or nil
    end
    if pressed and not popup.failure or not popup.buttons[1] and (is_escaped or not stays) then
        popup:close()
    end
end

return popups
