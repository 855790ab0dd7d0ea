//! A project's GLSL, good and bad.

use super::{hue, measured, scene};
use crate::support::{Live, Picture, Project, assert_has, assert_lacks, has_gpu, repository};

const PAINT: &str =
    "uniform vec3 paint = vec3(1, 0, 0);\nvoid surface(inout Surface s) {\n    s.emission = paint;\n}\n";

fn painted(parameters: &str, body: &str) -> Project {
    let project = measured(&format!(
        "self.box = add({{ 0, -1, 0 }}, {{ Shape = {{ material = 'assets/paint.material', size = {{ 9, 3, 1 }} }} }}); {body}"
    ));
    project.write(
        "assets/paint.material",
        format!("{{ shader = 'shaders/paint.glsl', parameters = {{ {parameters} }} }}"),
    );
    project.write("shaders/paint.glsl", PAINT);
    project
}

#[test]
fn a_shader_reloads_and_a_broken_one_keeps_the_last_good_one_drawing() {
    if !has_gpu() {
        return;
    }
    const SHADER: &str = "shaders/tone_map.comp";
    let project = scene("");
    project.copy(&repository().join(SHADER), SHADER);
    let command = project.command("--headless --console --validate --size 320x240 --screenshot shot.png");
    let mut game = Live::start_with(&project, command);
    let report = game.save(|project| project.edit(SHADER, "vec4(colour + dither, 1)", "vec4(0, 1, 0, 1)"));
    assert_eq!(report, "reloaded the shaders\n");
    let line = project.read(SHADER).lines().position(|line| line.contains("vec4(0, 1, 0, 1)")).unwrap() + 1;
    let report = game.save(|project| project.edit(SHADER, "vec4(0, 1, 0, 1)", "nonsense"));
    assert_has(&report, &format!("error: {SHADER}:{line}: 'nonsense' : undeclared identifier"));
    assert_lacks(&game.quit(), "validation");
    let picture = Picture::open(&project.path("shot.png"));
    assert_eq!(picture.at(5, 100), [0, 255, 0]);
    assert!(picture.share_of_errors() > 0.05);
}

#[test]
fn a_material_type_takes_its_parameters_from_its_defaults_its_file_and_lua() {
    if !has_gpu() {
        return;
    }
    assert_eq!(hue(&Picture::of(&painted("", "")), 80, 80), "r");
    assert_eq!(hue(&Picture::of(&painted("paint = { 0, 1, 0 }", "")), 80, 80), "g");
    let made =
        "local materials = require('engine.materials'); local own = materials.create({ shader = 'shaders/paint.glsl' })
        self.box:get('Shape').material = own; materials.set_parameter(own, 'paint', vector.create(0, 0, 1))";
    assert_eq!(hue(&Picture::of(&painted("", made)), 80, 80), "b");
    let misspelt = painted("pain = 1", "").run("--headless --frames 1 --size 8x8 --screenshot shot.png");
    assert_has(&misspelt.stderr, "shaders/paint.glsl has no uniform 'pain'; did you mean 'paint'?");
}

#[test]
fn a_displaced_mesh_is_seen_and_casts_its_shadow_where_it_has_gone() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "add({ 0, 0, -0.5 }, { Shape = { size = { 20, 20, 1 } } }); self.sun.rotation = quat.look(vector.create(1, 0, -1))
        add({ -30, 0, 2 }, { Shape = { material = 'assets/shift.material', colour = { 0, 1, 0 } } })",
    );
    project.write("assets/shift.material", "{ shader = 'shaders/shift.glsl', displacement = 30 }");
    project.write("shaders/shift.glsl", "void displace(inout Vertex v) { v.position.x += 30.0; }");
    let picture = Picture::of(&project);
    assert_eq!([80, 122, 30].map(|x| hue(&picture, x, 60)), ["g", "", "rgb"]);
}

