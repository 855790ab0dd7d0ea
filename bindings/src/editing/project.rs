use super::{
    images::{ImageData, TexelKind},
    jobs::{Job, JobNews},
};
use crate::Host;
use moonseed_assets::{AssetKind, resolve_uri};
use moonseed_base::{Error, FileLock, Files, Result, api, fail, normalise_path, text};
use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

fn place(host: &mut Host, path: &str) -> Result<PathBuf> {
    host.for_editing()?.world.assets().files().writable_place(path)
}

fn read_file(file: &Path) -> Result<Option<Vec<u8>>> {
    if file.metadata().is_ok_and(|it| it.len() > Files::MAX_BYTES) {
        fail!("{}: the file is over the limit of 1 GiB", file.display());
    }
    match fs::read(file) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(error) => fail!("cannot read {}: {error}", file.display()),
    }
}

/// Whether a path goes into a mod, which has the game's files beneath it. Hidden files are the editor's own.
fn is_of_mod(host: &Host, path: &str) -> bool {
    host.overlay().edited.is_some() && !path.starts_with('.')
}

fn read_saved(host: &mut Host, path: &str) -> Result<Option<Vec<u8>>> {
    match read_file(&place(host, path)?)? {
        _ if is_of_mod(host, path) && host.overlay().patches.contains_key(path) => {}
        None if is_of_mod(host, path) => {}
        on_disk => return Ok(on_disk),
    }
    Ok(host.world.assets().files().read_saved(path)?.map(Vec::from))
}

fn write(host: &mut Host, path: &str, bytes: &[u8]) -> Result<()> {
    host.for_editing()?.world.assets().files().write(path, bytes)?;
    is_of_mod(host, path).then(|| host.follow_edited_mod());
    Ok(())
}

/// The place of a file that is to be moved or deleted.
fn place_to_leave(host: &mut Host, path: &str) -> Result<PathBuf> {
    let file = place(host, path)?;
    if !file.exists() && is_of_mod(host, path) && host.world.assets().files().read_saved(path)?.is_some() {
        fail!("{path} is the game's or another mod's, and a mod can only change it");
    }
    Ok(file)
}

/// Has all that is made from these files follow, without waiting for the watcher.
fn note_changes(host: &mut Host, paths: &[String]) {
    host.world.assets().files_changed(paths);
    paths.iter().for_each(|path| host.prefabs.forget(path));
}

fn set_draft(host: &mut Host, path: &str, bytes: Option<Vec<u8>>) -> Result<()> {
    let path = normalise_path(path)?;
    if host.for_editing()?.world.assets().files().set_draft(&path, bytes) {
        note_changes(host, std::slice::from_ref(&path));
        host.editing.drafted.push(path);
    }
    Ok(())
}

fn job(host: &mut Host, number: u32) -> Result<&mut Job> {
    let job = host.for_editing()?.editing.jobs.get_mut((number as usize).wrapping_sub(1));
    job.ok_or_else(|| Error::new(format!("there is no job {number}")))
}

/// For the editor: the project's folder. A draft is a file's unsaved content, which assets, prefabs and the game then read
/// in its place. While a mod is edited, files read as the game has them with its mods, and are written into that mod: as
/// patches, where they can be. Only the tools and specs may call these.
#[api(module = "engine.project")]
impl ProjectModule {
    /// Where the project is.
    fn folder(host: &mut Host) -> Result<String> {
        let folder = place(host, ".")?;
        Ok(folder.canonicalize().unwrap_or(folder).display().to_string())
    }

    /// The text that is on disk, whatever its encoding; nil if there is no such file.
    fn read(host: &mut Host, path: String) -> Result<Option<String>> {
        Ok(read_saved(host, &path)?.map(|bytes| text::decode(&bytes)))
    }

    /// Whether a file is on disk, and not just a draft.
    fn exists(host: &mut Host, path: String) -> Result<bool> {
        Ok(place(host, &path)?.is_file() || is_of_mod(host, &path) && read_saved(host, &path)?.is_some())
    }

    /// Writes a text, all of it or none, and drops the file's draft.
    fn write(host: &mut Host, path: String, text: String) -> Result<()> {
        let replaced = read_file(&place(host, &path)?).ok().flatten().unwrap_or_default();
        write(host, &path, &text::encode_like(&replaced, &text))?;
        note_changes(host, &[normalise_path(&path)?]);
        set_draft(host, &path, None)
    }

    /// Deletes a file, if there is one.
    fn delete(host: &mut Host, path: String) -> Result<()> {
        let file = place_to_leave(host, &path)?;
        host.editing.claims.remove(&file);
        let deleted = if file.exists() { fs::remove_file(file) } else { Ok(()) };
        is_of_mod(host, &path).then(|| host.follow_edited_mod());
        deleted.map_err(|error| Error::new(format!("cannot delete {path}: {error}")))
    }

