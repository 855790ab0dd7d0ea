//! The editor in a real window, worked with the X server's mouse and keys. The console only looks.

use crate::support::{Live, Project, Screen, assert_has, assert_lacks, repository, wait_until};

const FRAME: &str = "require('editor.frame').time";

struct Designer<'a> {
    screen: &'a Screen,
    live: Live<'a>,
    window: String,
}

impl<'a> Designer<'a> {
    fn start(screen: &'a Screen, project: &'a Project, command: &str) -> Self {
        let mut command = project
            .command(&format!("{command} --validate --console --size 1200x740 --quality low --render-scale 0.5"));
        command.env("DISPLAY", &screen.display);
        let mut live = Live::spawn(project, command);
        live.ask("0");
        wait_until("the window to get the focus", || !screen.xdotool("getactivewindow").is_empty());
        Self { screen, live, window: screen.xdotool("getactivewindow") }
    }

    /// Sends events, and waits for frames that have seen them.
    fn act(&mut self, events: &str) {
        self.screen.xdotool(events);
        for _ in 0..3 {
            let before = self.live.ask_editor(FRAME);
            wait_until("a frame", || self.live.ask_editor(FRAME) != before);
        }
    }

    fn point_at(&mut self, place: &str) {
        self.live.wait_for_editor(&format!("pcall(function() return ({place}).x end)"));
        let pixel = self.live.ask_editor(&format!("math.round(({place}).x), math.round(({place}).y)"));
        self.act(&format!("mousemove --window {} {pixel}", self.window));
    }

    fn click(&mut self, label: &str) {
        self.point_at(&widget(label));
        self.act("click 1");
    }

    fn drag(&mut self, from: &str, to: &str) {
        self.point_at(from);
        self.act("mousedown 1");
        self.point_at(&format!("({from} + {to}) / 2"));
        self.point_at(to);
        self.act("mouseup 1");
    }

    fn enter(&mut self, text: &str) {
        self.live.wait_for_editor("require('editor.frame').was_typing");
        self.act(&format!("type {text}"));
        self.act("key Return");
    }

    fn quit(mut self) {
        self.screen.xdotool("key ctrl+q");
        assert_eq!(self.live.wait_for_end(), 0);
    }
}

fn widget(label: &str) -> String {
    format!("(function(it) return it.position + it.size / 2 end)(require('engine.ui_test').find('{label}'))")
}

fn on_screen(x: f32, y: f32, z: f32) -> String {
    let seen = format!("require('editor.views.viewport').view:project(vector.create({x}, {y}, {z}))");
    format!("require('engine.ui_test').find('Picture').position + {seen}")
}

#[test]
fn a_designer_builds_a_level_with_the_mouse_and_keys() {
    let Some(screen) = Screen::with_size("1280x800") else { return };
    let (project, downloads) = (Project::empty(), Project::empty());
    project.run("new .").succeeds();
    project.script(
        "game/spinner",
        "local Spinner = behaviour.define({ properties = { pace = 1 }, state = { angle = 0 } })
        function Spinner:update(dt) self.angle = self.angle + self.pace * dt end
        return Spinner",
    );
    downloads.copy(&repository().join("assets/models/pillar.glb"), "pillar.glb");
    let mut designer = Designer::start(&screen, &project, "edit");

    designer.click("Import…");
    designer.enter(downloads.path("pillar.glb").to_str().unwrap());
    designer.click("Import");
    designer.drag(&widget("pillar.glb"), &format!("({})", on_screen(4.0, 0.0, 4.0)));
    let first = designer.live.ask_editor("editor.selection()[1]");
    let position = format!("editor.get('{first}', 'position')");
    designer.live.wait_for_editor(&format!("vector.magnitude({position} - vector.create(4, 0, 4)) < 0.3"));

    let reach: f32 = designer
        .live
        .ask_editor(&format!("require('editor.views.viewport').view:metres_per_point({position}) * 70"))
        .parse()
        .unwrap();
    designer
        .drag(&format!("({})", on_screen(4.0 + reach, 0.0, 4.0)), &format!("({})", on_screen(7.0 + reach, 0.0, 4.0)));
    designer.live.wait_for_editor(&format!("vector.magnitude({position} - vector.create(7, 0, 4)) < 0.5"));

    designer.act("key ctrl+k");
    designer.enter("spinner");
    designer.click("Prefab");
    designer.click("Make a prefab…");
    designer.enter("column");
    designer.click("prefabs");
    designer.drag(&widget("column.prefab"), &format!("({})", on_screen(-2.0, 0.0, 5.0)));
    let second = designer.live.ask_editor("editor.selection()[1]");
    let paces = [&first, &second].map(|id| format!("editor.get('{id}', 'components/game.spinner/pace')")).join(", ");

    designer.click("Model");
    designer.click("Pace");
    designer.enter("4");
    assert_eq!(designer.live.ask_editor(&paces), "1 4");
    designer.act("key ctrl+z");
    assert_eq!(designer.live.ask_editor(&paces), "1 1");
    designer.act("key ctrl+y");
    designer.act("key ctrl+s");
    let (saved, placed) = (project.read("prefabs/level.prefab"), designer.live.ask_editor(&position));

    // The GPU says what is under the pointer.
    designer.point_at(&on_screen(1.5, 0.9, -3.0));
    designer.act("click 1");
    designer.live.wait_for_editor("editor.selection()[1] == 'crate_1'");

    designer.act("key F5");
    designer.live.wait_for("#world.query('game.spinner') == 2");
    let angle = |index: u32| format!("world.query('game.spinner')[{index}]:get('game.spinner').angle");
    designer.live.wait_for(&format!("{} > 0 and math.abs({} / {} - 4) < 0.01", angle(1), angle(2), angle(1)));
    designer.act("keydown d");
    designer.live.wait_for("world.find('Player').position.x > 0.1");
    designer.act("keyup d");
    designer.act("key F8");
    designer.quit();
    assert_eq!(project.read("prefabs/level.prefab"), saved);
    project.run("check").succeeds();

    let mut designer = Designer::start(&screen, &project, "edit");
    designer.live.wait_for_editor("editor.path() == 'prefabs/level.prefab'");
    assert_eq!([paces, position].map(|it| designer.live.ask_editor(&it)), ["1 4".to_owned(), placed]);
    assert_has(&project.read("prefabs/column.prefab"), "assets/models/pillar.glb");
    designer.quit();
}

