-- The workspace of a ragdoll. The selection is `bodies` or `profiles`, and a name.

local camera = require("editor.viewport.camera")
local character = require("editor.core.character")
local debug_draw = require("engine.debug_draw")
local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local forms = require("editor.forms")
local gizmo = require("editor.viewport.gizmo")
local history = require("editor.core.history")
local limits = require("editor.viewport.limits")
local look = require("editor.look")
local physics = require("engine.physics")
local picker = require("editor.core.picker")
local popups = require("editor.core.popups")
local quat = require("engine.quat")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local simple = require("editor.forms.simple")
local stage = require("engine.stage")
local values = require("editor.core.values")
local world = require("engine.world")

local STANDARD_PROFILES = { "limp", "active", "kinematic" }
---A held body is pulled at so many times its distance a second. It is pushed harder than it alone would need, as the
---rest hangs on it.
local PULL, FASTEST, EFFORT = 12, 8, 1.5
---Its edges are farther than the camera sees, so that they are not drawn among the bodies.
local FLOOR = { 12000, 1, 12000 }
local MODES = {
    { "move", "Move the shape", "move" },
    { "rotate", "Turn the shape", "rotate-3d" },
    { "scale", "Size the shape", "scaling" },
}

local kind = { hint = "Click a body to edit its shape and its limits. While it is simulated, drag a body to pull it." }

---@param workspace Workspace
---@param name string
---@return table<string, table>
local function all_of(workspace, name)
    return values.at(workspace.document.units[formats.REST], { name }) or {}
end

---@param workspace Workspace
---@param name string
---@param field string
---@return any
local function body_field(workspace, name, field)
    return values.at(all_of(workspace, "bodies"), { name, field })
        or shapes.file("RagdollDescription").fields.bodies.values.fields[field].default
end

---@param workspace Workspace
local function stand_up(workspace)
    local is_new = character.respawn(workspace, { Animator = {}, Ragdoll = { source = workspace.path } })
    workspace.grip = nil
    stage.step()
    if is_new then
        kind.frame(workspace)
    end
end

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.profile, workspace.mode = documents.open(workspace.path), STANDARD_PROFILES[1], "move"
    character.find(workspace, "Ragdoll", "source")
    world.spawn({ position = { 0, -0.5, 0 }, components = { Collider = { size = FLOOR } } })
    -- It opens even if it does not fit its model, so that it can be mended. The next update says what is wrong.
    pcall(stand_up, workspace)
end

---@param workspace Workspace
---@param ragdoll Ragdoll
local function pull(workspace, ragdoll)
    local grip = workspace.grip
    local body = grip and ragdoll:body(grip.name)
    if body then
        local point = body.position + body.rotation * grip.offset
        local wish = (grip.target - point) * PULL
        wish = wish * math.min(FASTEST / math.max(vector.magnitude(wish), 1e-6), 1)
        ragdoll:apply_impulse(
            (wish - body.velocity) * EFFORT * body_field(workspace, grip.name, "mass"),
            nil,
            grip.name
        )
    end
end

