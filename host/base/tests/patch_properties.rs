//! What must hold for any values, tried on many seeded ones. Few keys and few scalars make equal parts common.

use moonseed_base::{Value, patch, table_text::Document};

const CASES: u64 = 20_000;
const KEYS: [&str; 9] = ["a", "b", "c", "d", "id", "$remove", "$$list", "$entity", "with"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn value(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 4 } else { 9 }) {
            0 => Value::Bool(self.below(2) == 0),
            1 => Value::Number([0.0, -0.0, 1.0, 0.1, 1e300, f64::NAN][self.below(6)]),
            2 => Value::String(["", "x", "y", "é\n"][self.below(4)].into()),
            3 => Value::List((0..3).map(|_| Value::Number(self.below(2) as f64)).collect()),
            4 | 5 => Value::List((0..self.below(7)).map(|_| self.value(depth - 1)).collect()),
            6 => Value::List((0..self.below(6)).map(|id| self.element(id, depth - 1)).collect()),
            _ => {
                Value::Table((0..self.below(5)).map(|_| (KEYS[self.below(9)].into(), self.value(depth - 1))).collect())
            }
        }
    }

    fn element(&mut self, id: usize, depth: usize) -> Value {
        Value::table([("id", Value::Number(id as f64)), ("a", self.value(depth)), ("b", self.value(0))])
    }

    /// A value that is mostly like another.
    fn edited(&mut self, value: &Value) -> Value {
        let mut edited = match value {
            Value::List(items) => Value::List(items.iter().map(|item| self.edited(item)).collect()),
            Value::Table(table) => Value::Table(table.iter().map(|(key, it)| (key.clone(), self.edited(it))).collect()),
            other => other.clone(),
        };
        match (self.below(12), &mut edited) {
            (0, whole) => *whole = self.value(2),
            (1 | 2, Value::List(items)) => items.insert(self.below(items.len() + 1), self.value(1)),
            (3 | 4, Value::List(items)) if !items.is_empty() => drop(items.remove(self.below(items.len()))),
            (5 | 6, Value::List(items)) if !items.is_empty() => {
                let moved = items.remove(self.below(items.len()));
                items.insert(self.below(items.len() + 1), moved);
            }
            (1, Value::Table(table)) => *table.slot(KEYS[self.below(9)]) = self.value(1),
            (2, Value::Table(table)) => drop(table.remove(KEYS[self.below(9)])),
            _ => {}
        }
        edited
    }
}

fn for_each_seed(check: impl Fn(&mut Dice)) {
    (0..CASES).for_each(|seed| check(&mut Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15))));
}

#[track_caller]
fn applied(base: &Value, patch: &Value) -> Value {
    let mut orphans = Vec::new();
    let result = patch::apply(base, patch, &mut orphans).unwrap_or_else(|error| panic!("{error}: {patch}"));
    assert_eq!(orphans, [], "{patch} on {base}");
    result
}

#[track_caller]
fn assert_same(actual: &Value, expected: &Value) {
    assert!(actual.is_same(expected), "got {actual}, expected {expected}");
}

#[test]
fn applying_a_diff_gives_its_target_also_through_text() {
    for_each_seed(|dice| {
        let from = dice.value(3);
        let to = if dice.below(8) == 0 { dice.value(3) } else { dice.edited(&from) };
        let patch = patch::diff(&from, &to);
        assert_eq!(patch.is_empty(), from.is_same(&to), "{from} to {to}");
        let text = Document::new("patch", Value::table([("patch", patch)])).to_text();
        assert_same(&applied(&from, crate::value(&text).get("patch")), &to);
    });
}

#[test]
fn the_inverse_undoes() {
    for_each_seed(|dice| {
        let base = dice.value(3);
        let patch = patch::diff(&base, &dice.edited(&base));
        assert_same(&applied(&applied(&base, &patch), &patch::invert(&base, &patch).unwrap()), &base);
    });
}

#[test]
fn patches_to_different_fields_commute_and_merge() {
    for_each_seed(|dice| {
        let fields: Vec<Value> = (0..4).map(|_| dice.value(2)).collect();
        let edits: Vec<Value> = fields.iter().map(|field| dice.edited(field)).collect();
        let owners: Vec<usize> = (0..4).map(|_| dice.below(2)).collect();
        // Two of the fields lie in one element of a list, and a third in another.
        let version = |sides: &[usize]| {
            let field = |at: usize| if sides.contains(&owners[at]) { edits[at].clone() } else { fields[at].clone() };
            let first = Value::table([("id", Value::Number(1.0)), ("a", field(0)), ("b", field(1))]);
            let second = Value::table([("id", Value::Number(2.0)), ("a", field(2))]);
            Value::table([("list", Value::List(vec![first, second])), ("other", field(3))])
        };
        let (base, both) = (version(&[]), version(&[0, 1]));
        let [ours, theirs] = [0, 1].map(|side| patch::diff(&base, &version(&[side])));
        assert_same(&applied(&applied(&base, &ours), &theirs), &both);
        assert_same(&applied(&applied(&base, &theirs), &ours), &both);
        assert_same(&patch::merge(&base, &version(&[0]), &version(&[1]), &mut |it| panic!("{:?}", it.path)), &both);
    });
}

#[test]
fn an_amended_patch_gives_what_is_wanted() {
    for_each_seed(|dice| {
        let base = dice.value(3);
        let current = dice.edited(&base);
        let (wanted, mut result) = (dice.edited(&current), base.clone());
        if let Some(amended) = patch::amend(&base, patch::change(&base, &current).as_ref(), &wanted).unwrap() {
            patch::apply_change(&mut result, &amended, &mut Vec::new()).unwrap();
        }
        assert_same(&result, &wanted);
    });
}

#[test]
fn a_merge_of_lists_keeps_each_element_that_neither_side_removed_once() {
    for_each_seed(|dice| {
        let base: Vec<Value> = (0..8).map(|id| dice.element(id, 0)).collect();
        let [ours, theirs] = [100, 200].map(|first_new| {
            let mut list = base.clone();
            for new in first_new..first_new + dice.below(4) {
                let taken = list.remove(dice.below(list.len()));
                list.insert(dice.below(list.len() + 1), if dice.below(2) == 0 { taken } else { dice.element(new, 0) });
            }
            list
        });
        let lists = [&base, &ours, &theirs].map(|list| Value::List(list.clone()));
        let merged = patch::merge(&lists[0], &lists[1], &lists[2], &mut |it| panic!("{:?}", it.path));
        for element in base.iter().chain(&ours).chain(&theirs) {
            let count = |list: &[Value]| list.iter().filter(|other| other.is_same(element)).count();
            assert_eq!(
                count(merged.as_list().unwrap()),
                count(&ours) + count(&theirs) - count(&base).min(count(&ours) + count(&theirs))
            );
        }
    });
}
