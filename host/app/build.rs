//! Lists the files that are compiled into the executable, and has it carry its own C++ library.

use std::{env, fs, path::Path, process::Command};

/// Each bundle's name, and its sources: a file or folder of the repository, and the path that it gets.
const BUNDLES: &[(&str, &[(&str, &str)])] = &[
    ("ENGINE", &[("scripts/engine", "scripts/engine"), ("scripts/editor", "scripts/editor"), ("shaders", "shaders")]),
    ("DEFINITIONS", &[("bindings/definitions", "definitions")]),
    ("TEMPLATE", &[("host/app/template", "")]),
    ("MOD_TEMPLATE", &[("host/app/mod_template", "")]),
    ("BENCHMARKS", &[("tests/benchmarks/scenes", "scripts/scenes"), ("tests/benchmarks/conf.lua", "scripts/conf.lua")]),
    ("VIEWER", &[("scripts/editor/viewer/conf.lua", "scripts/conf.lua")]),
    ("STAND_INS", &[("tests/benchmarks/stand_ins", "stand_ins")]),
];

fn add_entries(source: &Path, path: &str, entries: &mut Vec<String>) {
    if !source.is_dir() {
        return entries.push(format!("({:?}, include_bytes!({source:?}))", path.trim_start_matches('/')));
    }
    for entry in fs::read_dir(source).expect("a bundled folder is readable").flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_a_games = (path, name.as_str()) == ("shaders", "game");
        if !is_a_games && !name.starts_with('.') && !name.ends_with('~') && !name.ends_with(".py") {
            // The template's dotfiles go by other names, so that they do not act on this repository.
            add_entries(&entry.path(), &format!("{path}/{}", name.replace("dot-", ".")), entries);
        }
    }
}

/// Linked to the system's C++ library, the executable would force that one on any Vulkan driver or layer that it
/// loads, and those that bring a newer one would fail. On Windows it would need a DLL beside it. The linker takes the
/// archive if it finds that first.
fn link_cpp_statically(compiler: &str, out: &Path) {
    let Ok(answer) = Command::new(compiler).arg("-print-file-name=libstdc++.a").output() else { return };
    if fs::copy(String::from_utf8_lossy(&answer.stdout).trim(), out.join("libstdc++.a")).is_ok() {
        println!("cargo::rustc-link-search=native={}", out.display());
    }
}

fn main() {
    let out = env::var("OUT_DIR").expect("cargo sets it");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") && env::var("HOST") == env::var("TARGET") {
        link_cpp_statically(&env::var("CXX").unwrap_or("c++".into()), Path::new(&out));
    }
    if env::var("TARGET").is_ok_and(|target| target.ends_with("windows-gnu")) {
        link_cpp_statically("x86_64-w64-mingw32-g++", Path::new(&out));
    }
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("../..");
    let mut code = String::new();
    for (bundle, sources) in BUNDLES {
        let mut entries = Vec::new();
        for (source, path) in *sources {
            println!("cargo::rerun-if-changed={}", root.join(source).display());
            add_entries(&root.join(source), path, &mut entries);
        }
        entries.sort();
        code += &format!("pub const {bundle}: moonseed_base::EmbeddedFiles = &[{}];\n", entries.join(",\n"));
    }
    fs::write(Path::new(&out).join("embedded.rs"), code).expect("it is writable");
}
