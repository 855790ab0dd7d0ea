//! Reading and writing table text.

use crate::value;
use glam::Vec3;
use moonseed_base::{Value, table_text::Document};

const COMMENTED: &str = r#"-- Above all.
{ -- After a brace.
    format = 1,
    --[[ A block
    of two lines. ]]
    name = "Café", -- Beside.
    position = { 0.1, -0, 1e300 },
    ["game.mover"] = {},
    loot = {
        -- About the sword.
        {
            id = "sword",
            count = 1, -- Just one.
        },
        "coin",
        -- Before a brace.
    },
    target = { ["$entity"] = "door" },
}
-- Below all.
"#;

fn document(text: &str) -> Document {
    Document::parse("a.prefab", text.as_bytes()).unwrap()
}

fn error_of(text: &str) -> String {
    let read = Document::parse("a.prefab", text.as_bytes()).and_then(|document| document.check_format(1));
    read.unwrap_err().to_string()
}

#[test]
fn a_hundred_loads_and_saves_give_the_same_bytes() {
    let mut text = COMMENTED.to_owned();
    for _ in 0..100 {
        let read = document(&text);
        text = read.with_value(read.value().clone()).to_text();
        assert_eq!(text, COMMENTED);
    }
}

#[test]
fn one_changed_field_is_one_changed_line() {
    let (read, mut changed) = (document(COMMENTED), value(COMMENTED));
    changed.set_path(&["position"], Value::Vector(Vec3::new(0.1, 2.0, 0.3)));
    assert_eq!(read.with_value(changed).to_text(), COMMENTED.replace("0.1, -0, 1e300", "0.1, 2, 0.3"));
}

#[test]
fn comments_go_with_their_list_elements() {
    let grown =
        COMMENTED.replace("        -- About", "        \"first\",\n        -- About").replace("count = 1", "count = 2");
    assert_eq!(document(COMMENTED).with_value(value(&grown)).to_text(), grown);
}

#[test]
fn files_as_people_type_them_read_the_same() {
    let plain =
        "{\n    name = \"Café\",\n    size = { 0.5, 1000, -16 },\n    source = \"assets\\\\new\\\\tree.glb\",\n}\n";
    for typed in [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace("    ", "\t"),
        plain.replace(' ', "\u{a0}"),
        plain.replace('"', "'"),
        plain.replace(',', ";"),
        plain.replace("-16", "-16,"),
        plain.replace(",\n}", "}"),
        format!("return {plain};"),
        plain.replace("0.5, 1000, -16", ".5, 1e3, -0x10"),
        plain.replace("0.5, 1000", "[1] = +5E-1, [2] = 1000."),
        plain.replace("\\\\", "\\"),
        plain.replace("name = \"Café\"", "['name'] = [[Café]], gone = nil"),
        plain.replace("Café", "Caf\\u{e9}"),
    ] {
        assert_eq!(document(&typed).to_text(), plain, "{typed}");
    }
    let latin: Vec<u8> = plain.chars().map(|letter| letter as u8).collect();
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [latin, utf16] {
        assert_eq!(Document::parse("a", &bytes).unwrap().to_text(), plain);
    }
    assert_eq!(*value("{ épée = 1 }").get("épée"), Value::Number(1.0));
}

#[test]
fn any_text_and_any_number_comes_back() {
    let texts = ["\"}, os.exit() --", "assets/a\n\tb.glb", "a\\n.txt", "]]\0\r\u{7f}1", "end", "1st", ""];
    let numbers = [f64::MAX, f64::MIN_POSITIVE, 5e-324, 0.1 + 0.2, 1e21, f64::NAN, f64::NEG_INFINITY, -0.0];
    let mut table = Value::Table(texts.map(|text| (text.to_owned(), Value::String(text.into()))).into());
    table.set_path(&["numbers"], Value::List(numbers.map(Value::Number).into()));
    assert!(value(&Document::new("a", table.clone()).to_text()).is_same(&table));
}

#[test]
fn mistakes_are_named_with_line_and_column() {
    for (text, message) in [
        ("{\n  é = 1, é = 2 }", "2:10: duplicate key 'é'"),
        ("{\n  at = vector.create(1, 2, 3) }", "2:8: this file is data and is never run, so it cannot call a function"),
        ("{ f = function() end }", "1:7: this file is data and is never run, so it cannot hold a function"),
        ("{\n\n format = 2 }", "3:2: the file has format 2, and this Moonseed reads up to 1"),
        ("{ a = 1\n  b = 2 }", "2:3: expected ',' or '}', got 'b'"),
        ("{ a = 1 / 3 }", "1:9: this file is data, and holds no arithmetic"),
        ("{ a = box }", "1:7: 'box' is no value; text needs quotes"),
        ("{ \"a\": 1 }", "1:6: expected '=' after a key"),
        ("{ a = { 1, 2 }", "1:1: this table is never closed"),
        ("{ a = 'b }", "1:7: this string is not closed"),
        ("{ a = 1, 2 }", "1:10: a table is a list or has keys, not both"),
        ("{\n<<<<<<< ours\n}", "2:1: a merge has left a conflict here"),
        ("", "1:1: expected a table, which starts with '{', but the file ends"),
    ] {
        assert!(error_of(text).starts_with(&format!("a.prefab:{message}")), "{}", error_of(text));
    }
}

#[test]
fn the_limits_hold() {
    let nested = |depth: usize| "{".repeat(depth) + &"}".repeat(depth);
    assert_eq!(document(&nested(200)).to_text().lines().count(), 399);
    assert_eq!(error_of(&nested(1_000_000)), "a.prefab:1:201: tables nest at most 200 deep");
    assert!(error_of(&format!("{{{}}}", "1,".repeat(4_000_000))).ends_with("a file holds at most 4000000 values"));
    assert!(error_of(&" ".repeat((128 << 20) + 1)).ends_with("the file is over the limit of 128 MiB"));
}
