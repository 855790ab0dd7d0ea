---@meta engine.internal.ui_driver
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Runs egui for a spec, with no window. Events wait for the next frame.
---@class engine.internal.ui_driver
local ui_driver = {}

---Forgets all that egui knows.
function ui_driver.reset() end

---Runs a frame that lasts some seconds.
---@param seconds number
---@param contents fun(ui: Ui)
function ui_driver.frame(seconds, contents) end

---Those of the last frame that have a label or a text.
---@return Widget[]
function ui_driver.widgets() end

---What was last put on the clipboard.
---@return string
function ui_driver.clipboard() end

---Scrolls one of `widgets` into view.
---@param index integer
function ui_driver.reveal(index) end

---Moves the pointer.
---@param position vector
function ui_driver.point(position) end

---Presses or releases the left or the right button.
---@param position vector
---@param is_right boolean
---@param pressed boolean
function ui_driver.button(position, is_right, pressed) end

---Presses a key or a modifier, or lets go of it.
---@param name string
---@param pressed boolean
function ui_driver.hold(name, pressed) end

---Pastes a text, or else what is on the clipboard.
---@param text string?
function ui_driver.paste(text) end

---Turns the wheel, by points.
---@param by vector
function ui_driver.wheel(by) end

---Presses keys, and lets go of them.
---@param keys string
function ui_driver.press(keys) end

---Types a text.
---@param text string
function ui_driver.write(text) end

return ui_driver
