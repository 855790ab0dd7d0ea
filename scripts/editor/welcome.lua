-- What Moonseed shows when it is started with no project: it makes a new one, or opens one.

local app = require("engine.app")
local look = require("editor.look")
local preferences = require("editor.preferences")
local project = require("engine.project")
local rows = require("editor.views.rows")
local session = require("engine.session")

local WIDTH, SHOWN_FOLDERS, MAX_RECENT = 560, 9, 5

local welcome = {
    ---@type string?
    folder = nil,
    ---@type { name: string, is_project: boolean }[]
    inside = {},
    is_project = false,
    name = "My game",
    ---@type { number: integer, folder: string, lines: string[] }?
    making = nil,
    ---@type string?
    failure = nil,
}

---@param folder string
---@return boolean
local function is_project(folder)
    return table.find(project.browse(folder .. "/scripts"), "main.lua") ~= nil
end

---Puts a project first among those that are offered.
---@param folder string
function welcome.remember(folder)
    local recent = { folder }
    for _, other in ipairs(preferences.get("recent_projects", nil) or {}) do
        recent[#recent + 1] = other ~= folder and #recent < MAX_RECENT and other or nil
    end
    preferences.set("recent_projects", recent)
end

---@param folder string
local function go_to(folder)
    welcome.folder, welcome.inside, welcome.is_project = folder, {}, is_project(folder)
    for _, name in ipairs(folder:find("^%a?:?[/\\]") and project.browse(folder) or {}) do
        if name:find("^[^.].*/$") then
            table.insert(welcome.inside, { name = name:sub(1, -2), is_project = is_project(folder .. "/" .. name) })
        end
    end
end

---@param folder string
local function open(folder)
    if is_project(folder) then
        session.open_project(folder)
        app.quit()
    else
        welcome.failure = folder .. " is no project: it has no scripts/main.lua."
    end
end

local function keep_up()
    local making = welcome.making
    local news = making and project.poll_job(making.number)
    if making and news then
        table.move(news.lines, 1, #news.lines, #making.lines + 1, making.lines)
        if news.status == 0 then
            open(making.folder)
        elseif news.status then
            welcome.failure = table.concat(making.lines, "\n"):gsub("^error: ", "")
        end
        welcome.making = not news.status and making or nil
    end
end

---@param ui Ui
local function draw_folders(ui)
    local folder = assert(welcome.folder):gsub("[/\\]*$", "/", 1)
    ui:row(function()
        if rows.icon_button(ui, "Go up", "arrow-up") then
            go_to(folder:match("^(.*[/\\])[^/\\]+/$") or folder)
        end
        local typed, is_changed = ui:input("Folder", assert(welcome.folder), { hides_label = true })
        if is_changed then
            go_to(typed)
        end
    end)
    local inside = welcome.inside
    ui:list(
        "folders",
        { count = #inside, row_height = rows.HEIGHT, height = SHOWN_FOLDERS * rows.HEIGHT },
        function(_, index)
            local it = inside[index]
            local row = { icon = it.is_project and "package" or "folder", detail = it.is_project and "Open" or nil }
            row.colour = it.is_project and look.PREFAB or nil
            if rows.draw(ui, it.name, row).clicked then
                (it.is_project and open or go_to)(folder .. it.name .. "/")
            end
        end
    )
    ui:space(math.max(SHOWN_FOLDERS - #inside, 0) * rows.HEIGHT)
    ui:separator()
    ui:row(function()
        welcome.name = ui:input("Name", welcome.name, { width = 220 })
        local is_named = welcome.name:find("^[^.%s]") ~= nil and not welcome.name:find('[/\\<>:"|?*]')
        local can_make = is_named and folder:find("^%a?:?[/\\]") ~= nil and not welcome.making
        if ui:button("Create it here", { icon = "plus", selected = true, enabled = can_make }) then
            local place = folder .. welcome.name
            welcome.making, welcome.failure =
                { number = project.start_job({ "new", place }), folder = place, lines = {} }, nil
        end
        if welcome.is_project and ui:button("Open this folder", { icon = "folder-open" }) then
            open(folder)
        end
    end)
end

---@param ui Ui
function welcome.draw(ui)
    session.configure({ is_shown = true, holds_game = true, stays_open = false, title = "Moonseed" })
    if not welcome.folder then
        go_to(session.home_folder() .. "/")
    end
    keep_up()
    ui:paint_rectangle(vector.zero, ui:available_size(), { fill = look.BACKDROP })
    ui:overlay("welcome", { anchor = vector.create(0.5, 0.4, 0), width = WIDTH }, function()
        ui:group({ fill = look.HEADER }, function()
            ui:label(ui:icon("sprout") .. " Moonseed", { size = 26, strong = true })
            ui:label("Create a project, or open one.", look.WEAK)
            for index, folder in ipairs(preferences.get("recent_projects", nil) or {}) do
                if index == 1 then
                    rows.heading(ui, "Recent")
                end
                if
                    rows.draw(ui, folder:match("[^/\\]*$"), { icon = "package", colour = look.PREFAB, detail = folder }).clicked
                then
                    open(folder)
                end
            end
            rows.heading(ui, "On this computer")
            draw_folders(ui)
            if welcome.failure then
                ui:label(welcome.failure, { colour = look.RED })
            end
        end)
    end)
end

return welcome
