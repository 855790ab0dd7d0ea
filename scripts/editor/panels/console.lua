-- The log, with its filters, and the prompt.

local colours = require("editor.console.colours")
local lines = require("editor.console.lines")
local preferences = require("editor.preferences")
local prompt = require("editor.console.prompt")
local tools = require("engine.tools")

local ROW_HEIGHT = 18
local LEVEL_TITLES = { debug = "Debug", info = "Info", warning = "Warnings", error = "Errors" }

local console = {
    title = "Console",
    ---@type LogLevel[]
    hidden_levels = {},
    ---@type string[]
    hidden_sources = {},
    search = "",
    shows_colours = false,
    is_at_end = true,
    wants_end = false,
}

function console.focus_prompt()
    prompt.wants_focus = true
end

---@param hidden string[]
---@param name string
local function toggle(hidden, name)
    local place = table.find(hidden, name)
    if place then
        table.remove(hidden, place)
    else
        table.insert(hidden, name)
    end
end

---@param ui Ui
---@param summary LogSummary
local function draw_view_menu(ui, summary)
    for _, source in ipairs(summary.sources) do
        if select(2, ui:checkbox(source, not table.find(console.hidden_sources, source))) then
            toggle(console.hidden_sources, source)
        end
    end
    ui:separator()
    local folds, is_changed = ui:checkbox("Fold repeats", preferences.get("console.folds", true))
    if is_changed then
        preferences.set("console.folds", folds)
    end
    console.shows_colours = ui:checkbox("Edit colours", console.shows_colours)
end

---@param ui Ui
---@param summary LogSummary
local function draw_toolbar(ui, summary)
    if ui:button("Clear") then
        tools.clear_log()
    end
    for _, level in ipairs(colours.LEVELS) do
        local label = ("%s %d"):format(LEVEL_TITLES[level], summary.by_level[level])
        local is_shown = not table.find(console.hidden_levels, level)
        if
            ui:selectable(
                label,
                is_shown,
                is_shown and { colour = vector.lerp(colours.of(level), vector.one, 0.3) } or { weak = true }
            )
        then
            toggle(console.hidden_levels, level)
        end
    end
    ui:menu("View", function()
        draw_view_menu(ui, summary)
    end)
    ui:row({ from_right = true }, function()
        console.wants_end = ui:button("Newest", { enabled = not console.is_at_end }) or console.wants_end
        console.search = ui:input("Search", console.search, { placeholder = "Search", hides_label = true })
    end)
end

---@param ui Ui
---@param index integer
local function draw_line(ui, index)
    local line = tools.log_line(index)
    if line then
        lines.draw(ui, line)
    end
end

---@param ui Ui
function console.draw(ui)
    local summary = tools.filter_log({
        hidden_levels = console.hidden_levels,
        hidden_sources = console.hidden_sources,
        search = console.search,
        folds = preferences.get("console.folds", true),
    })
    ui:row({ gap = 4 }, function()
        draw_toolbar(ui, summary)
    end)
    if console.shows_colours then
        colours.draw_editor(ui)
    end
    ui:side("prompt", { side = "bottom", margin = 2 }, function()
        console.wants_end = prompt.draw(ui) or console.wants_end
    end)
    ---@type ListOptions
    local list = { count = summary.count, dropped = summary.dropped, row_height = ROW_HEIGHT, follows_end = true }
    list.scroll_to, console.wants_end = console.wants_end and summary.count or nil, false
    console.is_at_end = ui:list("lines", list, draw_line)
end

return console
