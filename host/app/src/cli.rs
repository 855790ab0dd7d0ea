//! The command line.

use crate::workers::Workers;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use moonseed_assets::WatchMode;
use moonseed_base::{Reflect, Value};
use moonseed_scene::Quality;
use std::path::PathBuf;

const MAX_SIDE: u32 = 16384;

/// A scripting-first 3D game engine. With no command, it plays the project in DIR.
#[derive(Parser)]
#[command(name = "moonseed", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunArguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a project, reloading what changes
    Run(RunArguments),
    /// The same, starting in the editor
    Edit(RunArguments),
    /// Write a small playable project, with a spec and code-editor settings
    New {
        /// A folder that is empty or does not exist yet
        dir: PathBuf,
    },
    /// Run specs, with no window, GPU or sound device
    Test(TestArguments),
    /// Be a code editor's debug adapter, over standard input and output
    Debug,
    /// Find broken references, orphaned overrides and bad values in a project's prefabs, data, scripts and assets, and
    /// clashes between its mods
    Check {
        /// The project, or a mod
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// Rewrite the references to files that have moved, or whose letter case differs
        #[arg(long)]
        fix: bool,
        #[command(flatten)]
        modding: Modding,
    },
    /// Start, list, switch, order, trust and export a game's mods
    Mod(ModArguments),
    /// Show a model, prefab, material or texture, framed and lit, reloading what changes
    View(ViewArguments),
    /// Import a source file and print its facts
    Inspect(InspectArguments),
    /// Print a first draft of a .ragdoll file for a model's skeleton
    Ragdoll {
        model: PathBuf,
        /// Write it to this file, which must not be there yet
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Cook every asset of a project into its cache
    Cook(CookArguments),
    /// Bake the light of a project's levels
    Bake(BakeArguments),
    /// Check and cook a project, and write the released game as one executable
    Pack(PackArguments),
    /// Compare, merge and format prefab files
    #[command(subcommand)]
    Prefab(PrefabCommand),
    /// Write the API's type definitions and its reference
    Api(ApiArguments),
    /// Run a benchmark scene and print one line of JSON
    Bench(BenchArguments),
}

