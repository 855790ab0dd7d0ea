-- Plays the sample game as a person does: it looks at the world, and changes nothing but the sticks and the buttons.

local Motor = require("game.motor")
local camera = require("engine.camera")
local input = require("engine.input")
local levels = require("engine.levels")
local navigation = require("engine.navigation")
local world = require("engine.world")

local pilot = {}

function pilot.gardener()
    return world.query("game.player")[1]
end

local function bearing(point)
    return pilot.gardener():get("game.motor"):bearing(point)
end

local function distance_to(point)
    return (select(2, bearing(point)))
end

---One tick, with the stick towards a direction of the world's.
function pilot.steer(direction)
    local eye = camera.current()
    local right = eye and eye.right or vector.create(1, 0, 0)
    input.set_axis("right", vector.dot(direction, right))
    input.set_axis("forward", vector.dot(direction, vector.create(right.z, 0, -right.x)))
    world.step()
end

---Calls `play` for a tick each, until it returns true.
function pilot.try(what, seconds, play)
    for _ = 1, seconds * 60 do
        local gardener = pilot.gardener()
        if gardener and not gardener:has_tag("player") then
            error(("fell at %s, trying to %s"):format(tostring(gardener.position), what), 2)
        elseif play() then
            return
        end
    end
    error(("could not %s in %g s, and stands at %s"):format(what, seconds, tostring(pilot.gardener().position)), 2)
end

function pilot.wait(seconds)
    for _ = 1, seconds * 60 do
        pilot.steer(vector.zero)
    end
end

function pilot.wait_for(what, seconds, has_happened)
    pilot.try(what, seconds, function()
        pilot.steer(vector.zero)
        return has_happened()
    end)
end

function pilot.wait_for_level(name, seconds)
    pilot.wait_for("reach " .. name, seconds or 3, function()
        return levels.current() == "prefabs/" .. name .. ".prefab"
    end)
    pilot.wait(1)
end

---Where to point the stick, to get round what is in the way.
local function way_to(point)
    local path = navigation.path(pilot.gardener().position, point)
    for _, corner in ipairs(path and path.points or {}) do
        if distance_to(corner.position) > 0.3 then
            return (bearing(corner.position))
        end
    end
    return (bearing(point))
end

local function attacker()
    for _, enemy in ipairs(world.tagged("enemy")) do
        local mind, offset =
            enemy:get("game.beetle") or enemy:get("game.thornling"), enemy.position - pilot.gardener().position
        if
            mind
            and mind.brain
            and not mind.brain:is_in("calm")
            and vector.magnitude(offset) < 5
            and math.abs(offset.y) < 1
        then
            return enemy, mind.brain
        end
    end
    return nil
end

---A tick of fighting, if there is a fight.
local function defend()
    local enemy, brain = attacker()
    if not enemy then
        return false
    end
    local direction, distance = bearing(enemy.position)
    if brain:is_in("striking") and brain:time_in_state() > 0.4 and brain:time_in_state() < 0.5 then
        input.press("dodge")
        direction = vector.create(direction.z, 0, -direction.x)
    elseif distance < 2.6 then
        input.press("strike")
    end
    pilot.steer(direction)
    return true
end

local function go(point, steering)
    pilot.try("reach " .. tostring(point), 60, function()
        if not defend() then
            pilot.steer(steering(point) * math.clamp(distance_to(point), 0.3, 1))
        end
        return distance_to(point) < 0.25
    end)
end

---Goes round obstacles, and fights whatever attacks.
function pilot.walk(x, y, z)
    go(vector.create(x, y, z), way_to)
end

---Likewise, in a straight line.
function pilot.cross(x, z)
    go(vector.create(x, 0, z), bearing)
end

function pilot.jump_to(x, z)
    input.press("jump")
    pilot.wait(0.1)
    pilot.cross(x, z)
    pilot.wait(0.4)
end

function pilot.press(action, seconds)
    input.press(action)
    pilot.wait(seconds)
end

---Leans against a block from the side that it takes, until it is at a place.
function pilot.push(name, x, z)
    local block, goal = assert(world.find(name)), vector.create(x, 0, z)
    local offset = Motor.flatten(goal - block.position)
    local direction = math.abs(offset.x) > math.abs(offset.z) and vector.create(math.sign(offset.x), 0, 0)
        or vector.create(0, 0, math.sign(offset.z))
    local stand = block.position - direction * 1.7
    pilot.walk(stand.x, stand.y - 0.75, stand.z)
    pilot.try("push " .. name, 20, function()
        pilot.steer(direction)
        return vector.dot(goal - block.position, direction) < 0.1
    end)
end

---Lures the warden's charge through each of some beds, and strikes while it hangs there.
function pilot.beat_warden(beds)
    local warden = world.query("game.warden")[1]
    local mind = warden:get("game.warden")
    pilot.try("beat the warden", 300, function()
        local gardener, bed = pilot.gardener(), world.find(beds[mind.phase])
        local towards, distance = bearing(warden.position)
        local is_planted = bed:get("game.puzzles.bed").gardener ~= nil
        local goal = bed.position
            + vector.normalize(Motor.flatten(bed.position - warden.position)) * (is_planted and 3.4 or 1.2)
        for _, wave in ipairs(world.query("game.shockwave")) do
            local gap = distance_to(wave.position) - wave:get("game.shockwave").radius
            if gap > 0 and gap < 2.2 then
                input.press("jump")
            end
        end
        if mind.brain:is_in("snared") then
            if distance < 3.4 then
                input.press("strike")
            end
            pilot.steer(towards)
        elseif
            mind.brain:is_in("charging") and distance < 3.2
            or mind.brain:is_in("striking") and math.abs(mind.brain:time_in_state() - 0.75) < 0.1
        then
            input.press("dodge")
            pilot.steer(vector.create(towards.z, 0, -towards.x))
        elseif not defend() then
            if not is_planted and distance_to(bed.position) < 1.4 and gardener:get("game.pouch").seeds > 0 then
                input.press("use")
            end
            pilot.steer(bearing(goal) * math.min(distance_to(goal), 1))
        end
        return mind.brain:is_in("dead")
    end)
end

return pilot
