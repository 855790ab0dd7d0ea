//! Table text, and patches.

use crate::in_repository;
use moonseed_base::{Files, Layer, Value, patch, table_text::Document};

const LONGEST_FIRST_INPUT: usize = 3000;

pub fn texts() -> Vec<Vec<u8>> {
    let files = Files::new(["tests/stored", "prefabs"].map(|folder| Layer::folder(in_repository(folder))).into());
    let all = files.list("").into_iter().map(|path| files.read(&path).unwrap().into_owned());
    all.filter(|text| text.len() < LONGEST_FIRST_INPUT && Document::parse("", text).is_ok()).collect()
}

/// Whatever parses must survive being written and read again.
pub fn read_text(bytes: &[u8]) {
    let Ok(document) = Document::parse("fuzz", bytes) else { return };
    let text = document.to_text();
    let again = Document::parse("again", text.as_bytes()).unwrap_or_else(|error| panic!("{error} in:\n{text}"));
    assert!(again.value().is_same(document.value()), "{text}");
    assert_eq!(again.to_text(), text);
    assert!(document.position(["format", "[1]"]).0 >= 1);
}

pub fn patches() -> Vec<Vec<u8>> {
    let values = [
        "{ speed = 3, at = { 1, 2, 3 }, loot = { { id = 'a', n = 1 }, { id = 'b' }, { id = 'c' } }, tags = { 'x', 'y', 'x' } }",
        "{ speed = 4, loot = { { id = 'c' }, { id = 'a', n = 2 }, { id = 'd' } }, tags = { 'y', 'z' }, to = { ['$entity'] = 'door' } }",
        "{ at = {}, loot = { { name = 'p', items = { { 1 }, 'q' } }, { id = 'b', n = {} } }, tags = { 'x', 'x', true } }",
    ];
    let values = values.map(|text| Document::parse("first", text.as_bytes()).unwrap().into_value());
    let input = |turn: usize| {
        let [base, ours, theirs] = [0, 1, 2].map(|place| values[(turn + place) % 3].clone());
        let changes = patch::diff(&base, &theirs);
        Document::new("first", Value::table([("base", base), ("ours", ours), ("theirs", theirs), ("patch", changes)]))
    };
    (0..3).map(|turn| input(turn).to_text().into_bytes()).collect()
}

/// Any patch applies or is refused, and the laws of diffing, inverting, amending and merging hold.
pub fn read_patch(bytes: &[u8]) {
    let Ok(document) = Document::parse("fuzz", bytes) else { return };
    let [base, ours, theirs, changes] = ["base", "ours", "theirs", "patch"].map(|key| document.value().get(key));
    if [base, ours, theirs, changes].contains(&&Value::Nil) {
        return;
    }
    let apply = |base: &Value, changes: &Value| patch::apply(base, changes, &mut Vec::new());
    let expect =
        |what: &str, got: Value, wanted: &Value| assert!(got.is_same(wanted), "{what} gave {got}, not {wanted}");
    expect("a diff", apply(base, &patch::diff(base, ours)).unwrap(), ours);
    if let Ok(patched) = apply(base, changes) {
        expect("an inverse", apply(&patched, &patch::invert(base, changes).unwrap()).unwrap(), base);
    }
    if let Ok(amended) = patch::amend(base, Some(changes), ours) {
        let mut patched = base.clone();
        amended.inspect(|amended| patch::apply_change(&mut patched, amended, &mut Vec::new()).unwrap());
        expect("an amendment", patched, ours);
    }
    let merge = |ours, theirs| patch::merge(base, ours, theirs, &mut |conflict| conflict.ours.clone());
    merge(ours, theirs);
    [(ours, base), (base, ours), (ours, ours)].into_iter().for_each(|(a, b)| expect("a merge", merge(a, b), ours));
}
