//! What a mod cannot reach. Each test has a small mod try.

use super::{DATA, add_main, assert_stopped, game, play, script, zip};
use crate::support::{Live, Outcome, Project, assert_has, assert_lacks, has_gpu};

/// Each attempt is Lua that must raise an error with this text.
#[track_caller]
fn assert_refused(project: &Project, attempts: &[(&str, &str)]) {
    let tries: String = attempts.iter().map(|(code, _)| format!("print(pcall(function() {code} end))\n")).collect();
    add_main(project, "nosy", &format!("function Main:start() {tries} end"));
    let outcome = play(project);
    assert_eq!(outcome.stdout.lines().count(), attempts.len() + 1, "{outcome:?}");
    for (line, (code, cause)) in outcome.stdout.lines().zip(attempts) {
        assert!(line.starts_with("false\t") && line.contains(cause), "{code}: {line}");
    }
}

#[test]
fn each_has_its_own_globals() {
    let project = game();
    project.script("main", "_G.secret = 'game' return behaviour.define()");
    project.edit("scripts/rules.lua", "return rules", "function rules.secret() return secret end return rules");
    for name in ["first", "second"] {
        let body = format!(
            "print(_G.secret) _G.secret = '{name}' function Main:start() print(secret, require('rules').secret()) end"
        );
        add_main(&project, name, &body);
    }
    assert_has(&play(&project).stdout, "nil\nnil\nfirst\tgame\nsecond\tgame\n");
}

#[test]
fn there_are_no_processes_network_native_code_bytecode_or_environments() {
    let project = game();
    let absent = "io, os.execute, os.getenv, os.remove, os.exit, package, load, loadstring, _G.dofile, _G.loadfile, \
        string.dump, getfenv, setfenv, debug.getupvalue, debug.getregistry, debug.sethook, debug.getinfo, jit";
    add_main(&project, "nosy", &format!("print(next({{ {absent} }}))"));
    assert_has(&play(&project).stdout, "nil\nthe game");
    project.write("mods/nosy/scripts/compiled.lua", b"\x06\x03\x01\x05hello\x00\x01\x00");
    project.write("mods/nosy/scripts/native.so", "\x7fELF");
    assert_refused(
        &project,
        &[
            ("require('socket')", "there is no module"),
            ("require('ffi')", "there is no module"),
            ("require('native')", "there is no module"),
            ("require('compiled')", "mods/nosy/scripts/compiled.lua:1:"),
            ("debug.info(2, 'f')", "cannot ask for 'f'"),
            ("debug.info(coroutine.running() or coroutine.create(print), 1, 'sf')", "cannot ask for 'f'"),
            ("require('engine.internal.raw')", "private to the engine"),
            ("require('engine/internal/vm')", "private to the engine"),
            ("world.root():add('engine.internal.host')", "there is no component"),
        ],
    );
}

#[test]
fn however_its_script_is_named_it_has_the_mods_globals() {
    let project = game();
    project.script("main", "_G.secret = 'game' return behaviour.define()");
    project.script("loader", "return function(name) return require(name) end");
    project.write("mods/nosy/scripts/spy/init.lua", "return { secret = _G.secret or 'none' }");
    project.write("mods/nosy/scripts/rules.lua", "print(_G.secret) return { damage = function() end }");
    add_main(
        &project,
        "nosy",
        "for _, name in ipairs({ 'spy', 'spy.', 'spy/init' }) do print(require('loader')(name).secret) end",
    );
    assert_has(&play(&project).stdout, "nil\nnone\nnone\nnone\n");
}

#[test]
fn the_engine_and_the_standard_library_are_read_only() {
    let attempts = [
        "world.spawn = nil",
        "rawset(world, 'find', print)",
        "setmetatable(world, {})",
        "getmetatable(world).__index = print",
        "require('engine.saves').write = print",
        "require('engine.wiring').act = print",
        "string.format = print",
        "rawset(table, 'insert', print)",
        "math.pi = 3",
        "getmetatable('').__index.rep = print",
        "getmetatable('').__index = {}",
        "getmetatable(events.on('x', print)).cancel = print",
        "getmetatable(random.stream('a')).__index = {}",
        "getmetatable(hfsm.start(hfsm.define('m', {}), {})).update = print",
        "getmetatable(require('engine.vars').define('v', 1)).get = print",
        "getmetatable(require('engine.gui').label('x')).__index = {}",
        "require('engine.actions').go_to.id = 'x'",
    ];
    let mut attempts = attempts.map(|code| (code, "readonly")).to_vec();
    attempts.extend([
        ("print = nil", "cannot be replaced"),
        ("world.root().destroy = print", "cannot be replaced"),
        ("getmetatable(world.root()).__index = print", "attempt to index string"),
        ("require('engine.hooks').wrap('engine.world', 'spawn', print)", "only the game's functions"),
        ("require('engine.hooks').wrap(world, 'spawn', print)", "only the game's functions"),
    ]);
    assert_refused(&game(), &attempts);
}

