//! What a reload keeps, replaces and refuses.

use crate::support::{Live, Project, assert_has, assert_lacks};

/// A project whose main script spawns `main.a` and `main.b` with the behaviour in `scripts/thing.lua`.
fn with_things(options: &str, body: &str, fields_of_b: &str) -> Project {
    let project = Project::with_main(&format!(
        "function Main:start()
            self.a, self.b = world.spawn():add('thing'), world.spawn():add('thing', {fields_of_b})
        end"
    ));
    project.script("thing", &format!("local Thing = behaviour.define({options})\n{body}\nreturn Thing"));
    project
}

/// A project whose main script requires `scripts/library.lua`, which has this between making `M` and returning it.
fn with_library(body: &str) -> Project {
    let project = Project::with_main("Main.library = require('library')");
    project.script("library", &format!("local M = {{}}\n{body}\nreturn M"));
    project
}

#[test]
fn state_survives_and_the_next_tick_runs_the_new_code() {
    let body = "function Thing:update() if self.entity == world.root():get('main').a.entity then print('old') end end";
    let project = with_things("{ state = { counter = 0 } }", body, "{}");
    let mut game = Live::start(&project);
    game.run("main.a.counter = 7");
    game.edit("thing", "print('old')", "print('new', self.counter)");
    game.wait_ticks(2);
    let log = game.log();
    let (before, after) = log.split_once("reloaded scripts/thing.lua\n").unwrap();
    assert!(before.ends_with("old\n") && after.starts_with("new\t7\nnew\t7\n"), "{log}");
}

#[test]
fn each_instance_gets_its_own_copy_of_new_state() {
    let project = with_things("{ state = { counter = 1 } }", "", "{}");
    let mut game = Live::start(&project);
    game.edit("thing", "counter = 1", "counter = 2, items = {}");
    game.run("table.insert(main.a.items, 'sword')");
    assert_eq!(game.ask("#main.a.items, #main.b.items, main.a.counter"), "1 0 1");
}

#[test]
fn a_new_default_reaches_only_untouched_properties() {
    let project = with_things("{ properties = { speed = 3 } }", "", "{ speed = 9 }");
    let mut game = Live::start(&project);
    game.run("main.set_later = world.spawn():add('thing'); main.set_later.speed = 4");
    game.run("main.given_the_default = world.spawn():add('thing', { speed = 3 })");
    game.edit("thing", "speed = 3", "speed = 5");
    assert_eq!(game.ask("main.a.speed, main.b.speed, main.set_later.speed, main.given_the_default.speed"), "5 9 4 3");
}

#[test]
fn a_stage_that_is_added_or_removed_takes_effect() {
    let project = with_things("{ state = { ticks = 0 } }", "function Thing:idle() self.ticks += 1 end", "{}");
    let mut game = Live::start(&project);
    game.edit("thing", ":idle", ":late_update");
    game.wait_for("main.a.ticks > 0");
    game.edit("thing", ":late_update", ":idle");
    let ticks = game.ask("main.a.ticks");
    game.wait_ticks(3);
    assert_eq!(game.ask("main.a.ticks"), ticks);
}

#[test]
fn every_holder_runs_the_new_code_and_a_deleted_function_is_gone() {
    let project = with_library(
        "local word = 'old'
        M.__index = M
        function M.greet() return word end
        function M:speak() return word end
        function M.spare() return 'spare' end
        local Hidden = {}; Hidden.__index = Hidden
        function Hidden:speak() return word end
        function M.make_hidden() return setmetatable({}, Hidden) end",
    );
    project.script(
        "holder",
        "local library = require('library')
        local greet, spare, object, hidden = library.greet, library.spare, setmetatable({}, library), library.make_hidden()
        return {
            all = function() return library.greet(), greet(), object:speak(), hidden:speak() end,
            spare = function() return spare() end,
        }",
    );
    let mut game = Live::start(&project);
    assert_eq!(game.ask("require('holder').all()"), "old old old old");
    for (from, to) in [("'old'", "'new'"), ("'new'", "'newer'")] {
        game.edit("library", from, to);
        assert_eq!(game.ask("require('holder').all()"), [to.trim_matches('\''); 4].join(" "));
    }

    game.edit("library", "function M.spare() return 'spare' end", "-- nothing");
    assert_eq!(game.ask("main.library.spare"), "nil");
    assert_has(&game.ask("pcall(require('holder').spare)"), "library.spare has been removed from its file");
    game.edit("library", "-- nothing", "function M.spare() return 'back' end");
    assert_eq!(game.ask("require('holder').spare()"), "back");
}

