//! The commands and flags that the pages name.

use super::{Page, assert_none, read, shell, spans};
use crate::support::Project;
use std::collections::BTreeMap;

/// What the pages call the executable and a packed game.
const PROGRAMS: [&str; 3] = ["moonseed", "game", "./game"];
/// The first line of a recording, and a mod's name in the place of a folder.
const NO_COMMANDS: [&str; 2] = ["moonseed recording 1", "./game hello"];

/// The help of each command, under its words: none, `mod` or `mod new`.
struct Helps(BTreeMap<String, String>);

fn subcommands(help: &str) -> Vec<&str> {
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    rows.filter_map(|row| row.split_whitespace().next()).filter(|name| *name != "help").collect()
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    words.filter(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)))
}

/// A path has a slash or a dot, and what stands for an argument is in capitals.
fn is_name(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_lowercase())
}

impl Helps {
    fn ask() -> Self {
        let (folder, mut waiting, mut helps) = (Project::empty(), vec![String::new()], BTreeMap::new());
        while let Some(command) = waiting.pop() {
            let help = folder.run(&format!("help {command}")).succeeds();
            waiting.extend(subcommands(&help).iter().map(|name| format!("{command} {name}").trim().to_owned()));
            helps.insert(command, help);
        }
        Self(helps)
    }

    fn takes(&self, arguments: &str) -> bool {
        let mut command = String::new();
        for word in arguments.split_whitespace().take_while(|word| is_name(word)) {
            let help = &self.0[&command];
            if subcommands(help).contains(&word) {
                command = format!("{command} {word}").trim().to_owned();
            } else if help.contains("Commands:") || command == "bench" && !help.contains(&format!("- {word}:")) {
                return false;
            }
        }
        flags(arguments).all(|flag| flags(&self.0[&command]).any(|known| known == flag))
    }

    /// Passes all that is no command of ours. A flag by itself may be that of any command.
    fn knows(&self, text: &str) -> bool {
        match text.split_once(char::is_whitespace).unwrap_or((text, "")) {
            _ if NO_COMMANDS.contains(&text) => true,
            (program, arguments) if PROGRAMS.contains(&program) => self.takes(arguments),
            ("./dev", arguments) => {
                let usage = read("dev");
                arguments.split_whitespace().take(1).all(|name| usage.contains(&format!("\n  {name} ")))
            }
            (first, _) if first.starts_with("--") => {
                flags(text).all(|flag| self.0.values().any(|help| flags(help).any(|known| known == flag)))
            }
            _ => true,
        }
    }
}

#[test]
fn each_command_and_flag_that_a_page_names_exists() {
    let (helps, mut faults) = (Helps::ask(), Vec::new());
    for mut page in Page::all() {
        let blocks = page.take(&["sh"]);
        let typed = blocks.iter().flat_map(|block| shell::commands(&block.text));
        let unknown = spans(&page.prose).chain(typed).filter(|text| !helps.knows(text));
        faults.extend(unknown.map(|text| format!("{}: there is no `{text}`", page.path)));
    }
    assert_none(&faults);
    for slip in ["moonseed cok", "game mod lst", "moonseed bench mover", "moonseed new --fix", "--fram 1", "./dev tst"]
    {
        assert!(!helps.knows(slip), "{slip}");
    }
}
