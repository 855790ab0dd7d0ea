//! Tasks that are waiting while their file reloads.

use crate::support::{Live, Project, assert_has, assert_lacks};

#[test]
fn a_waiting_task_resumes_once_in_its_old_body_and_calls_new_functions() {
    let project = Project::with_main(
        "function Main:word() return 'first' end
        function Main:start()
            self.said = ''
            task.spawn(function()
                task.wait_until(function() return self.may_go end)
                self.said ..= 'old ' .. self:word() .. ';'
            end)
        end",
    );
    let mut game = Live::start(&project);
    assert_has(&game.edit("main", "'old '", "'new '"), "1 task is still in old code; the command restart_tasks");
    game.edit("main", "'first'", "'second'");
    game.run("main.may_go = true");
    game.wait_ticks(5);
    assert_eq!(game.ask("main.said"), "old second;");
    assert_lacks(&game.edit("main", "'second'", "'third'"), "old code");
}

#[test]
fn one_command_restarts_tasks_of_every_form() {
    let project = Project::with_main(
        "local function by_local(self, label) while true do self.seen[label] = 'one'; task.wait() end end
        function Main:by_method(label) while true do self.seen[label] = 'one'; task.wait() end end
        function Main:start()
            self.seen, self.starts = {}, 0
            local label = 3
            task.spawn(by_local, self, 1)
            task.spawn(self, 'by_method', 2)
            task.spawn(function()
                self.starts += 1
                while true do self.seen[label] = 'one'; task.wait() end
            end)
        end",
    );
    let mut game = Live::start(&project);
    for (restarts, (from, to)) in (2..).zip([("one", "two"), ("two", "three")]) {
        let text = format!("-- moves every line\n{}", project.read("scripts/main.lua").replace(from, to));
        assert_has(&game.save(|project| project.write("scripts/main.lua", text)), "3 tasks are still in old code");
        game.wait_ticks(2);
        assert_eq!(game.ask("unpack(main.seen)"), [from; 3].join(" "));
        assert_eq!(game.enter("restart_tasks"), "restarted 3 tasks\n");
        game.wait_ticks(2);
        assert_eq!(game.ask("main.starts, unpack(main.seen)"), format!("{restarts} {to} {to} {to}"));
    }
    assert_eq!(game.enter("restart_tasks"), "restarted 0 tasks\n");
}

#[test]
fn a_task_that_cannot_be_rebuilt_goes_on_as_it_was() {
    let project = Project::with_main(
        "function Main:start()
            local unused = 'new'
            task.spawn(function() while true do self.word = 'old'; task.wait() end end)
        end",
    );
    let mut game = Live::start(&project);
    game.edit("main", "self.word = 'old'", "self.word = unused");
    assert_has(
        &game.enter("restart_tasks"),
        "scripts/main.lua:3: this task's function has moved or uses new variables",
    );
    game.run("main.word = nil");
    game.wait_for("main.word == 'old'");
}

#[test]
fn a_task_from_attach_is_replaced_unasked() {
    let project = Project::with_main(
        "function Main:attach() task.spawn(function() while true do self.said ..= 'a'; task.wait() end end) end
        function Main:start() self.said = '' end",
    );
    let mut game = Live::start(&project);
    assert_lacks(&game.edit("main", "'a'", "'b'"), "old code");
    game.run("main.said = ''");
    game.wait_for("#main.said > 2");
    assert_lacks(&game.ask("main.said"), "a");
}

#[test]
fn a_task_that_failed_starts_again_with_the_next_save() {
    let project = Project::with_main(
        "function Main:step() error('typo') end
        function Main:start()
            self.steps = 0
            task.spawn(function() while true do task.wait(); self:step() end end)
        end",
    );
    let mut game = Live::start(&project);
    assert_has(&game.edit("main", "error('typo')", "self.steps += 1"), "1 task that had failed starts again");
    game.wait_for("main.steps > 3");
}
