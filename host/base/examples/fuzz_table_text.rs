//! A fuzz target for table text, which `./dev fuzz` runs. Whatever parses must survive being written and read again,
//! and being patched and merged.
#![no_main]

use moonseed_base::{Value, patch, table_text::Document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = Document::parse("fuzz", bytes) else { return };
    let text = document.to_text();
    let again = Document::parse("again", text.as_bytes()).unwrap_or_else(|error| panic!("{error} in:\n{text}"));
    assert!(again.value().is_same(document.value()), "{text}");
    assert_eq!(again.to_text(), text);
    assert!(document.position(["format", "[1]"]).0 >= 1);

    if let Some([from, to, rest @ ..]) = document.value().as_list() {
        let patched = patch::apply(from, &patch::diff(from, to), &mut Vec::new()).unwrap();
        assert!(patched.is_same(to), "{from} became {patched}, not {to}");
        let _ = patch::apply(from, to, &mut Vec::new());
        patch::merge(from, to, rest.first().unwrap_or(&Value::Nil), &mut |conflict| conflict.ours.clone());
    }
});
