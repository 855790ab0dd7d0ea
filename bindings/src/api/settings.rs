use crate::{Host, binding::HostPart, user_files::read_text};
use glam::{Quat, Vec3};
use moonseed_base::{FileLock, Reflect, Result, Value, api, table_text::Document, write_atomically};
use moonseed_world::World;
use std::path::Path;

pub(crate) const FILE: &str = "settings.data";
const UNREAD: &str = "settings.unread.data";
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
    if document.value().get_path(path).is_same(&value) {
        return Ok(());
    }
    let changed = |document: &Document| {
        let mut file = document.value().clone();
        file.set_path(path, value.clone());
        file.set_path(&["format"], FORMAT.to_value());
        document.with_value(file)
    };
    *document = changed(document);
    let (own, folder) = (document.to_text(), host.user_folder());
    // What another copy of the game has stored meanwhile stays in the file, though this one never sees it.
    let _turn = folder.as_ref().map(|folder| FileLock::wait(&folder.join("settings.lock")));
    let text = folder.as_deref().and_then(read_again).map_or(own, |stored| changed(&stored).to_text());
    // A full disk should cost the player a setting, and not the game.
    host.write_user_file(FILE, &text).unwrap_or_else(|error| host.warn(error.to_string()));
    Ok(())
}

fn parse(text: &str) -> Result<Document> {
    Document::parse(FILE, text.as_bytes()).and_then(|it| it.check_format(FORMAT).map(|()| it))
}

/// The file as it is now. This is no part of a recording, so the game must not learn of it.
fn read_again(folder: &Path) -> Option<Document> {
    let text = read_text(&folder.join(FILE)).ok()??;
    parse(&text).inspect_err(|_| drop(write_atomically(&folder.join(UNREAD), text.as_bytes()))).ok()
}

/// A file that cannot be read must neither stop the game nor be written over.
fn read(host: &mut Host) -> Result<Document> {
    let text = host.read_user_file(FILE)?.unwrap_or("{}".into());
    parse(&text).or_else(|error| {
        host.write_user_file(UNREAD, &text)?;
        host.warn(format!("{error}; the defaults serve, and the file is kept as {UNREAD}"));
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