#[test]
fn a_module_that_is_a_function_reloads() {
    let project = Project::with_main("local answer = require('answer'); function Main.ask() return answer() end");
    project.script("answer", "return function() return 1 end");
    let mut game = Live::start(&project);
    game.edit("answer", "return 1", "return 2");
    assert_eq!(game.ask("main.ask(), require('answer')()"), "2 2");
}

#[test]
fn data_on_a_module_merges_three_ways() {
    let project = with_library("M.score, M.limit, M.gone = 0, 10, 1\nM.rules = { lives = 3, time = 60 }\nM.seen = {}");
    let mut game = Live::start(&project);
    game.run("local M = main.library; M.score, M.limit, M.rules.lives, M.rules.time, M.extra = 42, 11, 1, 5, 'mine'");
    game.run("main.rules = main.library.rules; table.insert(main.library.seen, 'cave')");
    game.save(|project| {
        project.script(
            "library",
            "local M = { score = 0, limit = 20, rules = { lives = 3, time = 90 }, seen = {} }\nreturn M",
        );
    });
    game.run("_G.M = main.library");
    assert_eq!(game.ask("M.score, M.limit, M.gone, M.extra, M.seen[1]"), "42 20 nil mine cave");
    assert_eq!(game.ask("M.rules.lives, M.rules.time, M.rules == main.rules"), "1 90 true");
    // The base of the next merge is the last save, not the first.
    game.run("M.limit = 21");
    game.edit("library", "time = 90", "time = 91");
    assert_eq!(game.ask("M.score, M.limit, M.rules.time"), "42 21 91");
}

#[test]
fn the_report_names_the_changed_locals_that_start_afresh() {
    let project = with_library(
        "local count, cache, limit = 0, {}, 10
        function M.bump() count += 1; cache[count] = limit; return count end -- first",
    );
    let mut game = Live::start(&project);
    assert_lacks(&game.edit("library", "first", "second"), "the local");
    assert_eq!(game.ask("main.library.bump(), main.library.bump()"), "1 2");
    let report = game.edit("library", "second", "third");
    assert_has(&report, "scripts/library.lua: the local 'count' had changed and starts afresh; to keep it, put it on");
    assert_has(&report, "the local 'cache'");
    assert_lacks(&report, "limit");
    assert_eq!(game.ask("main.library.bump()"), "1");
}

#[test]
fn what_a_file_registers_is_there_once_after_ten_reloads_and_goes_with_its_line() {
    let registrations = "events.on('ping', function() M.pings += 1 end)
        commands.add('wave', function() return 'waved' end)
        task.every(0, function() M.ticks += 1 end)";
    let project = with_library(&format!("M.pings, M.ticks, M.version = 0, 0, 0\n{registrations}"));
    let mut game = Live::start(&project);
    for version in 0..10 {
        game.edit("library", &format!("= 0, 0, {version}"), &format!("= 0, 0, {}", version + 1));
    }
    let ping = "require('engine.events').emit('ping')";
    game.run(ping);
    assert_eq!(game.ask("main.library.pings, main.library.version"), "1 10");
    assert_eq!(game.enter("wave"), "waved\n");
    let timer_lag = "require('engine.time').ticks() - main.library.ticks";
    let lag = game.ask(timer_lag);
    game.wait_ticks(5);
    assert_eq!(game.ask(timer_lag), lag, "the timer fires once a tick");

    game.edit("library", registrations, "");
    let ticks = game.ask("main.library.ticks");
    game.run(ping);
    game.wait_ticks(3);
    assert_eq!(game.ask("main.library.pings, main.library.ticks"), format!("1 {ticks}"));
    assert_lacks(&game.ask("unpack(require('engine.commands').names())"), "wave");
}

