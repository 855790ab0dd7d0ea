use crate::{Host, Vm, VmOptions, api::PUBLIC, binding::Role};
use moonseed_assets::{MaterialDescription, ParticlesDescription, RagdollDescription, graph};
use moonseed_base::{FieldInfo, Property, RecordInfo, Reflect, Result, Type, Value, api, did_you_mean, fail};
use moonseed_world::components::Kind;

fn text(text: &str) -> Value {
    if text.is_empty() { Value::Nil } else { Value::String(text.to_owned()) }
}

/// Spelt as Lua declares a property. `field` says what holds for the values inside lists and maps too.
fn shape(ty: Type, field: Option<&FieldInfo>) -> Value {
    let named = |name: &str| Value::table([("type", text(name))]);
    let with = |mut shape: Value, key: &str, value: Value| {
        shape.set_path(&[key], value);
        shape
    };
    let shape = match ty {
        Type::Optional(inner) => return with(shape(*inner, field), "is_optional", Value::Bool(true)),
        Type::List(inner) => return with(named("table"), "items", shape(*inner, field)),
        Type::Map(inner) => return with(named("table"), "values", shape(*inner, field)),
        Type::Record(info) => return record(info),
        Type::Choice(info) => {
            with(named("string"), "choices", Value::List(info.variants.iter().map(|it| text(it.0)).collect()))
        }
        Type::Any | Type::Component(_) | Type::Function(_) => named("any"),
        Type::Bool => named("boolean"),
        Type::Number => named("number"),
        Type::Integer => named("integer"),
        Type::String => named("string"),
        Type::Vector => named("vector"),
        Type::Pair => with(named("vector"), "widget", text("pair")),
        Type::Colour => with(named("vector"), "widget", text("colour")),
        Type::Quat => named("Quat"),
        Type::Entity => named("Entity"),
    };
    let Some(FieldInfo { range, unit, asset, .. }) = field else { return shape };
    // The least that is clearly above the bound.
    let least = range.min.or(range.above.map(|above| above + 0.001)).or(matches!(ty, Type::Integer).then_some(0.0));
    let limits =
        [("min", least.to_value()), ("max", range.max.to_value()), ("unit", text(unit)), ("asset", text(asset))];
    limits.into_iter().fold(shape, |shape, (key, value)| with(shape, key, value))
}

fn record(info: &RecordInfo) -> Value {
    let stored = || info.fields.iter().enumerate().filter(|(_, field)| !field.read_only);
    let describe = |(index, field): (usize, &FieldInfo)| {
        let mut shape = shape(field.ty, Some(field));
        shape.set_path(&["doc"], text(field.doc));
        shape.set_path(&["default"], (info.default)(index));
        (field.name.to_owned(), shape)
    };
    Value::table([
        ("type", text("table")),
        ("doc", text(info.doc)),
        ("fields", Value::Table(stored().map(describe).collect())),
        ("order", Value::List(stored().map(|(_, field)| text(field.name)).collect())),
    ])
}

/// Those that do something, and do not answer a question.
fn actions_of(class: &str) -> Value {
    let functions = PUBLIC.iter().filter(|api| api.is_class && api.name == class).flat_map(|api| api.functions);
    let actions = functions.filter(|it| it.role == Role::Method && it.results.is_empty());
    Value::List(actions.map(|it| text(it.name)).collect())
}

/// For the editor: what components, behaviours and files may hold. A shape is a `PropertyOptions`, in which a table of
/// `fields` also has their `order`, and a field that may be left out `is_optional`. Only the tools and specs may call these.
#[api(module = "engine.schema")]
impl SchemaModule {
    /// The shape of each of the host's components by name, with the names of its `methods`.
    fn components(host: &mut Host) -> Result<Value> {
        let describe = |kind: Kind| {
            let mut shape = record(kind.info());
            shape.set_path(&["methods"], actions_of(kind.name()));
            (kind.name().to_owned(), shape)
        };
        host.for_editing().map(|_| Value::Table(Kind::all().map(describe).collect()))
    }

    /// The shape of what a file holds, by its name in the reference, like `MaterialDescription` or `AnimBlendNode`.
    fn of(host: &mut Host, name: String) -> Result<Value> {
        let files = [MaterialDescription::TYPE, ParticlesDescription::TYPE, RagdollDescription::TYPE];
        let record_of = |ty| if let Type::Record(info) = ty { Some(info) } else { None };
        let all: Vec<&RecordInfo> = files.into_iter().chain(graph::DESCRIPTIONS).filter_map(record_of).collect();
        match host.for_editing().map(|_| all.iter().find(|info| info.name == name))? {
            Some(info) => Ok(record(info)),
            None => fail!("there is no shape '{name}'{}", did_you_mean(&name, all.iter().map(|info| info.name))),
        }
    }

    /// Loads the game's scripts in a VM of their own, and tells of them: the `config`; the shape of each of the
    /// `behaviours`, with its `methods` and its `path`; and the `errors` of the scripts that do not load, by module.
    fn project(host: &mut Host) -> Result<Value> {
        let vm = Vm::new(host.for_editing()?.world.assets().clone(), VmOptions::default())?;
        vm.host().user_files.keep_in(None);
        let found = vm.answer("project", Value::Nil);
        for (name, shape) in found.get("behaviours").as_table().into_iter().flatten() {
            host.prefabs
                .declare(name.clone(), Ok(Property::read(&Value::table([("fields", shape.get("fields").clone())]))?));
        }
        host.prefabs.forget_blueprints();
        host.watchdog.grant(1.0);
        Ok(found)
    }
}
