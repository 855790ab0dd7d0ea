//! The fields of a value.

use crate::Value;

/// Names and values, sorted by name. A level holds many thousands of small ones, and as one short list each they take a
/// fifth of the memory of trees, and are that much quicker to go through.
///
/// One `insert` or `remove` moves the entries after it, so many go through `collect`, `extend` or `retain`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table(Vec<(String, Value)>);

impl Table {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(name, _)| name.as_str().cmp(key))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        // In a few entries this is quicker, as most names differ in their length alone.
        match self.0.len() {
            ..=8 => self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value),
            _ => self.position(key).ok().map(|at| &self.0[at].1),
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).ok().map(|at| &mut self.0[at].1)
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The value under a key, which is `Nil` if there was none.
    pub fn slot(&mut self, key: &str) -> &mut Value {
        let at = self.position(key).unwrap_or_else(|at| {
            // Most stay this small, and a list would at once make room for four.
            if self.0.len() < 4 {
                self.0.reserve_exact(1);
            }
            self.0.insert(at, (key.to_owned(), Value::Nil));
            at
        });
        &mut self.0[at].1
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).ok().map(|at| self.0.remove(at).1)
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&str, &Value) -> bool) {
        self.0.retain(|(name, value)| keeps(name, value));
    }

    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|(name, _)| name)
    }

    /// Of two entries with one key, the later stays.
    fn put_in_order(&mut self) {
        if !self.0.is_sorted_by(|a, b| a.0 < b.0) {
            self.0.sort_by(|a, b| a.0.cmp(&b.0));
            self.0.dedup_by(|later, earlier| {
                let is_same_key = later.0 == earlier.0;
                if is_same_key {
                    std::mem::swap(later, earlier);
                }
                is_same_key
            });
        }
    }
}

impl Extend<(String, Value)> for Table {
    fn extend<I: IntoIterator<Item = (String, Value)>>(&mut self, entries: I) {
        let length = self.len();
        self.0.extend(entries);
        if self.len() > length {
            self.put_in_order();
        }
    }
}

impl FromIterator<(String, Value)> for Table {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        let mut table = Self(entries.into_iter().collect());
        table.put_in_order();
        table
    }
}

impl<const N: usize> From<[(String, Value); N]> for Table {
    fn from(entries: [(String, Value); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl IntoIterator for Table {
    type Item = (String, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Table {
    type Item = (&'a String, &'a Value);
    type IntoIter = std::iter::Map<std::slice::Iter<'a, (String, Value)>, fn(&'a (String, Value)) -> Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().map(|(name, value)| (name, value))
    }
}
