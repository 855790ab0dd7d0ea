use moonseed_base::{Error, Reflect, Result, Type, Value, api, patch, spell_path};

/// An argument that holds no function or the like.
pub(super) struct Data(pub Value);

impl Reflect for Data {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        self.0.clone()
    }

    fn from_value(value: &Value) -> Result<Self> {
        value.check_data().map(|()| Self(value.clone()))
    }
}

/// A place that both sides of a merge have changed, each in its own way.
#[derive(Reflect)]
pub(crate) struct MergeConflict {
    /// Like `entities.door.position`.
    path: String,
    /// What it was; nil if it was not there.
    base: Value,
    /// What our side has made of it.
    ours: Value,
    /// What their side has made of it.
    theirs: Value,
}

fn in_patch(error: Error) -> Error {
    error.context("argument 'changes'")
}

/// Differences between plain data, as plain data: a patch is a table of just what has changed. No function here changes
/// its arguments, or returns a table that they hold.
#[api(module = "engine.patch")]
impl PatchModule {
    /// The patch that turns one value into another. For equal ones it is empty.
    fn diff(from: Data, to: Data) -> Value {
        patch::diff(&from.0, &to.0)
    }

    /// The base with the patch applied. It need not be the base that the patch was made from.
    fn apply(base: Data, changes: Data) -> Result<Value> {
        patch::apply(&base.0, &changes.0, &mut Vec::new()).map_err(in_patch)
    }

    /// Describes the list edits that `apply` would pass over, because the base no longer has their elements.
    fn orphans(base: Data, changes: Data) -> Result<Vec<String>> {
        let mut orphans = Vec::new();
        patch::apply(&base.0, &changes.0, &mut orphans).map_err(in_patch)?;
        Ok(orphans.iter().map(Error::to_string).collect())
    }

    /// The patch that undoes what a patch does to this base.
    fn invert(base: Data, changes: Data) -> Result<Value> {
        patch::invert(&base.0, &changes.0).map_err(in_patch)
    }

    /// All that either of two versions has changed since their common base, and the conflicts. In those, ours wins.
    fn merge(base: Data, ours: Data, theirs: Data) -> (Value, Vec<MergeConflict>) {
        let mut conflicts = Vec::new();
        let merged = patch::merge(&base.0, &ours.0, &theirs.0, &mut |conflict| {
            let [base, ours, theirs] = [conflict.base, conflict.ours, conflict.theirs].map(Value::clone);
            conflicts.push(MergeConflict {
                path: spell_path(conflict.path.iter().map(String::as_str)),
                base,
                ours,
                theirs,
            });
            conflict.ours.clone()
        });
        (merged, conflicts)
    }
}
