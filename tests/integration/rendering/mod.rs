//! Offscreen pictures. Every run is under the validation layer, and fails on any message from it.

mod baking;
mod basics;
mod culling;
mod effects;
mod light;
mod memory;
mod picking;
mod references;
mod settings;
mod shaders;

use crate::support::{Picture, Project};

/// A black sky, a sun from behind the camera, and what `body` spawns with `add`, seen along -Z from (0, 0, 5).
fn scene(body: &str) -> Project {
    Project::with_main(&format!(
        "local rendering = require('engine.rendering')
        local function add(position, components) return world.spawn({{ position = position, components = components }}) end
        function Main:start()
            local black = {{ 0, 0, 0 }}
            self.camera = add({{ 0, 0, 5 }}, {{ Camera = {{}} }})
            self.sun = add(black, {{ Sun = {{}}, Sky = {{ zenith = black, horizon = black, ground = black }} }})
            {body}
        end"
    ))
}

/// The first letter of each channel that clearly shines at a pixel.
fn hue(picture: &Picture, x: u32, y: u32) -> String {
    "rgb".chars().zip(picture.at(x, y)).filter(|(_, value)| *value > 120).map(|(letter, _)| letter).collect()
}

/// Likewise with no sun, and with nothing between the light and the picture but sRGB's curve.
fn measured(body: &str) -> Project {
    scene(&format!(
        "self.sun:remove('Sun'); rendering.configure({{ antialiasing = false }})
        self.post = add(black, {{ PostProcess = {{ tone_map = 'linear', bloom = 0, ambient_occlusion = 0 }} }}):get('PostProcess')
        {body}"
    ))
}

/// Adds to the main script, before its end.
fn with_methods(project: Project, methods: &str) -> Project {
    project.edit("scripts/main.lua", "return Main\n", &format!("{methods}\nreturn Main\n"));
    project
}

/// Draws each tick at 160 by 120. Also returns what the game has printed.
#[track_caller]
fn film(project: &Project, ticks: u32) -> (Vec<Picture>, String) {
    let said = project.run(&format!("--headless --frames {ticks} --validate --size 160x120 --film film")).succeeds();
    ((1..=ticks).map(|tick| Picture::open(&project.path(&format!("film/{tick:05}.png")))).collect(), said)
}
