//! Mods: what they can do, and what they cannot.

mod hooks;
mod layering;
mod limits;
mod reach;
mod released;
mod saves;

use crate::support::{Outcome, Project, assert_has};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const DATA: &str = ".player/moonseed/Game";
const LEVEL: &str = r#"{ format = 1, entities = { root = {}, guard = { prefab = "prefabs/guard.prefab" } } }"#;
const GUARD: &str =
    r#"{ format = 1, entities = { root = { name = "Guard", components = { guard = { health = 10 } } } } }"#;

/// A game that says "the game goes on" once its guard has had 20 updates.
fn game() -> Project {
    let project = Project::with_main("");
    let conf = "name = 'Game', version = '1.4', level = 'prefabs/level.prefab', script_time_limit = 0.4";
    project.write("scripts/conf.lua", format!("return {{ {conf}, modding = {{ megabytes = 16, entities = 500 }} }}"));
    project.write("prefabs/level.prefab", LEVEL);
    project.write("prefabs/guard.prefab", GUARD);
    project.write("data/items.data", "{ items = { { id = 'axe', price = 5 }, { id = 'bow', price = 8 } } }");
    project.script("rules", "local rules = { bonus = 0 }\nfunction rules.damage(n) return n + 1 end\nreturn rules");
    project.script(
        "guard",
        "local rules, Guard = require('rules'), behaviour.define({ properties = { health = 1, speed = 1 }, state = { updates = 0 } })
        function Guard:update()
            self.damage, self.updates = rules.damage(1), self.updates + 1
            if self.updates == 20 then print('the game goes on') end
        end
        return Guard",
    );
    project
}

/// Writes a mod's script, with the engine's modules in locals of their names.
fn script(project: &Project, name: &str, path: &str, source: &str) {
    project.script("scratch", source);
    project.write(&format!("mods/{name}/scripts/{path}.lua"), project.read("scripts/scratch.lua"));
    std::fs::remove_file(project.path("scripts/scratch.lua")).unwrap();
}

/// Gives a mod a main script that has this between defining `Main` and returning it.
fn add_main(project: &Project, name: &str, body: &str) {
    script(project, name, "main", &format!("local Main = behaviour.define(); {body}\nreturn Main\n"));
}

fn patch_guard(project: &Project, name: &str, fields: &str) {
    let patch = format!("{{ format = 1, entities = {{ root = {{ components = {{ guard = {{ {fields} }} }} }} }} }}");
    project.write(&format!("mods/{name}/prefabs/guard.prefab.patch"), patch);
}

/// Expects the game to go on, and to end well.
#[track_caller]
fn play(project: &Project) -> Outcome {
    let outcome = project.run("--headless --frames 40");
    assert_eq!(outcome.code, 0, "{outcome:?}");
    assert!(outcome.stdout.contains("the game goes on") && !outcome.stderr.contains("scripts failed"), "{outcome:?}");
    outcome
}

#[track_caller]
fn assert_stopped(project: &Project, name: &str, cause: &str) -> Outcome {
    let outcome = play(project);
    assert_has(&outcome.stderr, &format!("the mod '{name}' is "));
    assert_has(&outcome.stderr, cause);
    outcome
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        match text.strip_prefix("link to ") {
            Some(target) => writer.add_symlink(*path, target, SimpleFileOptions::DEFAULT).unwrap(),
            None => {
                writer.start_file(*path, SimpleFileOptions::DEFAULT).unwrap();
                writer.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    writer.finish().unwrap().into_inner()
}
