-- Works the editor from a spec, by its widgets.

local assets = require("engine.assets")
local browser = require("editor.views.browser")
local desk = require("editor.core.desk")
local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local frame = require("editor.frame")
local history = require("editor.core.history")
local notifications = require("editor.notifications")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local project = require("engine.project")
local session = require("engine.session")
local table_text = require("engine.table_text")
local toolbox = require("editor.level.toolbox")
local ui_test = require("engine.ui_test")
local viewport = require("editor.views.viewport")
local workspaces = require("editor.core.workspaces")
local world = require("engine.world")

local LEVEL = "prefabs/level.prefab"
local FIRST_TEXTS = {}
for _, path in ipairs({ LEVEL, "prefabs/crate.prefab", "prefabs/player.prefab" }) do
    FIRST_TEXTS[path] = project.read(path)
end

local driver = { LEVEL = LEVEL, FIRST_TEXTS = FIRST_TEXTS }

function driver.wait(frames)
    for _ = 1, frames or 3 do
        world.draw()
    end
end

-- Forgets all that a new process would not know.
function driver.stop()
    for _, workspace in ipairs(table.clone(workspaces.all)) do
        workspaces.remove(workspace)
    end
    assets.wait()
    assets.unload_unused()
    for path in pairs(documents.by_path) do
        project.draft(path, nil)
        documents.note_change(path)
    end
    documents.by_path, history.steps, history.done, popups.waiting, disk.disputed = {}, {}, 0, {}, {}
    frame.has_started, frame.is_shown, desk.state, toolbox.chosen = false, false, nil, "move"
    notifications.shown, notifications.coming = {}, {}
    browser.folder, browser.search = "", ""
    preferences.set("editor_layout", nil)
    preferences.set("snap", nil)
    project.delete(".moonseed/editor.data")
    project.delete(require("editor.core.recovery").path)
end

function driver.start(path, kind)
    ui_test.show(function(ui)
        frame.run(ui, session.poll(), not frame.has_started)
    end)
    if path then
        workspaces.open(path, kind)
    end
    driver.wait()
end

function driver.start_afresh()
    for path, text in pairs(FIRST_TEXTS) do
        project.write(path, text)
    end
    require("editor.core.files").forget()
    driver.start()
end

function driver.reopen()
    local path, kind = workspaces.current.path, workspaces.current.kind_name
    driver.stop()
    driver.start(path, kind)
end

function driver.take_warnings()
    driver.wait(1)
    local texts = {}
    for _, notice in ipairs(notifications.shown) do
        texts[#texts + 1] = notice.is_warning and notice.text or nil
    end
    notifications.shown = {}
    return table.concat(texts, "\n")
end

function driver.finish()
    local warnings = driver.take_warnings() .. tostring(workspaces.current and workspaces.current.failure or "")
    driver.stop()
    assert(warnings == "", warnings)
end

function driver.shows(text)
    return table.concat(ui_test.texts(), "\n"):find(text, 1, true) ~= nil
end

-- A file as saving would write it.
function driver.text(path)
    return documents.text(documents.open(path or LEVEL))
end

function driver.saved(path)
    return table_text.parse(project.read(path or LEVEL))
end

function driver.entry(id)
    return workspaces.current.document.units[id]
end

function driver.middle(label, nth)
    local widget = assert(ui_test.find(label, nth), label)
    return widget.position + widget.size / 2
end

-- Where a point of the world is on the screen.
function driver.on_screen(point)
    return (ui_test.find("Picture").position + viewport.view:project(point)) * vector.create(1, 1, 0)
end

function driver.click_at(place)
    ui_test.point(place)
    ui_test.hold("mouse_left", true)
    ui_test.hold("mouse_left", false)
    driver.wait()
end

function driver.drag(from, to, meanwhile)
    ui_test.point(from)
    ui_test.hold("mouse_left", true)
    for step = 1, 4 do
        ui_test.point(from + (to - from) * step / 4)
    end
    if meanwhile then
        meanwhile()
    end
    ui_test.hold("mouse_left", false)
    driver.wait()
end

-- Drags the move or scale gizmo's arrow, as far as would take it so many metres.
function driver.drag_arrow(origin, way, meanwhile)
    local grip = origin + vector.normalize(way) * viewport.view:metres_per_point(origin) * 70
    driver.drag(driver.on_screen(grip), driver.on_screen(grip + way), meanwhile)
end

function driver.enter(label, text, nth)
    ui_test.type(label, tostring(text), nth)
    ui_test.press("enter")
end

function driver.pick(text)
    driver.enter("Search for", text)
end

function driver.command(title)
    ui_test.press("ctrl+p")
    driver.pick(title)
end

function driver.choose(label, choice)
    ui_test.click(label)
    ui_test.click(choice)
end

-- Edits, undoes, redoes, saves and reopens the file in view, and checks its bytes at each step.
function driver.round_trip(edit)
    local path = workspaces.current.document.path
    local first, done = project.read(path), history.done
    edit()
    local edited, steps = driver.text(path), history.done - done
    assert(edited ~= first and steps > 0, "nothing was edited")
    assert(project.read(path) == first, "the file has changed before it was saved")
    for _ = 1, steps do
        ui_test.press("ctrl+z")
    end
    assert(driver.text(path) == first, "undoing has not given the first bytes")
    for step = 1, steps do
        ui_test.press(step % 2 == 0 and "ctrl+y" or "ctrl+shift+z")
    end
    assert(driver.text(path) == edited, "redoing has not given the last bytes")
    ui_test.press("ctrl+s")
    assert(project.read(path) == edited and driver.shows("All saved"), "it has not been saved")
    assert(driver.take_warnings() == "")
    driver.reopen()
    assert(driver.text(path) == edited)
    return steps
end

return driver
