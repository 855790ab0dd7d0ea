use crate::{
    Host,
    vars::{self, FILE},
};
use moonseed_base::{FileLock, Record, Reflect, Result, Value, api, text, write_text};

/// The host's own vars. A field here is the var `engine.NAME`.
#[derive(Reflect)]
pub struct HostVars {
    /// Outlines the shapes that physics works with.
    pub show_colliders: bool,
    /// Draws joints and their limits, those of ragdolls too.
    pub show_joints: bool,
    /// Marks the points where things touch.
    pub show_contacts: bool,
    /// Draws the links, pins and capsules of cloth, and the stems of plants that are astir.
    pub show_cloth: bool,
    /// Draws navigation meshes, their links, and the ways of agents.
    pub show_navigation: bool,
    /// The width of the lines of debug drawing, in points.
    #[field(default = 1.5, min = 0.5, max = 10.0)]
    pub line_width: f32,
    /// Makes panels and tools larger, on top of the display's own scale.
    #[field(default = 1.0, min = 0.5, max = 3.0)]
    pub ui_scale: f32,
}

const PREFIX: &str = "engine.";

fn read_file(host: &Host) -> Result<Option<String>> {
    let files = host.world.assets().files();
    files.exists(FILE).then(|| files.read(FILE).map(|bytes| text::decode(&bytes))).transpose()
}

fn parse(text: Option<String>) -> Result<(Value, Vec<String>)> {
    vars::parse(&text.unwrap_or_default()).map(|(values, problems)| (Value::Table(values), problems))
}

/// The host's half of vars.
#[api(module = "engine.internal.var_store")]
impl VarStoreModule {
    /// The host's vars by name, each as `vars.define` takes it.
    fn declared() -> Value {
        let declare = |(index, field): (usize, &moonseed_base::FieldInfo)| {
            let (default, doc) = ((HostVars::INFO.default)(index), Value::String(field.doc.into()));
            let options = [
                ("default", default),
                ("doc", doc),
                ("min", field.range.min.to_value()),
                ("max", field.range.max.to_value()),
            ];
            (format!("{PREFIX}{}", field.name), Value::table(options))
        };
        Value::Table(HostVars::INFO.fields.iter().enumerate().map(declare).collect())
    }

    /// Changes one of those.
    fn apply(host: &mut Host, name: String, value: Value) -> Result<()> {
        host.vars.set_field(HostVars::INFO.field_index(name.trim_start_matches(PREFIX))?, &value)
    }

    /// The values that a game starts with. A recording holds them, as they change without the project's other files.
    fn read_first(host: &mut Host) -> Result<(Value, Vec<String>)> {
        let text = match &mut host.tape.playback {
            Some(playback) => playback.take_reading(FILE),
            None => read_file(host)?,
        };
        text.as_deref().inspect(|text| host.tape.note_reading(FILE, Some(text)));
        parse(text)
    }

    /// The values in the file as it is now, and a message for each that no var can have.
    fn read(host: &Host) -> Result<(Value, Vec<String>)> {
        parse(read_file(host)?)
    }

    /// Stores a value in the file, or for nil takes it out.
    fn write(host: &Host, name: String, value: Value) -> Result<()> {
        if host.overlay().edited.is_some() {
            moonseed_base::fail!("{FILE} is the game's, and no mod's");
        }
        let files = host.world.assets().files();
        let _turn = files.writable_place(".moonseed/vars.lock").map(|file| FileLock::wait(&file));
        let old = read_file(host)?;
        if old.is_none() && value == Value::Nil {
            return Ok(());
        }
        let new = vars::with_value(old.as_deref().unwrap_or_default(), &name, &value)?;
        match old.is_some_and(|old| old == new) {
            true => Ok(()),
            false => write_text(&files.writable_place(FILE)?, &new),
        }
    }
}
