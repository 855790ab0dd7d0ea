//! The editor in a large level: its frames, an edit of each kind, and undoing that. Nothing is drawn.

use super::{Figures, milliseconds_since, quantile, scenes};
use crate::{
    cli::BenchArguments,
    game::{Game, GameOptions},
    interface::{Interface, input_offscreen},
    project,
};
use anyhow::{Context, Result, ensure};
use std::time::Instant;

const PART: &str = r#"{ entities = {
    root = { name = "Lamp", components = { Shape = { kind = "cylinder" }, Collider = {} } },
    a = { name = "Foot", components = { Shape = {} } }, b = { name = "Arm", components = { Shape = {} } },
    c = { name = "Shade", components = { Shape = {} } }, d = { name = "Bulb", components = { PointLight = {} } } } }"#;
const ROUNDS: usize = 15;
/// Each is run for the selected entity, with `editor` and its `id` at hand.
const EDITS: [(&str, &str); 5] = [
    ("move", "editor.edit('Move', function() editor.set(id, 'position', editor.get(id, 'position') + vector.one) end)"),
    ("add", "editor.edit('Add', function() editor.add({ prefab = 'prefabs/lamp.prefab' }) end)"),
    ("reparent", "editor.edit('Reparent', function() editor.set(id, 'parent', 'e3') end)"),
    ("duplicate", "editor.run('edit.duplicate')"),
    ("delete", "editor.run('edit.delete')"),
];

/// Half of the entities are the level's own, and half are in instances. All hang on its root.
fn level(count: u32) -> String {
    let entry = |number: u32| {
        let rest =
            if number.is_multiple_of(6) { r#"prefab = "prefabs/lamp.prefab""# } else { "components = { Shape = {} }" };
        format!(
            "e{number} = {{ name = \"Thing {number}\", position = {{ {}, 0, {} }}, {rest} }},\n",
            number % 200 * 2,
            number / 200 * 2
        )
    };
    format!(
        "{{ entities = {{ root = {{}},\n{} }} }}",
        (0..(count * 6).div_ceil(10).max(8)).map(entry).collect::<String>()
    )
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, size) = (arguments.count.unwrap_or(50_000), arguments.picture.size.unwrap_or([1920, 1080]));
    let folder = tempfile::tempdir()?;
    project::write_file(&folder.path().join("scripts/main.lua"), "return require('engine.behaviour').define()")?;
    project::write_file(&folder.path().join("scripts/conf.lua"), "return { level = 'prefabs/level.prefab' }")?;
    project::write_file(&folder.path().join("prefabs/lamp.prefab"), PART)?;
    project::write_file(&folder.path().join("prefabs/level.prefab"), level(count))?;
    let options = GameOptions { starts_editing: true, ..GameOptions::default() };
    let mut game = Game::start(project::open(folder.path(), []), options)?;
    game.has_editor = true;
    game.start_tools(false, None)?;
    let (tools, mut interface) = (game.tools.as_ref().context("there are no tools")?, Interface::new(false));
    // Both the line and the frame that shows what it has done.
    let mut time = |line: &str| {
        let start = Instant::now();
        (!line.is_empty())
            .then(|| tools.run_console_line(&format!("local editor, id = require('editor'), 'e6'; {line}")));
        let mut input = input_offscreen(size, 1.0);
        input.events.push(egui::Event::PointerMoved(egui::pos2(size[0] as f32 / 2.0, size[1] as f32 / 3.0)));
        interface.paint(&game, &[], input).textures.clear();
        milliseconds_since(start)
    };
    let opening = time("");
    time("editor.select({ id })");
    let times: Vec<f64> =
        scenes::frames(arguments).map(|frame| (frame, time(""))).filter(|it| it.0 >= 0).map(|it| it.1).collect();
    let mut figures = Figures::new("editor", count, &times, &game)?;
    for (name, line) in EDITS {
        let mut round = || [line, "editor.run('edit.undo')", "editor.select({ id })"].map(&mut time);
        let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(|_| round()).collect();
        for (step, label) in [format!("{name}_ms"), format!("undo_{name}_ms")].iter().enumerate() {
            figures.add(label, quantile(&rounds.iter().map(|round| round[step]).collect::<Vec<_>>(), 0.5));
        }
    }
    let entities = tools.host().world.query(&[], None).len();
    ensure!(tools.host().error_count == 0, "the editor did not run without errors");
    figures.add("open_ms", quantile(&[opening], 0.5)).add("entities", entities).add("size", size);
    Ok(figures)
}