#[test]
fn a_material_type_reloads_and_an_error_names_its_line_and_keeps_the_last_good_one() {
    if !has_gpu() {
        return;
    }
    const SHADER: &str = "shaders/paint.glsl";
    let project = painted("", "");
    let command = project.command("--headless --console --validate --size 320x240 --film film --frames 1000000");
    let mut game = Live::start_with(&project, command);
    assert_eq!(game.save(|project| project.edit(SHADER, "= paint;", "= paint.grb;")), "reloaded the shaders\n");
    let report = game.save(|project| project.edit(SHADER, "paint.grb", "nonsense"));
    assert_has(&report, "error: shaders/paint.glsl:3: 'nonsense' : undeclared identifier");
    game.wait_ticks(2);
    let tick = game.number("require('engine.time').ticks()") as u32 - 1;
    assert_eq!(Picture::open(&project.path(&format!("film/{tick:05}.png"))).at(4, 200), [0, 255, 0]);
    assert_lacks(&game.log(), "validation");
}

#[test]
fn check_compiles_them_without_a_gpu() {
    let project = painted("", "");
    project.run("check").succeeds();
    // As Windows saves it.
    project.write(
        "shaders/paint.glsl",
        format!("\u{feff}// Très rouge.\r\n{}", PAINT.replace('\n', "\r\n").replace("= paint", "= pain")),
    );
    project.write("shaders/matrix.glsl", "\nuniform mat4 turn;\nvec3 effect(vec2 uv) { return vec3(0); }");
    let outcome = project.run("check");
    assert_eq!(outcome.code, 1);
    assert_has(&outcome.stdout, "shaders/paint.glsl:4: 'pain' : undeclared identifier");
    assert_has(
        &outcome.stdout,
        "shaders/matrix.glsl:2: a uniform is one of float, int, bool, vec2, vec3, vec4, sampler2D",
    );
}

#[test]
fn screen_effects_run_in_their_order_with_their_parameters() {
    if !has_gpu() {
        return;
    }
    let project = measured(
        "add(black, { ScreenEffect = { shader = 'shaders/turn.glsl', order = 2 } })
        add(black, { ScreenEffect = { shader = 'shaders/fill.glsl' } }):get('ScreenEffect'):set_parameter('red', 1)",
    );
    project.write(
        "shaders/fill.glsl",
        "uniform float red;\nvec3 effect(vec2 uv) { return vec3(gl_FragCoord.x < 80.0 ? red : 0.0, 0, 0); }",
    );
    project.write("shaders/turn.glsl", "vec3 effect(vec2 uv) { return scene_colour(uv).brg; }");
    let picture = Picture::of(&project);
    assert_eq!([picture.at(40, 60), picture.at(120, 60)], [[0, 255, 0], [0; 3]]);
}

#[test]
fn a_pixel_that_is_no_number_spreads_through_neither_bloom_nor_exposure() {
    if !has_gpu() {
        return;
    }
    let picture_with = |bits: &str, is_effect: bool| {
        let speck = match is_effect {
            true => "ScreenEffect = { shader = 'shaders/speck.glsl', stage = 'light' }",
            false => "Shape = { material = 'assets/speck.material', size = vector.one * 0.2 }",
        };
        let project = measured(&format!(
            "add(black, {{ Sky = {{}}, {speck} }}); self.post.bloom, self.post.auto_exposure = 0.3, true"
        ));
        let bad =
            format!("uniform float zero;\nvec3 bad() {{ return vec3(uintBitsToFloat({bits}u + uint(zero))); }}\n");
        let code = match is_effect {
            true => "vec3 effect(vec2 uv) { return distance(uv, vec2(0.5)) < 0.02 ? bad() : scene_colour(uv); }",
            false => {
                "void surface(inout Surface s) { s.colour = bad(); s.normal += bad(); s.emission = bad(); s.roughness = bad().x; }"
            }
        };
        project.write("shaders/speck.glsl", bad + code);
        project.write("assets/speck.material", "{ shader = 'shaders/speck.glsl' }");
        Picture::of(&project)
    };
    for is_effect in [false, true] {
        let (black, no_number) = (picture_with("0", is_effect), picture_with("0x7fc00000", is_effect));
        assert!(black.brightness(20, 20) > 60 && black.brightness(80, 60) < black.brightness(20, 60));
        assert!(no_number.count_differing(&black, 3) <= 36, "{}", no_number.count_differing(&black, 3));
    }
}

