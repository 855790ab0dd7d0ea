//! Graphs and sets as files: their mistakes, and saving them under a running game.

use super::with_hero;
use crate::support::{Live, Project, assert_has, assert_lacks, wait_until};

const GRAPH: &str = r#"{
    variables = { speed = 0, aim = { 0, 0, 0 } },
    masks = { upper = { chest = 1 } },
    layers = {
        {
            name = "body",
            initial = "idle",
            states = {
                idle = { node = "Idle", transitions = { { name = "go", to = "moving", duration = 600 } } },
                moving = { node = { type = "blend_1d", by = "speed", points = { { at = 0, clip = "stroll" } } } },
                waving = { node = "Cheer", mask = "upper", transitions = { { to = "idle", during = "step" } } },
            },
        },
    },
    finish = { { type = "look_at", joints = { "spine", "head" }, target = "aim", weight = 0 } },
}"#;

const SET: &str = "{\n    clips = { stroll = \"Walk\" },\n    joints = { grip = \"hand.r\" },\n}";

const PREFAB: &str = r#"{
    entities = {
        root = { name = "Hero", components = {
            Model = { source = "assets/hero.glb" },
            Animator = {
                graph = "assets/hero.animgraph",
                animset = "assets/hero.animset",
                clip = "Fall",
                variables = { speed = 1 },
            },
        } },
        sword = { components = { Socket = { joint = "grip" } } },
    },
}"#;

fn project() -> Project {
    let project =
        with_hero("function Main:start() self.animator = world.instantiate('prefabs/hero.prefab'):get('Animator') end");
    project.write("assets/hero.animgraph", GRAPH);
    project.write("assets/hero.animset", SET);
    project.write("prefabs/hero.prefab", PREFAB);
    project
}

#[test]
fn a_wrong_name_is_reported_with_its_line_and_the_nearest_by_the_game_and_by_check() {
    let (graph, set, prefab) = ("assets/hero.animgraph", "assets/hero.animset", "prefabs/hero.prefab");
    let project = project();
    assert_has(&project.run("check").succeeds(), "0 problems");
    for (file, from, to, line, message) in [
        (graph, "\"Idle\"", "\"Idel\"", 9, "has no clip 'Idel'; did you mean 'Idle'?"),
        (graph, "\"stroll\"", "\"strol\"", 10, "has no clip 'strol'; did you mean 'stroll'?"),
        (graph, "\"head\"", "\"haed\"", 15, "has no joint 'haed'; did you mean 'head'?"),
        (graph, "chest = 1", "chst = 1", 3, "has no joint 'chst'; did you mean 'chest'?"),
        (graph, "\"spine\"", "\"foot.l\"", 15, "the joint 'head' is not below 'foot.l'"),
        (graph, "by = \"speed\"", "by = \"sped\"", 10, "there is no variable 'sped'; did you mean 'speed'?"),
        (graph, "by = \"speed\"", "by = \"aim\"", 10, "the variable 'aim' must be a number or a boolean"),
        (graph, "to = \"moving\"", "to = \"movng\"", 9, "there is no state 'movng'; did you mean 'moving'?"),
        (graph, "\"upper\"", "\"uper\"", 11, "there is no mask 'uper'; did you mean 'upper'?"),
        (graph, "\"step\"", "\"stpe\"", 11, "there is no event 'stpe'; did you mean 'step'?"),
        (graph, "at = 0,", "at = 0, loop = false,", 10, "a point starts and loops with its blend"),
        (
            graph,
            "during =",
            "when = { speed = { above = 2, below = 1 } }, during =",
            11,
            "nothing is above 2 and below 1",
        ),
        (graph, "blend_1d", "blend1d", 10, "there is no type of node 'blend1d'; did you mean 'blend_1d'?"),
        (graph, "weight = 0", "wieght = 0", 15, "there is no field 'wieght'; did you mean 'weight'?"),
        (graph, "{\n    variables", "{\n    format = 2, variables", 2, "it needs a newer one"),
        (set, "\"Walk\"", "\"Wlak\"", 2, "has no clip 'Wlak'; did you mean 'Walk'?"),
        (set, "hand.r", "hand.x", 3, "has no joint 'hand.x'; did you mean 'hand.l'?"),
        (prefab, "\"Fall\"", "\"Fal\"", 8, "has no clip 'Fal'; did you mean 'Fall'?"),
        (prefab, "speed = 1", "sped = 1", 9, "there is no variable 'sped'; did you mean 'speed'?"),
        (prefab, "\"grip\"", "\"grp\"", 12, "has no joint 'grp'; did you mean 'grip'?"),
    ] {
        let before = project.read(file);
        project.edit(file, from, to);
        let (checked, played) = (project.run("check"), project.run("--headless --frames 3"));
        assert_eq!(checked.code, 1, "{to}");
        for said in [checked.stdout, played.stderr] {
            let found =
                said.lines().find(|it| it.contains(message)).unwrap_or_else(|| panic!("{message} is not in {said}"));
            assert_has(found, &format!("{file}:{line}:"));
        }
        project.write(file, before);
    }
}

