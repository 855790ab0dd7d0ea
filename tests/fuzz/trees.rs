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

    /// Any of the values in a tree, each as likely as the others.
    fn place<'a>(&mut self, value: &'a mut Value) -> &'a mut Value {
        nth(self.below(size(value)), value)
    }
}

fn size(value: &Value) -> usize {
    let fields = value.as_table().into_iter().flatten().map(|(_, field)| field);
    1 + fields.chain(value.as_list().unwrap_or_default()).map(size).sum::<usize>()
}

/// Parents come before their children.
fn nth(number: usize, value: &mut Value) -> &mut Value {
    let Some(mut left) = number.checked_sub(1) else { return value };
    let mut holds_it = |child: &Value| left.checked_sub(size(child)).map(|rest| left = rest).is_none();
    let child = match value {
        Value::List(items) => items.iter_mut().find(|item| holds_it(item)),
        Value::Table(table) => {
            let key = table.iter().find(|(_, field)| holds_it(field)).map(|(key, _)| key.clone());
            table.get_mut(&key.unwrap())
        }
        _ => None,
    };
    nth(left, child.unwrap())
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
