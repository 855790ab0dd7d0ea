-- What the animation specs share.

local world = require("engine.world")

local FIXTURES = "tests/specs/animation/fixtures/"

local support = { FIXTURES = FIXTURES, HERO = FIXTURES .. "hero.model.ron", GARDENER = "assets/models/gardener.glb" }

---A hero with these fields of its `Animator`, where `graph` is the name of a fixture.
function support.spawn(fields, description)
    fields, description = table.clone(fields or {}), table.clone(description or {})
    fields.graph = fields.graph and FIXTURES .. fields.graph .. ".animgraph"
    description.components = table.clone(description.components or {})
    description.components.Model = description.components.Model or { source = support.HERO }
    description.components.Animator = fields
    local entity = world.spawn(description)
    return entity:get("Animator"), entity
end

---Where each joint is in the model, by name.
function support.pose(animator)
    local places = {}
    for _, name in ipairs(animator:joints()) do
        places[name] = animator:joint(name, "model")
    end
    return places
end

---The farthest that a joint is apart in two poses.
function support.gap(a, b)
    local most = 0
    for name, place in pairs(a) do
        most = math.max(most, vector.magnitude(place - b[name]))
    end
    return most
end

---The pose of a clip at a time.
function support.still(clip, seconds)
    local animator = support.spawn()
    animator:play(clip, { start = seconds, speed = 0 })
    return support.pose(animator), animator
end

function support.assert_near(expected, actual, tolerance)
    if not (vector.magnitude(expected - actual) <= tolerance) then
        error(("expected %s within %g, got %s"):format(tostring(expected), tolerance, tostring(actual)), 2)
    end
end

---Steps, and returns how often events of a name have started and ended. `each` runs before every tick.
function support.count(animator, name, ticks, each)
    local started, ended = 0, 0
    for tick = 1, ticks do
        if each then
            each(tick)
        end
        world.step()
        for _, event in ipairs(animator:events(name)) do
            started, ended = started + (event.started and 1 or 0), ended + (event.ended and 1 or 0)
        end
    end
    return started, ended
end

return support
