-- Shows what cannot be seen: an icon for each entity that draws nothing, the reach of what is selected, and wires.

local debug_draw = require("engine.debug_draw")
local fields = require("editor.level.fields")
local look = require("editor.look")
local mirror = require("editor.level.mirror")
local selection = require("editor.level.selection")
local session = require("engine.session")
local stage = require("engine.stage")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

---Just the nearest get icons, and just the first few of a selection show their reach.
local MAX_ICONS, MAX_REACHES, MAX_WIRED = 60, 16, 100
---The share of the time that may go into finding those, where there are more.
local SEEKING_SHARE = 0.02
local RADIUS = 11
local FLAT, MIDDLE = vector.create(1, 1, 0), vector.create(0.5, 0.5, 0)
local PEN = { colour = look.AMBER }

local signs = {}

---The node whose icon is at a point of the picture.
---@param level Level
---@param point vector
---@return Node?
function signs.at(level, point)
    for _, sign in ipairs(level.signs or {}) do
        if vector.magnitude((sign.place - point) * FLAT) <= RADIUS and level.nodes[sign.node.id] == sign.node then
            return sign.node
        end
    end
    return nil
end

---@param level Level
---@param ui Ui
---@param view View
local function draw_icons(level, ui, view)
    local start = session.clock()
    if start >= (level.seeks_signs_at or 0) then
        level.signed = stage.find({ aspect = view.size.x / view.size.y, tag = mirror.ICON, limit = MAX_ICONS })
        level.seeks_signs_at = level.signed[MAX_ICONS] and start + (session.clock() - start) / SEEKING_SHARE or 0
    end
    level.signs = {}
    for _, entity in ipairs(level.signed) do
        local node = level.by_entity[entity]
        local place = node and view:project(entity.world_position)
        level.signs[#level.signs + 1] = place and { node = node, place = place } or nil
    end
    local _, selected = selection.nodes(level)
    for index = #level.signs, 1, -1 do
        local sign = level.signs[index]
        ui:paint_circle(sign.place, RADIUS, { fill = look.BACKDROP, opacity = 0.6 })
        ui:paint_text(
            sign.place,
            ui:icon(tree.icon(sign.node)),
            { colour = selected[sign.node.id] and look.ORANGE or vector.one, anchor = MIDDLE, size = 14 }
        )
    end
end

---@param entity Entity
---@param length number
---@param across number
---@param up number
---@param sides integer
local function draw_cone(entity, length, across, up, sides)
    local origin, last = entity.world_position, nil
    for side = 0, sides do
        local angle = 2 * math.pi * (side + 0.5) / sides
        local corner = origin
            + entity.world_rotation * vector.create(math.cos(angle) * across, math.sin(angle) * up, -length)
        debug_draw.line(last or corner, corner, PEN)
        debug_draw.line(side % (sides / 4) == 0 and origin or corner, corner, PEN)
        last = corner
    end
end

---@param node Node
local function draw_reach(node)
    local entity, origin = node.entity, node.entity.world_position
    for name in pairs(node.components) do
        ---@param field string
        ---@return any
        local function get(field)
            return fields.get(node, { "components", name, field })
        end
        if name == "PointLight" or name == "AudioSource" then
            debug_draw.sphere(origin, get(name == "PointLight" and "range" or "far"), PEN)
        elseif name == "SpotLight" then
            local rim = get("range") * math.sin(get("angle"))
            draw_cone(entity, get("range") * math.cos(get("angle")), rim, rim, 24)
        elseif name == "Camera" then
            local up = math.tan(get("field_of_view") / 2) * math.sqrt(2)
            draw_cone(entity, 1, up * 16 / 9, up, 4)
        elseif name == "Sun" then
            debug_draw.arrow(origin, origin + entity.forward * 3, PEN)
        elseif name == "ProbeVolume" or name == "ReflectionProbe" or name == "Decal" then
            debug_draw.box(
                origin,
                values.to_vector(get("size")) * entity.world_scale,
                { colour = PEN.colour, rotation = entity.world_rotation }
            )
        end
    end
end

---@param ui Ui
---@param from vector
---@param to vector
---@param text string?
local function draw_link(ui, from, to, text)
    from, to = from * FLAT, to * FLAT
    local lift = vector.create(0, -math.min(vector.magnitude(to - from) / 3, 80) - 10, 0)
    local pen = { colour = look.AMBER, width = text and 2.5 or 1.5, opacity = text and 1 or 0.6 }
    local bend = to + lift + (from - to) / 4
    ui:paint_curve({ from, from + lift + (to - from) / 4, bend, to }, pen)
    local way = vector.normalize(to - bend)
    local side = vector.create(-way.y, way.x, 0) * 5
    ui:paint_polygon({ to, to - way * 12 + side, to - way * 12 - side }, { fill = look.AMBER, opacity = pen.opacity })
    if text then
        local place = (from + to) / 2 + lift * 0.75 - vector.create(0, 12, 0)
        local size = ui:paint_text(place, text, { opacity = 0, anchor = MIDDLE, size = 12 }) + vector.create(10, 4, 0)
        ui:paint_rectangle(place - size / 2, size, { fill = look.BACKDROP, opacity = 0.8, rounding = 4 })
        ui:paint_text(place, text, { colour = look.AMBER, anchor = MIDDLE, size = 12 })
    end
end

---@param level Level
---@param ui Ui
---@param view View
local function draw_wires(level, ui, view)
    local _, selected = selection.nodes(level)
    local count = 0
    for id in pairs(mirror.having(level, "engine.wiring")) do
        local node = level.nodes[id]
        local from = (count < MAX_WIRED or selected[id]) and view:project(node.entity.world_position)
        count = count + (from and 1 or 0)
        for _, wire in ipairs(from and node.components["engine.wiring"].wires or {}) do
            local target = level.nodes[values.at(wire, { "target", "$entity" }) or ""]
            local to = target and target ~= node and view:project(target.entity.world_position)
            if to then
                draw_link(
                    ui,
                    from --[[@as vector]],
                    to,
                    (selected[id] or selected[target.id]) and ("%s: %s"):format(wire.event or "", wire.method or "")
                        or nil
                )
            end
        end
    end
end

---@param level Level
---@param ui Ui
---@param view View
function signs.draw(level, ui, view)
    draw_wires(level, ui, view)
    draw_icons(level, ui, view)
    local nodes = selection.nodes(level)
    for index = 1, math.min(#nodes, MAX_REACHES) do
        draw_reach(nodes[index])
    end
    if level.marked and level.marked.collider then
        stage.outline_colliders()
    end
end

return signs
