//! Opens a file at a line in the user's code editor.

use anyhow::{Context, Result};
use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

const VARIABLE: &str = "MOONSEED_EDITOR";

/// Editors that have a window of their own, and how each is told of a line.
const KNOWN: [(&str, &str); 9] = [
    ("code", "--goto {file}:{line}"),
    ("codium", "--goto {file}:{line}"),
    ("cursor", "--goto {file}:{line}"),
    ("zed", "{file}:{line}"),
    ("subl", "{file}:{line}"),
    ("idea", "--line {line} {file}"),
    ("kate", "--line {line} {file}"),
    ("gvim", "+{line} {file}"),
    ("gedit", "+{line} {file}"),
];

/// Splits at spaces that are outside quotes.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for letter in command.chars() {
        match (letter, quote) {
            ('"' | '\'', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(letter)),
        }
    }
    words.into_iter().filter(|word| !word.is_empty()).collect()
}

fn known_arguments(program: &str) -> Option<&'static str> {
    KNOWN.iter().find(|(name, _)| Path::new(program).file_stem().is_some_and(|stem| stem == *name)).map(|it| it.1)
}

/// What to try, in order. It comes from the user's environment alone, and never from a project.
fn candidates() -> Vec<Vec<String>> {
    let set = |name| env::var(name).ok().map(|command| words(&command)).filter(|words| !words.is_empty());
    if let Some(mut chosen) = set(VARIABLE) {
        if chosen.iter().all(|word| !word.contains("{file}")) {
            chosen.extend(words(known_arguments(&chosen[0]).unwrap_or("{file}")));
        }
        return vec![chosen];
    }
    let usual = ["VISUAL", "EDITOR"].into_iter().filter_map(set).map(|words| words[0].clone());
    let programs = usual.chain(KNOWN.map(|(name, _)| name.to_owned()));
    let known =
        programs.filter_map(|program| Some([vec![program.clone()], words(known_arguments(&program)?)].concat()));
    known.collect()
}

pub fn open(file: &Path, line: u32) -> Result<()> {
    let file = std::path::absolute(file)?.display().to_string();
    // No shell is asked, so that a file's name is never more than one argument.
    let start = |words: Vec<String>| {
        let arguments =
            words[1..].iter().map(|word| word.replace("{line}", &line.to_string()).replace("{file}", &file));
        Command::new(&words[0])
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    };
    let mut editor = candidates().into_iter().find_map(start).with_context(|| {
        format!("no code editor would start; set {VARIABLE} to a command like 'code --goto {{file}}:{{line}}'")
    })?;
    std::thread::spawn(move || editor.wait());
    Ok(())
}