#[test]
fn a_file_that_subscribes_and_then_throws_changes_nothing() {
    let project = with_library(
        "M.heard, M.limit = '', 1
        events.on('ping', function() M.heard ..= 'a' end)
        -- end",
    );
    let mut game = Live::start(&project);
    let report = game.save(|project| {
        let text = project.edited("scripts/library.lua", "-- end", "error('oops')");
        project.write("scripts/library.lua", text.replace("'a'", "'b'").replace("'', 1", "'', 2"));
    });
    assert_has(&report, "error: scripts/library.lua:4: oops");
    assert_has(&report, "the old code keeps running");
    let ping = "require('engine.events').emit('ping')";
    game.run(ping);
    assert_eq!(game.ask("main.library.heard, main.library.limit"), "a 1");
    game.edit("library", "error('oops')", "");
    game.run(ping);
    assert_eq!(game.ask("main.library.heard, main.library.limit"), "ab 2");
}

#[test]
fn files_saved_together_apply_together_or_not_at_all() {
    let project = Project::with_main(
        "local left, right = require('left'), require('right')
        function Main:update() assert(left.version() == right.version(), 'out of step'); self.version = left.version() end",
    );
    let write = |name: &str, body: &str| project.script(name, &format!("return {{ version = function() {body} end }}"));
    write("left", "return 1");
    write("right", "return 1");
    let mut game = Live::start(&project);
    // The first file stays open until the second is written, so that they are one save however busy the machine is.
    let save_both = |left: &str, right: &str| {
        let _still_writing = std::fs::File::create(project.path("scripts/also.txt")).unwrap();
        write("left", left);
        write("right", right);
    };
    assert_has(&game.save(|_| save_both("return 2", "return 2")), "reloaded scripts/left.lua, scripts/right.lua");
    game.wait_for("main.version == 2");
    assert_has(&game.save(|_| save_both("return 3", "return return")), "error: scripts/right.lua:1:");
    assert_eq!(game.ask("require('left').version()"), "2");
    game.edit("right", "return return", "return 3");
    game.wait_for("main.version == 3");
    assert_lacks(&game.log(), "out of step");
}

#[test]
fn a_file_cannot_change_the_world_while_it_loads() {
    let project = with_library("-- here");
    let mut game = Live::start(&project);
    let original = project.read("scripts/library.lua");
    for change in
        ["world.spawn({ name = 'x' })", "world.root().name = 'x'", "events.emit('x')", "time.set_paused(true)"]
    {
        let report = game.save(|project| project.write("scripts/library.lua", original.replace("-- here", change)));
        assert_has(&report, "scripts/library.lua:2:");
        assert_has(&report, "a file cannot change the world while it loads");
    }
    assert_eq!(game.ask("world.find('x'), require('engine.time').is_paused()"), "nil false");
}

#[test]
fn a_handler_of_a_live_entity_runs_the_new_code_once() {
    let project = with_things(
        "{ state = { heard = '' }, events = { ping = 'declared' } }",
        "local version = 1
        function Thing:start() events.on(self, 'ping', 'named') end
        function Thing:attach() events.on('ping', function() self.heard ..= 'closure' .. version .. ' ' end) end
        function Thing:named() self.heard ..= 'named' .. version .. ' ' end
        function Thing:declared() self.heard ..= 'declared' .. version .. ' ' end",
        "{}",
    );
    let mut game = Live::start(&project);
    game.edit("thing", "version = 1", "version = 2");
    game.edit("thing", "version = 2", "version = 3");
    game.run("require('engine.events').emit('ping')");
    assert_eq!(game.ask("main.a.heard"), "named3 declared3 closure3 ");
}

