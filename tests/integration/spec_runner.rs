//! `moonseed test`: its verdicts, its reports and its flags. The dialect itself has specs in `tests/specs/dialect`.

use crate::support::{Live, Project, assert_has, assert_lacks};

fn with_spec(source: &str) -> Project {
    let project = Project::with_main("");
    project.spec("a", source);
    project
}

/// Expects a failure, and returns the report.
#[track_caller]
fn report_of(project: &Project, arguments: &str, last_line: &str) -> String {
    let outcome = project.run(arguments);
    assert_eq!((outcome.code, outcome.stdout.lines().last()), (1, Some(last_line)), "{outcome:?}");
    outcome.stdout + &outcome.stderr
}

#[test]
fn a_failure_shows_a_diff_with_file_and_line() {
    let project = with_spec(
        "describe('a bag', function()
            it('passes', function() assert.is_true(true) end)
            it('differs', function() assert.are.same({ items = { 'a', 'b' } }, { items = { 'a', 'c' } }) end)
            pending('later')
        end)",
    );
    let report = report_of(&project, "test", "1 passed, 1 failed");
    for part in ["failed: a bag differs", "tests/a_spec.lua:3:", "items[2]", "\"b\"", "\"c\"", "pending: a bag later"] {
        assert_has(&report, part);
    }
}

#[test]
fn finding_no_spec_is_a_failure() {
    assert_has(&report_of(&Project::with_main(""), "test", "0 passed, 0 failed"), "found no spec");
    assert_has(&report_of(&with_spec("-- empty"), "test", "0 passed, 0 failed"), "found no spec");
    let project = with_spec("it('one', function() end)");
    assert_has(&report_of(&project, "test --filter two", "0 passed, 0 failed"), "no spec matches 'two'");
}

#[test]
fn an_error_in_a_task_a_timer_or_a_behaviour_fails_just_that_test() {
    let project = with_spec(
        "it('task', function() task.spawn(function() task.wait(); error('in a task') end); world.step(2) end)
        it('timer', function() task.after(0, function() error('in a timer') end); world.step(2) end)
        it('at once', function() task.spawn(function() error('at once') end) end)
        it('behaviour', function()
            local Bad = behaviour.define(); function Bad:update() error('in an update') end
            world.spawn():add(Bad); world.step()
        end)
        it('the next', function() world.step(5) end)",
    );
    let report = report_of(&project, "test", "1 passed, 4 failed");
    for part in
        ["a_spec.lua:1: in a task", "a_spec.lua:2: in a timer", "a_spec.lua:3: at once", "a_spec.lua:5: in an update"]
    {
        assert_has(&report, part);
    }
}

#[test]
fn a_broken_file_or_an_endless_spec_leaves_the_others_running() {
    let project = with_spec("describe('x', function(");
    project.write("scripts/conf.lua", "return { script_time_limit = 0.2 }");
    project.spec("b", "it('loops', function() while true do end end)\nit('passes', function() end)");
    let report = report_of(&project, "test", "1 passed, 2 failed");
    assert_has(&report, "tests/a_spec.lua:1:");
    assert_has(&report, "tests/b_spec.lua:1: the script ran too long");
}

