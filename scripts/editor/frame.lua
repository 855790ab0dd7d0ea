-- One frame of the editor: what it keeps up with, how it takes turns with the game, and then its window.

local app = require("engine.app")
local clipboard = require("editor.core.clipboard")
local commands = require("editor.core.commands")
local desk = require("editor.core.desk")
local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local history = require("editor.core.history")
local importing = require("editor.views.importing")
local jobs = require("editor.core.jobs")
local notifications = require("editor.notifications")
local pasting = require("editor.level.pasting")
local playing = require("editor.core.playing")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local project = require("engine.project")
local recovery = require("editor.core.recovery")
local session = require("engine.session")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local studio = require("editor.core.studio")
local thumbnails = require("editor.views.thumbnails")
local tools = require("engine.tools")
local welcome = require("editor.welcome")
local window = require("editor.views.window")
local workspaces = require("editor.core.workspaces")

local LONGEST_FRAME, DESK_SECONDS = 0.1, 3

local frame = {
    has_started = false,
    is_shown = false,
    ---Whether the program was started to play, and so ends with its game.
    ends_with_game = false,
    ---The level that the game was in when F10 last left it.
    ---@type string?
    level_left = nil,
    was_pressing = false,
    was_typing = false,
    time = 0,
    desk_time = 0,
}

---@param state SessionState
local function start(state)
    jobs.edited_mod = state.edited_mod
    frame.has_started, frame.ends_with_game, playing.has_game = true, state.is_game_running, state.is_game_running
    local left, current = desk.read(), nil
    for index, tab in ipairs(left.tabs) do
        local is_open, workspace = pcall(function()
            return workspaces.open(tab.path, tab.kind)
        end)
        current = is_open and index == left.current and workspace or current
    end
    if current then
        workspaces.show(current)
    elseif not workspaces.current and shapes.project().config.level then
        popups.try(workspaces.open, shapes.project().config.level)
    end
    recovery.offer(workspaces.open)
    if state.edited_mod then
        notifications.add(("What you save goes into the mod '%s'\n%s"):format(state.edited_mod, project.folder()))
    else
        welcome.remember(project.folder())
    end
end

---@param is_first boolean
local function switch(is_first)
    frame.is_shown = not frame.is_shown
    if frame.is_shown and playing.has_game and not playing.is_playing then
        local level = tools.level()
        if level and (is_first or level ~= frame.level_left) then
            workspaces.open(level)
        end
        frame.level_left = level
    elseif not frame.is_shown and playing.has_game then
        history.seal()
        documents.publish_all()
    elseif not frame.is_shown then
        playing.launch(playing.likely_level())
    end
end

---Asks about unsaved work, and ends the program.
function frame.close()
    local function quit()
        desk.write(workspaces.all, workspaces.current)
        recovery.forget()
        preferences.store()
        app.quit()
    end
    frame.is_shown = frame.is_shown or documents.unsaved()[1] ~= nil
    disk.ask_to_save(documents.unsaved(), quit, quit)
end

---@param state SessionState
---@param switches boolean
local function keep_up(state, switches)
    local is_first = not frame.has_started
    if is_first then
        start(state)
    end
    local has_game_ended = playing.has_game and not state.is_game_running
    playing.keep_up(state.is_game_running)
    if state.is_asked_to_close or has_game_ended and not frame.is_shown and frame.ends_with_game then
        frame.close()
    elseif has_game_ended and not frame.is_shown then
        frame.is_shown = true
    elseif switches then
        switch(is_first)
    end
    frame.ends_with_game = frame.ends_with_game and playing.has_game and not playing.is_playing
    files.follow(project.take_changes())
    for _, file in ipairs(project.take_dropped()) do
        frame.is_shown = true
        popups.try(importing.offer, file)
    end
    jobs.keep_up()
    recovery.keep_up()
end

---Has the workspace in view follow its document, and lets time pass in it.
---@param seconds number
local function update_workspace(seconds)
    local is_followed, thrown = pcall(workspaces.check)
    local current = workspaces.current
    if current then
        current.failure = not is_followed and thrown or nil
        stage.begin_frame(seconds)
        studio.follow(current.studio, current.camera)
        local is_updated, problem = pcall(workspaces.call, current, "update", seconds)
        current.failure = current.failure or not is_updated and problem or nil
    end
end

local function settle_workspace()
    for _, problem in ipairs(workspaces.current and stage.settle() or {}) do
        tools.echo(problem)
        notifications.add(problem, true)
    end
end

---@param ui Ui
---@param state SessionState
local function draw(ui, state)
    local held, seconds = ui:held(), math.clamp(ui:time() - frame.time, 0, LONGEST_FRAME)
    if held.left and not frame.was_pressing then
        history.seal()
    end
    -- The frame in which a drag ends is still part of it.
    history.is_in_gesture = held.left or frame.was_pressing or frame.was_typing
    update_workspace(seconds)
    if not popups.waiting[1] then
        commands.hear(ui, held.pressed, not held.right and not window.is_game_in_front())
    end
    if held.pasted and not ui:is_typing() then
        clipboard.deliver(held.pasted, pasting.paste)
    end
    popups.draw(ui)
    window.draw(ui, { held = held, seconds = seconds, is_drawn = state.is_drawn })
    notifications.draw(ui, true)
    settle_workspace()
    documents.sweep()
    frame.time, frame.was_pressing, frame.was_typing = ui:time(), held.left, ui:is_typing()
    history.is_in_gesture = held.left or frame.was_typing
    if not history.is_in_gesture then
        history.seal()
        thumbnails.keep_up(state.is_drawn)
    end
    if ui:time() - frame.desk_time > DESK_SECONDS and not held.left then
        frame.desk_time = ui:time()
        desk.write(workspaces.all, workspaces.current)
    end
end

---Returns whether the editor fills the window.
---@param ui Ui
---@param state SessionState
---@param switches boolean Whether the user wants to go from the game to the editor, or back.
---@return boolean
function frame.run(ui, state, switches)
    switches, window.wants_game = switches or window.wants_game, false
    state.is_asked_to_close, window.wants_to_close = state.is_asked_to_close or window.wants_to_close, false
    popups.try(keep_up, state, switches)
    local current = workspaces.current
    local name = current and current.path:match("[^/]*$") .. (documents.unsaved()[1] and " *" or "") .. " - " or ""
    local of_mod = state.edited_mod and state.edited_mod .. ", a mod of " or ""
    session.configure({
        is_shown = frame.is_shown,
        holds_game = frame.is_shown and not playing.is_playing,
        stays_open = true,
        title = ("%s%s%s - Moonseed"):format(name, of_mod, tostring(shapes.project().config.name or "Untitled")),
    })
    if frame.is_shown then
        draw(ui, state)
    end
    return frame.is_shown
end

return frame