#[test]
fn a_machine_keeps_its_state_and_timer_or_falls_back_to_a_parent() {
    let project = Project::with_main(
        "local BRAIN = hfsm.define('brain', { initial = 'idle', states = {
            idle = {},
            combat = { initial = 'circle', states = {
                circle = {},
                attack = { enter = function(self) self.entries += 1 end, update = function(self) self.code = 'old' end },
            } },
        } })
        function Main:start() self.entries, self.brain = 0, hfsm.start(BRAIN, self) end",
    );
    let mut game = Live::start(&project);
    game.run("main.brain:go('combat.attack'); main.brain:update(2)");
    game.edit("main", "'old'", "'new'");
    game.run("main.brain:update(0.5)");
    assert_eq!(
        game.ask("main.brain:path(), main.brain:time_in_state(), main.code, main.entries"),
        "combat.attack 2.5 new 1"
    );

    game.edit("main", "attack = {", "strike = {");
    assert_eq!(game.ask("main.brain:path(), main.brain:time_in_state('combat')"), "combat.circle 2.5");
    assert_has(&game.log(), "the machine 'brain' has no state 'combat.attack' any more; it fell back to 'combat'");
}

#[test]
fn a_game_that_was_broken_from_the_start_starts_on_a_good_save() {
    let project =
        Project::with_main("function Main:start() world.spawn({ name = 'Here' }); self.x = require('late') end");
    project.edit("scripts/main.lua", "return Main", "return return");
    let mut game = Live::start(&project);
    assert_has(&game.log(), "error: scripts/main.lua:2:");
    game.save(|project| project.edit("scripts/main.lua", "return return", "return Main"));
    assert_has(&game.log(), "there is no module 'late'");
    game.save(|project| project.script("late", "return 5"));
    game.wait_for("main.x == 5");
    assert_eq!(game.ask("#world.query()"), "2", "what the failed start spawned is gone");
}

#[test]
fn the_input_map_and_the_engines_own_lua_reload() {
    let project = Project::with_main("Main.easing = require('engine.easing')");
    project.write("scripts/conf.lua", "return { input = { actions = { jump = { 'space' } } } }");
    project.copy(&crate::support::repository().join("scripts/engine"), "scripts/engine");
    let mut game = Live::start(&project);
    game.edit("conf", "jump =", "fire = { 'f' }, jump =");
    assert_eq!(game.ask("require('engine.input').is_down('fire')"), "false");
    game.edit("engine/easing", "return math.clamp(fraction, 0, 1)", "return fraction * 10");
    assert_eq!(game.ask("main.easing.linear(0.5)"), "5");

    // Each of the engine's files can be saved under a running game, and reloading still works afterwards.
    game.run("require('engine.saves').write('slot')");
    game.enter("{}");
    project.write("mods/goes/scripts/main.lua", "require('engine.world') print('it has come')");
    game.wait_for_line(|line| line == "it has come");
    game.run("require('engine.mods').set_enabled('goes', false)");
    game.wait_for("not require('engine.mods').list()[1].is_active");
    let for_other_runs = "boot specs spec_frames project_check completion inspection interface tool_scripts debugger \
        survey tuning plurals translations";
    for path in
        moonseed_base::Files::new(vec![moonseed_base::Layer::folder(project.root())]).list("scripts/engine/internal")
    {
        if !for_other_runs.split(' ').any(|unloaded| path.ends_with(&format!("/{unloaded}.lua"))) {
            let report = game.save(|project| project.write(&path, project.read(&path) + "\n-- saved\n"));
            assert_has(&report, &format!("reloaded {path}"));
        }
    }
    game.edit("main", "Main.easing =", "function Main:update() self.works = true end; Main.easing =");
    game.wait_for("main.works");
    assert_has(&game.enter("rewind 100"), "rewound");
    assert_lacks(&game.log(), "error: ");
}

