use moonseed_base::{Property, Result, Value, api, normalise_path, table_text::Document};
use moonseed_world::World;

const FORMAT: u32 = 1;

fn read(world: &World, path: &str) -> Result<Document> {
    let document = Document::read(world.assets().files(), &normalise_path(path)?)?;
    document.check_format(FORMAT).map(|()| document)
}

/// The host's half of game data, and of the shapes that Lua declares.
#[api(module = "engine.internal.data_store")]
impl DataStoreModule {
    /// A path as the watcher spells it.
    fn normalise(path: String) -> Result<String> {
        normalise_path(&path)
    }

    /// What a data file holds, checked against a shape.
    fn read(world: &World, path: String, shape: Value) -> Result<Value> {
        let document = read(world, &path)?;
        let mut value = document.value().clone();
        value.set_path(&["format"], Value::Nil);
        Property::read(&shape)?.conform(&value).map_err(|error| document.blame(error))
    }

    /// Why a data file cannot be read, or else which of the files that it names are missing.
    fn problems(world: &World, path: String) -> Vec<String> {
        let missing = |document: Document| {
            let errors = world.assets().files().missing_among(document.value(), &|_| false);
            errors.into_iter().map(|error| document.blame(error).to_string()).collect()
        };
        read(world, &path).map_or_else(|error| vec![error.to_string()], missing)
    }

    /// A value checked against a shape, or else nil and what is wrong.
    fn conform(shape: Value, value: Value) -> Result<(Value, Option<String>)> {
        let conformed = Property::read(&shape)?.conform(&value);
        Ok(conformed.map_or_else(|error| (Value::Nil, Some(error.to_string())), |value| (value, None)))
    }

    /// Raises unless a value is plain data.
    fn check(value: Value) -> Result<()> {
        value.check_data()
    }
}
