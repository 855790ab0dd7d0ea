//! Tests of the real executable, on real files. They are one binary, since each takes a while to link.

mod bad_input;
mod benchmarks;
mod check;
mod generated;
mod import;
mod manual;
mod new_project;
mod prefab_commands;
mod prefab_reload;
mod reload_rules;
mod reload_saves;
mod reload_tasks;
mod rendering;
mod replay;
mod rewind;
mod runaways;
mod sandbox;
mod saved_games;
mod spec_runner;
mod stored;
mod support;
mod window;
mod worlds;
