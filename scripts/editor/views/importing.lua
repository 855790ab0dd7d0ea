-- Brings a file from anywhere into the project: a dialog that lists what is in it, and writes its descriptions.

local assets = require("engine.assets")
local browser = require("editor.views.browser")
local descriptions = require("editor.core.descriptions")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local forms = require("editor.forms")
local history = require("editor.core.history")
local look = require("editor.look")
local notifications = require("editor.notifications")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local project = require("engine.project")
local ron = require("editor.core.ron")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local table_text = require("engine.table_text")
local values = require("editor.core.values")

local FOLDERS = { model = "assets/models", texture = "assets/textures", sound = "assets/sounds", font = "assets/fonts" }

---@class Import
---@field file string
---@field kind string
---@field path string
---@field facts AssetFacts
---@field description table
---@field own_parts table<string, boolean> Those that are to be models of their own.
---@field own_clips table<string, boolean>
---@field makes_prefab boolean

local importing = {}

---@param paths string[]
local function drop_drafts(paths)
    for _, path in ipairs(paths) do
        project.draft(path, nil)
    end
end

---The texts that go with it, by their paths.
---@param import Import
---@param path string
---@return table<string, string>
local function texts_of(import, path)
    local texts, stem, name = {}, path:match("^(.*)%.%w+$"), path:match("[^/]*$")
    ---@param inner string
    ---@param ending string
    ---@param own table
    local function add(inner, ending, own)
        own.format, own.source, own.scale = 1, name, import.description.scale
        texts[files.free_path(stem .. "_" .. inner:lower():gsub("[%s%p]+", "_"), ending)] = ron.write(own)
    end
    texts[path .. ".ron"] = ron.write(values.with(import.description, { "format" }, 1))
    for part, is_own in pairs(import.own_parts) do
        if is_own then
            add(part, ".model.ron", { mesh = part, collider = import.description.collider })
        end
    end
    for clip, is_own in pairs(import.own_clips) do
        if is_own then
            add(clip, ".clip.ron", { clip = clip })
        end
    end
    if import.makes_prefab then
        local root =
            { name = values.label(shapes.stem(path)), components = { Model = { source = path }, Collider = {} } }
        texts[files.free_path("prefabs/" .. shapes.stem(path), ".prefab")] =
            table_text.write({ format = 1, entities = { root = root } })
    end
    return texts
end

---Writes all of it or none, and returns the paths.
---@param import Import
---@param path string
---@return string[]
local function write(import, path)
    local drafted, written = project.draft_copy(import.file, path), {}
    local succeeded, thrown = pcall(function()
        for own, text in pairs(import.kind ~= "font" and texts_of(import, path) or {}) do
            project.draft(own, text)
            table.insert(drafted, own)
        end
        for _, own in ipairs(drafted) do
            if project.exists(own) then
                error(own .. " exists already; choose another folder", 0)
            end
        end
        assets.facts(path)
        for _, own in ipairs(drafted) do
            project.save_draft(own)
            table.insert(written, own)
        end
    end)
    drop_drafts(drafted)
    if not succeeded then
        for _, own in ipairs(written) do
            project.delete(own)
        end
        error(thrown, 0)
    end
    return written
end

---@param import Import
local function finish(import)
    local path = files.new_path(import.path, FOLDERS[import.kind], import.file:match("%.%w+$"):lower())
    local written, trashed = nil, {}
    history.act("Import " .. path:match("[^/]*$"), function()
        written = written or write(import, path)
        for own, place in pairs(trashed) do
            project.rename(place, own)
        end
        files.follow(written)
    end, function()
        for _, own in ipairs(written or {}) do
            files.close(own)
            trashed[own] = project.exists(own) and documents.trash(own) or nil
        end
        files.follow(written or {})
    end)

    browser.folder, browser.search, browser.selected = path:match("^.*/"), "", path
    notifications.add("Imported " .. path)
end

