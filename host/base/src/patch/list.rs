//! Edits to lists. Each names elements as they are in the base, so no edit depends on another.

use super::{
    alignment::{Alignment, Identity, Positions, likeness, positions},
    apply_change, change, inside,
};
use crate::{Error, Reflect, Result, Table, Value, did_you_mean, fail};

const VERBS: [&str; 4] = ["edit", "insert", "move", "remove"];
const DETAILS: [&str; 4] = ["with", "after", "before", "nth"];
/// Telling equal elements apart takes a look at each. Past this many looks, the list is replaced as a whole.
const MAX_LOOKS: usize = 4_000_000;

struct Edit<'a> {
    verb: &'a str,
    subject: &'a Value,
    with: &'a Value,
    after: Option<Identity<'a>>,
    before: Option<Identity<'a>>,
    /// Which of the places that fit equally well, from 0.
    nth: usize,
}

impl<'a> Edit<'a> {
    fn read(edit: &'a Value) -> Result<Self> {
        let fields = edit.as_table().ok_or_else(|| edit.mismatch("a list edit, like { insert = \"sword\" }"))?;
        if let Some(key) = fields.keys().find(|key| !VERBS.contains(&key.as_str()) && !DETAILS.contains(&key.as_str()))
        {
            fail!("a list edit has no field '{key}'{}", did_you_mean(key, VERBS.into_iter().chain(DETAILS)));
        }
        let [verb] = VERBS.into_iter().filter(|verb| fields.contains_key(verb)).collect::<Vec<_>>()[..] else {
            fail!("a list edit has just one of edit, insert, move and remove");
        };
        if fields.contains_key("with") != (verb == "edit") {
            fail!("'edit' and 'with' go together");
        }
        let nth = Option::<u32>::from_value(edit.get("nth")).map_err(|error| error.within("nth"))?;
        let [after, before] = ["after", "before"].map(|side| fields.get(side).map(Identity::of));
        let nth = nth.unwrap_or(1).saturating_sub(1) as usize;
        Ok(Self { verb, subject: edit.get(verb), with: edit.get("with"), after, before, nth })
    }
}

struct Base<'a> {
    elements: &'a [Value],
    positions: Positions<'a>,
}

impl<'a> Base<'a> {
    fn new(elements: &'a [Value]) -> Self {
        Self { elements, positions: positions(elements) }
    }

    fn all(&self, identity: Identity<'a>) -> &[usize] {
        self.positions.get(&identity).map_or(&[], Vec::as_slice)
    }

    /// `None` beyond either end.
    fn identity_at(&self, position: Option<usize>) -> Option<Identity<'a>> {
        self.elements.get(position?).map(Identity::of)
    }

    /// How many of the element's two neighbours are the ones that the edit names.
    fn neighbours_fitting(&self, at: usize, edit: &Edit) -> usize {
        usize::from(self.identity_at(at.checked_sub(1)) == edit.after)
            + usize::from(self.identity_at(Some(at + 1)) == edit.before)
    }

    /// The elements that an edit may mean.
    fn subjects(&self, edit: &Edit<'a>) -> Vec<usize> {
        let equal = self.all(Identity::of(edit.subject));
        if edit.verb == "move" || equal.len() > 1 && edit.after.is_none() && edit.before.is_none() {
            return equal.to_vec();
        } else if !equal.is_empty() {
            return best(equal.iter().copied(), |at| self.neighbours_fitting(at, edit));
        }
        // A record that the base has edited since is known by its neighbours and by what is left of it.
        let beside = |side: Option<Identity<'a>>, offset: isize, end: usize| match side {
            Some(side) => self.all(side).iter().filter_map(|at| at.checked_add_signed(offset)).collect(),
            None => vec![end],
        };
        let nearby = [beside(edit.after, 1, 0), beside(edit.before, -1, self.elements.len().saturating_sub(1))];
        let is_it = |&at: &usize| {
            let Some(element) = self.elements.get(at) else { return false };
            let is_neighbour = [edit.after, edit.before].contains(&Some(Identity::of(element)));
            let share = likeness(element, edit.subject).unwrap_or(0.0);
            !is_neighbour && (share >= 0.5 || share > 0.0 && self.neighbours_fitting(at, edit) == 2)
        };
        best(nearby.into_iter().flatten().filter(is_it), |at| self.neighbours_fitting(at, edit))
    }

    /// The places that an insert or a move may mean, each as the position of the element that follows it.
    fn places(&self, edit: &Edit<'a>) -> Vec<usize> {
        let [after, before] = [edit.after, edit.before].map(|side| side.map_or(&[][..], |side| self.all(side)));
        match (after, before) {
            ([], []) => vec![self.elements.len()],
            ([], before) => before.to_vec(),
            _ => best(after.iter().map(|at| at + 1), |at| usize::from(self.identity_at(Some(at)) == edit.before)),
        }
    }

    fn subject(&self, edit: &Edit<'a>) -> Option<usize> {
        pick(&self.subjects(edit), if edit.verb == "move" { 0 } else { edit.nth })
    }
}