    /// Gives a file another path, which must be free, and changes nothing that names it.
    fn rename(host: &mut Host, from: String, to: String) -> Result<()> {
        let (old, new) = (place_to_leave(host, &from)?, place(host, &to)?);
        if new.exists() {
            fail!("{to} exists already");
        }
        let moved = new.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(old, new));
        moved.map_err(|error| Error::new(format!("cannot move {from} to {to}: {error}")))?;
        host.follow_edited_mod();
        note_changes(host, &[normalise_path(&from)?, normalise_path(&to)?]);
        Ok(())
    }

    /// Moves files from the keys to the values, and rewrites every file that names them; or changes nothing. There must
    /// be no drafts. Returns the paths of the files that were rewritten.
    fn r#move(host: &mut Host, moves: BTreeMap<String, String>) -> Result<Vec<String>> {
        let assets = host.for_editing()?.world.assets().clone();
        if assets.files().has_drafts() {
            fail!("files cannot be moved while there are drafts");
        }
        let moves = moves.iter().map(|(from, to)| Ok((normalise_path(from)?, normalise_path(to)?)));
        let moves = moves.collect::<Result<BTreeMap<_, _>>>()?;
        moves.keys().try_for_each(|from| place_to_leave(host, from).map(drop))?;
        let rewritten = assets.database().move_files(&moves)?;
        host.follow_edited_mod();
        note_changes(host, &moves.keys().chain(moves.values()).chain(&rewritten).cloned().collect::<Vec<_>>());
        host.watchdog.grant(1.0);
        Ok(rewritten)
    }

    /// Sets a file's draft, or with nil drops it.
    fn draft(host: &mut Host, path: String, text: Option<String>) -> Result<()> {
        set_draft(host, &path, text.map(String::into_bytes))
    }

    /// Sets a file's draft to a PNG.
    fn draft_image(host: &mut Host, path: String, image: ImageData) -> Result<()> {
        set_draft(host, &path, Some(image.encode()?))
    }

    /// The PNG that is on disk; nil if there is no such file.
    fn read_image(host: &mut Host, path: String, kind: TexelKind) -> Result<Option<ImageData>> {
        let bytes = read_saved(host, &path)?;
        bytes.map(|bytes| ImageData::decode(&bytes, kind).map_err(|error| error.context(&path))).transpose()
    }

    /// Makes a file from anywhere the draft of a path, and likewise the files beside it that a model needs. Returns the
    /// paths of them all, its own first.
    fn draft_copy(host: &mut Host, file: String, path: String) -> Result<Vec<String>> {
        let read =
            |file: &Path| read_file(file)?.ok_or_else(|| Error::new(format!("{}: no such file", file.display())));
        let (path, file, assets) =
            (normalise_path(&path)?, Path::new(&file), host.for_editing()?.world.assets().clone());
        let (bytes, mut all) = (read(file)?, Vec::new());
        let is_model = AssetKind::of(&path) == Some(AssetKind::Model);
        for uri in if is_model { assets.database().uris_in(&bytes) } else { Vec::new() } {
            let Some(folder) = file.parent() else { break };
            let beside = resolve_uri("model", &uri, |inner| folder.join(inner).is_file())
                .map_err(|_| Error::new(format!("it needs {uri}, which is not in or below its folder")))?;
            all.push((resolve_uri(&path, &uri, |new| new.ends_with(&beside))?, read(&folder.join(beside))?));
        }
        all.insert(0, (path, bytes));
        all.into_iter().map(|(path, bytes)| set_draft(host, &path, Some(bytes)).map(|()| path)).collect()
    }

    /// Writes a file's draft, all of it or none, and drops that.
    fn save_draft(host: &mut Host, path: String) -> Result<()> {
        let files = host.for_editing()?.world.assets().files().clone();
        write(host, &path, &files.read_unpatched(&path)?)?;
        set_draft(host, &path, None)
    }

    /// The names in any folder of this machine, sorted. Those of folders end in a slash. By default it is the project's.
    fn browse(host: &mut Host, folder: Option<String>) -> Result<Vec<String>> {
        let folder = place(host, ".")?.join(folder.unwrap_or_default());
        let name = |entry: fs::DirEntry| {
            Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
        };
        let mut names: Vec<String> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).collect();
        names.sort();
        Ok(names)
    }

    /// The project's files that have been saved or deleted since the last call.
    fn take_changes(host: &mut Host) -> Result<Vec<String>> {
        let paths = std::mem::take(&mut host.for_editing()?.editing.changed_files);
        paths.iter().for_each(|path| host.prefabs.forget(path));
        Ok(paths)
    }

    /// The files that have been dropped on the window since the last call.
    fn take_dropped(host: &mut Host) -> Result<Vec<String>> {
        let files = std::mem::take(&mut host.for_editing()?.editing.dropped_files);
        Ok(files.iter().map(|file| file.display().to_string()).collect())
    }

    /// Runs `moonseed bake`, `check`, `cook`, `mod`, `new`, `pack` or `test` in the project's folder, and returns the job's number.
    fn start_job(host: &mut Host, arguments: Vec<String>) -> Result<u32> {
        let folder = place(host, ".")?;
        // A mod has no folder until something is saved.
        fs::create_dir_all(&folder).map_err(Error::new)?;
        let job = Job::start(&folder, &arguments)?;
        host.editing.jobs.push(job);
        Ok(host.editing.jobs.len() as u32)
    }

    /// How a job is getting on.
    fn poll_job(host: &mut Host, number: u32) -> Result<JobNews> {
        job(host, number).map(Job::news)
    }

    /// Ends a job at once.
    fn cancel_job(host: &mut Host, number: u32) -> Result<()> {
        job(host, number).map(Job::cancel)
    }

    /// Locks an empty file, which it makes, until it is deleted or the tools end. Returns false if another program has it.
    fn claim(host: &mut Host, path: String) -> Result<bool> {
        let file = place(host, &path)?;
        let claim = host.editing.claims.remove(&file).or_else(|| FileLock::try_take(&file));
        Ok(claim.map(|claim| host.editing.claims.insert(file, claim)).is_some())
    }
}
