-- Small pictures of files, taken one at a time on a stage of their own, for those that the browser has shown.

local assets = require("engine.assets")
local camera = require("editor.viewport.camera")
local documents = require("editor.core.documents")
local mirror = require("editor.level.mirror")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local studio = require("editor.core.studio")
local subject = require("editor.viewer.subject")
local world = require("engine.world")

local SIDE = 96
local KINDS = { prefab = true, model = true, material = true, texture = true }
---A level that is larger has just an icon.
local MAX_PREFAB_BYTES = 200000

local thumbnails = {
    ---The version of each file that its picture has.
    ---@type table<string, integer>
    taken = {},
    ---@type table<string, true>
    has_picture = {},
    ---@type string?
    wanted = nil,
    ---@type { path: string, entity: Entity, is_taken: boolean? }?
    sitting = nil,
    ---@type { number: integer, camera: EditorCamera }?
    stage = nil,
}

---@param ui Ui
---@param path string
---@param corner vector
---@param size vector
---@return boolean
function thumbnails.paint(ui, path, corner, size)
    if
        not thumbnails.wanted
        and thumbnails.taken[path] ~= (documents.versions[path] or 0)
        and KINDS[shapes.kind_of(path) or ""]
    then
        thumbnails.wanted = path
    end
    return thumbnails.has_picture[path] and ui:paint_picture(path, corner, size) or false
end

---@param path string
---@return Entity?
local function spawn(path)
    if shapes.kind_of(path) ~= "prefab" then
        assets.load(path)
        return shapes.kind_of(path) == "texture" and world.spawn() or subject.spawn_plain(path)
    end
    local text = documents.open(path).text
    return #(text or "") <= MAX_PREFAB_BYTES and mirror.preview({ prefab = path }) or nil
end

---@param eye EditorCamera
local function work(eye)
    local sitting, path = thumbnails.sitting, thumbnails.wanted
    if sitting and sitting.is_taken then
        thumbnails.sitting = nil
        sitting.entity:destroy()
    elseif sitting and select(2, assets.progress()) == 0 then
        local is_flat = shapes.kind_of(sitting.path) == "texture"
        sitting.is_taken = true
        -- A texture's sheet needs its size, and then has a material of its own to wait for.
        if is_flat and not sitting.entity:children()[1] then
            subject.spawn(sitting.path).parent, sitting.is_taken = sitting.entity, false
            return stage.settle()
        end
        stage.settle()
        if stage.bounds({ sitting.entity }) then
            eye.yaw, eye.pitch = is_flat and 0 or 0.6, is_flat and 0 or -0.4
            camera.frame(eye, { sitting.entity })
            eye.distance = eye.distance * ((is_flat or shapes.kind_of(sitting.path) == "material") and 0.65 or 0.85)
            camera.view(eye, vector.one)
            stage.settle()
            stage.photograph(sitting.path, SIDE)
            thumbnails.has_picture[sitting.path] = true
        end
    elseif path and not sitting then
        thumbnails.taken[path] = documents.versions[path] or 0
        local entity = spawn(path)
        thumbnails.sitting = entity and { path = path, entity = entity }
        stage.settle()
    end
end

---For the end of a frame. A file that cannot be shown keeps its icon, and says why when it is opened.
---@param is_drawn boolean
function thumbnails.keep_up(is_drawn)
    if is_drawn and (thumbnails.wanted or thumbnails.sitting) and not stage.is_photographing() then
        local number = thumbnails.stage and thumbnails.stage.number or stage.create()
        local left = stage.enter(number)
        if not thumbnails.stage then
            thumbnails.stage = { number = number, camera = camera.create(world.spawn()) }
            studio.spawn()
        end
        stage.begin_frame(0)
        pcall(work, thumbnails.stage.camera)
        stage.enter(left)
    end
    thumbnails.wanted = nil
end

return thumbnails
