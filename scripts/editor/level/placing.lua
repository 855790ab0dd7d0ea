-- Puts new things into a level: where they land, and what becomes of a file that is dragged in.

local fields = require("editor.level.fields")
local history = require("editor.core.history")
local look = require("editor.look")
local mirror = require("editor.level.mirror")
local popups = require("editor.core.popups")
local shapes = require("editor.core.shapes")
local snapping = require("editor.viewport.snapping")
local stage = require("engine.stage")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

local FARTHEST = 500
local UP = vector.create(0, 1, 0)
local COMPONENTS = { model = "Model", particles = "Particles", sound = "AudioSource" }

local placing = {
    ---How far away a thing lands that meets nothing.
    distance = 12,
}

---@param kind string
---@return table
function placing.shape(kind)
    return {
        name = values.label(kind),
        components = { Shape = { kind = kind ~= "box" and kind or nil }, Collider = {} },
    }
end

---The entry that a file becomes, if it becomes one.
---@param path string
---@return table?
function placing.entry_for(path)
    local kind = shapes.kind_of(path) or ""
    if COMPONENTS[kind] then
        return { name = values.label(shapes.stem(path)), components = { [COMPONENTS[kind]] = { source = path } } }
    end
    return kind == "prefab" and { prefab = path } or nil
end

---Where a ray meets what is drawn, or else the grid; at most so far away if it meets nothing.
---@param ray { origin: vector, direction: vector? }
---@param distance number
---@param ignored? Entity[]
---@return vector
---@return boolean is_on_floor
function placing.landing(ray, distance, ignored)
    local direction = ray.direction or -UP
    local hit = stage.raycast(ray.origin, direction, ignored)
    if hit then
        return hit.position, hit.normal.y > 0.5
    end
    local to_grid = ray.origin.y * direction.y < 0 and -ray.origin.y / direction.y or math.huge
    return ray.origin + direction * math.min(to_grid, distance, FARTHEST), to_grid <= distance
end

---How far to lift a thing for it to stand on a floor. One whose origin is near its foot is meant to stand at that.
---@param entity Entity
---@return number
local function lift_of(entity)
    stage.settle()
    local low, high = stage.bounds({ entity })
    local below = low and entity.world_position.y - low.y or 0
    return low and high and below > (high.y - low.y) / 4 and below or 0
end

---@param point vector
---@return vector
local function rounded(point)
    return vector.floor(point * 1000 + vector.one / 2) / 1000
end

---Inside an edit: adds an entry, and selects it.
---@param level Level
---@param entry table
---@param position vector In the world.
---@return string id
function placing.add_at(level, entry, position)
    local id =
        structure.add(level, values.with(entry, { "position" }, rounded(level.nodes.root.entity:to_local(position))))
    level.selection = { id }
    return id
end

---Adds an entry in the middle of the picture.
---@param level Level
---@param entry table
---@param height? number How far above the floor it is to be. By default it stands on that.
function placing.add_in_view(level, entry, height)
    local eye = level.camera.entity
    local position, is_on_floor =
        placing.landing({ origin = eye.position, direction = eye.forward }, level.camera.distance * 1.5)
    local preview = mirror.preview(values.plain(entry))
    local lift = height or lift_of(preview)
    preview:destroy()
    history.edit("Add " .. (entry.name or shapes.stem(entry.prefab)), function()
        placing.add_at(level, entry, position + UP * (is_on_floor and lift or 0))
    end)
end

---The change that a file which is no entity makes to one that it is dropped on.
---@param node Node
---@param path string
---@return string[]? field
---@return any value
function placing.effect_on(node, path)
    local kind, own = shapes.kind_of(path), node.components
    local drawn = own.Model and "Model" or own.Shape and "Shape" or own.Terrain and "Terrain"
    if (kind == "material" or kind == "texture") and drawn then
        return { "components", drawn, "material" }, path
    elseif kind == "anim_graph" or kind == "ragdoll" then
        local name, field = kind == "ragdoll" and "Ragdoll" or "Animator", kind == "ragdoll" and "source" or "graph"
        return { "components", name, own[name] and field or nil }, own[name] and path or { [field] = path }
    end
    local behaviour = kind == "script" and shapes.behaviour_at(path)
    return behaviour and not own[behaviour] and { "components", behaviour } or nil, {}
end

---@param level Level
---@param node Node
---@param path string
function placing.drop_on(level, node, path)
    local field, value = placing.effect_on(node, path)
    history.edit(("Give %s to %s"):format(shapes.stem(path), tree.name(level, node)), function()
        fields.set(
            level.document,
            node.id,
            field or error(("%s cannot be put on %s"):format(path, tree.name(level, node)), 0),
            value
        )
        level.selection = { node.id }
    end)
end

---@param level Level
local function drop_ghost(level)
    if level.ghost and level.ghost.entity then
        level.ghost.entity:destroy()
    end
    level.ghost = nil
end

---@param level Level
---@param entry table
---@param pointer EditorPointer
---@return vector
local function move_ghost(level, entry, pointer)
    if not level.ghost then
        local is_shown, entity = pcall(mirror.preview, entry)
        level.ghost = { entity = is_shown and entity or nil }
    end
    local ghost = level.ghost.entity
    placing.distance = math.clamp(placing.distance * 1.003 ^ pointer.wheel, 0.5, FARTHEST)
    local position, is_on_floor = placing.landing(pointer, placing.distance, { ghost })
    if pointer.alt then
        position, is_on_floor = pointer.origin + assert(pointer.direction) * placing.distance, false
    end
    position = vector.create(snapping.round(position.x, pointer), position.y, snapping.round(position.z, pointer))
    if ghost then
        ghost.position = position + UP * (is_on_floor and lift_of(ghost) or 0)
    end
    return ghost and ghost.position or position
end

---For each frame of the picture: shows where a file that is being dragged would land, and takes it when it is dropped.
---@param level Level
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean is_busy
function placing.follow_drag(level, ui, view, pointer)
    local path = pointer.direction and ui:dragged("asset")
    local entry = path and placing.entry_for(path)
    if entry then
        local position = move_ghost(level, entry, pointer)
        local text = ("%.1f m away. The wheel sets how far it goes in the open, and Alt holds it there."):format(
            vector.magnitude(position - view.position)
        )
        ui:paint_text(
            vector.create(10, view.size.y - 10, 0),
            text,
            { colour = look.TEXT, anchor = vector.create(0, 1, 0) }
        )
        if ui:drop_target("asset", false) then
            drop_ghost(level)
            popups.try(history.edit, "Add " .. shapes.stem(path), function()
                placing.add_at(level, entry, position)
            end)
        end
        return true
    end
    drop_ghost(level)
    local hit = path and stage.raycast(pointer.origin, pointer.direction --[[@as vector]])
    local node = hit and level.by_entity[hit.entity]
    if node and ui:drop_target("asset", false) then
        popups.try(placing.drop_on, level, shapes.kind_of(path) == "script" and level.nodes[node.entry] or node, path)
    end
    return path ~= nil and path ~= false
end

return placing
