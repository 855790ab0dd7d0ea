-- The Assets panel: the project's folders, and their files as tiles to open and to drag.

local assets = require("engine.assets")
local commands = require("editor.core.commands")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local look = require("editor.look")
local moving = require("editor.core.moving")
local picker = require("editor.core.picker")
local placing = require("editor.level.placing")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local thumbnails = require("editor.views.thumbnails")
local tools = require("engine.tools")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local TILE, PICTURE, GAP = vector.create(84, 90, 0), 64, 8
local MIDDLE = vector.create(0.5, 0.5, 0)
local LONGEST_NAME = 12
local ALL_KINDS = "All kinds"

local browser = {
    folder = "",
    search = "",
    kind = ALL_KINDS,
    ---@type string?
    selected = nil,
    ---@type { of: table, folders: string[], kinds: string[] }?
    index = nil,
    ---@type { of: table, filter: string, paths: string[] }?
    found = nil,
}

---@return { folders: string[], kinds: string[] }
local function index()
    local all = files.all()
    if not (browser.index and browser.index.of == all) then
        local folders, kinds = { [""] = true }, {}
        for _, path in ipairs(all) do
            kinds[values.label(shapes.kind_of(path) or "")] = true
            for last in path:gmatch("()/") do
                folders[path:sub(1, tonumber(last))] = true
            end
        end
        browser.index = {
            of = all,
            folders = values.names(folders),
            kinds = values.joined({ ALL_KINDS }, unpack(values.names(kinds))),
        }
    end
    return browser.index
end

