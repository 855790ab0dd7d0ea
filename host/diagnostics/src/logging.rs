//! Sends what `log` is given to the terminal, the file and the book.

use crate::{
    book::{self, Entry},
    file,
    memory::{self, Category},
    terminal::{self, Stream},
};
use log::{Level, LevelFilter, Metadata, Record};
use std::{path::Path, sync::LazyLock, time::Instant};

/// The file and the book cut an entry here. The terminal gets all of it.
const MAX_ENTRY_BYTES: usize = 16 << 10;
/// Before the source, in the target of a record that is not the engine's own.
const SAID: &str = "said by ";
/// Likewise, for a record that has reached the terminal by another way.
const SHOWN: &str = "shown by ";

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn start() {
    LazyLock::force(&START);
    let is_worth_keeping = |it: &Metadata| match it.target() {
        target if target.starts_with("moonseed") => it.level() <= Level::Info,
        target => target.starts_with(SAID) || target.starts_with(SHOWN) || it.level() == Level::Error,
    };
    let to_terminal = fern::Dispatch::new().level(LevelFilter::Info).filter(|it| !it.target().starts_with(SHOWN));
    let dispatch = fern::Dispatch::new().level(LevelFilter::Debug).filter(is_worth_keeping);
    let dispatch = dispatch.chain(fern::Output::call(keep)).chain(to_terminal.chain(fern::Output::call(show)));
    dispatch.apply().expect("logging starts once");
    // The libraries' own debug records would otherwise be made, only to be dropped.
    log::set_max_level(LevelFilter::Info);
}

/// From now on the log also goes to a file in this folder, and so does the report of a panic or a crash.
pub fn also_write_to(folder: &Path) {
    file::start(folder);
    std::panic::set_hook(Box::new(|panic| {
        let thread = std::thread::current();
        let text = format!("the thread '{}' {panic}", thread.name().unwrap_or("unnamed"));
        // Not through `log`, as this thread may be in the midst of that.
        file::write_last_words(&format!("{text}\nbacktrace:\n{:?}", backtrace::Backtrace::new()));
        terminal::write_last_words(&format!("error: {text}\n{}", where_to_look()));
    }));
    #[cfg(unix)]
    crate::posix::crash::report_fatal_signals();
}

pub(crate) fn where_to_look() -> String {
    file::path().map_or(String::new(), |path| format!("  {} has a backtrace\n", path.display()))
}

/// Logs for a script. `place` is its file and line.
pub fn say(level: Level, source: &str, place: &str, text: &str) {
    send(level, &format!("{SAID}{source}"), place, text);
}

/// Writes a script's line to standard output, and keeps it in the log.
pub fn print(source: &str, place: &str, text: &str) {
    note(Level::Info, source, place, text);
    terminal::write_line(Stream::Output, text);
}

/// Keeps a line in the log, and out of the terminal.
pub fn note(level: Level, source: &str, place: &str, text: &str) {
    send(level, &format!("{SHOWN}{source}"), place, text);
}

fn send(level: Level, target: &str, place: &str, text: &str) {
    let mut record = Record::builder();
    log::logger().log(&record.level(level).target(target).file(Some(place)).args(format_args!("{text}")).build());
}

/// Its source and its place.
fn origin<'a>(record: &Record<'a>) -> (&'a str, &'a str) {
    let source = [SAID, SHOWN].iter().find_map(|start| record.metadata().target().strip_prefix(start));
    source.map_or(("engine", ""), |source| (source, record.file().unwrap_or_default()))
}

fn show(record: &Record) {
    let prefix = match record.level() {
        Level::Error => "error: ",
        Level::Warn => "warning: ",
        _ => "",
    };
    let place = Some(origin(record).1).filter(|place| !place.is_empty() && !prefix.is_empty());
    let place = place.map_or(String::new(), |place| format!("{place}: "));
    terminal::write_line(Stream::Error, format_args!("{prefix}{place}{}", record.args()));
}

fn keep(record: &Record) {
    let _charge = memory::charge(Category::Log);
    let (mut text, (source, place)) = (record.args().to_string(), origin(record));
    if text.len() > MAX_ENTRY_BYTES {
        text = format!("{}… ({} bytes in all)", &text[..text.floor_char_boundary(MAX_ENTRY_BYTES)], text.len());
    }
    let (level, seconds) = (record.level(), START.elapsed().as_secs_f64());
    // Indented, no further line of an entry can pass for another entry.
    file::write(|| format!("{seconds:9.3} {level:5} {source}: {}\n", text.replace('\n', "\n    ")));
    book::open().add(Entry { level, source: source.into(), place: place.into(), text: text.into(), seconds });
}
