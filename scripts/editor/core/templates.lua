-- What new files start with.

local files = require("editor.core.files")
local popups = require("editor.core.popups")
local project = require("engine.project")
local shapes = require("editor.core.shapes")
local tools = require("engine.tools")
local values = require("editor.core.values")

local LEVEL = {
    root = { name = "Level" },
    camera = {
        name = "Camera",
        position = { 0, 3, 9 },
        rotation = { -0.13, 0, 0, 0.9915 },
        components = { Camera = {} },
    },
    ground = {
        name = "Ground",
        position = { 0, -0.5, 0 },
        components = { Shape = { size = { 30, 1, 30 }, colour = { 0.5, 0.55, 0.5 } }, Collider = {} },
    },
    sun = {
        name = "Sun",
        position = { 0, 6, 0 },
        rotation = { -0.431, 0.38, 0.207, 0.792 },
        components = { Sun = {}, Sky = {} },
    },
}
local BEHAVIOUR = [[
local behaviour = require("engine.behaviour")

local NAME = behaviour.define({
    properties = { speed = { default = 1, min = 0, doc = "Shown in the inspector." } },
})

---@param dt number
function NAME:update(dt) end

return NAME
]]

local templates = {
    EMITTER = { rate = 30, lifetime = { 0.8, 1.4 }, speed = { 1, 2 }, size = { 0.25, 0.05 }, opacity = { 1, 0 } },
}

templates.FILES = {
    {
        id = "level",
        title = "level",
        icon = "map",
        stem = "prefabs/level",
        ending = ".prefab",
        value = { entities = LEVEL },
    },
    {
        id = "prefab",
        title = "prefab",
        icon = "package",
        stem = "prefabs/thing",
        ending = ".prefab",
        value = { entities = { root = {} } },
    },
    {
        id = "material",
        title = "material",
        icon = "palette",
        stem = "assets/materials/material",
        ending = ".material",
        value = {},
    },
    {
        id = "particles",
        title = "particles",
        icon = "sparkles",
        stem = "assets/effects/effect",
        ending = ".particles",
        value = { emitters = { templates.EMITTER } },
    },
    {
        id = "graph",
        title = "animation graph",
        icon = "workflow",
        stem = "assets/animation/graph",
        ending = ".animgraph",
        value = { layers = { { name = "body", initial = "idle", states = { idle = {} } } } },
    },
}

---A script is the code editor's to change, so it is written at once.
function templates.ask_for_behaviour()
    popups.ask("New behaviour", "Path", files.free_path("scripts/game/thing", ".lua"), "Create", function(typed)
        local path = files.new_path(typed, "scripts/game", ".lua")
        if not path:find("^scripts/[%w_/]+%.lua$") or not shapes.stem(path):find("^%a") then
            error("a script lies in scripts/, and has a name of letters, digits and underscores", 0)
        end
        project.write(path, (BEHAVIOUR:gsub("NAME", (values.label(shapes.stem(path)):gsub(" (.)", string.upper)))))
        files.follow({ path })
        tools.open_file(path)
    end)
end

return templates