---A search looks through all folders.
---@return string[]
local function found()
    local all, search = files.all(), browser.search:lower()
    local filter = table.concat({ browser.folder, search, browser.kind }, "\n")
    if not (browser.found and browser.found.of == all and browser.found.filter == filter) then
        local paths = {}
        for _, path in ipairs(all) do
            local fits = search ~= "" or path:sub(1, #browser.folder) == browser.folder
            for word in search:gmatch("%S+") do
                fits = fits and path:lower():find(word, 1, true) ~= nil
            end
            paths[#paths + 1] = fits
                    and (browser.kind == ALL_KINDS or browser.kind == values.label(shapes.kind_of(path) or ""))
                    and path
                or nil
        end
        browser.found = { of = all, filter = filter, paths = paths }
    end
    return browser.found.paths
end

---@param path string
local function open(path)
    if workspaces.can_open(path) then
        workspaces.open(path)
    elseif shapes.kind_of(path) == "script" or shapes.kind_of(path) == "shader" then
        tools.open_file(path)
    end
end

---@param path string
local function ask_to_move(path)
    popups.ask("Rename or move", "Path", path, "Move", function(typed)
        local folder, ending = path:match("^(.*)/[^/.]*(.*)$")
        local new = typed:lower() == path:lower() and typed
            or files.new_path(typed, folder, ending:find("%.ron$") and ending or ending:match("%.%w+$"))
        moving.move({ [path] = new })
        browser.selected = new
    end)
end

---@param folder string
local function ask_to_move_folder(folder)
    popups.ask("Rename or move", "Folder", folder:sub(1, -2), "Move", function(typed)
        local moves, new = {}, typed:gsub("/*$", "/", 1)
        for _, path in ipairs(new ~= folder and assets.list(folder:sub(1, -2)) or {}) do
            moves[path] =
                files.new_path(new .. path:sub(#folder + 1), folder:match("^[^/]*"), path:match("%.%w+$") or "")
        end
        moving.move(moves)
        browser.folder = new
    end)
end

---@param path string
local function show_users(path)
    documents.publish_all()
    local choices = {}
    for number, user in ipairs(assets.users(path)) do
        choices[number] = { text = user, icon = shapes.file_icon(user), value = user }
    end
    if choices[1] then
        return picker.show("These use " .. path:match("[^/]*$"), choices, open)
    end
    popups.create(path:match("[^/]*$")):message("Nothing uses it."):button("OK"):show()
end

---@param ui Ui
---@param path string
local function fill_menu(ui, path)
    local level, kind = workspaces.level(), shapes.kind_of(path)
    ---@param title string
    ---@param icon string
    ---@param is_offered any
    ---@param action fun(path: string)
    local function item(title, icon, is_offered, action)
        if is_offered and ui:button(title, { icon = icon }) then
            popups.try(action, path)
        end
    end
    item("Open", "folder-open", workspaces.can_open(path) or kind == "script" or kind == "shader", open)
    item("Add to the level", "plus", level and placing.entry_for(path), function()
        placing.add_in_view(level --[[@as Level]], assert(placing.entry_for(path)))
    end)
    item("Make a variant…", "git-branch", kind == "prefab", files.ask_for_variant)
    item("Show what uses it", "search", true, show_users)
    item("Copy the path", "copy", true, function()
        ui:copy(path)
    end)
    -- Prefabs name a script by its module, and so would not follow.
    item("Rename or move…", "pencil", kind ~= "script", ask_to_move)
    item("Delete…", "trash-2", true, files.ask_to_delete)
end

---@param ui Ui
---@param path string
local function draw_tile(ui, path)
    local name, response = path:match("[^/]*$"), nil
    ui:canvas(name, { width = TILE.x, height = TILE.y }, function()
        response = ui:response()
        if browser.selected == path or response.hovered then
            ui:paint_rectangle(
                vector.zero,
                TILE,
                { fill = browser.selected == path and look.SELECTED or look.HOVERED, rounding = 4 }
            )
        end
        local corner, size, icon =
            vector.create((TILE.x - PICTURE) / 2, 4, 0), vector.one * PICTURE, ui:icon(shapes.file_icon(path))
        local colour = shapes.kind_of(path) == "prefab" and look.PREFAB or look.TEXT
        if thumbnails.paint(ui, path, corner, size) then
            ui:paint_text(corner + size - vector.one * 9, icon, { colour = colour, anchor = MIDDLE, size = 12 })
        else
            ui:paint_rectangle(corner, size, { fill = look.WELL, rounding = 4 })
            ui:paint_text(corner + size / 2, icon, { colour = colour, opacity = 0.7, anchor = MIDDLE, size = 28 })
        end
        local stem = shapes.stem(path)
        local cut = (utf8.len(stem) or 0) > LONGEST_NAME and stem:sub(1, utf8.offset(stem, LONGEST_NAME) - 1) .. "…"
            or stem
        ui:paint_text(
            vector.create(TILE.x / 2, TILE.y - 11, 0),
            cut,
            { colour = look.TEXT, anchor = MIDDLE, size = 11.5 }
        )
    end)
    ---@cast response WidgetResponse
    if response.clicked or response.right_clicked then
        browser.selected = path
    end
    if response.double_clicked then
        popups.try(open, path)
    end
    if not rows.has_attention(path, response) then
        return
    end
    ui:tooltip(path)
    ui:drag_source("asset", path, name)
    ui:context_menu(function()
        fill_menu(ui, path)
    end)
end

---@param ui Ui
---@param folder string
local function draw_folder(ui, folder)
    local _, depth = folder:gsub("/", "")
    local is_shown = browser.folder == folder and browser.search == ""
    if
        rows.draw(
            ui,
            folder:match("([^/]*)/$") or "Project",
            { icon = is_shown and "folder-open" or "folder", depth = depth - 1, is_selected = is_shown }
        ).clicked
    then
        browser.folder, browser.search = folder, ""
    end
    ---@type string?
    local path = depth > 0 and ui:drop_target("asset") or nil
    if path and path:match("^.*/") ~= folder then
        popups.try(function()
            local name = shapes.kind_of(path) ~= "script" and path:match("[^/]*$")
                or error("a script cannot be moved here", 0)
            moving.move({ [path] = files.new_path(folder .. name, path:match("^[^/]*"), name:match("%.%w+$")) })
        end)
    end
    if depth > 1 and not folder:find("^scripts/") then
        ui:context_menu(function()
            if ui:button("Rename or move…", { icon = "pencil" }) then
                ask_to_move_folder(folder)
            end
        end)
    end
end

---@param ui Ui
function browser.draw(ui)
    local known = index()
    ui:side("folders", { side = "left", size = 170, margin = 2 }, function()
        ui:list("folders", { count = #known.folders, row_height = rows.HEIGHT }, function(_, number)
            draw_folder(ui, known.folders[number])
        end)
    end)
    ui:row(function()
        ui:menu(ui:icon("plus") .. " New", function()
            commands.fill_menu(ui, "File", "New")
        end)
        commands.button(ui, "file.import", false, true)
        browser.kind = ui:choice("Kind of file", browser.kind, known.kinds, { hides_label = true, width = 100 })
        browser.search = ui:input("Search the assets", browser.search, { placeholder = "Search", hides_label = true })
    end)
    local paths, across = found(), math.max(math.floor((ui:available_size().x - 12) / (TILE.x + GAP)), 1)
    if not paths[1] then
        return ui:label("Nothing here. Drop a file on the window to import it.", look.WEAK)
    end
    ui:list("files", { count = math.ceil(#paths / across), row_height = TILE.y }, function(_, row)
        for number = (row - 1) * across + 1, math.min(row * across, #paths) do
            draw_tile(ui, paths[number])
        end
    end)
end

return browser
