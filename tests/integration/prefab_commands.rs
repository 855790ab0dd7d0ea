//! `moonseed prefab`.

use crate::support::{Outcome, Project, assert_has, assert_lacks, program};
use std::process::Command;

const BASE: &str = "{ entities = { root = {},\n-- The way out.\ndoor = { name = 'Door', position = { 0, 0, 0 } },\n} }";

/// A repository with one formatted level, and the executable as its merge driver.
struct Repository(Project);

impl Repository {
    fn new() -> Option<Self> {
        program("git")?;
        let repository = Self(Project::empty());
        repository.0.write(".gitattributes", "*.prefab merge=moonseed\n");
        repository.git(&["init", "--initial-branch", "ours"]).succeeds();
        let driver = format!("'{}' prefab merge %O %A %B", env!("CARGO_BIN_EXE_moonseed"));
        repository.git(&["config", "merge.moonseed.driver", &driver]).succeeds();
        repository.commit(BASE);
        Some(repository)
    }

    fn git(&self, arguments: &[&str]) -> Outcome {
        let mut git = Command::new("git");
        git.current_dir(self.0.root()).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        Outcome::of(git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments))
    }

    fn commit(&self, level: &str) {
        self.0.write("level.prefab", level);
        self.0.run("prefab fmt level.prefab").succeeds();
        self.git(&["add", "."]).succeeds();
        self.git(&["commit", "--message", "Edit"]).succeeds();
    }

    fn merge(&self, ours: &str, theirs: &str) -> Outcome {
        self.git(&["switch", "--create", "theirs"]).succeeds();
        self.commit(theirs);
        self.git(&["switch", "ours"]).succeeds();
        self.commit(ours);
        self.git(&["merge", "--no-edit", "theirs"])
    }
}

#[test]
fn two_branches_that_each_add_an_entity_and_change_a_third_merge_whole() {
    let Some(repository) = Repository::new() else { return };
    let rename = |text: &str| text.replace("'Door'", "'Gate'").replace("\n} }", "\nkey = {}, -- Ours.\n} }");
    let shift = |text: &str| text.replace("0, 0, 0", "1, 0, 0").replace("\n} }", "\nlamp = {}, -- Theirs.\n} }");
    repository.merge(&rename(BASE), &shift(BASE)).succeeds();
    repository.0.write("both.prefab", rename(&shift(BASE)));
    repository.0.run("prefab fmt both.prefab").succeeds();
    assert_eq!(repository.0.read("level.prefab"), repository.0.read("both.prefab"));
}

#[test]
fn the_same_field_on_both_sides_is_a_conflict_that_names_it_and_keeps_both() {
    let Some(repository) = Repository::new() else { return };
    let outcome =
        repository.merge(&BASE.replace("Door", "Gate"), &BASE.replace("Door", "Hatch").replace("0, 0, 0", "1, 0, 0"));
    assert_eq!(outcome.code, 1);
    assert_has(&outcome.stderr, "conflict in entities.door.name: ours has \"Gate\", theirs has \"Hatch\"");
    let merged = repository.0.read("level.prefab").replace("    ", "");
    assert_has(
        &merged,
        "<<<<<<< ours\nname = \"Gate\",\n=======\nname = \"Hatch\",\n>>>>>>> theirs\nposition = { 1, 0, 0 }",
    );
}

#[test]
fn a_child_of_or_a_reference_to_an_entity_that_the_other_side_removed_is_a_conflict() {
    let project = Project::empty();
    project.write("base", BASE);
    project.write("ours", "{ entities = { root = {} } }");
    project.write("theirs", BASE.replace("root = {},", "root = {}, knob = { parent = 'door' },"));
    project
        .run("prefab merge base ours theirs --out merged")
        .fails_with("entities.knob.parent: there is no entity 'door'");
    assert_lacks(&project.read("ours"), "knob");
    project.edit("theirs", "parent = 'door'", "components = { lock = { on = { ['$entity'] = 'door' } } }");
    project
        .run("prefab merge base ours theirs")
        .fails_with("entities.knob.components.lock.on: there is no entity 'door'");
}

#[test]
fn diff_prints_the_patch() {
    let project = Project::empty();
    project.write("a.prefab", BASE);
    project.write("b.prefab", format!("return {}", BASE.replace("{ entities", "{ format = 1; entities")));
    assert_eq!(project.run("prefab diff a.prefab b.prefab").succeeds(), "{}\n");
    project.edit("b.prefab", "name = 'Door',", "");
    let patch = project.run("prefab diff a.prefab b.prefab").succeeds().replace("    ", "");
    assert_eq!(patch, "{\nentities = {\ndoor = {\nname = { [\"$remove\"] = true },\n},\n},\n}\n");
}

#[test]
fn fmt_formats_what_it_can_and_leaves_the_rest_untouched() {
    let project = Project::empty();
    project.write("prefabs/good.prefab", BASE);
    project.write("prefabs/bad.prefab", "{ a = 1, a = 2 }");
    let checked = project.run("prefab fmt --check prefabs/good.prefab");
    assert_eq!((checked.code, project.read("prefabs/good.prefab").as_str()), (1, BASE));
    project.run("prefab fmt prefabs").fails_with("bad.prefab:1:10: duplicate key 'a'");
    assert_eq!(project.read("prefabs/bad.prefab"), "{ a = 1, a = 2 }");
    project.run("prefab fmt --check prefabs/good.prefab").succeeds();
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let project = Project::empty();
    project.write("a.prefab", BASE);
    let mut permissions = project.path("a.prefab").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("a.prefab"), permissions).unwrap();
    project.run("prefab fmt a.prefab").fails_with("cannot write a.prefab: the file is read-only");
    assert_eq!(project.read("a.prefab"), BASE);
}
