-- The tools as a whole: what always shows over the game, the dock of panels that F1 opens, the mods behind F9, and the
-- editor behind F10.

local console = require("editor.panels.console")
local dock_layout = require("editor.dock_layout")
local loading = require("editor.loading")
local mods = require("engine.mods")
local notifications = require("editor.notifications")
local preferences = require("editor.preferences")
local session = require("engine.session")
local tools = require("engine.tools")
local watches = require("editor.watches")

local DEFAULT_HEIGHT = 320

local shell = {
    ---Nil until the first frame.
    ---@type boolean?
    is_open = nil,
    has_editor = false,
    has_mod_list = false,
}

---@return DockLayout
local function default_layout()
    local others = { "Timeline", "Vars", "Machines", "Profiler", "Memory", "Targets" }
    return { parts = { { tabs = { "Console" } }, { tabs = others } }, share = 0.54 }
end

---@return DockLayout
local function layout()
    return preferences.get("layout", nil) or default_layout()
end

---@param ui Ui
local function draw_panels_menu(ui)
    for _, panel in ipairs(tools.panels()) do
        local is_shown = dock_layout.has(layout(), panel.title)
        if select(2, ui:checkbox(panel.title, is_shown)) then
            preferences.set("layout", (is_shown and dock_layout.without or dock_layout.showing)(layout(), panel.title))
        end
    end
    ui:separator()
    if ui:button("Reset the layout") then
        preferences.set("layout", nil)
    end
end

---@param ui Ui
local function draw_menu_bar(ui)
    ui:menu("Panels", draw_panels_menu)
    ui:row({ from_right = true }, function()
        if ui:button("Hide", { shortcut = "F1" }) then
            shell.is_open = false
        end
    end)
end

---@param ui Ui
---@param title string
local function draw_tab(ui, title)
    for _, panel in ipairs(tools.panels()) do
        if panel.title == title then
            return panel.draw(ui)
        end
    end
    ui:label(("No file in scripts/editor/panels/ has a panel '%s'."):format(title), { weak = true })
end

---@param ui Ui
local function draw_dock(ui)
    -- A layout that is damaged must not hide the menu that resets it.
    ui:contain("the layout", function()
        local arranged, is_changed = ui:dock("tools", layout(), draw_tab)
        if is_changed then
            preferences.set("layout", arranged)
        end
    end)
end

---@param ui Ui
local function draw_over_game(ui)
    if ui:shortcut("f1") then
        shell.is_open = not shell.is_open
    end
    local wants_prompt = not ui:is_typing() and ui:shortcut("backtick")
    if wants_prompt then
        shell.is_open = true
        preferences.set("layout", dock_layout.showing(layout(), console.title))
    end
    if shell.is_open then
        local most = math.max(ui:available_size().y * 0.7, 1)
        local size = math.clamp(preferences.get("height", DEFAULT_HEIGHT), 1, most)
        local height = ui:side("tools", { side = "bottom", size = size, margin = 0 }, function()
            ui:side("menu", { side = "top", margin = 3 }, function()
                ui:menu_bar(draw_menu_bar)
            end)
            draw_dock(ui)
        end)
        if math.abs(height - size) > 1 and height < most then
            preferences.set("height", height)
        end
    end
    if wants_prompt then
        -- Only now, so that the key itself is not typed.
        console.focus_prompt()
    end
    watches.draw(ui)
    notifications.draw(ui)
end

---@param ui Ui
local function draw_mod_list(ui)
    local toggles, is_wanted = ui:shortcut("f9"), mods.take_list_request()
    shell.has_mod_list = shell.has_mod_list or toggles or is_wanted
    if shell.has_mod_list then
        local mod_list = require("editor.mod_list")
        mod_list.is_open = is_wanted or mod_list.is_open ~= toggles
        mod_list.draw(ui)
    end
end

---@param ui Ui
function shell.draw(ui)
    local state = session.poll()
    if state.starts_editing and not state.has_project then
        return require("editor.welcome").draw(ui)
    end
    local switches = state.has_project and ui:shortcut("f10") or shell.is_open == nil and state.starts_editing
    if shell.is_open == nil then
        shell.is_open = tools.starts_open()
    end
    shell.has_editor = shell.has_editor or switches
    -- It is loaded only once it is wanted.
    local is_editing = shell.has_editor and require("editor.frame").run(ui, state, switches)
    if not is_editing and not state.is_for_player then
        draw_over_game(ui)
    elseif not is_editing and mods.list()[1] then
        notifications.draw(ui)
    end
    draw_mod_list(ui)
    if is_editing or not state.is_for_player then
        loading.draw(ui)
    end
    preferences.store_if_settled(ui:time())
end

return shell