#[derive(Subcommand)]
pub enum PrefabCommand {
    /// Print the patch that turns one file into another
    Diff { from: PathBuf, to: PathBuf },
    /// Merge two versions of a file into OURS, and fail on a conflict; as a git merge driver, give it %O %A %B
    Merge {
        /// The version that both come from
        base: PathBuf,
        ours: PathBuf,
        theirs: PathBuf,
        /// Write the result here, and leave OURS as it is
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Rewrite files in the canonical form, with their comments
    Fmt {
        /// Files, or folders whose .prefab and .data files are meant
        #[arg(default_value = ".")]
        paths: Vec<PathBuf>,
        /// Change nothing, and fail if a file would change
        #[arg(long)]
        check: bool,
    },
}

#[derive(Args)]
pub struct ModArguments {
    #[command(subcommand)]
    pub command: ModCommand,
    /// The project; a packed game means itself
    #[arg(long, value_name = "DIR", default_value = ".", global = true)]
    pub game: PathBuf,
    /// Also look for mods in this folder
    #[arg(long = "mods", value_name = "DIR", global = true)]
    pub folders: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum ModCommand {
    /// Write a small mod, with a spec, the type definitions and the game's scripts to read
    New { name: String },
    /// Print the mods in load order
    List,
    /// Write a mod as a zip to hand out
    Export {
        /// The mod's name, or its folder
        name: String,
        /// [default: NAME.zip]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Switch mods on
    Enable {
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// Switch mods off
    Disable {
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// Have these mods load first, in this order
    Order {
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// Let mods' shaders and editor scripts load; the latter can reach all of your files
    Trust {
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// Take that back
    Distrust {
        #[arg(required = true)]
        names: Vec<String>,
    },
}

#[derive(Args, Default)]
pub struct Modding {
    /// Also look for mods in this folder
    #[arg(long = "mods", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ViewArguments {
    pub file: PathBuf,
    /// Open no window, and use no GPU unless a screenshot is asked for
    #[arg(long)]
    pub headless: bool,
    /// Run N ticks as fast as they go, then exit [default with --screenshot: 1]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Where the camera starts, in degrees: round to the right from the front, and up
    #[arg(long, value_name = "YAW,PITCH", value_parser = parse_angle, allow_hyphen_values = true)]
    pub angle: Option<[f64; 2]>,
    /// Loop this clip of a model; the left and right keys go through them all
    #[arg(long, value_name = "NAME")]
    pub clip: Option<String>,
    #[command(flatten)]
    pub watching: Watching,
    #[command(flatten)]
    pub picture: PictureArguments,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Args)]
pub struct InspectArguments {
    pub file: PathBuf,
    /// Print one line of JSON; for a model, just its counts
    #[arg(long)]
    pub json: bool,
    /// With --json, print all of a model's facts
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct CookArguments {
    /// The project
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Also write the game to this new folder, with cooked assets in place of their sources
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Args)]
pub struct PackArguments {
    /// The project
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The executable to write. Only an earlier packed game is written over
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Args)]
pub struct BakeArguments {
    /// The project
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Bake just this level [default: each prefab that has a BakedLight]
    #[arg(long, value_name = "PREFAB")]
    pub level: Option<String>,
    /// Also bake the levels that are up to date
    #[arg(long)]
    pub force: bool,
    /// Bake nothing and use no GPU, and fail if a level's light is missing or stale
    #[arg(long, conflicts_with = "force")]
    pub check: bool,
    /// Run under Vulkan's validation layer, with synchronization checks; any message is a failure
    #[arg(long)]
    pub validate: bool,
}

#[derive(Args, Default)]
pub struct RunArguments {
    /// The project: a folder that has scripts/main.lua; or one of its mods
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Open no window, and use no GPU unless a screenshot is asked for
    #[arg(long)]
    pub headless: bool,
    /// Run N ticks as fast as they go, then exit; any script error is a failure
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Seed the random streams
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    pub seed: Option<u32>,
    /// Start in this level, and not in the one that scripts/conf.lua names
    #[arg(long, value_name = "PREFAB", conflicts_with = "replay")]
    pub level: Option<String>,
    /// Start from a saved game: its name, or its file
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["replay", "level", "seed"])]
    pub load: Option<String>,
    /// Store the seed, the input and hashes of the state
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a recording, and fail where the game differs from it; with --record, record its input anew instead
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Run each line of standard input in the game, as a command or as Lua
    #[arg(long)]
    pub console: bool,
    /// With --headless and --frames or --replay, draw every tick and save it in this folder, from 00001.png on
    #[arg(long, value_name = "FOLDER", requires = "headless")]
    pub film: Option<PathBuf>,
    /// Save the game's sound in this WAV file, tick by tick; it needs no device
    #[arg(long, value_name = "FILE")]
    pub mix: Option<PathBuf>,
    /// Start with the tools open; F1 shows and hides them
    #[arg(long)]
    pub tools: bool,
    #[command(flatten)]
    pub modding: Modding,
    #[command(flatten)]
    pub debugging: Debugging,
    #[command(flatten)]
    pub watching: Watching,
    #[command(flatten)]
    pub picture: PictureArguments,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Args, Default)]
pub struct PictureArguments {
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// The preset to draw with, whatever the game says: auto, low, medium or high
    #[arg(long, value_name = "PRESET", value_parser = parse_quality)]
    pub quality: Option<Quality>,
    /// Draw the world at this multiple of the picture's size, from 0.25 to 2
    #[arg(long, value_name = "SCALE", value_parser = parse_render_scale)]
    pub render_scale: Option<f32>,
    /// Run under Vulkan's validation layer, with synchronization checks; any message is a failure
    #[arg(long)]
    pub validate: bool,
}

#[derive(Args, Default)]
pub struct Debugging {
    /// Wait for a code editor's debugger to attach, on this port of 127.0.0.1; with 0, on any that is free
    #[arg(long = "debug", value_name = "PORT")]
    pub port: Option<u16>,
}

#[derive(Args, Default)]
pub struct Watching {
    /// Find saves by reading the files again and again, for network drives
    #[arg(long)]
    poll: bool,
}

impl Watching {
    pub fn mode(&self) -> WatchMode {
        if self.poll { WatchMode::Poll } else { WatchMode::Native }
    }
}

#[derive(Args)]
pub struct TestArguments {
    /// A project or a mod, a folder of specs in one, or a spec file [default: .]
    pub path: Option<PathBuf>,
    /// Run only the specs whose full names contain this text, or match it as a Lua pattern
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Run again after each save
    #[arg(long)]
    pub watch: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write which lines of the game's scripts ran, for lcov [default: lcov.info in the project]
    #[arg(long, value_name = "FILE")]
    pub coverage: Option<Option<PathBuf>>,
    /// Run the Ith of N shares of the specs, counted from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,
    #[command(flatten)]
    pub modding: Modding,
    #[command(flatten)]
    pub debugging: Debugging,
    #[command(flatten)]
    pub watching: Watching,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

#[derive(Args)]
pub struct ApiArguments {
    /// The project whose .moonseed/api folder is written
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Write just the generated files, and to this folder
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BenchScene {
    /// Entities that each move themselves from Lua
    Movers,
    /// The same, moved by one system that reads and writes all positions at once
    MoversBulk,
    /// Characters that each blend two clips, with nothing drawn
    Crowd,
    /// A grid of models, drawn offscreen
    City,
    /// Towers of boxes, beside the same in the bare solver
    Stack,
    /// Running characters in capes of 200 particles, and 200 times as many plants that nothing touches
    Cloth,
    /// Moving sprites and 5,000 glyphs, drawn from Lua
    Sprites,
    /// The time from saving a script to its effect, in a large project
    Reload,
    /// Ten minutes of busy play in a project, recorded and replayed
    Replay,
    /// The frames of such play, drawn offscreen
    Play,
    /// An hour of such play in a copy of the project, among reloads and changes of level, and the memory that it keeps
    Soak,
    /// Loading a level of many prefabs, editing their base, and rewinding a project
    Level,
    /// The editor's frames, edits and undoing in a large level
    Editor,
    /// The console, full of lines
    Console,
    /// Cooking the corpus, starting on its cache, and overwriting its files under a running game
    Assets,
    /// Starting with many small mods, and the movers inside one
    Mods,
}

#[derive(Args)]
pub struct BenchArguments {
    pub scene: BenchScene,
    /// How many movers, characters, pieces, boxes, capes, sprites, scripts, ticks, instances, entities, lines, mods or reloads [default: 10000, 1000, 11375, 4000, 50, 10000, 500, 36000, 10000, 50000, 100000, 100, 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=4_000_000))]
    pub count: Option<u32>,
    /// How many frames, saves or loads to time; frames warm up first. In the soak, the ticks between reloads [default: 300, 30, 9, 216]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub frames: Option<u32>,
    /// The folder of the assets scene's files, and of the city's models, for which others can stand in
    #[arg(long, value_name = "DIR", default_value = "../shared/corpus")]
    pub corpus: PathBuf,
    /// What the replay, play, soak and level scenes play [default: the project here, or else a new one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// The level that they start it in
    #[arg(long, value_name = "PREFAB")]
    pub level: Option<String>,
    /// The other levels that the soak goes through
    #[arg(long, value_name = "PREFAB", num_args = 1..)]
    pub through: Vec<String>,
    /// How the level scene runs each of its rounds in a process of its own
    #[arg(long, hide = true)]
    pub one_round_in: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArguments,
    #[command(flatten)]
    pub workers: Workers,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("expected a width and a height from 1 to {MAX_SIDE}, like 1280x720"))
}

fn parse_quality(text: &str) -> Result<Quality, String> {
    Quality::from_value(&Value::String(text.to_lowercase())).map_err(|error| error.to_string())
}

fn parse_render_scale(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|scale| (0.25..=2.0).contains(scale)).ok_or("expected a number from 0.25 to 2".into())
}

fn parse_angle(text: &str) -> Result<[f64; 2], String> {
    let degrees = |text: &str, most: f64| text.trim().parse().ok().filter(|degrees: &f64| degrees.abs() <= most);
    let angle = text.split_once(',').and_then(|(yaw, pitch)| Some([degrees(yaw, 360.0)?, degrees(pitch, 90.0)?]));
    angle.ok_or("expected two angles in degrees like 30,20, the second from -90 to 90".into())
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse::<u32>().ok()?)));
    let valid = numbers.filter(|(index, count)| (1..=*count).contains(index));
    let shard = valid.map(|(index, count)| Shard { index: index as usize - 1, count: count as usize });
    shard.ok_or("expected two numbers like 2/4, the first from 1 up to the second".into())
}
