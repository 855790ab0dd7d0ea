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
    Some([first_size(status.lines(), "VmRSS:")?, first_size(status.lines(), "VmHWM:")?])
}

/// The part of that which is the allocator's, with its free room, while all of it lies in the gigabyte that it maps first.
pub fn resident_heap_bytes() -> Option<usize> {
    let mappings = std::fs::read_to_string("/proc/self/smaps").ok()?;
    let block = std::hint::black_box(Box::new(0));
    let has_block = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|it| usize::from_str_radix(it, 16).ok());
        Some((start?..end?).contains(&(&raw const *block).addr()))
    };
    first_size(mappings.lines().skip_while(|line| has_block(line) != Some(true)), "Rss:")
}

fn first_size<'a>(mut lines: impl Iterator<Item = &'a str>, name: &str) -> Option<usize> {
    let kilobytes = lines.find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"))?;
    Some(kilobytes.trim().parse::<usize>().ok()? << 10)
}
