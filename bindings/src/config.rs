//! What `scripts/conf.lua` returns.

use glam::{Vec2, vec2};
use moonseed_audio::AudioConfig;
use moonseed_base::{Record, Reflect, Result, Value};
use moonseed_physics::PhysicsConfig;
use moonseed_scene::Graphics;
use moonseed_world::input::InputMap;

/// How a window lies on the screen.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum WindowMode {
    /// In a frame, at its own size.
    Windowed,
    /// Over the whole of its screen, at that screen's resolution.
    Fullscreen,
}

/// What the mouse pointer does over the game.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    /// It shows, and can leave.
    Free,
    /// It does not show, and can leave.
    Hidden,
    /// It neither shows nor leaves, and the mouse drives axes without end. It is let go while the tools are open or
    /// another window has the focus.
    Captured,
}

/// How large a unit of the canvas is.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    /// As large as lets `design_size` fit the window, so that the UI grows with it.
    Fit,
    /// As the system scales programs on this screen, so that the UI keeps its size to the eye.
    System,
    /// One pixel.
    Pixels,
}

/// The game's window.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct WindowConfig {
    /// Left out, it is the game's name.
    pub title: Option<String>,
    /// Its width when it is windowed, until the player drags it to another.
    #[field(default = 1280, min = 1.0, max = 16384.0, unit = "px")]
    pub width: u32,
    /// Likewise its height.
    #[field(default = 720, min = 1.0, max = 16384.0, unit = "px")]
    pub height: u32,
    /// How it lies on the screen.
    #[field(default = WindowMode::Windowed)]
    pub mode: WindowMode,
    /// Whether frames wait for the screen, so that they neither tear nor outrun it.
    #[field(default = true)]
    pub vsync: bool,
    /// The most frames in a second; 0 sets no limit. Below 5 it counts as 5. Ticks keep their own rate.
    #[field(max = 1000.0, unit = "Hz")]
    pub frame_limit: u32,
    /// What the mouse pointer does over the game.
    #[field(default = Cursor::Free)]
    pub cursor: Cursor,
    /// How large a unit of the canvas and the game's UI is.
    #[field(default = Scaling::Fit)]
    pub scaling: Scaling,
    /// The units that a screen has at least, when it is scaled to fit.
    #[field(default = vec2(1280.0, 720.0))]
    pub design_size: Vec2,
    /// Multiplies the size of a unit, for a player who wants the UI larger or smaller.
    #[field(default = 1.0, min = 0.25, max = 8.0)]
    pub ui_scale: f32,
}

/// What a game allows its mods.
#[derive(Reflect, Clone, Debug)]
pub struct ModdingConfig {
    /// Whether the packed game has the editor, which saves its work as a mod.
    #[field(default = true)]
    pub editor: bool,
    /// The most that one mod's scripts may hold.
    #[field(default = 64, min = 1.0, max = 256.0, unit = "MiB")]
    pub megabytes: u32,
    /// The most living entities that one mod's scripts may have spawned.
    #[field(default = 20000, min = 1.0, max = 4000000.0)]
    pub entities: u32,
}

/// What `scripts/conf.lua` returns. A save applies `window`, `input`, `graphics`, `physics`, `audio`, the fonts, `language`, `script_time_limit` and the
/// limits of rewinding at once, and the rest at the next start.
#[derive(Reflect, Clone, Debug)]
pub struct Config {
    /// The game's name.
    #[field(default = "Moonseed".to_owned())]
    pub name: String,
    /// The game's own version: a string or a number.
    pub version: Value,
    /// The game's window, until `window.configure` changes that.
    pub window: WindowConfig,
    /// How it is drawn, until `rendering.configure` changes that.
    pub graphics: Graphics,
    /// Ticks a second.
    #[field(default = 60, min = 1.0, max = 1000.0, unit = "Hz")]
    pub tick_rate: u32,
    /// Seeds the random streams. Left out, it is new for each play, and 0 for specs and under `--frames`.
    pub seed: Option<u32>,
    /// The actions and axes that `engine.input` knows.
    pub input: InputMap,
    /// The layers and materials of colliders.
    pub physics: PhysicsConfig,
    /// The buses, and how many sounds are heard at once.
    pub audio: AudioConfig,
    /// The paths of fonts to try, in this order, for the letters that a text's own font lacks.
    pub fallback_fonts: Vec<String>,
    /// The translation to start in, and to fall back on.
    #[field(default = "en".to_owned())]
    pub language: String,
    /// The module names of the world systems to start, in this order, before the main script.
    pub systems: Vec<String>,
    /// The path of the prefab to load as the game starts. `--level` names another.
    pub level: Option<String>,
    /// How far back `engine.rewind` can go; 0 turns it off.
    #[field(default = 30.0, min = 0.0, max = 3600.0, unit = "s")]
    pub rewind_seconds: f32,
    /// Roughly the most memory that it takes for that. A large world's snapshots then lie further apart.
    #[field(default = 64, min = 1.0, max = 65536.0, unit = "MiB")]
    pub rewind_megabytes: u32,
    /// How long one callback may run before it is stopped as an endless loop.
    #[field(default = 1.5, min = 0.1, max = 3600.0, unit = "s")]
    pub script_time_limit: f32,
    /// What mods are allowed.
    pub modding: ModdingConfig,
}

impl Config {
    /// A field that this version does not know is passed over, so that a game can keep its own there.
    pub fn read(value: &Value, warns_of_typos: bool) -> Result<Self> {
        const FILE: &str = "scripts/conf.lua";
        let mut table = value.as_table().ok_or_else(|| value.mismatch("it to return a table").context(FILE))?.clone();
        table.retain(|name, _| {
            let unknown = Self::INFO.field_index(name).err();
            unknown.iter().filter(|_| warns_of_typos).for_each(|error| log::warn!("{FILE}: {error}"));
            unknown.is_none()
        });
        let config = Self::from_table(&Value::Table(table)).map_err(|error| error.context(FILE))?;
        config.audio.check().map_err(|error| error.context(format!("{FILE}: audio")))?;
        config.physics.check().map(|()| config).map_err(|error| error.within("physics").context(FILE))
    }
}