fn best(positions: impl Iterator<Item = usize>, score: impl Fn(usize) -> usize) -> Vec<usize> {
    let scored: Vec<_> = positions.map(|at| (score(at), at)).collect();
    let highest = scored.iter().map(|(score, _)| *score).max();
    scored.into_iter().filter(|(score, _)| Some(*score) == highest).map(|(_, at)| at).collect()
}

fn pick(positions: &[usize], nth: usize) -> Option<usize> {
    positions.get(nth).or(positions.last()).copied()
}

pub(super) fn apply(base: &[Value], edits: &[Value], orphans: &mut Vec<Error>) -> Result<Vec<Value>> {
    enum Arrival<'a> {
        New(&'a Value),
        Moved(usize),
    }
    let (base, mut slots) = (Base::new(base), base.to_vec());
    let (mut arrivals, mut has_moved) = (Vec::new(), vec![false; slots.len()]);
    for (edit, number) in edits.iter().zip(1..) {
        inside(&format!("[{number}]"), orphans, |orphans| {
            let edit = Edit::read(edit)?;
            let place = || pick(&base.places(&edit), edit.nth).unwrap_or(0);
            let is_known = edit.verb != "insert" || Identity::of(edit.subject).is_id;
            match (edit.verb, is_known.then(|| base.subject(&edit)).flatten()) {
                // The base has gained an element of this id since, and there can be only one.
                ("insert", Some(at)) => slots[at] = edit.subject.clone(),
                ("insert", None) => arrivals.push((place(), Arrival::New(edit.subject))),
                ("remove", Some(at)) => slots[at] = Value::Nil,
                ("move", Some(at)) => {
                    has_moved[at] = true;
                    arrivals.push((place(), Arrival::Moved(at)));
                }
                (_, Some(at)) if slots[at] == Value::Nil => {}
                (_, Some(at)) => inside("with", orphans, |orphans| apply_change(&mut slots[at], edit.with, orphans))?,
                (verb, None) => orphans.push(Error::new(format!("the list has no element {} to {verb}", edit.subject))),
            }
            Ok(())
        })?;
    }
    let staying = (0..slots.len()).filter(|&at| !has_moved[at]).map(|at| (at, Arrival::Moved(at)));
    arrivals.extend(staying);
    arrivals.sort_by_key(|(place, _)| *place);
    let elements = arrivals.into_iter().map(|(_, arrival)| match arrival {
        Arrival::New(element) => element.clone(),
        Arrival::Moved(at) => std::mem::take(&mut slots[at]),
    });
    Ok(elements.filter(|element| *element != Value::Nil).collect())
}

/// Writes edits that [`apply`] is sure to take for the right elements.
struct Writer<'a> {
    base: Base<'a>,
    edits: Vec<Value>,
    looks: usize,
}

impl<'a> Writer<'a> {
    /// `meant` is a position among those that `candidates` gives.
    fn push(
        &mut self,
        mut fields: Table,
        edit: Edit<'a>,
        meant: usize,
        candidates: fn(&Base<'a>, &Edit<'a>) -> Vec<usize>,
    ) -> Option<()> {
        let named = [Some(Identity::of(edit.subject)), edit.after, edit.before];
        self.looks += named.into_iter().flatten().map(|it| self.base.all(it).len().saturating_sub(1)).sum::<usize>();
        let nth =
            candidates(&self.base, &edit).iter().position(|&at| at == meant).filter(|_| self.looks < MAX_LOOKS)?;
        let sides = [("after", edit.after), ("before", edit.before)];
        fields.extend(sides.into_iter().filter_map(|(side, it)| Some((side.to_owned(), it?.selector()))));
        fields.extend((nth > 0).then(|| ("nth".to_owned(), Value::Number(nth as f64 + 1.0))));
        self.edits.push(Value::Table(fields));
        Some(())
    }

