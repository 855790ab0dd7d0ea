//! The benchmarks run, and what they count holds. How fast they are is no test's business.

use crate::support::{Outcome, Picture, Project, corpus, has_gpu};
use serde_json::Value;

fn figures(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.succeeds()).unwrap()
}

#[test]
fn movers_allocate_nothing_and_end_the_same_way_each_time() {
    let run = |count| figures(Project::empty().run(&format!("bench movers --count {count} --frames 20")));
    let (first, second, fewer) = (run(1000), run(1000), run(999));
    assert_eq!(first["lua_bytes_per_tick"], 0);
    assert_eq!(first["hash"], second["hash"]);
    assert_ne!(first["hash"], fewer["hash"]);
}

#[test]
fn movers_in_bulk_allocate_nothing_and_end_where_the_others_do() {
    let run = |scene| figures(Project::empty().run(&format!("bench {scene} --count 1000 --frames 300")));
    let (bulk, each) = (run("movers-bulk"), run("movers"));
    assert_eq!(bulk["lua_bytes_per_tick"], 0);
    // One reckons in doubles and the other in floats, so they agree only to a centimetre a mover.
    for axis in [0, 2] {
        let [a, b] = [&bulk, &each].map(|figures| figures["sum_of_places"][axis].as_f64().unwrap());
        assert!((a - b).abs() < 10.0, "{a} {b}");
    }
}

#[test]
fn an_entity_with_a_behaviour_takes_under_a_kilobyte() {
    let bytes = figures(Project::empty().run("bench movers --frames 1"))["bytes_per_entity"].as_u64().unwrap();
    assert!((500..1000).contains(&bytes), "{bytes}");
}

#[test]
fn a_short_soak_keeps_its_memory() {
    if has_gpu() {
        let project = Project::empty();
        project.run("new .").succeeds();
        project.write("shaders/unused.glsl", "");
        // The past that is kept for rewinding must be full by the end of the first tenth.
        project.write(
            "scripts/conf.lua",
            project.read("scripts/conf.lua").replace("return {", "return { rewind_seconds = 5,"),
        );
        let figures = figures(project.run("bench soak --count 100 --frames 90 --size 64x36 --validate"));
        for part in ["host", "lua", "gpu_memory"] {
            assert!(figures[part]["growth_percent"].as_f64().unwrap() < 5.0, "{figures}");
        }
        let [heap, pages, process] =
            ["host", "heap_pages", "resident"].map(|it| figures[it]["mb_after_each_tenth"][9].as_f64());
        assert!(!cfg!(target_os = "linux") || pages > heap.map(|it| it / 2.0) && pages < process, "{figures}");
    }
}

#[test]
fn a_crowd_allocates_nothing_and_ends_the_same_way_on_any_number_of_threads() {
    let run =
        |threads| figures(Project::empty().run(&format!("bench crowd --count 100 --frames 150 --threads {threads}")));
    // Every thread is counted, and one allocates as it starts and with its first job. On a busy machine that can come
    // after the warm-up.
    let settled =
        |threads| (0..8).map(|_| run(threads)).find(|it| it["allocations"] == 0).unwrap_or_else(|| run(threads));
    let (one, two) = (settled(1), settled(2));
    assert_eq!([&one["allocations"], &two["allocations"], &two["lua_bytes_per_tick"]], [0; 3]);
    assert_eq!(one["hash"], two["hash"]);
}

#[test]
fn a_stack_stays_awake_and_ends_the_same_way_on_any_number_of_threads() {
    let run =
        |threads| figures(Project::empty().run(&format!("bench stack --count 300 --frames 90 --threads {threads}")));
    let (one, two) = (run(1), run(2));
    assert_eq!((&one["awake"], &one["hash"]), (&300.into(), &two["hash"]));
    assert!(one["baseline_median_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_cloth_scene_has_all_its_particles_and_stirs_no_plant() {
    let figures = figures(Project::empty().run("bench cloth --count 3 --frames 20"));
    assert_eq!([&figures["particles"], &figures["plants"], &figures["plants_stirred"]], [600, 600, 0]);
}

#[test]
fn the_sprites_scene_draws_all_that_it_counts() {
    if has_gpu() {
        let figures = figures(Project::empty().run("bench sprites --frames 2 --size 320x180 --validate"));
        assert_eq!(figures["quads"], 15_000);
    }
}

#[test]
fn the_mods_scene_starts_its_mods_and_moves_its_movers() {
    let figures = figures(Project::empty().run("bench mods --count 3 --frames 1"));
    assert!(figures["movers_in_mod_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_play_scene_draws_a_project() {
    if has_gpu() {
        let figures = figures(Project::empty().run("bench play --frames 2 --size 160x90 --validate"));
        assert!(figures["triangles"].as_u64().unwrap() > 0);
    }
    Project::empty().run("bench play --project .").fails_with("is not a project");
}

#[test]
fn the_reload_scene_sees_its_saves() {
    let figures = figures(Project::empty().run("bench reload --count 10 --frames 3"));
    assert_eq!(figures["assets"], 400);
    assert!(figures["median_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_level_scene_loads_edits_and_rewinds() {
    let figures = figures(Project::empty().run("bench level --count 20 --frames 1"));
    for name in ["load_ms", "base_edit_ten_times_ms", "rewind_after_ten_minutes_ms"] {
        assert!(figures[name].as_f64().unwrap() > 0.0, "{name}");
    }
}

#[test]
fn the_console_draws_no_more_for_a_full_log_than_for_a_short_one() {
    let run = |count| figures(Project::empty().run(&format!("bench console --count {count} --frames 5")));
    let (short, full) = (run(100), run(150_000));
    assert_eq!(full["lines_held"], 100_000);
    let [few, many] = [short, full].map(|it| it["vertices"].as_f64().unwrap());
    assert!(few > 3000.0 && many < few * 1.2, "{few} {many}");
}

#[test]
fn the_assets_scene_cooks_the_corpus_and_sees_its_saves() {
    let Some(corpus) = corpus().filter(|_| has_gpu()) else { return };
    let folder = Project::empty();
    let figures =
        figures(Outcome::of(folder.command("bench assets --frames 2 --size 160x90 --validate --corpus").arg(corpus)));
    for figure in ["/vox/median_ms", "/glb/median_ms", "/png/longest_stall_ms", "/cold_cook_ms", "/warm_start_ms"] {
        assert!(figures.pointer(figure).and_then(Value::as_f64).unwrap() > 0.0, "{figure}");
    }
}

#[test]
fn the_whole_city_takes_a_few_draw_calls_and_uploads_only_its_knights() {
    let Some(corpus) = corpus().filter(|_| has_gpu()) else { return };
    let folder = Project::empty();
    let mut command = folder.command("bench city --frames 2 --size 320x180 --validate --screenshot city.png --corpus");
    let figures = figures(Outcome::of(command.arg(corpus)));
    assert_eq!((&figures["count"], &figures["models"]), (&11_375.into(), &"corpus".into()));
    assert!((1..=8).contains(&figures["draw_calls_per_view"].as_u64().unwrap()));
    assert_eq!(figures["instances_uploaded_per_frame"], 44 * 15);
    let wood = Picture::open(&folder.path("city.png")).share(|[red, _, blue]| red > blue + 30);
    assert!(wood > 0.002, "the kit's textures show on {wood} of the picture");
}
