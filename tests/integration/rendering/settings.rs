//! Presets, the render scale, the cache of pipelines, and the GPU's limits.

use super::{film, scene, with_methods};
use crate::support::{Outcome, Picture, Project, has_gpu};
use ash::vk;
use moonseed_gpu::{Buffer, Frames, Gpu, GpuKind, GpuOptions, Image, Memory};

#[test]
fn the_preset_follows_the_driver_then_the_config_then_the_flag() {
    if !has_gpu() {
        return;
    }
    let project = with_methods(scene(""), "function Main.frame() print(rendering.stats().quality) end");
    let last = |flags: &str| {
        let said = project.run(&format!("--headless --frames 4 --size 16x16 --film film {flags}")).succeeds();
        said.lines().last().unwrap().to_owned()
    };
    let is_software = Gpu::offscreen(GpuOptions { validates: false }).unwrap().kind() == GpuKind::Software;
    assert_eq!(last("") == "low", is_software);
    project.write("scripts/conf.lua", "return { graphics = { quality = 'medium' } }");
    assert_eq!([last(""), last("--quality high")], ["medium", "high"]);
}

#[test]
fn edges_are_smoothed_by_antialiasing_and_by_a_render_scale() {
    if !has_gpu() {
        return;
    }
    let greys = |settings: &str| {
        let project = scene(&format!(
            "rendering.configure({{ bloom = false, {settings} }}); add(black, {{ Shape = {{ size = {{ 3, 3, 0.01 }}, glow = 9 }} }}).rotation = quat.from_euler(0, 0, 0.2)"
        ));
        film(&project, 1).0[0].share(|[red, ..]| (30..225).contains(&red))
    };
    let [jagged, smoothed, coarse] =
        ["antialiasing = false", "", "antialiasing = false, render_scale = 0.25"].map(greys);
    assert!(jagged == 0.0 && smoothed > 0.005 && coarse > smoothed * 2.0, "{jagged} {smoothed} {coarse}");
}

#[test]
fn pipelines_are_cached_on_disk_and_a_damaged_cache_does_no_harm() {
    if !has_gpu() {
        return;
    }
    let project = scene("add(black, { Shape = {} })");
    let draw = || {
        let mut command = project.command("--headless --frames 1 --validate --size 32x32 --screenshot shot.png");
        Outcome::of(command.env("XDG_CACHE_HOME", project.path("cache"))).succeeds();
        Picture::open(&project.path("shot.png"))
    };
    let first = draw();
    let files: Vec<_> =
        std::fs::read_dir(project.path("cache/moonseed/shaders")).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(
        files.iter().any(|file| file.extension().is_some_and(|it| it == "pipelines")) && files.len() > 5,
        "{files:?}"
    );
    for file in &files {
        let mut bytes = std::fs::read(file).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 0xff;
        std::fs::write(file, bytes).unwrap();
    }
    assert!(draw() == first);
}

#[test]
fn running_out_of_memory_or_of_texture_slots_says_so() {
    if !has_gpu() {
        return;
    }
    let gpu = Gpu::offscreen(GpuOptions { validates: false }).unwrap();
    let error = Buffer::new(&gpu, 1 << 46, Memory::Device).err().unwrap();
    assert!(format!("{error:#}").contains("out of memory"), "{error:#}");
    let images = Frames::new(&gpu).unwrap().submit(|commands| {
        let texel = |_| Image::new(commands, [1, 1], vk::Format::R8_UNORM, vk::ImageUsageFlags::empty(), 1);
        (0..20_000).map(texel).collect::<Result<Vec<_>, _>>()
    });
    assert_eq!(
        format!("{:#}", images.err().unwrap()),
        "the GPU has no slot left: it holds at most 16384 textures; use fewer at once"
    );
}

#[test]
fn a_texture_that_is_painted_in_each_tick_leaves_no_copies_on_the_gpu() {
    if !has_gpu() {
        return;
    }
    // The copies of 28 frames would take all the slots.
    let project = Project::with_main(
        "local canvas, textures, all = require('engine.canvas'), require('engine.textures'), {}
        function Main:start() for at = 1, 600 do all[at] = textures.create(1, 1, self.entity) end end
        function Main.update() for _, it in ipairs(all) do textures.set(it, 0, 0, vector.one * math.random()) end end
        function Main.frame() for _, it in ipairs(all) do canvas.sprite(it, 0, 0, 9, 9) end end",
    );
    project.run("--headless --frames 40 --size 16x16 --film film").succeeds();
}