#[test]
fn each_test_has_a_fresh_world_and_each_file_fresh_modules() {
    let source = "local counter = require('counter')
        assert.is_nil(counter.used); counter.used = true
        for index = 1, 2 do
            it('is alone ' .. index, function()
                assert.same({ 0, 1 }, { time.ticks(), #world.query() })
                local ball = world.spawn({ components = { RigidBody = {}, Collider = {} } })
                world.step(60)
                assert.near(-4.9, ball.position.y, 0.2)
            end)
        end";
    let project = with_spec(source);
    project.spec("b", source);
    project.script("counter", "return {}");
    assert_has(&project.run("test").succeeds(), "4 passed, 0 failed");
    assert_has(&project.run("test tests/b_spec.lua").succeeds(), "2 passed, 0 failed");
    assert_has(&project.run("test --filter alone%s2").succeeds(), "2 passed, 0 failed");
}

#[test]
fn shards_share_out_every_test_once() {
    let project = Project::with_main("");
    for file in 0..3 {
        project.spec(
            &format!("f{file}"),
            &format!("for i = 1, 3 do it('t' .. i, function() print('ran {file}' .. i) end) end"),
        );
    }
    for count in [2, 3, 4, 12] {
        let shards: Vec<String> =
            (1..=count).map(|index| project.run(&format!("test --shard {index}/{count}")).succeeds()).collect();
        let mut ran: Vec<&str> =
            shards.iter().flat_map(|report| report.lines()).filter_map(|line| line.strip_prefix("ran ")).collect();
        ran.sort_unstable();
        assert_eq!(ran.join(" "), "01 02 03 11 12 13 21 22 23");
        assert_lacks(&shards[0], "9 passed");
    }
}

#[test]
fn junit_keeps_names_and_messages_as_text() {
    let project =
        with_spec("it('<a> & \"b\" \\1', function() error('x < y') end)\nit('fine', function() end)\npending('later')");
    report_of(&project, "test --junit out/results.xml", "1 passed, 1 failed");
    let xml = project.read("out/results.xml");
    assert_has(&xml, r#"<testsuites tests="3" failures="1" errors="0" skipped="1""#);
    assert_has(&xml, r#"<testcase name="&#60;a&#62; &#38; &#34;b&#34; \1" classname="tests/a_spec.lua""#);
    assert_has(&xml, r#"<failure message="tests/a_spec.lua:1: x &#60; y">"#);
}

#[test]
fn coverage_counts_the_lines_of_the_games_scripts() {
    let project = with_spec("it('signs', function() assert.equal(2, require('sign')(1) + require('sign')(2)) end)");
    project.write("scripts/sign.lua", "return function(x)\n  if x < 0 then\n    return -1\n  end\n  return 1\nend\n");
    project.write("scripts/unused.lua", "return 1\n");
    assert!(project.run("test --coverage").succeeds().ends_with("1 passed, 0 failed\n"));
    let lcov = project.read("lcov.info");
    assert_has(&lcov, "SF:scripts/sign.lua\nDA:1,1\nDA:2,2\nDA:3,0\nDA:5,2\nLF:4\nLH:3\nend_of_record\n");
    assert_has(&lcov, "SF:scripts/unused.lua\nDA:1,0\n");
    assert_lacks(&lcov, "engine");
}

#[test]
fn watching_runs_the_specs_again_after_a_save() {
    let project = with_spec("it('answers', function() assert.equal(42, require('answer')) end)");
    project.write("scripts/answer.lua", "return 41");
    let mut runner = Live::spawn(&project, project.command("test --watch"));
    runner.wait_for_line(|line| line == "0 passed, 1 failed");
    project.write("scripts/answer.lua", "return 42");
    runner.wait_for_line(|line| line == "1 passed, 0 failed");
}

#[test]
fn a_library_that_is_no_project_runs_its_suite() {
    let library = Project::empty();
    library.write("src/double.lua", "Double = function(x) return x * 2 end\nreturn Double");
    library.write(
        "spec/double_spec.lua",
        "require('busted').it('doubles', function() require('luassert').are_equal(4, require('double')(2)) end)",
    );
    assert_has(&library.run("test").succeeds(), "1 passed, 0 failed");
}

#[test]
fn a_modules_timer_starts_afresh_in_each_test() {
    let project = Project::with_main("Main.rings = 0; task.every(0.5, function() Main.rings += 1 end)");
    let test = "it('rings', function() main.rings = 0; world.step(45); assert.equal(1, main.rings) end)\n";
    project.spec("timer", &format!("local main = require('main')\n{}", test.repeat(3)));
    assert_has(&project.run("test").succeeds(), "3 passed, 0 failed");
}