---@param workspace Workspace
---@param seconds number
function kind.update(workspace, seconds)
    if workspace.shown_model ~= workspace.model then
        stand_up(workspace)
    end
    local ragdoll = workspace.shown and workspace.shown:get("Ragdoll")
    if ragdoll then
        ragdoll.source, ragdoll.profile = workspace.path, workspace.is_simulated and workspace.profile or "kinematic"
        for _ = 1, character.ticks(workspace, seconds) do
            pull(workspace, ragdoll)
            stage.step()
        end
        stage.outline_colliders()
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.toolbar(workspace, ui)
    for _, mode in ipairs(MODES) do
        if
            rows.icon_button(
                ui,
                mode[2],
                mode[3],
                { selected = workspace.mode == mode[1], enabled = not workspace.is_simulated }
            )
        then
            workspace.mode = mode[1]
        end
    end
    ui:separator()
    if ui:button("Simulate", { icon = "play", flat = true, selected = workspace.is_simulated or false }) then
        workspace.is_simulated = not workspace.is_simulated
        stand_up(workspace)
    end
    local profiles = table.clone(STANDARD_PROFILES)
    for _, name in ipairs(values.names(all_of(workspace, "profiles"))) do
        profiles[#profiles + 1] = not table.find(profiles, name) and name or nil
    end
    workspace.profile = ui:choice(
        "Profile",
        table.find(profiles, workspace.profile) and workspace.profile or profiles[1],
        profiles,
        { width = 90 }
    )
    character.draw_choice(workspace, ui)
end

---Returns whether the gizmo has the pointer.
---@param workspace Workspace
---@param name string
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
local function edit_shape(workspace, name, ui, view, pointer)
    local ragdoll, mode = workspace.shown:get("Ragdoll"), workspace.mode
    local is_read, body = pcall(ragdoll.body, ragdoll, name)
    if not (is_read and body) then
        return false
    end
    local offset, size =
        values.to_vector(body_field(workspace, name, "offset")), values.to_vector(body_field(workspace, name, "size"))
    local rotation = values.to_quat(body_field(workspace, name, "rotation"))
    local centre = body.position + body.rotation * offset
    debug_draw.box(centre, size, { colour = look.ORANGE, rotation = body.rotation * rotation, on_top = true })
    if workspace.is_simulated then
        return false
    end
    limits.draw(body.position, function(field)
        return body_field(workspace, name, field)
    end)
    local drag, has_pointer = gizmo.run(ui, view, pointer, mode, centre, mode == "scale" and rotation or nil)
    if drag and drag.has_begun then
        workspace.start = { offset = offset, size = size, rotation = rotation }
    elseif drag and pointer.has_moved then
        local start = workspace.start
        local field, value = "offset", start.offset + drag.offset
        if mode == "rotate" then
            field, value = "rotation", quat.from_axis_angle(drag.handle.direction, drag.angle) * start.rotation
        elseif mode == "scale" then
            field, value =
                "size",
                vector.max(
                    start.size * (vector.one + (gizmo.UNITS[drag.handle.axis] or vector.one) * (drag.factor - 1)),
                    vector.one * 0.01
                )
        end
        popups.try(history.edit, ("Set %s's %s"):format(name, field), function()
            history.set(workspace.document, { "bodies", name, field }, value)
        end)
    end
    return has_pointer
end

---@param workspace Workspace
---@param ui Ui
---@param view View
---@param pointer EditorPointer
function kind.overlay(workspace, ui, view, pointer)
    if not workspace.shown then
        return ui:paint_text(
            view.size / 2,
            "Choose a model to try it on, in the toolbar.",
            { colour = look.TEXT, anchor = vector.create(0.5, 0.5, 0) }
        )
    end
    local is_taken = workspace.selection[1] == "bodies"
        and edit_shape(workspace, workspace.selection[2], ui, view, pointer)
    local hit = pointer.has_pressed
        and not is_taken
        and pointer.direction
        and physics.raycast(pointer.origin, pointer.direction)
    if hit and hit.limb then
        local body = workspace.shown:get("Ragdoll"):body(hit.limb)
        workspace.selection = { "bodies", hit.limb }
        workspace.grip = workspace.is_simulated
                and {
                    name = hit.limb,
                    offset = body.rotation:inverse() * (hit.position - body.position),
                    target = hit.position,
                }
            or nil
    elseif workspace.grip and pointer.is_down and pointer.position then
        local grip = workspace.grip
        grip.target = gizmo.on_plane(view, pointer.position, grip.target, view.rotation * vector.create(0, 0, 1))
            or grip.target
        ui:paint_circle(pointer.position, 6, { colour = look.ORANGE, width = 2 })
    else
        workspace.grip = nil
    end
end

---@param workspace Workspace
---@param list string
---@param name string
local function add(workspace, list, name)
    history.edit("Add " .. name, function()
        history.set(
            workspace.document,
            { list, name ~= "" and not all_of(workspace, list)[name] and name or error("the name must be new", 0) },
            {}
        )
        workspace.selection = { list, name }
    end)
end

---@param workspace Workspace
function kind.delete(workspace)
    history.edit("Delete " .. workspace.selection[2], function()
        history.set(workspace.document, workspace.selection, nil)
        workspace.selection = {}
    end)
end

---@param workspace Workspace
---@param ui Ui
function kind.outline(workspace, ui)
    ---@param list string
    ---@param icon string
    local function draw_names(list, icon)
        for _, name in ipairs(values.names(all_of(workspace, list))) do
            if
                rows.draw(ui, name, { icon = icon, is_selected = values.equal(workspace.selection, { list, name }) }).clicked
            then
                workspace.selection = { list, name }
            end
        end
    end
    ui:scroll("parts", function()
        if rows.heading(ui, "Bodies", workspace.shown and "Add a body") then
            picker.show(
                "The joint that is to have a body",
                simple.as_choices(workspace.shown:get("Animator"):joints()),
                function(joint)
                    add(workspace, "bodies", joint)
                end
            )
        end
        draw_names("bodies", "bone")
        if rows.heading(ui, "Profiles", "Add a profile") then
            popups.ask("Add a profile", "Name", "", "Add", function(name)
                add(workspace, "profiles", name)
            end)
        end
        draw_names("profiles", "sliders-horizontal")
    end)
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    local shape, list, name = shapes.file("RagdollDescription"), unpack(workspace.selection)
    ui:scroll("fields", function()
        if list and all_of(workspace, list)[name] then
            rows.title(ui, list == "bodies" and "bone" or "sliders-horizontal", name)
            forms.draw_parts(ui, forms.of_file(workspace.document, workspace.selection, shape.fields[list].values))
        else
            rows.title(ui, "bone", workspace.path:match("[^/]*$"))
            forms.draw_parts(ui, forms.of_file(workspace.document, {}, shape), { "friction", "parts" })
        end
    end)
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.face(workspace.camera, workspace.shown, 1)
end

return kind
