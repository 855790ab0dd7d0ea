-- Selects what is clicked or boxed in the picture.

local look = require("editor.look")
local rendering = require("engine.rendering")
local resolving = require("editor.level.resolving")
local selection = require("editor.level.selection")
local signs = require("editor.level.signs")
local stage = require("engine.stage")
local tree = require("editor.level.tree")

local picking = {}

---A click takes an instance as a whole, and once that is selected, the part.
---@param level Level
---@param node Node?
---@param adds boolean
local function choose(level, node, adds)
    if node and tree.is_under(node, level.locked) then
        node = nil
    end
    local whole = node and node.entry ~= "root" and level.nodes[node.entry]
    if
        whole
        and (
            adds
            or not (#level.selection == 1 and resolving.entry_of(level.document.units, level.selection[1]) == whole.id)
        )
    then
        node = whole
    end
    if node and adds then
        selection.toggle(level, node.id)
    elseif not adds then
        level.selection = { node and node.id }
    end
end

---@param level Level
---@param ui Ui
---@param pointer EditorPointer
local function click(level, ui, pointer)
    local adds, position = pointer.shift or pointer.ctrl, pointer.pressed_at
    local signed = signs.at(level, position)
    if signed then
        choose(level, signed, adds)
    elseif pointer.is_drawn then
        local pixel = position * ui:pixels_per_point()
        level.pick = { ticket = rendering.pick(pixel.x, pixel.y), adds = adds }
    else
        local hit = pointer.direction and stage.raycast(pointer.origin, pointer.direction)
        choose(level, hit and level.by_entity[hit.entity], adds)
    end
end

---@param level Level
---@param view View
---@param low vector
---@param high vector
---@param adds boolean
local function select_box(level, view, low, high, adds)
    local ids, is_in =
        adds and table.clone(level.selection) or {}, table.clone(adds and select(2, selection.nodes(level)) or {})
    local size = view.size + vector.create(0, 0, 1)
    for _, entity in ipairs(stage.find({ aspect = size.x / size.y, from = low / size, to = high / size })) do
        local node = level.by_entity[entity]
        local id = node
            and node.above
            and next(node.components)
            and not tree.is_under(node, level.locked)
            and (node.entry ~= "root" and node.entry or node.id)
        if id and not is_in[id] then
            ids[#ids + 1], is_in[id] = id, true
        end
    end
    level.selection = ids
end

---@param level Level
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@param is_taken boolean Whether a tool has the pointer.
function picking.run(level, ui, view, pointer, is_taken)
    local answer = level.pick and rendering.picked(level.pick.ticket)
    if answer then
        choose(level, answer.entity and level.by_entity[answer.entity], level.pick.adds)
        level.pick = nil
    end
    level.is_picking = not is_taken
        and (pointer.has_pressed or level.is_picking and (pointer.is_down or pointer.has_released))
    if level.is_picking and pointer.has_moved and pointer.position then
        local low, high =
            vector.min(pointer.pressed_at, pointer.position), vector.max(pointer.pressed_at, pointer.position)
        ui:paint_rectangle(low, high - low, { fill = look.ACCENT, opacity = 0.2 })
        ui:paint_rectangle(low, high - low, { colour = look.ACCENT })
        if pointer.has_released then
            select_box(level, view, low, high, pointer.shift or pointer.ctrl)
        end
    elseif level.is_picking and pointer.has_released then
        click(level, ui, pointer)
    end
end

return picking
