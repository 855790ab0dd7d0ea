//! Files as people save them, under the names that they give them.

use crate::support::{
    Live, Outcome, Picture, Project, assert_has, assert_lacks, has_gpu, moonseed, program, repository, running,
    wait_until,
};
use serde_json::json;
use std::{
    fs,
    io::{Read, Write},
    process::{Command, Stdio},
};

const FOLDER: &str = "Мой 游戏";
const LEVEL: &str = "prefabs/première salle.prefab";
const MOD: &str = "勇者 я";
/// What the game prints.
const SAID: &str = "勇者 я\tÉpices\tPoivré\tglacé\nprêt|très/aiguisée|enchanté/de même|à/la ligne|voilà Héros\t3\n";

/// One of each kind of file that is typed. Most have `--@` or `//@` where a test may put a mistake.
const FILES: [(&str, &str); 22] = [
    (
        "scripts/conf.lua",
        r#"-- Réglages.
return { --@
    name = "Café crème",
    level = "prefabs/première salle.prefab",
}
"#,
    ),
    (
        "scripts/main.lua",
        r#"-- Début.
local levels, world = require("engine.levels"), require("engine.world")
local Main = require("engine.behaviour").define() --@
local greeting = require("engine.vars").define("greeting", { default = "" })
local items = require("engine.data").load("data/épicerie fine.data")
function Main:update()
    if require("engine.time").ticks() ~= 2 then return end
    local hero = assert(world.find("Héros"))
    self.said = { hero:get("jeu.勇者 я").motto, items["épée"].note, greeting:get(), [[à
la ligne]], require("engine.translation").text("où", { ["héros"] = hero.name }) }
    print((table.concat(self.said, "|"):gsub("\n", "/")), utf8.len("été"))
    levels.add("prefabs/勇者 я.prefab", { background = true })
end
return Main
"#,
    ),
    (
        "scripts/jeu/勇者 я.lua",
        r#"-- Le héros.
local Hero = require("engine.behaviour").define({ properties = { motto = "" }, state = { mood = "gêné" } }) --@
function Hero.cry() return "olé" end
return Hero
"#,
    ),
    (
        "tests/勇者 я_spec.lua",
        r#"-- Éprouvé.
it("trouve le héros", function() --@
    require("engine.world").start_game()
    assert.equal("Héros", require("engine.world").find("H\195\169ros").name)
end)
"#,
    ),
    (
        "prefabs/première salle.prefab",
        r#"-- Première salle.
{ entities = { --@
    root = { components = { BakedLight = { source = "assets/勇者 я.probes" } } },
    ["héros"] = { prefab = "prefabs/勇者 я.prefab" },
    camera = { position = { 0, 0, 3 }, components = { Camera = {} } },
    wall = { components = { Shape = { material = "assets/pavé.material" } } },
    volume = { components = { ProbeVolume = { size = { 1, 1, 1 }, spacing = 1 } } },
} }
"#,
    ),
    (
        "prefabs/勇者 я.prefab",
        r#"-- Le héros.
{ entities = { root = { name = "Héros", position = { 0, 0, 9 }, components = { --@
    ["jeu.勇者 я"] = { motto = "prêt" },
    Model = { source = "assets/héros.glb" },
    Animator = { graph = "assets/héros.animgraph", animset = "assets/héros.animset" },
    Ragdoll = { source = "assets/héros.ragdoll", profile = "éveillé" },
    Particles = { source = "assets/fumée.particles" },
} }, tool = { components = { Model = { source = "assets/勇者 я.gltf" } } } } }
"#,
    ),
    (
        "data/épicerie fine.data",
        r#"-- Épicerie.
{ --@
    ["épée"] = { note = [[très
fine]] },
}
"#,
    ),
    (
        "assets/translations/en.data",
        r#"-- Café English.
{ name = "Énglish", --@
    texts = { ["où"] = "voilà {héros}" },
}
"#,
    ),
    (
        "assets/héros.animgraph",
        r#"-- Flâner.
{ layers = { { name = "corps", initial = "flâne", --@
    states = { ["flâne"] = { node = "flâner" } },
} } }
"#,
    ),
    (
        "assets/héros.animset",
        r#"-- Prêté.
{ --@
    clips = { ["flâner"] = "Walk" },
}
"#,
    ),
    (
        "assets/héros.ragdoll",
        r#"-- Poupée.
{ bodies = { hips = { shape = "box", size = { 0.3, 0.2, 0.3 } } }, --@
    profiles = { ["éveillé"] = { mode = "kinematic" } },
}
"#,
    ),
    (
        "assets/pavé.material",
        r#"-- Pavé.
{ --@
    shader = "shaders/pavé doré.glsl",
}
"#,
    ),
    (
        "assets/fumée.particles",
        r#"-- Fumée.
{ --@
    emitters = { { rate = 1 } },
}
"#,
    ),
    (
        "assets/héros.glb.ron",
        r#"// Décrit.
( //@
    clips: { "Walk": (events: [(name: "pas léger", time: 0.1, payload: "à
gauche")]) },
)
"#,
    ),
    (
        "vars.ron",
        r#"// Réglé.
(vars: { //@
    "greeting": "enchanté
de même",
})
"#,
    ),
    (
        "shaders/pavé doré.glsl",
        r#"// Doré.
#include "勇者 я.glsl"
void surface(inout Surface s) { s.colour = vec3(0); s.emission = GLOW; } //@
"#,
    ),
    (
        "shaders/勇者 я.glsl",
        r#"/* Écarlate. */
const float RED = 1.0; //@
#define GLOW \
    vec3(RED, 0, 0)
"#,
    ),
    (
        "assets/勇者 я.gltf",
        r#"{ "asset": { "version": "2.0", "copyright": "© Zoé" },
  "scenes": [{ "nodes": [0] }], "nodes": [{ "name": "Équerre", "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "buffers": [{ "byteLength": 36, "uri": "équerre%201.bin" }] }
"#,
    ),
    (
        "mods/勇者 я/scripts/conf.lua",
        r#"-- Décrit.
return { name = "Épices", --@
    description = "Poivré" }
"#,
    ),
    (
        "mods/勇者 я/data/épicerie fine.data.patch",
        r#"-- Aiguisée.
{ --@
    ["épée"] = { note = [[très
aiguisée]] },
}
"#,
    ),
    (
        "mods/勇者 я/scripts/main.lua",
        r#"-- Salé.
local own = require("engine.mods").list()[1] --@
print(own.name, own.title, own.description, require("engine.settings").get("thé", "no settings"))
"#,
    ),
    (
        ".player/moonseed/Café crème/settings.data",
        r#"-- Gardé.
{ values = { ["thé"] = "glacé" } }
"#,
    ),
];

#[derive(Clone, Copy, Debug)]
enum Form {
    Plain,
    Marked,
    Crlf,
    Utf16,
    /// For the texts that it can hold.
    Latin1,
}

const OTHER_FORMS: [Form; 4] = [Form::Marked, Form::Crlf, Form::Utf16, Form::Latin1];

impl Form {
    fn bytes(self, text: &str) -> Vec<u8> {
        let crlf = text.replace('\n', "\r\n");
        match self {
            Self::Plain => text.into(),
            Self::Marked => format!("\u{feff}{text}").into(),
            Self::Crlf => crlf.into(),
            Self::Utf16 => format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Latin1 => {
                crlf.chars().map(|letter| u8::try_from(letter).ok()).collect::<Option<_>>().unwrap_or(text.into())
            }
        }
    }
}

/// Those files, in [`FOLDER`].
struct Game(Project);

impl Game {
    fn new(form: Form) -> Self {
        let game = Self(Project::empty());
        game.write("assets/équerre 1.bin", bytemuck::cast_slice(&[0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]));
        game.write("assets/héros.glb", &fs::read(repository().join("assets/models/gardener.glb")).unwrap());
        game.save_all(form);
        game
    }

    fn save_all(&self, form: Form) {
        for (path, text) in FILES {
            // Enough lines for their ends to be worth a tick of a background load.
            let padding = "\n".repeat(if path.ends_with(".gltf") { 600_000 } else { 0 });
            self.write(path, &form.bytes(&format!("{text}{padding}")));
        }
    }

    fn path(&self, path: &str) -> std::path::PathBuf {
        self.0.path(FOLDER).join(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        self.0.write(&format!("{FOLDER}/{path}"), bytes);
    }

    fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        moonseed(&self.0.path(FOLDER), arguments)
    }

    /// The last argument may have spaces.
    #[track_caller]
    fn run(&self, arguments: &str, last: &str) -> Outcome {
        Outcome::of(self.command(arguments).arg(last))
    }
}

#[test]
fn every_form_plays_checks_and_tests_the_same_and_replays_the_plain_ones_recording() {
    let game = Game::new(Form::Plain);
    assert_eq!(game.run("--headless --frames 20 --record", "запись 1.replay").succeeds(), SAID);
    let recording = String::from_utf8(game.read("запись 1.replay")).unwrap();
    let others = || ["check", "test"].map(|command| game.run(command, ".").succeeds());
    let plain = others();
    for form in OTHER_FORMS {
        game.save_all(form);
        game.write("запись 1.replay", &form.bytes(&recording));
        assert_eq!(game.run("--headless --frames 2", ".").succeeds(), SAID, "{form:?}");
        let replayed = game.run("--headless --replay", "запись 1.replay");
        assert!(replayed.stderr.contains("replayed 20 ticks with no divergence"), "{form:?}: {replayed:?}");
        assert_eq!(others(), plain, "{form:?}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_own_file_and_line() {
    let game = Game::new(Form::Plain);
    for ((path, text), form) in FILES.into_iter().zip([Form::Utf16, Form::Crlf].into_iter().cycle()) {
        let Some((before, _)) = text.split_once('@') else { continue };
        game.write(path, &form.bytes(&text.replace("--@", "@").replace("//@", "@")));
        let Outcome { code, stdout, stderr } = game.run(if path.starts_with("tests/") { "test" } else { "check" }, ".");
        assert_eq!(code, 1, "{path}");
        assert_has(&format!("{stdout}{stderr}"), &format!("{path}:{}:", before.lines().count()));
        if !path.ends_with(".patch") {
            assert_lacks(&stdout, ".patch:");
        }
        game.write(path, text.as_bytes());
    }
}

#[test]
fn a_save_in_any_form_reloads() {
    let game = Game::new(Form::Plain);
    let mut live = Live::start_with(&game.0, game.command("--headless --console"));
    let items = "require('engine.data').load('data/épicerie fine.data')";
    let edits = [
        ("scripts/jeu/勇者 я.lua", "olé", "require('jeu.勇者 я').cry()"),
        ("prefabs/勇者 я.prefab", "prêt", "world.find('Héros'):get('jeu.勇者 я').motto"),
        ("mods/勇者 я/data/épicerie fine.data.patch", "très\naiguisée", &format!("{items}['épée'].note")),
        ("assets/translations/en.data", "voilà {héros}", "require('engine.translation').text('où')"),
        ("vars.ron", "enchanté\nde même", "require('engine.vars').get('greeting')"),
    ];
    for form in OTHER_FORMS {
        for (path, old, question) in edits {
            let (text, new) = (FILES.iter().find(|file| file.0 == path).unwrap().1, format!("déjà {form:?}"));
            let report = live.save(|_| game.write(path, &form.bytes(&text.replace(old, &new))));
            assert_lacks(&report, "error: ");
            assert_eq!(live.ask(question), new, "{path}");
        }
    }
    live.quit();
}

#[test]
fn fmt_keeps_a_files_form_and_takes_that_for_canonical() {
    let (plain, paths) = (Game::new(Form::Plain), [LEVEL, "data/épicerie fine.data", "assets/héros.animgraph"]);
    plain.run("prefab fmt", ".").succeeds();
    assert!(plain.read(LEVEL).starts_with("-- Première salle.\n{\n    format = 1,\n".as_bytes()));
    for form in OTHER_FORMS {
        let game = Game::new(form);
        game.run("prefab fmt", ".").succeeds();
        for path in paths {
            assert_eq!(game.read(path), form.bytes(&String::from_utf8(plain.read(path)).unwrap()), "{form:?} {path}");
        }
        game.run("prefab fmt --check", ".").succeeds();
    }
}

#[test]
fn the_editor_keeps_a_files_form_and_opens_the_code_editor_on_any_name() {
    let [plain, other] = [Form::Plain, Form::Utf16].map(|form| {
        let game = Game::new(form);
        game.write("мой редактор", b"echo \"$1\" > opened.part && mv opened.part opened");
        let mut command = game.command("edit --headless --console");
        command.env("MOONSEED_EDITOR", "sh 'мой редактор' {file}:{line}");
        let (mut live, before) = (Live::spawn(&game.0, command), game.read(LEVEL));
        live.wait_for_editor("editor.path()");
        live.run_in_editor("editor.edit('Rename', function() editor.set('wall', 'name', 'Mur 墙') end)");
        live.run_in_editor("editor.run('file.save') require('engine.tools').open_file('scripts/jeu/勇者 я.lua', 3)");
        wait_until("both", || game.path("opened").exists() && game.read(LEVEL) != before);
        let script = game.path("scripts/jeu/勇者 я.lua").canonicalize().unwrap();
        assert_eq!(game.read("opened"), format!("{}:3\n", script.display()).as_bytes());
        game.read(LEVEL)
    });
    let plain = String::from_utf8(plain).unwrap();
    ["-- Première salle.", "\"Mur 墙\"", "[\"héros\"]"].iter().for_each(|part| assert_has(&plain, part));
    assert_eq!(other, Form::Utf16.bytes(&plain));
}

#[test]
fn a_packed_game_of_any_name_takes_a_zipped_mod_and_merges_for_git() {
    let game = Game::new(Form::Plain);
    game.run("--headless --frames 20 --record", "run.replay").succeeds();
    game.save_all(Form::Utf16);
    assert_has(&game.run("cook", ".").succeeds(), "0 failed");
    game.run("pack --out", "../игра 1/Zoé's 游戏").succeeds();
    Outcome::of(game.command("mod export").args([MOD, "--out", "../игра 1/mods/мод 1.zip"])).succeeds();
    let packed = game.0.path("игра 1/Zoé's 游戏");
    let mut replay = running(&packed, &game.0.path("игра 1"), "--headless --replay");
    let replayed = Outcome::of(replay.arg(game.path("run.replay")).env("XDG_CACHE_HOME", game.0.path("кэш 1")));
    assert_has(&replayed.stderr, "replayed 20 ticks with no divergence");
    assert_eq!(replayed.succeeds(), SAID);

    let Some(git) = program("git") else { return };
    let (clone, crate_file) = (game.0.path("клон 1"), "клон 1/prefabs/ящик 1.prefab");
    let git = |arguments: &str| {
        let mut git = running(&git, &clone, "-c user.name=test -c user.email=test@example.invalid");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        Outcome::of(git.args(arguments.split(' '))).succeeds()
    };
    let commit = |fields: &str| {
        game.0.write(crate_file, Form::Crlf.bytes(&format!("-- Léger.\n{{ {fields} }}\n")));
        git("add .");
        git("commit --message Edit");
    };
    game.0.write("клон 1/.gitattributes", Form::Latin1.bytes("# Fusionné.\n*.prefab merge=moonseed\n"));
    git("init --initial-branch ours");
    Outcome::of(&mut running(&packed, &clone, "new .")).succeeds();
    commit("a = 1, b = 1");
    git("switch --create theirs");
    commit("a = 1, b = 'é'");
    git("switch ours");
    commit("a = 2, b = 1");
    git("merge --no-edit theirs");
    assert_eq!(game.0.read(crate_file), "-- Léger.\r\n{\r\n    a = 2,\r\n    b = \"é\",\r\n}\r\n");
}

#[test]
fn shaders_draw_and_baked_light_is_current_in_every_form() {
    if !has_gpu() {
        return;
    }
    let game = Game::new(Form::Utf16);
    game.run("--headless --frames 2 --size 16x16 --screenshot", "снимок 1.png").succeeds();
    let [red, green, _] = Picture::open(&game.path("снимок 1.png")).at(8, 8);
    assert!(red > green + 60, "{red} {green}");
    assert_has(&game.run("bake", ".").succeeds(), "assets/勇者 я.probes");
    for form in [Form::Plain, Form::Crlf, Form::Latin1] {
        game.save_all(form);
        assert_eq!(game.run("check", ".").stderr, "", "{form:?}");
    }
}

#[test]
fn the_debugger_finds_a_line_in_a_file_of_any_name_and_form() {
    let game = Game::new(Form::Utf16);
    let breakpoints = json!([{ "line": 4, "logMessage": "dit {Hero.cry()}" }]);
    let requests = [
        ("initialize", json!({})),
        (
            "setBreakpoints",
            json!({ "source": { "path": game.path("scripts/jeu/勇者 я.lua") }, "breakpoints": breakpoints }),
        ),
        ("launch", json!({ "project": game.path("."), "args": ["--headless", "--frames", "1"] })),
        ("configurationDone", json!({})),
    ];
    let mut adapter = game.command("debug").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for (command, arguments) in requests {
        let body = json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments }).to_string();
        write!(adapter.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    let mut said = String::new();
    adapter.stdout.take().unwrap().read_to_string(&mut said).unwrap();
    assert!(adapter.wait().unwrap().success(), "{said}");
    assert_has(&said, "dit olé");
}
