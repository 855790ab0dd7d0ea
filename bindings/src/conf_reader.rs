//! Runs a `scripts/conf.lua` before there is a game, in a VM that has nothing to reach.

use crate::compiler::{Purpose, to_bytecode};
use mlua::{Lua, Table, VmState, chunk::ChunkMode};
use moonseed_base::{Error, Result, Value, fail, text};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_millis(500);
const MEMORY_LIMIT: usize = 8 << 20;
const MAX_VALUES: usize = 20_000;
const MAX_DEPTH: usize = 16;
const GLOBALS: [&str; 12] =
    ["assert", "error", "ipairs", "math", "next", "pairs", "string", "table", "tonumber", "tostring", "type", "vector"];
/// Nothing can interrupt these.
const UNBOUNDED: [(&str, &str); 4] = [("string", "find"), ("string", "split"), ("table", "sort"), ("table", "move")];

/// What is not data reads as nil.
fn to_value(value: mlua::Value, depth: usize, room: &mut usize) -> Result<Value> {
    let cost = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / 64);
    let Some(left) = room.checked_sub(cost).filter(|_| depth <= MAX_DEPTH) else { fail!("it returns too much") };
    *room = left;
    Ok(match value {
        mlua::Value::Boolean(flag) => Value::Bool(flag),
        mlua::Value::Integer(number) => Value::Number(number as f64),
        mlua::Value::Number(number) => Value::Number(number),
        mlua::Value::String(it) => Value::String(text::from_bytes(&it.as_bytes())),
        mlua::Value::Vector(it) => Value::Vector(glam::vec3(it.x(), it.y(), it.z())),
        mlua::Value::Table(table) if table.raw_len() > 0 => {
            let items = table.sequence_values().flatten();
            Value::List(items.map(|item| to_value(item, depth + 1, room)).collect::<Result<_>>()?)
        }
        mlua::Value::Table(table) => {
            let fields = table.pairs::<String, mlua::Value>().flatten();
            Value::Table(fields.map(|(key, it)| Ok((key, to_value(it, depth + 1, room)?))).collect::<Result<_>>()?)
        }
        _ => Value::Nil,
    })
}

fn run(lua: &Lua, path: &str, source: &[u8]) -> mlua::Result<mlua::Value> {
    let (globals, environment) = (lua.globals(), lua.create_table()?);
    UNBOUNDED.iter().try_for_each(|(library, name)| globals.get::<Table>(*library)?.set(*name, mlua::Nil))?;
    GLOBALS.iter().try_for_each(|name| environment.set(*name, globals.get::<mlua::Value>(*name)?))?;
    let refusal = format!("{path}: this file is read before any other, and can require none");
    let require = move |_: &Lua, (): ()| Err::<(), _>(mlua::Error::runtime(&refusal));
    environment.set("require", lua.create_function(require)?)?;
    let bytecode = to_bytecode(path, source, Purpose::default())?;
    let (started, overrun) = (Instant::now(), format!("{path}: the script ran too long and was stopped"));
    lua.set_interrupt(move |_| match started.elapsed() < TIME_LIMIT {
        true => Ok(VmState::Continue),
        false => Err(mlua::Error::runtime(&overrun)),
    });
    lua.enable_jit(false);
    lua.set_memory_limit(MEMORY_LIMIT)?;
    lua.load(bytecode).set_name(format!("@{path}")).set_mode(ChunkMode::Binary).set_environment(environment).eval()
}

fn explain(path: &str, error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => explain(path, cause),
        mlua::Error::MemoryError(_) => format!("{path}: the script took too much memory and was stopped"),
        mlua::Error::RuntimeError(message) => {
            let line = message.lines().next().unwrap_or_default();
            if line.starts_with(path) { line.to_owned() } else { format!("{path}: {line}") }
        }
        other => format!("{path}: {other}"),
    }
}

pub fn read_conf(path: &str, source: &[u8]) -> Result<Value> {
    let (lua, mut room) = (Lua::new(), MAX_VALUES);
    let returned = run(&lua, path, source).map_err(|error| Error::new(explain(path, &error)))?;
    to_value(returned, 0, &mut room).map_err(|error| error.context(path))
}
