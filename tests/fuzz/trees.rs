//! Changes table text value by value.

use moonseed_base::{Value, table_text::Document};
use moonseed_world::Random;

const NUMBERS: [f64; 12] = [0.0, 1.0, -1.0, 2.0, 0.5, 255.0, 65536.0, 1e9, -1e9, 4_294_967_296.0, 1e-30, 1e300];
const WORDS: [&str; 16] = [
    "$remove",
    "$set",
    "$list",
    "$entity",
    "$table",
    "$named",
    "$handle",
    "$behaviour",
    "$component",
    "$buffer",
    "$vector",
    "@list",
    "@pairs",
    "@class",
    "id",
    "",
];

struct Dice(Random);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        (self.0.fraction() * count as f64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Walks down from a value, and stops somewhere.
    fn place<'a>(&mut self, value: &'a mut Value) -> &'a mut Value {
        let keys: Vec<String> = value.as_table().into_iter().flat_map(|table| table.keys().cloned()).collect();
        let count = keys.len().max(value.as_list().map_or(0, <[Value]>::len));
        if count == 0 || self.below(12) == 0 {
            return value;
        }
        let chosen = self.below(count);
        match value {
            Value::List(items) => self.place(&mut items[chosen]),
            Value::Table(table) => self.place(table.slot(&keys[chosen])),
            other => other,
        }
    }
}

/// `None` if it does not parse.
pub fn change(text: &[u8], seed: u32) -> Option<String> {
    let (mut whole, mut dice) = (Document::parse("input", text).ok()?.into_value(), Dice(Random::new(seed.into())));
    let other = dice.place(&mut whole).clone();
    let other_key = other.as_table().and_then(|table| table.keys().last().cloned());
    let key = other_key.filter(|_| dice.below(2) == 0).unwrap_or_else(|| (*dice.pick(&WORDS)).into());
    match (dice.below(10), dice.place(&mut whole)) {
        (0..6, Value::Number(number)) => *number = *dice.pick(&[NUMBERS, NUMBERS.map(|it| it + *number)].concat()),
        (0..6, Value::Bool(flag)) => *flag = !*flag,
        (0..2, Value::String(text)) => *text = text.chars().take(dice.below(text.len())).collect(),
        (2..4, Value::String(text)) => text.push_str(dice.pick::<&str>(&["0", "/", ":", "#1/", "é", "ff"])),
        (0..3, Value::List(items)) if !items.is_empty() => drop(items.remove(dice.below(items.len()))),
        (3..6, Value::List(items)) if !items.is_empty() => {
            items.insert(dice.below(items.len()), dice.pick(items).clone())
        }
        (0..4, Value::Table(table)) => table.retain(|_, _| dice.below(4) > 0),
        (4..6, Value::Table(table)) => *table.slot(&key) = other,
        (6, place) => *place = Value::table([(&key, std::mem::take(place))]),
        (7, place) => {
            *place = dice.pick(&[Value::Bool(true), Value::Number(1.0), Value::String(key), Value::table([])]).clone()
        }
        (_, place) => *place = other,
    }
    whole.as_table().is_some().then(|| Document::new("input", whole).to_text())
}
