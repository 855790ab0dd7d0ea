//! What the GPU holds follows what the game does.

use super::{hue, scene};
use crate::support::{Live, Picture, has_gpu};

#[test]
fn the_room_of_a_large_mesh_is_given_back_and_what_lay_after_it_still_draws() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "local positions = {}
        for index = 1, 90000 do positions[index] = vector.create(index % 3, index % 2 + 500, 0) end
        self.large = world.spawn()
        self.large:add('Model', { source = require('engine.meshes').create({ positions = positions }, self.large) })
        add({ -1, 0, 0 }, { Shape = { kind = 'sphere', colour = { 1, 0, 0 } } })
        add({ 1, 0, 0 }, { Shape = { colour = { 0, 0, 1 } } })",
    );
    project.write("scripts/conf.lua", "return { rewind_seconds = 0 }");
    let command = project.command("--headless --console --frames 20000 --validate --size 160x120 --film film");
    let mut game = Live::start_with(&project, command);
    game.run_in_editor(
        "function _G.buffers() for _, row in ipairs(require('engine.tools').memory()) do \
        if row.name == 'buffers' then return row.bytes end end return 0 end",
    );
    game.wait_for_editor("buffers() > 4e6");
    game.run("main.large:destroy()");
    game.wait_for_editor("buffers() < 1e6");
    game.wait_ticks(3);
    game.quit();

    let last = std::fs::read_dir(project.path("film")).unwrap().map(|entry| entry.unwrap().path()).max().unwrap();
    let [before, after] = [project.path("film/00001.png"), last].map(|path| Picture::open(&path));
    assert_eq!([hue(&after, 59, 60), hue(&after, 101, 60)], ["r", "b"]);
    assert_eq!(before.count_differing(&after, 0), 0);
}