#[test]
fn check_takes_ordinary_glsl_and_explains_what_it_cannot() {
    let project = painted("", "");
    let said_of = |path: &str, code: &str| {
        project.write(path, code);
        let said = project.run("check").stdout;
        project.write(path, PAINT);
        said
    };
    project.write("shaders/lib/half.glsl", "const float HALF = 0.5;");
    project.write("shaders/lib/all.glsl", "#include \"half.glsl\"");
    let ordinary = "#version 450\nprecision highp float;\n#include \"lib/all.glsl\"\n#if 0\nuniform mat4 old;\n#endif\nuniform highp float k;
        void surface(inout Surface s) { s.roughness = k * HALF; }";
    assert_has(&said_of("shaders/paint.glsl", ordinary), "0 problems");
    for (code, message) in [
        (
            "void surface(inout Surface s) {\n  if (true) {\n}",
            "shaders/paint.glsl:3: the file ends, and a '{' has not been closed",
        ),
        ("uniform vec3 points[4];", "shaders/paint.glsl:1: a uniform cannot be an array"),
        (
            "void surface(inout Surface s) { double wide = s.uv.x; s.roughness = float(wide * wide); }",
            "shaders/paint.glsl:1: a shader cannot use 'double', which not every GPU has",
        ),
        ("float nothing;", "shaders/paint.glsl:1: a material type needs"),
        (
            "vec3 effect(vec2 uv) {\n return vec3(fwidth(uv.x)); }",
            "shaders/paint.glsl:2: a screen effect has no 'fwidth'",
        ),
    ] {
        assert_has(&said_of("shaders/paint.glsl", code), message);
    }
}

#[test]
fn what_a_material_type_discards_casts_no_shadow() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "add({ 0, 0, -0.5 }, { Shape = { size = { 20, 20, 1 } } })
        add({ 0, 0, 8 }, { Shape = { material = 'assets/half.material', size = { 4, 4, 1 } } })",
    );
    project.write("assets/half.material", "{ shader = 'shaders/half.glsl' }");
    project.write("shaders/half.glsl", "void surface(inout Surface s) { if (s.position.x > 0.0) discard; }");
    let picture = Picture::of(&project);
    assert_eq!([60, 100].map(|x| hue(&picture, x, 60)), ["", "rgb"]);
}

#[test]
fn what_a_shader_gives_no_value_is_zero() {
    if !has_gpu() {
        return;
    }
    let project = measured("add(black, { ScreenEffect = { shader = 'shaders/unset.glsl' } })");
    project.write(
        "shaders/unset.glsl",
        "uniform float red;\nstruct Pair { float parts[2]; };\nfloat blue;
        vec3 effect(vec2 uv) {
            Pair green;
            if (uv.x < 0.5) { green.parts[1] = 1.0 - uv.x; blue = 1.0 - uv.x; }
            return vec3(red, green.parts[1], blue);
        }",
    );
    let picture = Picture::of(&project);
    assert_eq!(hue(&picture, 10, 60), "gb");
    assert_eq!(picture.at(90, 60), [0; 3]);
}

#[test]
fn a_deleted_shader_is_an_error_only_while_something_is_drawn_with_it() {
    if !has_gpu() {
        return;
    }
    let project = measured(
        "add(black, { ScreenEffect = { shader = 'shaders/kept.glsl' } })
        add(black, { ScreenEffect = { shader = 'shaders/dropped.glsl' } }).name = 'Dropped'",
    );
    for path in ["shaders/kept.glsl", "shaders/dropped.glsl"] {
        project.write(path, "vec3 effect(vec2 uv) { return vec3(uv, 0); }");
    }
    let command = project.command("--headless --console --validate --size 32x32 --film film --frames 1000000");
    let mut game = Live::start_with(&project, command);
    game.wait_ticks(2);
    game.run("require('engine.world').find('Dropped'):destroy()");
    game.wait_ticks(2);
    game.save(|project| std::fs::remove_file(project.path("shaders/dropped.glsl")).unwrap());
    game.save(|project| std::fs::remove_file(project.path("shaders/kept.glsl")).unwrap());
    game.wait_ticks(2);
    let log = game.log();
    assert_has(&log, "error: shaders/kept.glsl: no such file");
    assert_lacks(&log, "dropped.glsl: no such file");
}
