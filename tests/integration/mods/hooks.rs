//! Hooks on the game's functions.

use super::{add_main, assert_stopped, game, play};
use crate::support::{Live, Project, assert_has, assert_lacks};

const DAMAGE: &str = "world.find('Guard'):get('guard').damage";

fn add_hook(project: &Project, name: &str, body: &str) {
    add_main(
        project,
        name,
        &format!("require('engine.hooks').wrap('rules', 'damage', function(original, n) {body} end)"),
    );
}

#[test]
fn two_mods_hooks_compose_in_load_order_survive_reloads_and_unload() {
    let project = game();
    add_hook(&project, "adds", "return original(n) + 10");
    add_hook(&project, "doubles", "return original(n) * 2");
    let mut live = Live::start(&project);
    let expect = |live: &mut Live, damage: u32| live.wait_for(&format!("{DAMAGE} == {damage}"));
    expect(&mut live, 24);
    live.edit("rules", "n + 1", "n + 2");
    expect(&mut live, 26);
    project.edit("mods/adds/scripts/main.lua", "+ 10", "+ 20");
    expect(&mut live, 46);
    live.run("require('engine.saves').write('slot') require('engine.saves').load('slot')");
    live.wait_ticks(40);
    live.run("require('engine.rewind').back(0.3)");
    live.wait_ticks(2);
    assert_eq!(live.ask(DAMAGE), "46");
    live.run("require('engine.mods').set_order({ 'doubles' })");
    expect(&mut live, 26);
    live.run("require('engine.mods').set_enabled('doubles', false)");
    expect(&mut live, 23);
    live.run("require('engine.mods').set_enabled('adds', false)");
    expect(&mut live, 3);
    assert_eq!(live.ask("debug.info(require('rules').damage, 's')"), "scripts/rules.lua");
    let log = live.quit();
    ["warning", "error"].iter().for_each(|word| assert_lacks(&log, word));
}

#[test]
fn a_hook_wraps_a_behaviours_method_and_may_wait_in_a_task() {
    let project = game();
    project.script("slow", "return { fetch = function() task.wait(0.05) return 'a', nil, 'c' end }");
    add_main(
        &project,
        "watcher",
        "local hooks, slow = require('engine.hooks'), require('slow')
        function Main:attach()
            hooks.wrap(self, 'guard', 'update', function(update, guard, dt) update(guard, dt) self.seen = guard.updates end)
            local handle = hooks.wrap(slow, 'fetch', function(fetch) task.wait(0.05) return fetch() end)
            task.spawn(function() print(slow.fetch()) handle:cancel() print(self.seen, handle:is_active()) end)
        end",
    );
    assert_has(&play(&project).stdout, "a\tnil\tc\n5\tfalse\n");
}

#[test]
fn a_hook_that_fails_is_stopped_and_the_call_goes_on_once() {
    for (body, cause) in
        [("error('early')", "early"), ("original(n) error('late')", "late"), ("return original()", "arithmetic")]
    {
        let project = game();
        project.edit(
            "scripts/rules.lua",
            "return n + 1",
            "local sum = n + 1 if time.ticks() <= 1 then print('called') end return sum",
        );
        add_hook(&project, "clumsy", body);
        assert_eq!(assert_stopped(&project, "clumsy", cause).stdout.matches("called").count(), 1, "{body}");
    }
}

#[test]
fn the_games_own_error_under_a_hook_is_the_games() {
    let project = game();
    project.edit("scripts/rules.lua", "return n + 1", "error('its own')");
    add_hook(&project, "innocent", "return original(n)");
    assert_lacks(&project.run("--headless --frames 5").fails_with("its own").stderr, "the mod");
}
