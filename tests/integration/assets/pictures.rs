//! How assets are drawn, under the validation layer.

use crate::support::{Outcome, Picture, Project, Screen, has_gpu, sources::*, wait_until};
use serde_json::json;

/// The first letter of each channel that clearly shines at a pixel.
fn hue(picture: &Picture, x: u32, y: u32) -> String {
    let texel = picture.at(x, y);
    let is_strong = |part: i32| part > 100 && part * 10 > texel.iter().max().unwrap() * 7;
    "rgb".chars().zip(texel).filter(|(_, part)| is_strong(*part)).map(|(letter, _)| letter).collect()
}

/// A black sky, and a sun from behind a camera that sees 2.5 m up and down at the origin. `show` spawns a `Model`.
fn scene(body: &str) -> Project {
    Project::with_main(&format!(
        "local materials, meshes, textures = require('engine.materials'), require('engine.meshes'), require('engine.textures')
        local v = vector.create
        local function show(x, fields) return world.spawn({{ position = {{ x, 0, 0 }}, components = {{ Model = fields }} }}):get('Model') end
        local function square()
            return meshes.create({{
                positions = {{ v(-1, 1, 0), v(-1, -1, 0), v(1, -1, 0), v(1, 1, 0) }},
                uvs = {{ v(0, 0, 0), v(0, 1, 0), v(1, 1, 0), v(1, 0, 0) }}, indices = {{ 1, 2, 3, 1, 3, 4 }},
            }})
        end
        function Main:start()
            local black = {{ 0, 0, 0 }}
            world.spawn({{ position = {{ 0, 0, 50 }}, components = {{ Camera = {{ field_of_view = 0.1 }} }} }})
            self.sun = world.spawn({{ components = {{ Sun = {{}}, Sky = {{ zenith = black, horizon = black, ground = black }} }} }})
            {body}
        end"
    ))
}

/// Where a point of that scene is in a picture of 160 by 120.
fn hue_at(picture: &Picture, x: f32, y: f32) -> String {
    hue(picture, (80.0 + x * 24.0) as u32, (60.0 - y * 24.0) as u32)
}

fn quarters() -> Vec<u8> {
    png(300, 300, |x, y| {
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]][(x / 150 + y / 150 * 2) as usize]
    })
}

#[test]
fn parts_are_hidden_moved_and_repainted() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "show(-2, { source = 'assets/chest.glb' })
        show(0, { source = 'assets/chest.glb', materials = { Wood = 'assets/green.material' }, parts = { Lid = { offset = { 0, 1, 0 } } } })
        show(2, { source = 'assets/chest.glb', parts = { Body = { material = 'Iron' }, Lid = { visible = false } } })",
    );
    project.write("assets/chest.glb", Gltf::chest(1.0).glb());
    project.write("assets/green.material", "{ colour = { 0, 0.8, 0 } }");
    let picture = Picture::of(&project);
    let column = |x| [0.5, 1.1, 2.1].map(|y| hue_at(&picture, x, y));
    assert_eq!([-2.0, 0.0, 2.0].map(column), [["r", "b", ""], ["g", "", "b"], ["b", "", ""]]);
}

#[test]
fn a_texture_looks_the_same_in_blocks_and_unpacked() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "show(-1.2, { source = square(), material = 'assets/a.png' })
        show(1.2, { source = square(), material = materials.create({ colour_map = 'assets/a.png', normal_map = 'assets/flat.png', emission_map = 'assets/a.hdr',
            uv_offset = { 0.5, 0 } }) })",
    );
    project.write("assets/a.png", quarters());
    project.write("assets/flat.png", png(301, 301, |_, _| [128, 128, 255, 255]));
    project.write("assets/a.hdr", encoded(image::Rgb32FImage::new(300, 300), image::ImageFormat::Hdr));
    let unpacked = Picture::of(&project);
    assert_eq!(
        [(-1.7, 0.5), (-0.7, 0.5), (-1.7, -0.5), (0.7, 0.5), (1.7, -0.5)].map(|(x, y)| hue_at(&unpacked, x, y)),
        ["r", "g", "b", "g", "b"]
    );
    let mut command = project.command("--headless --frames 2 --validate --size 160x120 --screenshot blocks.png");
    Outcome::of(command.env("MOONSEED_TEST_BLOCKS", "1")).succeeds();
    let blocks = Picture::open(&project.path("blocks.png"));
    // Anti-aliasing may judge an edge differently.
    assert!(blocks.count_differing(&unpacked, 8) < 20, "{}", blocks.count_differing(&unpacked, 8));
}

#[test]
fn a_normal_map_tilts_the_same_way_with_tangents_and_without() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "self.sun.rotation = quat.look(v(-1, -1, -0.5))
        show(-2, { source = square(), material = 'assets/bumps.material' })
        show(0.5, { source = 'assets/square.glb' }).entity.scale = v(2, 2, 2)",
    );
    // Towards the light on the left half, and away from it on the right.
    project
        .write("assets/bumps.png", png(64, 64, |x, _| if x < 32 { [200, 200, 200, 255] } else { [55, 55, 200, 255] }));
    project.write("assets/bumps.material", "{ normal_map = 'assets/bumps.png' }");
    let mut file = Gltf::triangle().textured(json!({ "uri": "bumps.png" }));
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.accessor(&[[0.0_f32, 1.0], [1.0, 1.0], [0.0, 0.0]], FLOAT, "VEC2").into();
    file.json["materials"][0] =
        json!({ "normalTexture": { "index": 0 }, "pbrMetallicRoughness": { "metallicFactor": 0 } });
    project.write("assets/square.glb", file.glb());
    let picture = Picture::of(&project);
    assert_eq!([-2.5, -1.5, 1.0, 1.8].map(|x| hue_at(&picture, x, 0.3)), ["rgb", "", "rgb", ""]);
}

