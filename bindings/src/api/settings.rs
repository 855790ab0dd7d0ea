use crate::{Host, binding::HostPart};
use glam::{Quat, Vec3};
use moonseed_base::{Reflect, Result, Value, api, table_text::Document};
use moonseed_world::World;

pub(crate) const FILE: &str = "settings.data";
const FORMAT: u32 = 1;

/// The file as it was first read, with the changes since.
pub(crate) fn settings(host: &mut Host) -> Result<&mut Document> {
    let document = match host.user_files.settings.take() {
        Some(document) => document,
        None => read(host)?,
    };
    Ok(host.user_files.settings.insert(document))
}

/// Writes the file if that changes it. Nil removes what is at the path.
pub(crate) fn store(host: &mut Host, path: &[&str], value: Value) -> Result<()> {
    let document = settings(host)?;
    let mut file = document.value().clone();
    file.set_path(path, value);
    if file.is_same(document.value()) {
        return Ok(());
    }
    file.set_path(&["format"], FORMAT.to_value());
    *document = document.with_value(file);
    let text = document.to_text();
    // A full disk should cost the player a setting, and not the game.
    host.write_user_file(FILE, &text).unwrap_or_else(|error| host.warn(error.to_string()));
    Ok(())
}

/// A file that cannot be read must neither stop the game nor be written over.
fn read(host: &mut Host) -> Result<Document> {
    let text = host.read_user_file(FILE)?.unwrap_or("{}".into());
    let read = Document::parse(FILE, text.as_bytes()).and_then(|it| it.check_format(FORMAT).map(|()| it));
    read.or_else(|error| {
        host.write_user_file("settings.unread.data", &text)?;
        host.warn(format!("{error}; the defaults serve, and the file is kept as settings.unread.data"));
        Ok(Document::new(FILE, Value::table([])))
    })
}

pub(super) fn tag(value: &Value) -> Option<Value> {
    match value {
        Value::Vector(_) => Some(Value::table([("$vector", value.with_number_lists())])),
        Value::Quat(_) => Some(Value::table([("$quat", value.with_number_lists())])),
        _ => None,
    }
}

pub(super) fn untag(value: &Value) -> Option<Value> {
    let vector = || Some(Vec3::from_value(value.as_table()?.get("$vector")?).ok()?.to_value());
    vector().or_else(|| Some(Quat::from_value(value.as_table()?.get("$quat")?).ok()?.to_value()))
}

/// The player's own choices, kept in their data folder from one run to the next. Saved games and rewinds leave them
/// alone. Each spec starts with none, and writes no file.
#[api(module = "engine.settings")]
impl SettingsModule {
    /// A copy of what is stored under a key, or else the default.
    fn get(host: &mut Host, key: String, default: Value) -> Result<Value> {
        Ok(match settings(host)?.value().get_path(&["values", &key]) {
            Value::Nil => default,
            stored => stored.map(&mut untag),
        })
    }

    /// Stores plain data under a key, and writes the file if that changes it. Nil removes the key.
    fn set(host: &mut Host, key: String, value: Value) -> Result<()> {
        World::write(host)?;
        value.check_text().map_err(|error| error.context("argument 'value'"))?;
        store(host, &["values", &key], value.map(&mut tag))
    }

    /// The keys that have values, sorted.
    fn keys(host: &mut Host) -> Result<Vec<String>> {
        Ok(settings(host)?.value().get("values").as_table().into_iter().flatten().map(|(key, _)| key.clone()).collect())
    }
}