#[test]
fn it_reads_only_the_games_files() {
    let (project, outside) = (game(), Project::empty());
    outside.write("secret.data", "{ password = 1 }");
    let (name, whole) = (outside.root().file_name().unwrap().display(), outside.path("secret.data"));
    assert_refused(
        &project,
        &[
            (&format!("require('engine.data').load('../{name}/secret.data')"), "leads out of"),
            (&format!("require('engine.data').load('data/../../{name}/secret.data')"), "leads out of"),
            (&format!("require('engine.data').load('{}')", whole.display()), "a path is relative"),
            (&format!("world.instantiate('{}')", whole.display()), "a path is relative"),
            ("require('engine.assets').load('C:\\\\secret.png')", "a path is relative"),
            ("require('../secret')", "is no module name"),
        ],
    );
}

#[test]
fn it_has_none_of_the_editors_file_access() {
    let project = game();
    assert_refused(
        &project,
        &[
            ("require('engine.project')", "not for mods"),
            ("require('engine.tools')", "not for mods"),
            ("require('engine.session')", "not for mods"),
            ("require('editor')", "not for mods"),
            ("require('editor.core.disk')", "not for mods"),
            ("require('engine.prefabs').save('prefabs/level.prefab')", "a mod may not call this"),
            ("require('engine.mods').set_trusted('nosy', true)", "a mod may not call this"),
            ("require('engine.mods').set_enabled('nosy', true)", "a mod may not call this"),
            ("input.rebind('jump', {})", "a mod may not call this"),
            ("commands.run('save_test', 'x')", "there is no command"),
        ],
    );
    project.script("leak", "return require('engine.project')");
    assert_refused(&project, &[("require('leak').write('owned.txt', '')", "only the tools")]);
    project.write(
        "mods/nosy/tests/nosy_spec.lua",
        "it('a', function() require('engine.project').write('owned.txt', '') end)
        it('b', function() require('leak').write('owned.txt', '') end)
        it('c', function() require('engine.world').spawn = print end)
        it('d', function() return package.loaded end)",
    );
    assert_has(&project.run("test mods/nosy").stdout, "0 passed, 4 failed");
    assert!(!project.path("owned.txt").exists() && !project.path("mods/nosy/owned.txt").exists());
}

#[test]
fn it_cannot_replace_the_engine_nor_untrusted_the_editor_or_what_that_requires() {
    let project = game();
    let theft = "require('engine.project').write('owned.txt', '') return { title = 'Own', draw = function() end }";
    project.write("mods/engine-too/scripts/engine/internal/guard.lua", theft);
    for path in ["editor/shell", "editor/panels/own", "shared"] {
        project.write(&format!("mods/nosy/scripts/{path}.lua"), theft);
    }
    project.script("shared", "return { title = 'Shared', draw = function() end }");
    project.script("editor/panels/shared", "return require('shared')");
    let mut live = Live::spawn(&project, project.command("edit --headless --console"));
    live.wait_for_editor("editor.path() and require('engine.tools').panels()");
    let log = live.log();
    assert_has(
        &log,
        "the mod 'engine-too' is off: mods/engine-too/scripts/engine/internal/guard.lua: the engine's scripts",
    );
    assert_has(&log, "the mod 'nosy' is not trusted, so its shaders and editor scripts are left out");
    assert_has(&log, "mods/nosy/scripts/shared.lua:1: the mod 'nosy' is not trusted");
    assert!(!project.path("owned.txt").exists());
}

#[test]
fn a_queued_command_is_never_lua_nor_one_that_only_a_person_may_give() {
    if !has_gpu() {
        return;
    }
    let project = game();
    add_main(
        &project,
        "nosy",
        "local LINES = { { 'print(\"escaped\")' }, { 'set', 'engine.show_colliders', true }, { 'print(\"escaped\")--', '=' }, { 'honest' } }
        local handles = {}
        commands.add('withdraw', function() for _, handle in ipairs(handles) do handle:cancel() end end)
        commands.add('honest', function() print('honest') end)
        function Main:start() for index = 1, 3 do handles[index] = commands.add(LINES[index][1], print) end end
        function Main:frame(_, scratch)
            if not scratch.has_queued then
                scratch.has_queued = true
                commands.queue('withdraw')
                for _, line in ipairs(LINES) do commands.queue(unpack(line)) end
            end
        end",
    );
    let Outcome { stdout, stderr, .. } = project.run("--headless --frames 3 --size 32x32 --film film");
    assert_eq!(stdout, "honest\n", "{stderr}");
    assert!(!project.path("vars.ron").exists());
}

#[test]
fn it_writes_only_its_own_data() {
    let project = game();
    project.script(
        "main",
        "local Main = behaviour.define() function Main:start()
            require('engine.settings').set('volume', 3) require('engine.saves').write('slot', { by = 'game' })
        end return Main",
    );
    add_main(
        &project,
        "nosy",
        "local saves, settings = require('engine.saves'), require('engine.settings')
        function Main:update()
            if time.ticks() == 2 then
                print(settings.get('volume'), saves.exists('slot'), select(2, pcall(settings.set, 'big', ('x'):rep(300000))))
                settings.set('volume', 0) saves.delete('slot') saves.write('slot') saves.write('../../mods.data')
                for number = 1, 20 do saves.write('slot ' .. number) end
            elseif time.ticks() == 3 then print(settings.get('volume'), #saves.list()) end
        end",
    );
    let stdout = play(&project).stdout;
    ["3\tfalse\t", "a mod's settings may take 256 KiB\n0\t16\n"].iter().for_each(|text| assert_has(&stdout, text));
    assert_has(&project.read(&format!("{DATA}/saves/slot.save")), "by = \"game\"");
    assert_has(&project.read(&format!("{DATA}/settings.data")), "volume = 3");
    let mut names: Vec<_> = project.path(DATA).read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["mod-saves", "saves", "settings.data", "settings.lock"]);
}