    fn edit_or_remove(&mut self, at: usize, with: Option<Value>) -> Option<()> {
        let (subject, verb) = (&self.base.elements[at], if with.is_some() { "edit" } else { "remove" });
        let needs_neighbours = likeness(subject, subject).is_some() || self.base.all(Identity::of(subject)).len() > 1;
        let [after, before] =
            [at.checked_sub(1), Some(at + 1)].map(|side| self.base.identity_at(side).filter(|_| needs_neighbours));
        let mut fields = Table::from([(verb.to_owned(), Identity::of(subject).selector())]);
        fields.extend(with.map(|with| ("with".to_owned(), with)));
        self.push(fields, Edit { verb, subject, with: &Value::Nil, after, before, nth: 0 }, at, Base::subjects)
    }

    fn insert_or_move(&mut self, verb: &'a str, subject: &'a Value, place: usize, is_appended: bool) -> Option<()> {
        let [after, before] =
            [place.checked_sub(1), Some(place)].map(|side| self.base.identity_at(side).filter(|_| !is_appended));
        let named = if verb == "move" { Identity::of(subject).selector() } else { subject.clone() };
        let edit = Edit { verb, subject, with: &Value::Nil, after, before, nth: 0 };
        self.push(Table::from([(verb.to_owned(), named)]), edit, place, Base::places)
    }
}

/// `None` where the list must be replaced as a whole.
pub(super) fn diff(old: &[Value], new: &[Value]) -> Option<Vec<Value>> {
    diff_with(old, new, |at, element| change(&old[at], element))
}

/// `change_of` gives the change from the old element at a position to its new version.
fn diff_with(
    old: &[Value],
    new: &[Value],
    mut change_of: impl FnMut(usize, &Value) -> Option<Value>,
) -> Option<Vec<Value>> {
    let mut writer = Writer { base: Base::new(old), edits: Vec::new(), looks: 0 };
    let shares_an_id = |positions: &Positions| positions.iter().any(|(it, all)| it.is_id && all.len() > 1);
    if shares_an_id(&writer.base.positions) || shares_an_id(&positions(new)) {
        return None;
    }
    let mut alignment = Alignment::new(old, new);
    // A move cannot say which of several equal elements it means.
    for (source, _) in alignment.sources.iter_mut().zip(&alignment.stays).filter(|(_, stays)| !**stays) {
        source.take_if(|at| writer.base.all(Identity::of(&old[*at])).len() > 1);
    }
    let targets = alignment.targets(old.len());
    for (at, target) in targets.iter().enumerate() {
        match target.map(|target| change_of(at, &new[target])) {
            Some(None) => {}
            with => writer.edit_or_remove(at, with.flatten())?,
        }
    }
    // What replaces the last element stays in its place when the base grows.
    let end_is_replaced = targets.last() == Some(&None);
    for (at, place) in alignment.gaps(old.len()).into_iter().enumerate().filter(|(at, _)| !alignment.stays[*at]) {
        let (verb, subject) = alignment.sources[at].map_or(("insert", &new[at]), |source| ("move", &old[source]));
        writer.insert_or_move(verb, subject, place, place == old.len() && !end_is_replaced)?;
    }
    Some(writer.edits)
}

/// See [`super::amend`].
pub(super) fn amend(base: &[Value], stored: &[Value], wanted: &[Value]) -> Result<Option<Vec<Value>>> {
    let (found, mut withs, mut orphaned) = (Base::new(base), vec![None; base.len()], Vec::new());
    for value in stored {
        let edit = Edit::read(value)?;
        match (edit.verb, found.subject(&edit)) {
            ("edit", Some(at)) => withs[at] = Some(edit.with),
            ("edit" | "move" | "remove", None) => orphaned.push(value.clone()),
            _ => {}
        }
    }
    let change_of = |at: usize, element: &Value| {
        super::amend(&base[at], withs[at], element).unwrap_or_else(|_| change(&base[at], element))
    };
    Ok(diff_with(base, wanted, change_of).map(|edits| [edits, orphaned].concat()))
}
