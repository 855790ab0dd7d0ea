-- The Viewport panel: a tab for each open file, and the picture of the one in front with its tools.

local camera = require("editor.viewport.camera")
local commands = require("editor.core.commands")
local documents = require("editor.core.documents")
local grid = require("editor.viewport.grid")
local history = require("editor.core.history")
local look = require("editor.look")
local playing = require("editor.core.playing")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local workspaces = require("editor.core.workspaces")

local LEAST_DRAG = 4

---What the mouse is doing over the picture.
---@class EditorPointer
---@field position? vector Where it is, in points from the top left corner; nil while it is elsewhere.
---@field origin vector Where its ray starts.
---@field direction? vector Where its ray points.
---@field pressed_at vector Where the left button last went down.
---@field is_down boolean Whether that is down.
---@field has_pressed boolean Whether it has just gone down.
---@field has_released boolean Whether it has just come up.
---@field has_moved boolean Whether it has left the place where it went down.
---@field ctrl boolean
---@field shift boolean
---@field alt boolean
---@field wheel number How far the wheel has turned up, in points.
---@field seconds number How long the frame is.
---@field is_drawn boolean Whether there is a picture for `rendering.pick`.

local viewport = {
    is_down = false,
    ---After Escape or a turn of the camera, the rest of a drag does nothing.
    is_spoilt = false,
    has_moved = false,
    pressed_at = vector.zero,
    ---The last frame's.
    ---@type View?
    view = nil,
}

---@param ui Ui
---@param view View
---@param response WidgetResponse
---@param moment EditorMoment
---@param is_steering boolean
---@return EditorPointer
local function read_pointer(ui, view, response, moment, is_steering)
    local held, position, was_down = moment.held, response.pointer, viewport.is_down
    viewport.is_down = response.held and held.left
    local has_pressed = (viewport.is_down or response.clicked) and not was_down and position ~= nil
    if has_pressed then
        viewport.pressed_at, viewport.has_moved, viewport.is_spoilt =
            position, --[[@as vector]]
            false,
            false
    end
    if was_down and held.left and ui:shortcut("escape") then
        history.cancel()
        viewport.is_spoilt = true
    end
    viewport.is_spoilt = viewport.is_spoilt or is_steering
    viewport.has_moved = viewport.has_moved
        or position ~= nil and vector.magnitude(position - viewport.pressed_at) > LEAST_DRAG
    local counts = not viewport.is_spoilt
    return {
        position = not is_steering and position or nil,
        origin = view.position,
        direction = position and not is_steering and view:direction(position) or nil,
        pressed_at = viewport.pressed_at,
        is_down = viewport.is_down and counts,
        has_pressed = has_pressed and counts,
        has_released = (was_down or has_pressed) and not viewport.is_down and counts,
        has_moved = viewport.has_moved,
        ctrl = held.ctrl,
        shift = held.shift,
        alt = held.alt,
        wheel = held.wheel,
        seconds = moment.seconds,
        is_drawn = moment.is_drawn,
    }
end

---@param ui Ui
local function draw_tabs(ui)
    for _, workspace in ipairs(table.clone(workspaces.all)) do
        local name = workspace.path:match("[^/]*$") .. (documents.is_dirty(workspace.document) and " *" or "")
        local icon = workspace.kind_name == "animation" and "film" or shapes.file_icon(workspace.path)
        ui:scope({ id = workspace.stage }, function()
            ui:row({ gap = 0 }, function()
                if ui:button(name, { icon = icon, flat = true, selected = workspace == workspaces.current }) then
                    popups.try(workspaces.open, workspace.path, workspace.kind_name)
                end
                ui:tooltip(workspace.path)
                if rows.icon_button(ui, "Close " .. workspace.path:match("[^/]*$"), "x", { colour = look.FAINT }) then
                    workspaces.close(workspace)
                end
            end)
        end)
    end
    commands.button(ui, "file.open", true)
end

---@param ui Ui
local function draw_game(ui)
    ui:viewport("Game", { shows_game = true, takes_input = not popups.waiting[1] }, function(_, size)
        ui:paint_rectangle(
            vector.one,
            size - vector.one * 2,
            { colour = playing.is_paused() and look.AMBER or look.LIVE, width = 2 }
        )
    end)
end

---@param ui Ui
---@param workspace Workspace
---@param moment EditorMoment
local function draw_picture(ui, workspace, moment)
    ui:viewport("Picture", function(_, size)
        local response = ui:response()
        local is_steering = not ui:dragged("asset")
            and camera.steer(workspace.camera, response, moment.held, moment.seconds)
        local view = camera.view(workspace.camera, size)
        viewport.view = view
        if preferences.get("shows_grid", true) and not workspace.has_no_grid then
            grid.draw(workspace.camera)
        end
        workspaces.call(workspace, "overlay", ui, view, read_pointer(ui, view, response, moment, is_steering))
        grid.draw_axes(ui, view)
    end)
end

---@param ui Ui
---@param moment EditorMoment
function viewport.draw(ui, moment)
    ui:scroll("tabs", { height = 24, sideways = true }, function()
        ui:row({ gap = 2 }, draw_tabs)
    end)
    local workspace = workspaces.current
    if playing.covers(workspace) then
        return draw_game(ui)
    elseif not workspace then
        ui:label("Nothing is open. Double-click a file among the assets, or start here:", look.WEAK)
        return ui:row(function()
            commands.button(ui, "file.new_level")
            commands.button(ui, "file.open")
        end)
    end
    local kind = workspaces.kind(workspace)
    ui:row({ wraps = true, gap = 3 }, function()
        workspaces.call(workspace, "toolbar", ui)
        commands.button(ui, "view.focus", true)
        commands.button(ui, "view.grid", true)
    end)
    if kind.sheet then
        local place = {
            side = kind.sheet_side or "bottom",
            size = kind.sheet_size and kind.sheet_size * ui:available_size().x or nil,
        }
        ui:side("sheet of " .. workspace.kind_name, place, function()
            workspaces.call(workspace, "sheet", ui)
        end)
    end
    -- A button may have gone to another tab.
    if workspace == workspaces.current then
        draw_picture(ui, workspace, moment)
    end
end

return viewport
