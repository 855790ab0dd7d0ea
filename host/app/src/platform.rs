//! What differs between operating systems.

use std::{env, path::PathBuf};

/// The user's folder for what can be made again.
pub fn cache_folder() -> Option<PathBuf> {
    users_folder("LOCALAPPDATA", "XDG_CACHE_HOME", ".cache")
}

/// The user's folder for what must be kept.
pub fn data_folder() -> Option<PathBuf> {
    users_folder("APPDATA", "XDG_DATA_HOME", ".local/share")
}

fn users_folder(on_windows: &str, elsewhere: &str, below_home: &str) -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let shared = match cfg!(windows) {
        true => folder(on_windows),
        false => folder(elsewhere).or_else(|| Some(folder("HOME")?.join(below_home))),
    };
    Some(shared?.join("moonseed"))
}

/// Whether it is worth trying to open a window.
pub fn has_display() -> bool {
    cfg!(windows)
        || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()))
}

/// The memory that the process has now and the most that it has had, with its code and its drivers'. Only Linux is asked.
pub fn resident_bytes() -> Option<[usize; 2]> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let bytes = |name| {
        let kilobytes = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"))?;
        Some(kilobytes.trim().parse::<usize>().ok()? << 10)
    };
    Some([bytes("VmRSS:")?, bytes("VmHWM:")?])
}
