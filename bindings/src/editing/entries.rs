use crate::Host;
use moonseed_base::{Result, Value, api};

/// For the editor, which holds a prefab's `entities` itself: what `engine.prefabs` does for a file, done for a table of
/// just those entries that matter, with `root` among them. The behaviours are those that `schema.project` last found.
/// Only the tools and specs may call these.
#[api(module = "engine.prefab_entries")]
impl EntriesModule {
    /// The entities that the entries stand for, parents first. Each has its `id`, its `parent`'s, and the fields of its
    /// description; of a component, those that some file has set. It raises if they would not load.
    fn resolve(host: &mut Host, entries: Value) -> Result<Vec<Value>> {
        host.for_editing()?.prefabs.resolve_entries(&entries)
    }

    /// The entries after what `prefabs.set` does.
    fn set(host: &mut Host, entries: Value, id: String, field: Vec<String>, value: Value) -> Result<Value> {
        host.for_editing()?.prefabs.set_in_entries(&entries, &id, &field, &value)
    }

    /// The entries after what `prefabs.revert` does.
    fn revert(host: &mut Host, entries: Value, id: String, field: Vec<String>) -> Result<Value> {
        host.for_editing()?.prefabs.revert_in_entries(&entries, &id, &field)
    }

    /// For each of some fields, the file that has the last word on it: an empty text for the entries, and false for none.
    fn origins(host: &mut Host, entries: Value, id: String, fields: Vec<Vec<String>>) -> Result<Vec<Value>> {
        host.for_editing()?.prefabs.origins_in_entries(&entries, &id, &fields)
    }
}
