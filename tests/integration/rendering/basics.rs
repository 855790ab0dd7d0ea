//! Things are drawn, and where they are.

use super::{hue, scene};
use crate::support::{Picture, Project, corpus, has_gpu};
use moonseed_gpu::{Buffer, Frames, Gpu, GpuOptions, Memory};
use std::sync::atomic::Ordering;

#[test]
fn the_layer_notices_a_missing_barrier() {
    if !has_gpu() {
        return;
    }
    let messages_after = |has_barrier: bool| {
        let gpu = Gpu::offscreen(GpuOptions { validates: true }).unwrap();
        let [first, second] = [(); 2].map(|()| Buffer::new(&gpu, 64, Memory::Device).unwrap());
        let record = |commands: &mut moonseed_gpu::Commands| {
            commands.zero_buffer(&first);
            if has_barrier {
                commands.barrier();
            }
            commands.copy_buffer(&first, &second);
            Ok(())
        };
        Frames::new(&gpu).unwrap().submit(record).unwrap();
        gpu.validation_messages().load(Ordering::Relaxed)
    };
    assert_eq!(messages_after(true), 0);
    assert_ne!(messages_after(false), 0);
}

#[test]
fn things_are_drawn_where_they_are_and_the_nearer_hides_the_farther() {
    if !has_gpu() {
        return;
    }
    let picture = Picture::of(&scene(
        "add({ -2, 0, 0 }, { Shape = { colour = { 1, 0, 0 } } })
        add({ 0, 2, 0 }, { Shape = { colour = { 0, 0, 1 }, kind = 'sphere' } })
        add({ 0, 0, 1 }, { Shape = { colour = { 0, 0, 1 }, size = { 0.3, 0.3, 0.3 }, casts_shadow = false } })
        add({ 0, 0, 0 }, { Shape = { colour = { 1, 0, 0 } } }).scale = vector.create(-1, 1, 1)
        add({ 2, 0, 0 }, { Shape = { visible = false } })
        add({ 0, -2, 0 }, { Shape = {} }).enabled = false
        add({ 2, 2, 0 }, { Shape = {} }):destroy()
        add({ 0, 0, 7 }, { Shape = { casts_shadow = false } })",
    ));
    let places = [(36, 60), (80, 18), (80, 60), (72, 60), (124, 60), (80, 104), (124, 16)];
    assert_eq!(places.map(|(x, y)| hue(&picture, x, y)), ["r", "b", "b", "r", "", "", ""]);
}

#[test]
fn culling_keeps_what_only_reaches_into_the_view() {
    if !has_gpu() {
        return;
    }
    let picture =
        Picture::of(&scene("add({ -30, 0, 0 }, { Shape = { colour = { 1, 0, 0 } } }).scale = vector.create(56, 1, 1)"));
    assert_eq!([hue(&picture, 5, 60), hue(&picture, 80, 60)], ["r", ""]);
}

#[test]
fn the_sun_casts_shadows_and_a_point_light_falls_off() {
    if !has_gpu() {
        return;
    }
    let wall = "add({ 0, 0, -0.5 }, { Shape = { size = { 20, 20, 1 } } })";
    // The caster is out of the camera's view.
    let shadowed = Picture::of(&scene(&format!("{wall}; add({{ 2, 0, 8 }}, {{ Shape = {{}} }})")));
    assert!(shadowed.brightness(122, 60) < 30 && shadowed.brightness(38, 60) > 150);
    let lamp = "self.sun:remove('Sun'); add({ -2, 0, 1 }, { PointLight = { intensity = 1, range = 3.5 } })";
    let lit = Picture::of(&scene(&format!("{wall}; {lamp}")));
    let [near, farther, beyond] = [38, 62, 140].map(|x| lit.brightness(x, 60));
    assert!(near > farther + 30 && farther > beyond + 30 && beyond < 5, "{near} {farther} {beyond}");
}

#[test]
fn a_missing_model_draws_as_a_placeholder() {
    if !has_gpu() {
        return;
    }
    let project = scene("add({ 0, 1, 2 }, { Model = { source = 'assets/missing.glb' } })");
    project.run("--headless --frames 1 --validate --size 640x480 --screenshot shot.png").succeeds();
    let picture = Picture::open(&project.path("shot.png"));
    assert!(picture.share(|[red, green, blue]| red > 150 && blue > 150 && green < 130) > 0.01);
    assert!(picture.share_of_errors() > 0.01);
}

#[test]
fn a_real_model_shows_its_texture() {
    let Some(corpus) = corpus().filter(|_| has_gpu()) else { return };
    let project =
        scene("add({ 0, 0, 0 }, { Model = { source = 'assets/TextureCoordinateTest.gltf' } }).scale = vector.one * 2");
    project.copy(&corpus.join("gltf/TextureCoordinateTest"), "assets");
    let picture = Picture::of(&project);
    let strongest = |(x, y)| (0..3).max_by_key(|&channel| picture.at(x, y)[channel]).unwrap();
    // Its four squares are tinted, and the texture has dark lettering on them.
    assert_eq!([(100, 40), (55, 85), (100, 85)].map(strongest), [0, 2, 1]);
    assert!((35..72).any(|x| (15..52).any(|y| picture.brightness(x, y) < picture.brightness(66, 42) - 50)));
}

#[test]
fn the_sample_game_draws_the_same_picture_each_time() {
    if !has_gpu() {
        return;
    }
    let project = Project::sample();
    let picture = Picture::of(&project);
    assert!(picture.share(|[red, green, blue]| green > red && green > blue) > 0.05, "there is a lawn");
    assert!(picture == Picture::of(&project));
}