---@param ui Ui
---@param title string
---@param names string[]?
---@param own table<string, boolean>? Given, each can be ticked.
local function draw_names(ui, title, names, own)
    if names and names[1] then
        ui:tree(("%s (%d)"):format(title, #names), { open = #names <= 6 }, function()
            ui:list(title, { count = #names, row_height = 20, height = 130 }, function(_, index)
                if own then
                    own[names[index]] = ui:checkbox(names[index], own[names[index]] or false)
                    ui:tooltip("Makes it an asset of its own, too")
                else
                    ui:label(names[index], look.WEAK)
                end
            end)
        end)
    end
end

---@param ui Ui
---@param import Import
local function draw(ui, import)
    ui:label(descriptions.summary(import.facts), look.WEAK)
    ui:scroll("contents", { height = 240 }, function()
        draw_names(ui, "Parts", import.facts.parts, import.own_parts)
        draw_names(ui, "Materials", import.facts.material_names)
        draw_names(ui, "Clips", descriptions.clip_names(import.facts), import.own_clips)
        draw_names(ui, "Morph targets", import.facts.morph_targets)
    end)
    ui:separator()
    import.path = ui:input("Into", import.path)
    local shape = descriptions.shape_of(import.kind)
    ---@param value table
    local function set(value)
        import.description = value
    end
    if shape then
        local names = import.kind == "model" and { "scale", "lod_count", "collider" } or nil
        forms.draw_parts(
            ui,
            { label = "", key = "import", depth = -1, shape = shape, value = import.description, set = set, width = 0 },
            names
        )
    end
    if import.kind == "model" then
        import.makes_prefab = ui:checkbox("Make a prefab of it, with a collider", import.makes_prefab)
    end
end

---It raises if the file cannot be read.
---@param file string
function importing.offer(file)
    local name = file:match("[^/\\]*$")
    local kind, stem, ending = assets.kind_of(name:lower()) or "", name:match("^%.*(.*)(%.%w+)$")
    if not FOLDERS[kind] or ending == ".ron" then
        error(name .. " cannot be imported. Models (.glb, .gltf, .vox), images, sounds and fonts can.", 0)
    end
    -- It is looked at under a path that nothing has, so that no file is hidden meanwhile.
    local drafted = project.draft_copy(file, ("assets/%s/%s"):format(values.new_id(), "file" .. ending:lower()))
    local is_read, facts = pcall(assets.facts, drafted[1])
    drop_drafts(drafted)
    if not is_read then
        error(("%s cannot be imported\n%s"):format(name, values.cause(facts):gsub("^assets/%w+/file%.%w+: ", "")), 0)
    end
    stem = stem:gsub('[<>:"|?*#%c]', "_")
    local path =
        files.free_path(("%s/%s"):format(FOLDERS[kind], drafted[2] and stem .. "/" .. stem or stem), ending:lower())
    local import = {
        file = file,
        kind = kind,
        path = path,
        facts = facts,
        description = {},
        own_parts = {},
        own_clips = {},
        makes_prefab = false,
    }
    local popup = popups.create("Import " .. name):contents(function(ui)
        draw(ui, import)
    end, 480)
    popup:button("Import", function()
        finish(import)
    end)
    popup:button("Cancel"):show()
end

---The folders and the files that can be imported, for a path that may end in the start of a name.
---@param typed string
---@return string folder
---@return string[] names
local function listed(typed)
    local folder, start = typed:gsub("\\", "/"):match("^(.-)([^/]*)$")
    local names, others = folder:find("[^/:]/$") and { "../" } or {}, {}
    for _, name in ipairs(project.browse(folder)) do
        local is_folder = name:find("/$")
        if
            (is_folder or FOLDERS[assets.kind_of(name:lower()) or ""] and not name:find("%.ron$"))
            and not name:find("^%.")
            and name:lower():find(start:lower(), 1, true)
        then
            table.insert(is_folder and names or others, name)
        end
    end
    return folder, table.move(others, 1, #others, #names + 1, names)
end

---Lets the user find the file.
function importing.browse()
    local typed, is_new = preferences.get("import_folder", project.folder() .. "/"), true
    local popup, folder, names = popups.create("Import a file"), listed(typed)
    ---@param path string
    local function choose(path)
        if path:find("/$") then
            typed = path:gsub("[^/]+/%.%./$", "")
            folder, names = listed(typed)
        else
            importing.offer(path)
            preferences.set("import_folder", path:match("^.*[/\\]"))
            popup:close()
        end
    end
    popup:contents(function(ui)
        local text, is_changed = ui:input("Path", typed, { focus = is_new, selects_all = true })
        is_new = is_new and not ui:is_typing()
        if is_changed then
            typed, folder, names = text, listed(text)
        end
        local shown = names
        ui:list("files", { count = #shown, row_height = rows.HEIGHT, height = 12 * rows.HEIGHT }, function(_, index)
            local name = shown[index]
            if
                rows.draw(ui, name, { icon = name:find("/$") and "folder" or shapes.file_icon(name:lower()) }).clicked
            then
                popups.try(choose, folder .. name)
            end
        end)
        ui:space(math.max(12 - #shown, 0) * rows.HEIGHT)
    end, 520)
    popup:button("Open", function()
        choose(not typed:find("[/\\]$") and typed or error("choose a file", 0))
    end)
    popup:button("Cancel"):show()
end

return importing
