use super::Notice;
use crate::Host;
use moonseed_base::{Reflect, api};
use moonseed_diagnostics::logging;

/// How much a line of the log matters.
#[derive(Reflect, Clone, Copy)]
pub(crate) enum LogLevel {
    /// News.
    Info,
    /// Detail, which the terminal does not show.
    Debug,
    /// Something that the game goes on without.
    Warning,
    /// Something that has failed.
    Error,
}

impl From<LogLevel> for log::Level {
    fn from(level: LogLevel) -> Self {
        match level {
            LogLevel::Debug => Self::Debug,
            LogLevel::Info => Self::Info,
            LogLevel::Warning => Self::Warn,
            LogLevel::Error => Self::Error,
        }
    }
}

impl From<log::Level> for LogLevel {
    fn from(level: log::Level) -> Self {
        match level {
            log::Level::Trace | log::Level::Debug => Self::Debug,
            log::Level::Info => Self::Info,
            log::Level::Warn => Self::Warning,
            log::Level::Error => Self::Error,
        }
    }
}

/// Who speaks in a text that starts with a file's path: `script`, `mods/NAME` or `engine`.
pub(crate) fn source_of(text: &str) -> &str {
    let path = text.split(':').next().unwrap_or_default();
    match path.strip_prefix("mods/").and_then(|rest| rest.find('/')) {
        Some(length) => &path[.."mods/".len() + length],
        None if path.starts_with("scripts/engine/") || path.starts_with("scripts/editor/") => "engine",
        None if path.ends_with(".lua") || path == "console" => "script",
        None => "engine",
    }
}

/// Writes to the log for a script. A place is a file and a line.
#[api(module = "engine.internal.log_store")]
impl LogStoreModule {
    /// Writes a line to standard output, and keeps it in the log.
    fn print(host: &Host, place: String, text: String) {
        (!host.is_silent).then(|| logging::print(source_of(&place), &place, &text));
    }

    /// Logs a text.
    fn write(level: LogLevel, place: String, text: String) {
        logging::say(level.into(), source_of(&place), &place, &text);
    }

    /// Logs a text that is an error's message, and so starts with its place.
    fn write_error(text: String) {
        logging::say(log::Level::Error, source_of(&text), "", &text);
    }

    /// Logs a text, and shows it for a moment.
    fn notify(host: &mut Host, place: String, text: String) {
        logging::say(log::Level::Info, source_of(&place), &place, &text);
        host.show(Notice { text, is_warning: false });
    }
}