#[test]
fn what_scripts_edit_in_every_tick_is_drawn_as_it_is_at_the_end() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "local voxels = require('engine.voxels')
        local paint, wall, ticks = textures.create(8, 8), voxels.create(0.05), 0
        voxels.set_palette_entry(wall, 1, { colour = { 0, 0, 0.1 }, emission = 90 })
        voxels.fill_box(wall, v(-20, -20, 0), v(19, 19, 0), 1)
        show(-1.5, { source = square(), material = paint })
        show(1.5, { source = wall })
        function Main:update()
            ticks += 1
            textures.fill(paint, 0, 0, 8, 4, ticks < 20 and v(1, 0, 0) or v(0, 0.8, 0))
            voxels.fill_sphere(wall, vector.zero, ticks / 2, 0)
        end",
    );
    project.edit("scripts/main.lua", "function Main:start()", "function Main:update() end function Main:start()");
    let Some(screen) = Screen::open() else { return };
    screen.run(&project, "--frames 20 --size 160x120 --screenshot shot.png").succeeds();
    let picture = Picture::open(&project.path("shot.png"));
    assert_eq!(
        [(-1.5, 0.5), (-1.5, -0.5), (1.5, 0.0), (2.3, 0.0)].map(|(x, y)| hue_at(&picture, x, y)),
        ["g", "rgb", "", "b"]
    );
}

#[test]
fn a_saved_image_reaches_the_window_and_an_error_leaves_it_when_mended() {
    let Some(screen) = Screen::open() else { return };
    let project = scene("show(0, { source = 'assets/a.glb' }).entity.scale = v(2, 2, 2)");
    project.write("assets/a.glb", Gltf::triangle().textured(json!({ "uri": "a.png" })).glb());
    project.write("assets/a.png", png(600, 600, |_, _| [255, 0, 0, 255]));
    let (game, window) = screen.play(&project, "");
    let shows = |wanted: &str, has_error: bool| {
        wait_until(wanted, || {
            Some(screen.picture(&window))
                .is_some_and(|it| hue(&it, 170, 110) == wanted && (it.share_of_errors() > 0.02) == has_error)
        });
    };
    shows("r", false);
    project.write("assets/a.png", "half a file");
    shows("r", true);
    project.write("assets/a.png", png(600, 600, |_, _| [0, 0, 255, 255]));
    shows("b", false);
    game.quit();
}

#[test]
fn the_viewer_turns_with_the_mouse_and_follows_its_file() {
    let Some(screen) = Screen::open() else { return };
    let folder = Project::empty();
    folder.write("chest.glb", Gltf::chest(1.0).glb());
    let mut viewer =
        folder.command("view chest.glb --size 320x240 --angle 0,0").env("DISPLAY", &screen.display).spawn().unwrap();
    wait_until("the window", || !screen.xdotool("getactivewindow").is_empty());
    let window = screen.xdotool("getactivewindow");
    let share_of =
        |channel: usize| screen.picture(&window).share(|texel| texel[channel] > texel[(channel + 1) % 3] + 90);
    wait_until("the lock", || share_of(2) > 0.005 && share_of(0) > 0.2);
    screen.xdotool(&format!("mousemove --window {window} 20 100 mousedown 1"));
    wait_until("the lock to turn away", || {
        screen.xdotool("mousemove_relative 40 0");
        share_of(2) == 0.0
    });
    screen.xdotool("mouseup 1");
    folder.write("chest.glb", Vox::block([10; 3]).bytes());
    wait_until("the new content", || share_of(0) == 0.0);
    screen.xdotool("key Escape");
    assert!(viewer.wait().unwrap().success());
}

#[test]
fn view_frames_a_model_of_any_size_a_prefab_a_material_and_a_texture() {
    if !has_gpu() {
        return;
    }
    let project = Project::with_files([("assets/chest.glb", Gltf::chest(1.0).glb()), ("assets/a.png", quarters())]);
    project.write("scripts/main.lua", "error('the game must not run')");
    project.script(
        "spin",
        "local Spin = behaviour.define(); function Spin:start() error('nor its behaviours') end; return Spin",
    );
    project.write("assets/tiny.model.ron", r#"(source: "chest.glb", scale: 0.0001)"#);
    project.write("assets/vast.model.ron", r#"(source: "chest.glb", scale: 10000)"#);
    project.write("assets/red.material", "{ colour = { 1, 0, 0 } }");
    let components = "{ Model = { source = 'assets/chest.glb' }, spin = {}, RigidBody = {}, Camera = {} }";
    project.write(
        "prefabs/a.prefab",
        format!("{{ entities = {{ root = {{}}, far = {{ position = {{ 90, 0, 0 }}, components = {components} }} }} }}"),
    );
    for path in [
        "assets/chest.glb",
        "assets/tiny.model.ron",
        "assets/vast.model.ron",
        "assets/red.material",
        "prefabs/a.prefab",
        "assets/a.png",
    ] {
        project.run(&format!("view {path} --validate --size 160x120 --screenshot shot.png")).succeeds();
        let picture = Picture::open(&project.path("shot.png"));
        let is_red = |[red, green, blue]: [i32; 3]| red > green + 60 && red > blue + 60;
        assert!((0.1..0.6).contains(&picture.share(is_red)), "{path} fills {}", picture.share(is_red));
        assert!((0..160).all(|x| !is_red(picture.at(x, 0)) && !is_red(picture.at(x, 119))), "{path} is cut off");
    }
    project.run("view assets/chets.glb --headless").fails_with("did you mean 'chest.glb'?");
    project.run("view scripts/spin.lua").fails_with("only a model, a prefab, a material or a texture can be shown");
}
