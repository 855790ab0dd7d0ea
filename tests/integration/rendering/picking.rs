//! `rendering.pick`.

use super::{film, scene, with_methods};
use crate::support::{Project, has_gpu, sources::png};

/// What is picked at each pixel, by name and rounded position.
fn picked(body: &str, pixels: &str) -> Vec<String> {
    let methods = format!(
        "local tickets, frames = {{}}, 0
        function Main.frame()
            frames += 1
            for at, pixel in ipairs({{ {pixels} }}) do
                if frames == 1 then
                    tickets[at] = rendering.pick(pixel[1], pixel[2])
                    assert(rendering.picked(tickets[at]) == nil)
                elseif frames == 4 then
                    local pick = rendering.picked(tickets[at])
                    local x, y, z = 0, 0, 0
                    if pick.position then x, y, z = pick.position.x, pick.position.y, pick.position.z end
                    print((('%s %.1f %.1f %.1f'):format(pick.entity and pick.entity.name or 'nothing', x, y, z):gsub('%-0%.0', '0.0')))
                end
            end
        end"
    );
    let project = with_methods(scene(body), &methods);
    project.write("assets/half.png", png(8, 8, |x, _| [255, 255, 255, if x < 4 { 0 } else { 255 }]));
    film(&project, 4).1.lines().map(str::to_owned).collect()
}

#[test]
fn a_pick_has_the_entity_under_the_pixel() {
    if !has_gpu() {
        return;
    }
    let body = "local materials = require('engine.materials')
        add({ 0, 0, -0.5 }, { Shape = { size = { 6, 4, 1 } } }).name = 'wall'
        add({ 0, 0, 1 }, { Shape = {} }).name = 'crate'
        add({ 0, 0, 3 }, { Shape = { visible = false } }).name = 'hidden'
        local glass = materials.create({ alpha = 'blend', opacity = 0.5 })
        add({ -2, 0, 0.1 }, { Shape = { size = { 1, 1, 0.2 }, material = glass } }).name = 'glass'
        local holed = materials.create({ alpha = 'mask', colour_map = 'assets/half.png', pixelated = true })
        add({ 2, 0, 0.1 }, { Shape = { size = { 1, 1, 0.001 }, material = holed } }).name = 'fence'";
    let answers = picked(
        body,
        "{ 80, 60 }, { 94, 60 }, { 95, 60 }, { 36, 60 }, { 117, 60 }, { 127, 60 }, { 80, 3 }, { -5, 900 }",
    );
    let expected = [
        "crate 0.0 0.0 1.5",
        "crate 0.5 0.0 1.5",
        "wall 0.7 0.0 0.0",
        "glass -2.0 0.0 0.2",
        "wall 1.8 0.0 0.0",
        "fence 2.2 0.0 0.1",
    ];
    assert_eq!(answers[..6], expected);
    assert_eq!(answers[6..], ["nothing 0.0 0.0 0.0"; 2]);
}

#[test]
fn the_camera_under_the_pixel_answers_at_any_render_scale() {
    if !has_gpu() {
        return;
    }
    let body = "rendering.configure({ render_scale = 0.5 })
        add(black, { Shape = { size = { 20, 20, 1 } } }).name = 'near'
        add({ 50, 0, 0 }, { Shape = { size = { 20, 20, 1 } } }).name = 'far'
        add({ 50, 0, 5 }, { Camera = { corner = { 0.5, 0.5 }, extent = { 0.5, 0.5 } } })";
    assert_eq!(picked(body, "{ 79, 59 }, { 120, 90 }"), ["near 0.0 0.0 0.5", "far 50.0 0.0 0.5"]);
}

#[test]
fn the_simulation_cannot_pick() {
    let project = Project::with_main("function Main:update() require('engine.rendering').pick(1, 1) end");
    project.run("--headless --frames 1").fails_with("only a `frame` callback or a panel may call this");
}
