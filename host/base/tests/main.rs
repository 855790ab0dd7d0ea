//! Patches and table text. They are one binary, since each takes a while to link.

mod patch_examples;
mod patch_properties;
mod text;

use moonseed_base::{Value, table_text::Document};

#[track_caller]
fn value(text: &str) -> Value {
    Document::parse("test", text.as_bytes()).unwrap().into_value()
}
