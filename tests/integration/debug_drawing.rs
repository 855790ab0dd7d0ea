//! Debug drawing, and render targets in panels, on the GPU.

use crate::support::{Picture, Project, has_gpu};

/// A camera looks along -Z at a black wall that hides the left half of the picture.
fn scene(drawing: &str) -> Project {
    Project::with_main(&format!(
        "local draw, v = require('engine.debug_draw'), vector.create
        local PINK = {{ colour = v(1, 0, 1) }}
        function Main:start()
            world.spawn({{ components = {{ Camera = {{}} }} }})
            world.spawn({{ position = v(-5, 0, -3), scale = v(10, 10, 0.1), components = {{ Shape = {{ colour = v(0, 0, 0) }}, Collider = {{}} }} }})
        end
        function Main:update() {drawing} end"
    ))
}

fn is_pink([red, green, blue]: [i32; 3]) -> bool {
    red > 200 && green < 90 && blue > 200
}

#[test]
fn a_line_is_faint_where_it_is_hidden_unless_it_is_on_top() {
    if !has_gpu() {
        return;
    }
    let project = scene("draw.line(v(-9, 0, -5), v(9, 0, -5), PINK)");
    project.write("vars.ron", "(vars: { \"engine.line_width\": 4 })");
    let picture = Picture::of(&project);
    assert!(is_pink(picture.at(120, 60)) && !is_pink(picture.at(120, 66)) && !is_pink(picture.at(40, 60)));
    assert!(picture.at(40, 60)[0] > picture.at(40, 66)[0] + 30);
    project.edit("scripts/main.lua", "v(1, 0, 1) }", "v(1, 0, 1), on_top = true }");
    assert!(is_pink(Picture::of(&project).at(40, 60)));
}

#[test]
fn each_shape_shows_for_its_time_and_what_passes_behind_the_camera_is_cut() {
    if !has_gpu() {
        return;
    }
    let shows = |drawing: &str| Picture::of(&scene(drawing)) != Picture::of(&scene(""));
    for shape in [
        "arrow(v(1, 0, -5), v(2, 1, -5))",
        "box(v(2, 0, -5), vector.one)",
        "sphere(v(2, 0, -5), 1)",
        "capsule(v(2, 0, -5), v(2, 1, -5), 0.5)",
        "axes(v(1, 0, -5))",
        "text(v(1, 0, -5), 'here')",
        "line(v(1, 0, 5), v(1, 0, -5))",
    ] {
        assert!(shows(&format!("draw.{shape}")), "{shape}");
    }
    assert!(!shows("draw.line(v(1, 0, 5), v(2, 1, 9)); draw.text(v(0, 0, 5), 'behind')"));
    assert!(!shows("if time.ticks() == 1 then draw.sphere(v(2, 0, -5), 1) end"));
    assert!(shows("if time.ticks() == 1 then draw.sphere(v(2, 0, -5), 1, { seconds = 1 }) end"));
}

#[test]
fn a_var_has_the_host_outline_the_colliders() {
    if !has_gpu() {
        return;
    }
    let (project, is_cyan) = (scene(""), |[red, green, blue]: [i32; 3]| red < 120 && green > 180 && blue > 220);
    let before = Picture::of(&project).share(is_cyan);
    project.write("vars.ron", "(vars: { \"engine.show_colliders\": true, \"engine.line_width\": 3 })");
    assert!(Picture::of(&project).share(is_cyan) > before + 0.01);
}

#[test]
fn a_panel_shows_each_render_target() {
    if !has_gpu() {
        return;
    }
    // The panel's picture starts at about (25, 45), and its left half shows the wall.
    let wall_in = |target: &str| {
        let panel = format!(
            "if time.ticks() == 1 then panels.add('T', function(ui) ui:image('{target}', {{ width = 80 }}) end) end"
        );
        Picture::of(&scene(&format!("{panel} draw.line(v(-9, 0, -2), v(9, 0, -2), PINK)")))
    };
    let [red, green, blue] = wall_in("normals").at(45, 60);
    assert!((red - 128).abs() < 4 && (green - 128).abs() < 4 && blue > 250);
    assert!(wall_in("albedo").brightness(45, 60) < 5 && wall_in("emission").brightness(85, 60) < 5);
    assert!(wall_in("depth").brightness(45, 60) > 100);
    assert!(["picture", "light"].iter().all(|target| wall_in(target).brightness(85, 55) > 100));
    wall_in("sun_shadow");
}