#[test]
fn a_graph_and_a_set_read_the_same_however_they_were_saved() {
    let project = project();
    project
        .write("assets/hero.animgraph", format!("\u{feff}{}", GRAPH.replace('\n', "\r\n").replace("stroll", "flâner")));
    let utf16 = format!("\u{feff}{}", SET.replace("stroll", "[\"flâner\"]"));
    project.write("assets/hero.animset", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_has(&project.run("check").succeeds(), "0 problems");
}

#[test]
fn a_saved_graph_keeps_its_state_and_a_broken_one_keeps_the_last_good() {
    let project = project();
    let mut game = Live::start(&project);
    game.wait_ticks(3);
    game.run("main.animator:request('go')");
    game.wait_ticks(20);
    game.run("require('engine.time').set_paused(true)");
    let progress = "main.animator:state(), main.animator:progress().phase, main.animator:progress().blend";
    let (before, head) = (game.ask(progress), game.ask("main.animator:joint('head')"));

    assert_lacks(&game.save(|it| it.edit("assets/hero.animgraph", "weight = 0", "weight = 1, fade = 0")), "error");
    assert_eq!(game.ask(progress), before);
    let turned = game.ask("main.animator:joint('head')");
    assert_ne!(turned, head);

    for (file, from, to) in [
        ("assets/hero.animgraph", "\"Idle\"", "\"Idel\""),
        ("assets/hero.animgraph", "layers = {", "layers = {{{"),
        ("assets/hero.animset", "\"Walk\"", "\"Wlak\""),
    ] {
        let (start, text) = (game.log().len(), project.read(file));
        project.edit(file, from, to);
        wait_until("the error", || game.log()[start..].contains("(the last good version stays)"));
        assert_eq!((game.ask(progress), game.ask("main.animator:joint('head')")), (before.clone(), turned.clone()));
        // A line more, so that it differs from the last good version too.
        game.save(|it| it.write(file, text + "\n"));
    }

    game.save(|it| it.write("assets/hero.animgraph", it.read("assets/hero.animgraph").replace("moving", "walking")));
    game.wait_for("main.animator:state() == 'idle'");
    assert_eq!(
        game.ask("main.animator:request('go'), main.animator:state(), main.animator:get('speed')"),
        "true walking 1"
    );
}

#[test]
fn a_saved_description_reaches_a_playing_clip_and_a_script_that_a_broken_graph_has_stopped_goes_on() {
    let project = with_hero(
        "function Main:start()
            local animator = { graph = 'assets/hero.animgraph' }
            self.animator = world.spawn({ components = { Model = { source = 'assets/hero.glb' }, Animator = animator } }):get('Animator')
        end
        function Main:update() self.has_hopped = self.has_hopped or self.animator:fired('hop') ~= nil end",
    );
    project.write("assets/hero.animgraph", "{ layers = { { name = 'a', states = { a = { node = 'Wlak' } } } } }");
    let mut game = Live::start(&project);
    wait_until("the error", || game.log().contains("did you mean 'Walk'?"));
    project.edit("assets/hero.animgraph", "Wlak", "Walk");
    game.wait_for("main.has_hopped == false");
    project.write("assets/hero.glb.ron", project.read("assets/hero.glb.ron").replace("\"step\"", "\"hop\""));
    game.wait_for("main.has_hopped");
}

#[test]
fn a_cooked_copy_plays_the_same_recording() {
    let project = project();
    project.run("--headless --frames 30 --record run.replay").succeeds();
    project.run("cook --out shipped").succeeds();
    assert_has(&project.run("run shipped --headless --replay run.replay").stderr, "no divergence");
}