#[test]
fn a_start_that_failed_runs_again_from_where_it_first_did() {
    let project = Project::with_main(
        "local Thing = behaviour.define({ state = { made = {} } })
        function Thing:start()
            self.entity:add('RigidBody')
            table.insert(self.made, world.spawn())
            self.tries = (self.tries or 0) + 1
            Main.finish()
        end
        function Main.finish() error('typo') end
        function Main:start() self.thing = world.spawn():add(Thing) end",
    );
    let mut game = Live::start(&project);
    game.edit("main", "error('typo')", "");
    assert_eq!(game.ask("#main.thing.made, main.thing.made[1]:is_alive(), main.thing.tries"), "1 true 1");
}

#[test]
fn data_that_is_linked_deeper_than_the_stack_reloads() {
    let project = with_library(
        "local first; for index = 1, 30000 do first = { next = first, cost = 1 } end
        M.first = first
        local spare; for index = 1, 30000 do spare = { next = spare } end
        function M.version() return spare and 1 end",
    );
    let mut game = Live::start(&project);
    game.run("main.library.first.next.cost = 7");
    game.edit("library", "and 1", "and 2");
    assert_eq!(game.ask("main.library.version(), main.library.first.next.cost"), "2 7");
}

#[test]
fn a_choice_among_a_modules_tables_outlives_an_edit_inside_the_first_choice() {
    let project = with_library("M.easy, M.hard = { hp = 1 }, { hp = 9 }; M.current = M.easy; M.usual = M.easy");
    let mut game = Live::start(&project);
    game.run("main.library.current = main.library.hard");
    game.edit("library", "hp = 1", "hp = 2");
    assert_eq!(game.ask("main.library.current.hp, main.library.usual.hp"), "9 2");
    game.edit("library", "usual = M.easy", "usual = M.hard");
    assert_eq!(
        game.ask("main.library.easy.hp, main.library.hard.hp, main.library.usual == main.library.hard"),
        "2 9 true"
    );
}

#[test]
fn a_property_that_a_script_set_stays_though_the_default_passes_through_its_value() {
    let project = Project::empty();
    project.script("main", "return behaviour.define({ properties = { speed = 3 } })");
    let mut game = Live::start(&project);
    game.run("main.speed = 9");
    game.edit("main", "speed = 3", "speed = 9");
    game.edit("main", "speed = 9", "speed = 1");
    assert_eq!(game.ask("main.speed"), "9");
}

#[test]
fn a_timer_ends_with_the_method_that_it_names() {
    let timer = "function Main:start() task.every(self, 0, 'ring') end; function Main:ring() end";
    let project = Project::with_main(&format!("{timer}; Main.other = 1"));
    let mut game = Live::start(&project);
    assert_has(
        &game.edit("main", &format!("{timer};"), ""),
        "main no longer has the method 'ring', so a timer that named it has ended",
    );
    game.wait_ticks(3);
    assert_lacks(&game.log(), "error: ");
}

#[test]
fn methods_that_another_file_mixed_in_reload_with_that_file() {
    let project = Project::with_main("require('mixin')(Main)");
    project.script("mixin", "return function(class) function class.greet() return 'old' end end");
    let mut game = Live::start(&project);
    game.edit("mixin", "'old'", "'new'");
    assert_eq!(game.ask("main.greet()"), "new");
}

#[test]
fn the_report_tells_of_a_machine_that_is_no_longer_defined() {
    let project = Project::with_main("hfsm.define('brain', {})");
    let mut game = Live::start(&project);
    assert_has(&game.edit("main", "'brain'", "'mind'"), "no longer defines the machine 'brain'");
}
