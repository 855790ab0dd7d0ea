-- For each declared type, a value that makes sense, and many that do not.

local declared = require("declared")
local materials = require("engine.materials")
local meshes = require("engine.meshes")
local quat = require("engine.quat")
local textures = require("engine.textures")
local voxels = require("engine.voxels")
local world = require("engine.world")

local v, NAN, HUGE = vector.create, 0 / 0, math.huge
local TRIANGLE = { positions = { v(0, 0, 0), v(1, 0, 0), v(0, 1, 0) }, indices = { 1, 2, 3 } }
local NAMES = {
    action = "jump",
    axis = "right",
    body = "head",
    bus = "effects",
    button = "space",
    clip = "Walk",
    image = "assets/interface/seed.png",
    joint = "head",
    part = "head",
    transition = "jump",
}
local OF_OWNER = {
    ["Animator name"] = "speed",
    ["engine.audio source"] = "assets/sounds/jump.wav",
    ["engine.audio path"] = "assets/sounds/jump.wav",
    ["engine.canvas source"] = "assets/interface/seed.png",
    ["engine.textures source"] = "assets/interface/seed.png",
    ["engine.meshes source"] = "assets/models/crate.glb",
}
local MADE = {
    mesh = function(owner)
        return meshes.create(TRIANGLE, owner)
    end,
    texture = function(owner)
        return textures.create(4, 4, owner)
    end,
    material = function(owner)
        return materials.create({}, owner)
    end,
    model = function(owner)
        local model = voxels.create(0.5, owner)
        voxels.set(model, vector.one, 1)
        return model
    end,
}
local PLAIN = { number = 1, integer = 1, any = 1, boolean = true, vector = vector.one, MeshData = TRIANGLE }

local values = {}

---@param slot { name: string, kind: string }
---@param owner string The module or the class that has it.
---@param entity Entity
local function fitting(slot, owner, entity)
    local element = slot.kind:match("(.*)%[%]$")
    if element then
        return { fitting({ name = slot.name, kind = element }, owner, entity) }
    elseif slot.kind == "string" then
        local make = MADE[slot.name]
        return make and make(entity) or OF_OWNER[owner .. " " .. slot.name] or NAMES[slot.name] or "text"
    elseif slot.kind == "Entity" then
        return entity
    elseif slot.kind == "Quat" then
        return quat.from_euler(0, 1, 0)
    elseif slot.kind == "fun" then
        return function() end
    end
    return PLAIN[slot.kind] or (declared.choices[slot.kind] or {})[1] or {}
end

---Those that fit a function, with another value in one place.
function values.arguments(entry, entity, place, value)
    local arguments = {}
    for index, slot in ipairs(entry.parameters) do
        arguments[index] = fitting(slot, entry.owner, entity)
    end
    arguments[place or 0] = value
    return arguments
end

local function of_any_type()
    local gone, cycle = world.spawn({ components = { Collider = {} } }), {}
    local component = gone:get("Collider")
    gone:destroy()
    cycle[1], cycle.next = cycle, cycle
    -- The first stands for nil.
    return { values, false, NAN, "", "\0\255/../é", {}, cycle, print, gone, component, buffer.create(3), v(NAN, 0, 0) }
end

local NUMBERS = { 0, -1, 1e-40, 0.5, 65536, 2 ^ 31, 2 ^ 53, -3e38, 3e38, 1e300, HUGE, -HUGE }
local VECTORS = { vector.zero, -vector.one, v(0, HUGE, 0), vector.one * 1e-30, vector.one * 1e6, v(3e38, -3e38, 3e38) }
local EXTREMES = {
    number = NUMBERS,
    integer = NUMBERS,
    any = { HUGE, 3e38, VECTORS[6], { NAN } },
    vector = VECTORS,
    string = { ("ab/"):rep(3000), "assets/models/crate.glb", "assets/sounds/jump.wav", "camera:text" },
    Quat = { { 0, 0, 0, 0 }, { NAN, 0, 0, 1 }, { 3e38, 3e38, 0, 0 } },
}

---Of the right type, and as far out as that goes. A record has one such field at a time.
local function extremes(kind, depth)
    local all, element = table.clone(EXTREMES[kind] or declared.choices[kind] or {}), kind:match("(.*)%[%]$")
    for _, value in ipairs(element and extremes(element, depth) or {}) do
        table.insert(all, { value, value, value })
    end
    local is_record = depth < 2 and not EXTREMES[kind] and kind ~= "Entity"
    for _, field in ipairs(is_record and declared.classes[kind] or {}) do
        for _, value in ipairs(extremes(field.kind, depth + 1)) do
            local record = table.clone(PLAIN[kind] or {})
            record[field.name] = value
            table.insert(all, record)
        end
    end
    return all
end

---Calls a function with each value that is wrong for a type, or extreme.
function values.each_wrong(kind, try)
    for _, list in ipairs({ of_any_type(), extremes(kind, 0) }) do
        for _, value in ipairs(list) do
            if value == values then
                try(nil)
            else
                try(value)
            end
        end
    end
end

return values
