//! Layers and materials, which `scripts/conf.lua` declares.

use super::with_models;
use crate::support::{Live, Project, assert_has};

const CONF: &str = "return { physics = {
    layers = { ghosts = { ignores = { 'walls', 'ghosts' } }, walls = {} },
    materials = { ice = { friction = 0, friction_mix = 'least' }, rubber = { restitution = 0.9, restitution_mix = 'most' } },
} }";

fn project(body: &str) -> Project {
    let project = with_models(body);
    project.write("scripts/conf.lua", CONF);
    project
}

#[test]
fn layers_decide_what_meets_and_materials_how() {
    let project = project("");
    project.spec(
        "layers",
        "local navigation, physics, v = require('engine.navigation'), require('engine.physics'), vector.create
        local function solid(position, collider, body)
            return world.spawn({ position = position, components = { Collider = collider, RigidBody = body } })
        end
        local function wall(fields)
            fields.size, fields.layer = v(1, 9, 30), 'walls'
            return solid(v(3, 0, 0), fields)
        end
        it('bodies', function()
            wall({})
            local body = { velocity = v(6, 0, 0), gravity_scale = 0 }
            local ghost, other = solid(v(0, 0, 0), { layer = 'ghosts' }, body), solid(v(0, 0, 3), {}, body)
            solid(v(5, 0, 0), { layer = 'ghosts' })
            world.step(60)
            assert.near(6, ghost.position.x, 0.01)
            assert.is_true(other.position.x < 2.01)
        end)
        it('characters, meshes and triggers', function()
            solid(v(0, -0.5, 0), { size = v(20, 1, 20) })
            local barrier, zone = wall({}), wall({ trigger = true })
            local mesh = world.spawn():add('NavMesh', { size = v(20, 9, 20) })
            assert.is_false(navigation.path(vector.zero, v(6, 0, 0)).complete)
            mesh.layer = 'ghosts'
            assert.is_true(navigation.path(vector.zero, v(6, 0, 0)).complete)
            local walker = world.spawn():add('CharacterController', { layer = 'ghosts' })
            assert.near(3, walker:move(v(3, 0, 0)).x, 0.001)
            world.step()
            assert.same({}, physics.touching(zone))
            walker.layer = 'default'
            world.step()
            assert.same({ walker.entity }, physics.touching(zone))
        end)
        it('queries', function()
            local near, far = solid(v(1, 0, 0), {}), wall({ material = 'ice' })
            local hit = physics.raycast(vector.zero, v(1, 0, 0), nil, { layers = { 'walls' } })
            assert.same({ far, 'ice' }, { hit.entity, hit.material })
            assert.same({ near }, physics.overlap({ radius = 9 }, vector.zero, { layers = { 'default', 'ghosts' } }))
        end)
        it('materials', function()
            solid(v(0, -0.5, 0), { size = v(90, 1, 9), material = 'ice' })
            local puck, ball = solid(v(0, 0.5, 0), {}, { velocity = v(5, 0, 0) }), solid(v(0, 3, 3), { material = 'rubber' }, {})
            local heard
            puck:on('contact_began', function(_, contact) heard = contact.other_material end)
            world.step(80)
            assert.near(5, puck:get('RigidBody').velocity.x, 0.01)
            assert.near(0.5 + 2.5 * 0.81, ball.position.y, 0.2)
            assert.equal('ice', heard)
        end)
        it('mistakes', function()
            local collider = solid(vector.zero, {}):get('Collider')
            assert.error_matches(function() collider.layer = 'wals' end, \"no layer 'wals'; did you mean 'walls'\")
            assert.error_matches(function() solid(vector.zero, { material = 'mud' }) end, 'declare it in the physics.materials')
            assert.equal('default', collider.layer)
            world.step()
        end)",
    );
    assert_has(&project.run("test").succeeds(), "5 passed, 0 failed");
}

#[test]
fn a_saved_conf_reaches_what_is_there() {
    let project = project(
        "function Main:start()
            world.spawn({ components = { Collider = { layer = 'walls' } } })
            self.box = world.spawn({ position = { 0, 1, 0 }, components = { Collider = {}, RigidBody = {} } })
        end",
    );
    let mut game = Live::start(&project);
    game.wait_for("main.box:get('RigidBody'):is_sleeping()");
    game.edit("conf", "walls = {}", "walls = { ignores = { 'default' } }");
    game.wait_for("main.box.position.y < -2");
}

#[test]
fn a_wrong_name_is_reported_with_its_line_but_does_not_stop_the_viewer() {
    let project = project("function Main:start() world.instantiate('prefabs/a.prefab') end");
    project
        .write("prefabs/a.prefab", "{ entities = { root = { components = {\nCollider = {\nlayer = 'gosts' } } } } }");
    let message = "prefabs/a.prefab:3: Collider.layer: there is no layer 'gosts'; did you mean 'ghosts'?";
    assert_has(&project.run("check").stdout, message);
    project.run("--headless --frames 1").fails_with(message);
    project.run("view prefabs/a.prefab --headless --frames 1").succeeds();
    project.edit("scripts/conf.lua", "{ 'walls',", "{ 'wals',");
    project.run("--headless --frames 1").fails_with("physics.layers.ghosts.ignores: there is no layer 'wals'");
}
