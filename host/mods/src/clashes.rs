//! Where two mods want different things of one file or field.

use moonseed_base::{Value, overlay::Overlay, patch, spell_path};

pub struct Clash<'a> {
    pub winner: &'a str,
    pub loser: &'a str,
    /// Starts with the place in the winner.
    pub message: String,
}

/// A field, as a patch's keys and then the way inside its lists.
type Field = (Vec<String>, String);

fn list_edits(change: &Value) -> Option<&[Value]> {
    patch::is_list_edit(change).then(|| change.get("$list").as_list()).flatten()
}

/// The fields in which one change undoes an earlier one. Edits of different elements add up, and so do different keys.
fn find_overruled(new: &Value, old: &Value, (keys, inside): Field, found: &mut Vec<Field>) {
    if *old == Value::Nil {
        return;
    }
    if let Some((new, old)) = list_edits(new).zip(list_edits(old)) {
        for (new, old) in new.iter().flat_map(|new| old.iter().map(move |old| (new, old))) {
            let element = old.get("edit");
            let field = || (keys.clone(), format!("{inside}[{}]", element.get("id").as_str().unwrap_or("?")));
            match element {
                Value::Nil => {}
                _ if element.is_same(new.get("remove")) => found.push(field()),
                _ if element.is_same(new.get("edit")) => {
                    find_overruled(new.get("with"), old.get("with"), field(), found)
                }
                _ => {}
            }
        }
    } else if let Some(fields) = new.as_table().filter(|_| !patch::replaces(new) && !patch::is_removal(old)) {
        let old = if patch::replaces(old) { old.get("$set") } else { old };
        for (key, change) in fields {
            let field = match inside.is_empty() {
                true => ([&keys[..], std::slice::from_ref(key)].concat(), String::new()),
                false => (keys.clone(), format!("{inside}.{key}")),
            };
            find_overruled(change, old.get(key), field, found);
        }
    } else if !new.is_same(old) && !patch::is_list_edit(new) {
        found.push((keys, inside));
    }
}

pub fn find_clashes(overlay: &Overlay) -> Vec<Clash<'_>> {
    let mut clashes = Vec::new();
    for (path, hidden) in &overlay.hidden {
        let (file, winner) = (overlay.files[path].own_path(), &*overlay.files[path].owner);
        for loser in hidden.iter().map(|it| &*it.owner) {
            let message = format!(
                "{file}: the mods '{loser}' and '{winner}' both change {path}; '{winner}' replaces it, and wins"
            );
            clashes.push(Clash { winner, loser, message });
        }
    }
    for (path, patches) in &overlay.patches {
        for (late, early) in
            (0..patches.len()).flat_map(|turn| patches[..turn].iter().map(move |it| (&patches[turn], it)))
        {
            let (winner, loser, mut found) = (&*late.file.owner, &*early.file.owner, Vec::new());
            find_overruled(&late.changes, &early.changes, Field::default(), &mut found);
            for (keys, inside) in found {
                let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
                let (place, field) = (late.place(&keys), spell_path(keys.iter().copied()) + &inside);
                let message =
                    format!("{place}: the mods '{loser}' and '{winner}' both set {field} of {path}; '{winner}' wins");
                clashes.push(Clash { winner, loser, message });
            }
        }
    }
    clashes
}
