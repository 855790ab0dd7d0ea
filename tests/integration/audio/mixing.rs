//! Places, fades, buses and the pool, with pure tones.

use super::{assert_near, game, mix, tone};

#[test]
fn a_source_is_louder_in_the_ear_on_its_side_as_it_and_the_listener_move() {
    let [left, right] = mix(
        &game(
            "local source = world.spawn({ position = { -2, 0, 0 }, components = { AudioSource = { source = 'assets/200.wav' } } })
            at(1, function() source.position = vector.create(2, 0, 0) end)
            at(2, function() self.camera.rotation = quat.from_euler(0, math.pi, 0) end)
            at(3, function() source.position = vector.create(0, 0, 2) end)",
        ),
        4.0,
    );
    let balance = |from: f32| left.level(200.0, from..from + 0.5) / right.level(200.0, from..from + 0.5);
    assert!(balance(0.25) > 4.0 && balance(1.25) < 0.25 && balance(2.25) > 4.0, "{}", balance(0.25));
    assert_near(balance(3.25), 1.0, 0.001);
    assert!(left.roughness(200.0, 0.1..3.9) < 10.0, "a jump must not click: {}", left.roughness(200.0, 0.1..3.9));
}

#[test]
fn distance_attenuates_from_near_to_nothing_at_far() {
    let level = |distance: f32, listener: &str| {
        let play =
            format!("audio.play('assets/200.wav', {{ position = {{ 0, 0, -{distance} }}, near = 2, far = 50 }})");
        mix(&game(&format!("{listener}; {play}")), 0.5)[0].level(200.0, 0.2..0.5)
    };
    let levels = [1.0, 2.0, 4.0, 8.0, 50.0].map(|distance| level(distance, "do end"));
    levels.iter().zip([1.0, 1.0, 0.5, 0.25, 0.0]).for_each(|(level, expected)| assert_near(*level, expected, 0.01));
    assert_near(
        level(50.0, "world.spawn({ position = { 0, 0, -46 }, components = { AudioListener = {} } })"),
        0.5,
        0.01,
    );
}

#[test]
fn fades_and_even_sudden_changes_have_no_click() {
    let [ear, _] = mix(
        &game(
            "local sound = audio.play('assets/200.wav', { fade_in = 0.5, start = 0.00125 })
            at(1, function() audio.set_volume(sound, 0.2) end)
            at(1.25, function() audio.set_volume(sound, 1, 0.25) end)
            at(1.75, function() audio.set_bus('effects', { muted = true }) end)
            at(2, function() audio.set_bus('effects', { muted = false }) end)
            at(2.25, function() audio.stop(sound, 0.5) end)
            at(3, function() sound = audio.play('assets/200.wav', { start = 0.00125 }) end)
            at(3.5, function() audio.stop(sound) end)",
        ),
        4.0,
    );
    let level = |at: f32| ear.level(200.0, at..at + 0.05);
    assert!(level(0.05) < level(0.2) && level(0.2) < level(0.4) && level(2.3) > level(2.5) && level(2.5) > level(2.65));
    for (at, expected) in
        [(0.7, 1.0), (1.1, 0.2), (1.6, 1.0), (1.85, 0.0), (2.1, 1.0), (2.85, 0.0), (3.2, 1.0), (3.6, 0.0)]
    {
        assert_near(level(at), expected, 0.01);
    }
    assert!(ear.roughness(200.0, 0.0..4.0) < 10.0, "{}", ear.roughness(200.0, 0.0..4.0));
}

#[test]
fn a_muted_bus_is_silent_with_those_below_it_and_the_rest_play_on() {
    let project = game(
        "audio.set_bus('effects', { muted = true })
        audio.play('assets/200.wav'); audio.play('assets/300.wav', { bus = 'steps' })
        at(1, function() audio.play('assets/500.wav', { bus = 'interface' }) end)
        at(2, function() audio.set_bus('effects', { muted = false, volume = 0.5 }) end)",
    );
    project
        .write("scripts/conf.lua", "return { audio = { buses = { steps = { parent = 'effects', volume = 0.5 } } } }");
    let [ear, _] = mix(&project, 3.0);
    assert_eq!(ear.peak(0.0..0.95), 0.0);
    for (hertz, muted, heard) in [(200.0, 0.0, 0.5), (300.0, 0.0, 0.25), (500.0, 1.0, 1.0)] {
        assert_near(ear.level(hertz, 1.25..1.75), muted, 0.01);
        assert_near(ear.level(hertz, 2.25..2.75), heard, 0.01);
    }
}

#[test]
fn a_full_pool_drops_its_least_important_voice() {
    let project = game(
        "audio.play('assets/200.wav', { priority = 1, volume = 0.2 })
        audio.play('assets/300.wav', { volume = 0.5 })
        at(1, function() audio.play('assets/500.wav') end)
        at(2, function() audio.play('assets/700.wav', { priority = -1 }) end)",
    );
    project.write("scripts/conf.lua", "return { audio = { voices = 2 } }");
    let [ear, _] = mix(&project, 3.0);
    for (from, levels) in [(0.25, [0.2, 0.5, 0.0, 0.0]), (1.25, [0.2, 0.0, 1.0, 0.0]), (2.25, [0.2, 0.0, 1.0, 0.0])] {
        for (hertz, expected) in [200.0, 300.0, 500.0, 700.0].into_iter().zip(levels) {
            assert_near(ear.level(hertz, from..from + 0.5), expected, 0.01);
        }
    }
}