#[test]
fn f10_goes_to_the_editor_and_back_and_closing_the_window_asks() {
    let Some(screen) = Screen::with_size("1280x800") else { return };
    let project = Project::empty();
    project.run("new .").succeeds();
    let mut designer = Designer::start(&screen, &project, "run");
    designer.live.run("world.find('Player'):teleport(vector.create(6, 0, 6))");
    screen.xdotool("key F10");
    designer.click("Stairs");
    designer.act("key F2");
    designer.enter("Steps");
    let ticks = designer.live.ask("require('engine.time').ticks()");
    designer.act("key f");
    assert_eq!(designer.live.ask("require('engine.time').ticks(), world.find('Steps')"), format!("{ticks} nil"));

    screen.xdotool("key F10");
    designer.live.wait_for("world.find('Steps') and world.find('Player').position.x == 6");
    designer.live.wait_ticks(2);

    screen.xdotool("key alt+F4");
    designer.click("Cancel");
    screen.xdotool("key alt+F4");
    designer.point_at(&widget("Save"));
    screen.xdotool("click 1");
    assert_eq!(designer.live.wait_for_end(), 0);
    assert_has(&project.read("prefabs/level.prefab"), "Steps");
}

#[test]
fn the_inspector_names_clashing_mods_and_their_list_switches_orders_and_trusts() {
    let Some(screen) = Screen::with_size("1280x800") else { return };
    let project = Project::empty();
    project.run("new .").succeeds();
    for (name, speed) in [("quick", 9), ("slow", 2)] {
        let fields = format!("components = {{ ['game.player'] = {{ speed = {speed} }} }}");
        project.write(
            &format!("mods/{name}/prefabs/player.prefab.patch"),
            format!("{{ entities = {{ root = {{ {fields} }} }} }}"),
        );
    }
    let extension = "print('the extension has loaded') return { title = 'Own', draw = function() end }";
    project.write("mods/slow/scripts/editor/panels/own.lua", extension);
    let mut designer = Designer::start(&screen, &project, "edit");
    designer.click("Player");
    designer.point_at(&widget("Set by the mods quick and slow; slow wins."));
    designer.act("key F9");
    designer.click("Load slow earlier");
    designer.live.wait_for_editor("require('engine.mods').list()[1].name == 'slow'");
    designer.click("quick");
    designer.click("Trust slow…");
    designer.live.run_in_editor("require('engine.tools').panels()");
    assert_lacks(&designer.live.log(), "the extension has loaded");
    designer.click("Trust it");
    designer.live.wait_for_editor("require('engine.mods').list()[1].is_trusted and require('engine.tools').panels()");
    assert_has(&designer.live.log(), "the extension has loaded");
    designer.click("Close");
    designer.quit();
    assert_eq!(project.run("mod list").succeeds(), "slow 0.0.0: on, trusted\nquick 0.0.0: off\n");
}
