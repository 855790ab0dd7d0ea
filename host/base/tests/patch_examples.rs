//! What patches look like, and what they do to a base that has changed since.

use crate::value;
use moonseed_base::{Value, patch};

/// Applies the change from `old` to `edited` on `new`. Returns the result, and how many edits found no target.
fn rebased(old: &str, edited: &str, new: &str) -> (Value, usize) {
    let mut orphans = Vec::new();
    (patch::apply(&value(new), &patch::diff(&value(old), &value(edited)), &mut orphans).unwrap(), orphans.len())
}

#[test]
fn a_patch_holds_only_what_changed() {
    for (from, to, expected) in [
        ("{ a = 1, b = { c = 2, d = 3 } }", "{ a = 1, b = { c = 2, d = 4 } }", "{ b = { d = 4 } }"),
        ("{ a = 1, b = 2 }", "{ b = 2 }", "{ a = { ['$remove'] = true } }"),
        ("{ at = { 1, 2, 3 } }", "{ at = { 1, 5, 3 } }", "{ at = { 1, 5, 3 } }"),
        ("{ 'a', 'b' }", "{ 'a', 'b', 'v' }", "{ ['$list'] = { { insert = 'v' } } }"),
        (
            "{ { id = 'a', n = 1 }, { id = 'b', n = 1 } }",
            "{ { id = 'a', n = 1 }, { id = 'b', n = 2 } }",
            "{ ['$list'] = { { edit = { id = 'b' }, with = { n = 2 } } } }",
        ),
    ] {
        assert_eq!(patch::diff(&value(from), &value(to)), value(expected));
    }
}

#[test]
fn list_edits_find_their_elements_in_a_base_that_has_changed() {
    for (old, edited, new, expected) in [
        ("{ 'a', 'b' }", "{ 'a', 'B', 'v' }", "{ 'x', 'a', 'b' }", "{ 'x', 'a', 'B', 'v' }"),
        ("{ 'a', 'b', 'c' }", "{ 'a', 'v', 'b', 'c' }", "{ 'b', 'c' }", "{ 'v', 'b', 'c' }"),
        ("{ 'a', 'b', 'c' }", "{ 'c', 'a', 'b' }", "{ 'a', 'x', 'b', 'c' }", "{ 'c', 'a', 'x', 'b' }"),
        // Equal elements are told apart by their neighbours.
        (
            "{ 'a', 'o', 'b', 'o', 'c' }",
            "{ 'a', 'o', 'b', 'c' }",
            "{ 'o', 'a', 'o', 'b', 'o', 'c' }",
            "{ 'o', 'a', 'o', 'b', 'c' }",
        ),
        // So is a record without an id that both have edited.
        (
            "{ { item = 'a', n = 1, w = 1 }, { item = 'b', n = 1, w = 1 } }",
            "{ { item = 'a', n = 1, w = 1 }, { item = 'b', n = 5, w = 1 } }",
            "{ 'x', { item = 'a', n = 1, w = 1 }, { item = 'b', n = 1, w = 9 } }",
            "{ 'x', { item = 'a', n = 1, w = 1 }, { item = 'b', n = 5, w = 9 } }",
        ),
        ("{}", "{ { id = 1, n = 5 } }", "{ { id = 1, n = 0 } }", "{ { id = 1, n = 5 } }"),
    ] {
        assert_eq!(rebased(old, edited, new), (value(expected), 0), "{edited}");
    }
}

#[test]
fn an_edit_whose_element_is_gone_does_not_land_on_one_like_it() {
    let (old, edited) =
        ("{ { item = 'b', n = 1 }, { item = 'c', n = 1 } }", "{ { item = 'b', n = 5 }, { item = 'c', n = 1 } }");
    assert_eq!(rebased(old, edited, "{ { item = 'c', n = 1 } }"), (value("{ { item = 'c', n = 1 } }"), 1));
}

#[test]
fn amending_keeps_overrides_that_equal_the_base_or_have_lost_their_target() {
    let stored =
        "{ same = 1, list = { ['$list'] = { { edit = { id = 1 }, with = { a = 1, b = B } }, { remove = 'gone' } } } }";
    let amended = patch::amend(
        &value("{ same = 1, list = { { id = 1, a = 1, b = 1 } } }"),
        Some(&value(&stored.replace('B', "2"))),
        &value("{ same = 1, list = { { id = 1, a = 1, b = 3 } } }"),
    );
    assert_eq!(amended.unwrap(), Some(value(&stored.replace('B', "3"))));
}

#[test]
fn a_merge_finds_conflicts_inside_lists_and_inside_stored_patches() {
    let conflicts = |versions: [&str; 3]| {
        let ([base, ours, theirs], mut paths) = (versions.map(value), Vec::new());
        patch::merge(&base, &ours, &theirs, &mut |conflict| {
            paths.push(conflict.path.join(" "));
            conflict.ours.clone()
        });
        paths
    };
    let edit = |with: &str| format!("{{ ['$list'] = {{ {{ edit = {{ id = 'b' }}, with = {{ {with} }} }} }} }}");
    assert_eq!(conflicts(["{ 'a', 'b', 'c' }", "{ 'a', 'B1', 'c' }", "{ 'a', 'B2', 'c' }"]), ["[2]"]);
    assert_eq!(conflicts(["{}", &edit("n = 1"), &edit("n = 2")]), ["$list [1] with n"]);
    assert_eq!(conflicts(["{}", &edit("n = 1"), &edit("m = 2")]), [""; 0]);
    assert_eq!(conflicts(["{}", &edit("n = 1"), "{ ['$list'] = { { remove = { id = 'b' } } } }"]), ["$list [1]"]);
    assert_eq!(conflicts(["{}", "{ hat = { ['$remove'] = true } }", "{ hat = { name = 'x' } }"]), ["hat"]);
}

#[test]
fn a_long_list_of_equal_elements_is_replaced_whole_rather_than_searched_for_each_edit() {
    let list = |period: usize| Value::List((0..100_000).map(|at| Value::Bool(at % period == 0)).collect());
    assert_eq!(patch::diff(&list(2), &list(3)), list(3));
}

#[test]
fn a_wrong_patch_is_refused_with_its_path() {
    for (wrong, message) in [
        (
            "{ a = { ['$list'] = { { insrt = 1 } } } }",
            "a.$list[1]: a list edit has no field 'insrt'; did you mean 'insert'?",
        ),
        ("{ a = { ['$remove'] = true, b = 1 } }", "a: '$remove' must be the only key of its table"),
        ("{ a = { ['$list'] = { { edit = 1 } } } }", "'edit' and 'with' go together"),
    ] {
        let error = patch::apply(&value("{}"), &value(wrong), &mut Vec::new()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