#[test]
fn a_loop_that_lost_its_voice_comes_back() {
    let project = game(
        "world.spawn({ components = { AudioSource = { source = 'assets/200.wav', looping = true, spatial = false } } })
        at(0.5, function() audio.play('assets/300.wav', { priority = 1, start = 3.5 }) end)",
    );
    project.write("scripts/conf.lua", "return { audio = { voices = 1 } }");
    let [ear, _] = mix(&project, 1.5);
    [(0.2, 1.0), (0.7, 0.0), (1.2, 1.0)]
        .into_iter()
        .for_each(|(at, level)| assert_near(ear.level(200.0, at..at + 0.2), level, 0.01));
}

#[test]
fn a_stream_loops_without_a_gap_and_so_does_a_sound_in_memory() {
    for is_streamed in [true, false] {
        let project = game("audio.play_music('assets/loop.wav', { fade = 0 })");
        // A length that is no whole number of ticks or of blocks.
        project.write("assets/loop.wav", tone(200.0, 0.735));
        project.write("assets/loop.wav.ron", format!("(stream: {is_streamed})"));
        let [ear, _] = mix(&project, 5.0);
        assert!(ear.roughness(200.0, 0.1..5.0) < 1.5, "{}", ear.roughness(200.0, 0.1..5.0));
        assert_near(ear.level(200.0, 0.1..5.0), 1.0, 0.005);
    }
}

#[test]
fn music_cross_fades_with_no_dip() {
    let body =
        "audio.play_music('assets/200.wav', { fade = 0 }); at(1, function() audio.play_music('assets/300.wav') end)";
    let [ear, _] = mix(&game(body), 2.5);
    let levels = |at: f32| [200.0, 300.0].map(|hertz| ear.level(hertz, at..at + 0.05));
    [0.5, 1.2, 1.5, 1.8, 2.3].into_iter().map(levels).for_each(|[old, new]| assert_near(old.hypot(new), 1.0, 0.02));
    assert!(levels(1.2)[0] > 0.9 && levels(1.8)[1] > 0.9 && levels(2.3)[0] < 0.001);
}

#[test]
fn pitch_raises_a_sound_and_shortens_it() {
    let [ear, _] = mix(&game("audio.play('assets/200.wav', { pitch = 2.5 })"), 2.0);
    assert_near(ear.level(500.0, 0.2..1.2), 1.0, 0.01);
    assert_near(ear.end(), 1.6, 0.002);
}

#[test]
fn reverb_rings_on_after_a_sound_and_longer_in_a_larger_room() {
    let tail = |bus: &str| {
        let body = format!("audio.set_bus('effects', {{ {bus} }}); audio.play('assets/700.wav', {{ start = 3.7 }})");
        mix(&game(&body), 1.0)[0].peak(0.6..1.0)
    };
    let [dry, small, large] = ["", "reverb = 0.5, room_size = 0.2", "reverb = 0.5, room_size = 0.9"].map(tail);
    assert!(dry == 0.0 && small > 0.0 && large > 3.0 * small && large > 0.003, "{dry} {small} {large}");
}

#[test]
fn a_pause_holds_effects_where_they_are_and_lets_music_play() {
    let [ear, _] = mix(
        &game(
            "audio.play('assets/200.wav', { start = 3 }); audio.play_music('assets/300.wav', { fade = 0, looping = false, start = 2.5 })
            at(0.5, function() time.set_paused(true) end); at(1.5, function() time.set_paused(false) end)",
        ),
        2.5,
    );
    [(200.0, 0.0), (300.0, 1.0)]
        .into_iter()
        .for_each(|(hertz, level)| assert_near(ear.level(hertz, 0.75..1.25), level, 0.01));
    assert_near(ear.end(), 2.0, 0.03);
}

#[test]
fn a_crowd_of_loud_sounds_does_not_clip() {
    // Clipped, they would have a roughness of 1,500.
    let [ear, _] = mix(&game("for _ = 1, 40 do audio.play('assets/200.wav') end"), 1.0);
    assert!(ear.peak(0.0..1.0) <= 1.0 && ear.peak(0.5..1.0) > 0.7);
    assert!(ear.roughness(200.0, 0.3..1.0) < 35.0, "{}", ear.roughness(200.0, 0.3..1.0));
}

#[test]
fn playing_again_after_each_rewind_piles_nothing_up() {
    let project = game(
        "world.spawn({ components = { AudioSource = { source = 'assets/200.wav', looping = true, spatial = false } } })
        _G.rewinds = 0; task.after(self, 0.5, 'ring'); task.after(self, 1, 'go_back')",
    );
    let methods = "function Main:ring() audio.play('assets/300.wav') end
        function Main:go_back() _G.rewinds += 1; if _G.rewinds <= 3 then require('engine.snapshots').restore(_G.kept) end end
        function Main:update() if not _G.kept and time.ticks() == 15 then
            _G.kept = require('engine.snapshots').take() end end
        return Main";
    project.edit("scripts/main.lua", "return Main", methods);
    let [ear, _] = mix(&project, 4.0);
    // Each round takes 0.75 s, and the first third of it comes before the ring.
    for round in [1.0, 1.75, 2.5] {
        assert_near(ear.level(300.0, round + 0.1..round + 0.2), 0.0, 0.01);
        [200.0, 300.0].into_iter().for_each(|hertz| assert_near(ear.level(hertz, round + 0.4..round + 0.6), 1.0, 0.01));
    }
    assert!(ear.roughness(300.0, 0.1..4.0) < 20.0, "{}", ear.roughness(300.0, 0.1..4.0));
}