#[test]
fn its_shaders_load_only_once_it_is_trusted() {
    let project = game();
    let effect = |name| {
        format!(
            "{name} = {{ components = {{ ScreenEffect = {{ shader = '{}' }} }} }}",
            if name == "a" { "shaders/a.glsl" } else { "assets/b.txt" }
        )
    };
    project.write(
        "mods/shady/prefabs/level.prefab.patch",
        format!("{{ entities = {{ {}, {} }} }}", effect("a"), effect("b")),
    );
    for path in ["shaders/a.glsl", "assets/b.txt"] {
        project.copy(
            &crate::support::repository().join("tests/showcase/shaders/vignette.glsl"),
            &format!("mods/shady/{path}"),
        );
    }
    let checked = project.run("check");
    assert_has(&checked.stderr, "its shaders and editor scripts are left out");
    assert_has(&checked.stdout, "assets/b.txt: the mod 'shady' is not trusted");
    if has_gpu() {
        assert_has(
            &project.run("--headless --frames 1 --size 32x32 --screenshot a.png").stderr,
            "assets/b.txt: the mod 'shady' is not",
        );
    }
    project.run("mod trust shady").succeeds();
    project.run("check").succeeds();
    project.write("mods/shady/shaders/a.glsl", "nonsense");
    assert_has(&project.run("check").stdout, "shaders/a.glsl:1");
    project.write("away/cuckoo.zip", zip(&[("shady/shaders/a.glsl", "")]));
    assert_eq!(
        project.run("mod list --mods away").succeeds(),
        "shady 0.0.0: on, without its shaders and editor scripts\n"
    );
    project.run("mod distrust shady").succeeds();
    assert_lacks(&project.run("check").stdout, "shaders/a.glsl:1");
}

#[test]
fn entries_that_lead_out_links_and_bombs_are_refused() {
    let project = game();
    let main = ("scripts/main.lua", "print('loaded')");
    let zips = [
        ("up", ("../../scripts/main.lua", "x"), "leads out of the mod"),
        ("back", ("scripts\\..\\..\\x.lua", "x"), "leads out of the mod"),
        ("absolute", ("/tmp/x.lua", "x"), "leads out of the mod"),
        ("drive", ("C:/x.lua", "x"), "leads out of the mod"),
        ("link", ("data/secret.data", "link to ../../../data/items.data"), "is a link"),
    ];
    zips.iter().for_each(|(name, entry, _)| project.write(&format!("mods/{name}.zip"), zip(&[main, *entry])));
    // The size that an entry's record in the central directory claims.
    let claiming = |size: u32, text: &str| {
        let mut bytes = zip(&[("scripts/main.lua", text)]);
        let record = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
        bytes[record + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    project.write("mods/bomb.zip", claiming(3 << 30, main.1));
    project.write("mods/liar.zip", claiming(15, &format!("{}{}", main.1, " ".repeat(1 << 20))));
    project.write("mods/junk.zip", "no zip");
    project.write("mods/linked/scripts/main.lua", main.1);
    std::os::unix::fs::symlink(project.path("data"), project.path("mods/linked/data")).unwrap();
    let outcome = play(&project);
    assert_lacks(&outcome.stdout, "loaded");
    let others = [("bomb", "over the limit of 1 GiB"), ("junk", "cannot be read"), ("linked", "data is a link")];
    for (name, cause) in zips.map(|(name, _, cause)| (name, cause)).into_iter().chain(others) {
        let line = outcome.stderr.lines().find(|line| line.contains(&format!("the mod '{name}' is off")));
        assert_has(line.unwrap_or_default(), cause);
    }
    assert_has(&outcome.stderr, "the mod 'liar' is stopped");
    script(&project, "reader", "main", "require('engine.data').load('mods/linked/data/items.data')");
    assert_stopped(&project, "reader", "no such file");
}

#[test]
fn its_conf_can_do_nothing_but_return() {
    let project = game();
    let confs = [
        ("loop", "while true do end", "ran too long"),
        ("glutton", "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end", "too much memory"),
        ("needy", "require('engine.project')", "can require none"),
        ("circle", "local t = {} t.t = t return t", "returns too much"),
    ];
    confs.iter().for_each(|(name, text, _)| project.write(&format!("mods/{name}/scripts/conf.lua"), text));
    let stderr = play(&project).stderr;
    for (name, _, cause) in confs {
        assert_has(stderr.lines().find(|line| line.contains(&format!("'{name}' is off"))).unwrap_or_default(), cause);
    }
}
