use super::{Tooling, log::LogLevel};
use crate::{Host, binding::HostPart};
use moonseed_base::{Reflect, Result, Value, api};
use moonseed_diagnostics::{book, logging, memory::Category, profile, view::Filter};

/// News to show for a moment.
#[derive(Reflect)]
pub(crate) struct Notice {
    /// Its first line is a heading.
    pub text: String,
    /// Whether something is amiss.
    pub is_warning: bool,
}

/// Which lines of the log are wanted.
#[derive(Reflect)]
pub(crate) struct LogFilter {
    /// Those to leave out.
    hidden_levels: Vec<LogLevel>,
    /// Those to leave out.
    hidden_sources: Vec<String>,
    /// Must be in an entry's text or place, in any case.
    search: String,
    /// Has equal entries that follow one another count as one.
    folds: bool,
}

/// What the log holds.
#[derive(Reflect)]
pub(crate) struct LogSummary {
    /// How many lines pass the filter.
    count: u32,
    /// How many of those have been dropped as too old.
    dropped: f64,
    /// How many entries there are of each level, whatever the filter.
    by_level: std::collections::BTreeMap<String, u32>,
    /// All that have written: `engine`, `script`, `native` for libraries, and `mods/NAME`.
    sources: Vec<String>,
}

/// A line of the log.
#[derive(Reflect)]
pub(crate) struct LogLine {
    /// Of its entry.
    level: LogLevel,
    /// Of its entry.
    source: String,
    /// The file and line that wrote it, if a script did; or empty.
    place: String,
    /// Without a line feed.
    text: String,
    /// When it was written, from the program's start.
    seconds: f64,
    /// Whether it is the first of its entry.
    is_first: bool,
    /// How many entries it stands for.
    repeats: u32,
}

/// Whose time or memory something is.
#[derive(Reflect, Clone, Copy)]
enum CostKind {
    /// The host's.
    Host,
    /// The scripts'.
    Lua,
    /// The GPU's.
    Gpu,
}

/// What one part of a frame has taken, over the last 60.
#[derive(Reflect)]
struct ProfileRow {
    /// Whose it is.
    kind: CostKind,
    /// A scope of the host, a behaviour or a module, or a pass.
    name: String,
    /// How many of the rows before it it is a part of.
    depth: u32,
    /// In a frame.
    #[field(unit = "s")]
    mean: f64,
    /// In the worst frame.
    #[field(unit = "s")]
    longest: f64,
    /// In a frame.
    calls: f64,
}

/// Where the time goes.
#[derive(Reflect)]
pub(crate) struct Profile {
    /// Each followed by its parts.
    rows: Vec<ProfileRow>,
    /// How long each of the latest frames took, oldest first.
    #[field(unit = "s")]
    frames: Vec<f64>,
}

/// The memory of one category.
#[derive(Reflect)]
pub(crate) struct MemoryRow {
    /// Whose it is.
    kind: CostKind,
    /// What it holds.
    name: String,
    /// In use now.
    bytes: f64,
}

/// What the panels in `scripts/editor/` see of the game and the program. They run in a VM of their own and get copies.
/// A spec may call these too, and is then its own game.
#[api(module = "engine.tools")]
impl ToolsModule {
    /// Runs a command or a line of Lua in the game once this frame is drawn, as if it had been typed.
    fn run(tooling: &mut Tooling, line: String) -> Result<()> {
        tooling.queue(line)
    }

    /// Adds a line to the log that the terminal does not show, such as what was typed.
    fn echo(_tooling: &mut Tooling, text: String) {
        logging::note(log::Level::Info, "script", "", &text);
    }

    /// Chooses the lines that `log_line` counts, and brings those up to date. The log keeps the last 100,000.
    fn filter_log(tooling: &mut Tooling, filter: Option<LogFilter>) -> LogSummary {
        let LogFilter { hidden_levels, hidden_sources, search, folds } = filter.unwrap_or_default();
        let (book, hidden_levels) = (book::open(), hidden_levels.into_iter().map(Into::into).collect());
        tooling.view.update(&book, Filter { hidden_levels, hidden_sources, search, folds });
        let count = |level: LogLevel| {
            (level.to_value().as_str().unwrap_or_default().to_owned(), book.count(level.into()) as u32)
        };
        LogSummary {
            count: tooling.view.count() as u32,
            dropped: tooling.view.dropped() as f64,
            by_level: [LogLevel::Debug, LogLevel::Info, LogLevel::Warning, LogLevel::Error].map(count).into(),
            sources: book.sources().map(str::to_owned).collect(),
        }
    }

