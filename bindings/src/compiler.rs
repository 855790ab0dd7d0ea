//! Turns scripts into functions.

use crate::{VmOptions, closures};
use mlua::{Function, Lua, LuaString, Table, chunk::Compiler};
use moonseed_base::{Files, text};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc};

/// For each file, how often each of its lines ran.
pub type LineCounts = BTreeMap<String, BTreeMap<usize, u64>>;

pub(crate) struct ScriptCompiler {
    files: Arc<Files>,
    runs_specs: bool,
    is_debugged: bool,
    /// The game's files that have been compiled, when their lines are being counted.
    counted: Option<RefCell<Vec<(String, Function)>>>,
}

impl ScriptCompiler {
    pub fn new(files: Arc<Files>, options: &VmOptions) -> Rc<Self> {
        let (runs_specs, is_debugged) = (options.runs_specs, options.debugger.is_some());
        Rc::new(Self { files, runs_specs, is_debugged, counted: options.counts_lines.then(RefCell::default) })
    }

    pub fn load_file(&self, lua: &Lua, path: &str) -> mlua::Result<Function> {
        let source = self.files.read(path).map_err(mlua::Error::runtime)?;
        self.compile(lua, path, &source, lua.globals())
    }

    fn compile(&self, lua: &Lua, path: &str, source: &[u8], environment: Table) -> mlua::Result<Function> {
        let inner = path.strip_prefix("mods/").and_then(|rest| rest.split_once('/')).map_or(path, |(_, inner)| inner);
        let is_game =
            !inner.ends_with("_spec.lua") && !inner.starts_with("scripts/engine/") && !inner.starts_with("tests/");
        let is_tool = inner.starts_with("scripts/editor/");
        let counted = self.counted.as_ref().filter(|_| is_game && (!is_tool || self.files.is_in_folder(path)));
        // Making machine code takes longer than a spec runs, and longer than most of the engine's Lua ever will.
        // A debugger can neither stop in it nor see its locals.
        let is_native = is_game && !is_tool || source.starts_with(b"--!native");
        lua.enable_jit(is_native && !self.runs_specs && !self.is_debugged);
        let is_debugged = self.is_debugged && !path.starts_with("scripts/engine/");
        let function = load(
            lua,
            path,
            &to_bytecode(path, source, Purpose { counts_lines: counted.is_some(), is_debugged })?,
            environment,
        )?;
        counted.inspect(|counted| counted.borrow_mut().push((path.to_owned(), function.clone())));
        Ok(function)
    }

    pub fn add_line_counts(&self, counts: &mut LineCounts) {
        for (path, chunk) in self.counted.iter().flat_map(RefCell::take) {
            let lines = counts.entry(path).or_default();
            chunk.coverage(|function| {
                for (line, &hits) in function.hits.iter().enumerate().filter(|(_, hits)| **hits >= 0) {
                    *lines.entry(line).or_default() += hits as u64;
                }
            });
        }
    }

    /// These return nil on failure, since an error raised through mlua would not be a string.
    pub fn install(self: &Rc<Self>, lua: &Lua, raw: &Table) -> mlua::Result<()> {
        let (files, compiler) = (self.files.clone(), self.clone());
        let read_file = move |lua: &Lua, path: LuaString| match files.read(&text::from_bytes(&path.as_bytes())) {
            Ok(bytes) => Ok((Some(lua.create_string(text::decode(&bytes))?), None)),
            Err(error) => Ok((None, Some(error.to_string()))),
        };
        let compile = move |lua: &Lua, (path, source, environment): (String, LuaString, Table)| {
            Ok(match compiler.compile(lua, &path, &source.as_bytes(), environment) {
                Ok(function) => (Some(function), None),
                Err(mlua::Error::RuntimeError(message)) => (None, Some(message)),
                Err(other) => (None, Some(format!("{path}: {other}"))),
            })
        };
        let purpose = Purpose { is_debugged: self.is_debugged, ..Purpose::default() };
        let rebuild_closure =
            move |lua: &Lua, (path, old, line, new, environment): (String, LuaString, usize, LuaString, Table)| {
                let [old, new] =
                    [old, new].map(|source| to_bytecode(&path, &source.as_bytes(), purpose).unwrap_or_default());
                let maker =
                    closures::extract(&old, line, &new).and_then(|code| load(lua, &path, &code, environment).ok());
                Ok(maker.and_then(|maker| maker.call::<Function>(()).ok()))
            };
        raw.set("read_file", lua.create_function(read_file)?)?;
        raw.set("compile", lua.create_function(compile)?)?;
        raw.set("rebuild_closure", lua.create_function(rebuild_closure)?)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    pub counts_lines: bool,
    pub is_debugged: bool,
}

pub(crate) fn to_bytecode(path: &str, source: &[u8], purpose: Purpose) -> mlua::Result<Vec<u8>> {
    // Level 2 would inline functions, which a reload could then not replace, and level 1 folds the constants that a
    // debugger should show. Debug level 2 names upvalues. The two builtins
    // round differently on processors with fused multiply-add.
    let compiler = Compiler::new()
        .set_optimization_level(if purpose.is_debugged { 0 } else { 1 })
        .set_debug_level(2)
        // Machine code is then made for the types that the compiler knows, such as what `vector.create` gives.
        .set_type_info_level(1)
        .set_coverage_level(purpose.counts_lines.into())
        .set_disabled_builtins(["math.lerp", "vector.lerp"]);
    let mut source = text::decode(source);
    if source.starts_with("#!") {
        source.replace_range(..2, "--");
    }
    compiler.compile(source).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => mlua::Error::runtime(format!("{path}:{message}")),
        other => other,
    })
}

fn load(lua: &Lua, path: &str, bytecode: &[u8], environment: Table) -> mlua::Result<Function> {
    let chunk = lua.load(bytecode).set_name(format!("@{path}")).set_mode(mlua::chunk::ChunkMode::Binary);
    chunk.set_environment(environment).into_function()
}
