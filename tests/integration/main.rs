//! Tests of the real executable, on real files. They are one binary, since each takes a while to link.

mod bad_input;
mod benchmarks;
mod generated;
mod import;
mod manual;
mod new_project;
mod reload_rules;
mod reload_saves;
mod reload_tasks;
mod rendering;
mod replay;
mod runaways;
mod sandbox;
mod spec_runner;
mod support;
mod window;
mod worlds;
