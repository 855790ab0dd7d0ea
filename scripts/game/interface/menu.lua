-- The pause menu, and its pages of settings and mods.

local app = require("engine.app")
local audio = require("engine.audio")
local gui = require("engine.gui")
local input = require("engine.input")
local mods = require("engine.mods")
local preferences = require("game.interface.preferences")
local saves = require("engine.saves")
local system = require("engine.system")
local theme = require("game.interface.theme")
local time = require("engine.time")
local translation = require("engine.translation")
local window = require("engine.window")

local text = translation.text

local SIZES = { { value = 0.75, text = "75%" }, { value = 1, text = "100%" }, { value = 1.5, text = "150%" } }

---@class game.interface.menu: System
---@field page "pause"|"settings"|"mods"|false
local Menu = system.define({ runs_while_paused = true, state = { page = false } })

function Menu:attach()
    gui.add(self, "show")
end

---@param page "pause"|"settings"|"mods"|false
function Menu:turn_to(page)
    self.page = page
    time.set_paused(page ~= false)
    audio.set_bus("music", { volume = page and 0.4 or 1 }, 0.4)
end

function Menu:update()
    if input.was_pressed("pause") then
        self:turn_to(not self.page and "pause")
    end
end

function Menu:resume()
    self:turn_to(false)
end

function Menu:back()
    self:turn_to(self.page ~= "pause" and "pause")
end

function Menu:save()
    self:resume()
    saves.write("quick")
end

---@return GuiWidget[]
local function pause_page()
    return {
        gui.button({ text = text("resume"), on_press = "resume" }),
        gui.button({ text = text("save"), on_press = "save" }),
        gui.button({
            text = text("load"),
            disabled = not saves.exists("quick"),
            on_press = function()
                saves.load("quick")
            end,
        }),
        gui.button({ id = "settings", text = text("settings"), on_press = "turn_to" }),
        gui.button({ id = "mods", text = text("mods"), on_press = "turn_to" }),
        gui.button({
            text = text("quit"),
            on_press = function()
                app.quit()
            end,
        }),
    }
end

---@param bus string
---@return GuiWidget
local function volume(bus)
    return gui.slider({
        text = text("volume_" .. bus),
        value = audio.player_volume(bus),
        step = 0.05,
        on_change = function(value)
            audio.set_player_volume(bus, value)
        end,
    })
end

---@return GuiWidget[]
local function settings_page()
    local now = window.settings()
    return {
        gui.scroll({
            gap = 8,
            volume("master"),
            volume("music"),
            volume("effects"),
            gui.toggle({
                text = text("fullscreen"),
                value = now.mode == "fullscreen",
                on_change = function(is_on)
                    preferences.set("mode", is_on and "fullscreen" or "windowed")
                end,
            }),
            gui.toggle({
                text = text("vsync"),
                value = now.vsync,
                on_change = function(is_on)
                    preferences.set("vsync", is_on)
                end,
            }),
            gui.choice({
                text = text("ui_scale"),
                options = SIZES,
                value = now.ui_scale,
                on_change = function(scale)
                    preferences.set("ui_scale", scale)
                end,
            }),
            gui.choice({
                id = "language",
                text = text("language"),
                options = translation.languages(),
                value = translation.language(),
                on_change = translation.set_language,
            }),
        }),
        gui.button({ text = text("back"), on_press = "back" }),
    }
end

---@return GuiWidget[]
local function mods_page()
    local toggles = {}
    for index, info in ipairs(mods.list()) do
        toggles[index] = gui.toggle({
            id = info.name,
            text = info.problem and text("mod_failed", { title = info.title }) or info.title,
            value = info.is_enabled,
            on_change = function(is_on)
                mods.set_enabled(info.name, is_on)
            end,
        })
    end
    return {
        gui.scroll({ gap = 8, toggles }),
        gui.button({ text = text("mod_details"), on_press = mods.show_list }),
        gui.button({ text = text("back"), on_press = "back" }),
    }
end

local PAGES = { pause = pause_page, settings = settings_page, mods = mods_page }

---@return GuiWidget?
function Menu:show()
    if not self.page then
        return nil
    end
    local is_pause = self.page == "pause"
    return gui.stack({
        -- Each page then remembers its own focus.
        id = self.page,
        theme = theme,
        style = "backdrop",
        modal = true,
        on_back = "back",
        gui.column({
            style = "panel",
            anchor = "centre",
            margin = 16,
            width = "fill",
            max_width = is_pause and 360 or 540,
            gui.label({
                style = "title",
                text = text(is_pause and "paused" or self.page --[[@as string]]),
                margin = { 0, 0, 0, 6 },
            }),
            PAGES[self.page](),
        }),
    })
end

return Menu
