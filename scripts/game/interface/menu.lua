-- Which page of the menus shows. Each is a file in pages/ that returns its widgets.

local audio = require("engine.audio")
local gui = require("engine.gui")
local input = require("engine.input")
local system = require("engine.system")
local task = require("engine.task")
local theme = require("game.interface.theme")
local time = require("engine.time")

---Those over which the game goes on, and which there is no way back from.
local FRONTS = { title = true, ending = true, fallen = true }
local SECONDS_OF_FALLING = 2

---@class game.interface.menu: System
---@field trail string[] The pages that are open; the last shows.
---@field listening_for? string The action that the next button is for.
local Menu = system.define({ runs_while_paused = true, state = { trail = {} }, events = { gardener_fell = "mourn" } })

function Menu:attach()
    gui.add(self, "show")
end

---@param page? string With none, the menus close.
function Menu:open(page)
    self.trail = { page }
    time.set_paused(page == "pause")
    audio.set_bus("music", { volume = (page == "pause" or page == "fallen") and 0.4 or 1 }, 0.4)
end

function Menu:close()
    self:open(nil)
end

---@param page string
function Menu:turn_to(page)
    table.insert(self.trail, page)
end

function Menu:back()
    if self.trail[2] then
        table.remove(self.trail)
    elseif not FRONTS[self.trail[1]] then
        self:close()
    end
end

---@param action string
function Menu:listen_for(action)
    self.listening_for = action
end

function Menu:mourn()
    task.after(self, SECONDS_OF_FALLING, "open", "fallen")
end

function Menu:update()
    if self.listening_for then
        require("game.interface.pages.controls").listen(self)
    elseif input.was_pressed("pause") and not FRONTS[self.trail[1]] then
        self:open(not self.trail[1] and "pause" or nil)
    end
end

---@return GuiWidget?
function Menu:show()
    local page = self.trail[#self.trail]
    return page
        and gui.stack({
            -- Each page then remembers its own focus.
            id = page,
            theme = theme,
            style = page ~= "title" and page ~= "ending" and "backdrop" or nil,
            modal = true,
            on_back = not self.listening_for and "back" or nil,
            require("game.interface.pages." .. page).build(self),
        })
end

return Menu