    /// One of the lines that `filter_log` has chosen, counted from 1, unless it has been dropped since.
    fn log_line(tooling: &mut Tooling, index: u32) -> Option<LogLine> {
        let book = book::open();
        let line = tooling.view.line(&book, (index as usize).checked_sub(1)?)?;
        Some(LogLine {
            level: line.entry.level.into(),
            source: line.entry.source.to_string(),
            place: line.entry.place.to_string(),
            text: line.text.into(),
            seconds: line.entry.seconds,
            is_first: line.is_first,
            repeats: line.repeats,
        })
    }

    /// Empties the log in memory. Its file stays.
    fn clear_log(_tooling: &mut Tooling) {
        book::open().clear();
    }

    /// The news since the last call, such as each reload's report.
    fn take_notices(host: &mut Host) -> Result<Vec<Notice>> {
        let game = Tooling::write(host)?.game.clone();
        let mut notices = game.map_or(Vec::new(), |game| std::mem::take(&mut game.host().notices));
        notices.append(&mut host.notices);
        Ok(notices)
    }

    /// Where the time of the latest frames went. It is measured only while this is being called.
    fn profile(_tooling: &mut Tooling) -> Profile {
        let (rows, frames) = profile::report();
        let convert = |profile::Row { kind, name, depth, mean, longest, calls }| {
            let kind = match kind {
                profile::Kind::Host => CostKind::Host,
                profile::Kind::Script => CostKind::Lua,
                profile::Kind::Gpu => CostKind::Gpu,
            };
            ProfileRow { kind, name, depth, mean, longest, calls }
        };
        Profile { rows: rows.into_iter().map(convert).collect(), frames }
    }

    /// The memory in use, by category. What native libraries allocate for themselves is not in it.
    fn memory(tooling: &mut Tooling) -> Vec<MemoryRow> {
        let of_heap = Category::ALL.map(|(category, name)| {
            let is_lua = matches!(category, Category::GameScripts | Category::ToolScripts);
            (if is_lua { CostKind::Lua } else { CostKind::Host }, name, category.bytes() as u64)
        });
        let rows =
            of_heap.into_iter().chain(tooling.gpu_memory.iter().map(|&(name, bytes)| (CostKind::Gpu, name, bytes)));
        rows.map(|(kind, name, bytes)| MemoryRow { kind, name: name.into(), bytes: bytes as f64 }).collect()
    }

    /// Opens a file of the project in the user's code editor, and returns whether there is such a file. In a spec nothing opens.
    fn open_file(host: &mut Host, path: String, line: Option<u32>) -> Result<bool> {
        let file = host.world.assets().files().writable_place(&path).ok().filter(|file| file.is_file());
        let tooling = Tooling::write(host)?;
        tooling.wanted_in_editor = file.map(|file| (file, line.unwrap_or(1)));
        Ok(tooling.wanted_in_editor.is_some())
    }

    /// Whether the command line has asked for the tools to show.
    fn starts_open(tooling: &mut Tooling) -> bool {
        tooling.starts_open
    }
}

/// Carries questions from the tools to the game, and commands from panels.
#[api(module = "engine.internal.tool_host")]
impl ToolHostModule {
    /// Raises unless this VM may use the tools' functions.
    fn check_granted(_tooling: &mut Tooling) {}

    /// Has the game's VM answer.
    fn ask(tooling: &mut Tooling, question: String, argument: Value) -> Value {
        tooling.game.as_ref().map_or(Value::Nil, |game| game.answer(&question, argument))
    }

    /// Puts a value in the mailbox, and returns what was there.
    fn exchange(host: &mut Host, value: Value) -> Value {
        std::mem::replace(&mut host.tooling.mailbox, value)
    }

    /// Has a console line run after the frame.
    fn queue(host: &mut Host, line: String) -> Result<()> {
        host.tooling.queue(line)
    }

    /// In a spec, the lines that are waiting.
    fn take_queued(host: &mut Host) -> Vec<String> {
        std::mem::take(&mut host.tooling.queued_lines)
    }
}
