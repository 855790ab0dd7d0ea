//! Makes each pipeline, at the latest when it is first needed, and keeps the last good one when its shaders are saved with
//! an error.

mod custom;
mod program;

pub(crate) use custom::ParameterSlots;
pub(crate) use program::{MeshPass, Program, Shading, Surface};

use crate::layout;
use anyhow::{Result, anyhow, bail};
use custom::Custom;
use moonseed_base::Files;
use moonseed_gpu::{Gpu, Pipeline, PipelineCache, ShaderCompiler};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet, HashMap},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

/// What every frame needs, and so what is checked from the start.
const CORE: [&str; 4] = ["cull.comp", "make_draws.comp", "lighting.comp", "tone_map.comp"];

pub struct ShaderSources {
    pub files: Arc<Files>,
    /// The engine's own, which serve where a project's version of one has never compiled.
    pub engine: Files,
    /// A folder for what has been compiled.
    pub cache: Option<PathBuf>,
}

struct Compiler {
    sources: ShaderSources,
    prelude: String,
    slots: Rc<ParameterSlots>,
    /// The uniforms of each of the project's shaders, as it last compiled.
    uniforms: RefCell<HashMap<String, Vec<String>>>,
}

/// SPIR-V for each stage.
type Code = Vec<Vec<u32>>;

#[derive(Default)]
struct Entry {
    /// `None` for a project's own shader that has never compiled.
    code: Option<Code>,
    pipeline: Option<Rc<Pipeline>>,
    error: Option<String>,
    /// Whether a save has changed its code.
    is_edited: bool,
}

pub(crate) struct Pipelines {
    gpu: Rc<Gpu>,
    compiler: Compiler,
    cache: PipelineCache,
    entries: RefCell<BTreeMap<Program, Entry>>,
    /// Not used since the last reload: made ahead of need, or left from a file that is gone.
    prepared: RefCell<BTreeMap<Program, Entry>>,
}

impl Compiler {
    fn new(sources: ShaderSources) -> Self {
        Self { sources, prelude: layout::prelude(), slots: Rc::default(), uniforms: RefCell::default() }
    }

    fn of<'a>(&'a self, files: &'a Files) -> ShaderCompiler<'a> {
        ShaderCompiler { files, prelude: &self.prelude, cache: self.sources.cache.as_deref() }
    }

    fn compile(&self, program: &Program, files: &Files) -> Result<Code> {
        let (compiler, mut recipe) = (self.of(files), program.recipe());
        let Some(path) = program.custom() else {
            return recipe.shaders.iter().map(|name| compiler.compile(name, &recipe.defines, "")).collect();
        };
        let custom = Custom::parse(path, &compiler.expand(path)?)?;
        let hooks = [("surface", "SHADES"), ("displace", "DISPLACES")];
        recipe.defines.extend(hooks.iter().filter(|(function, _)| custom.defines(function)).map(|(_, define)| *define));
        match program {
            Program::Effect(_) if !custom.defines("effect") => {
                bail!("{path}:1: a screen effect needs `vec3 effect(vec2 uv)`")
            }
            Program::Mesh(..) if !custom.defines("surface") && !custom.defines("displace") => bail!(
                "{path}:1: a material type needs `void surface(inout Surface s)` or `void displace(inout Vertex v)`"
            ),
            Program::Effect(_) => custom.check_effect()?,
            // A shadow has the holes too.
            Program::Mesh(..) if recipe.shaders.len() == 1 && custom.discards() => recipe.shaders.push("cutout.frag"),
            _ => {}
        }
        let compile = |name: &&str| compiler.compile(name, &recipe.defines, &custom.appendix(name, &self.slots));
        let code = recipe.shaders.iter().map(compile).collect::<Result<Code>>().map_err(|error| {
            let message = format!("{error:#}").replace(&format!("'{}", custom::PREFIX), "'").replace("'picture_", "'");
            // What only linking finds, such as a function of the wrong form, has no line.
            let at_first_line =
                recipe.shaders.iter().find_map(|name| message.strip_prefix(&format!("shaders/{name}:1:")));
            at_first_line.map_or_else(|| anyhow!("{message}"), |rest| anyhow!("{path}:1:{rest}"))
        })?;
        self.uniforms
            .borrow_mut()
            .insert(path.to_string(), custom.uniforms.into_iter().map(|(_, name)| name).collect());
        Ok(code)
    }
}

impl Pipelines {
    pub fn new(gpu: &Rc<Gpu>, sources: ShaderSources) -> Result<Self> {
        let cache = PipelineCache::open(gpu, sources.cache.as_deref())?;
        let (gpu, compiler) = (gpu.clone(), Compiler::new(sources));
        let pipelines = Self { gpu, compiler, cache, entries: RefCell::default(), prepared: RefCell::default() };
        for program in CORE.map(|name| Program::Compute(name, &[])) {
            pipelines.entries.borrow_mut().insert(program.clone(), pipelines.first_entry(&program)?);
        }
        Ok(pipelines)
    }

    pub fn slots(&self) -> Rc<ParameterSlots> {
        self.compiler.slots.clone()
    }

    fn first_entry(&self, program: &Program) -> Result<Entry> {
        let sources = &self.compiler.sources;
        Ok(match self.compiler.compile(program, &sources.files) {
            Ok(code) => Entry { code: Some(code), ..Entry::default() },
            Err(error) => {
                let code =
                    program.custom().is_none().then(|| self.compiler.compile(program, &sources.engine)).transpose()?;
                Entry { code, error: Some(format!("{error:#}")), ..Entry::default() }
            }
        })
    }

    fn make(&self, program: &Program, code: &Code, is_edited: bool) -> Result<Rc<Pipeline>> {
        // A cache never forgets, and the next save mostly outdates what this one has made.
        let passing = is_edited.then(|| PipelineCache::open(&self.gpu, None)).transpose()?;
        let cache = passing.as_ref().unwrap_or(&self.cache);
        Ok(Rc::new(match program.recipe().state {
            Some(state) => Pipeline::graphics(cache, &code[0], code.get(1).map(Vec::as_slice), &state)?,
            None => Pipeline::compute(cache, &code[0])?,
        }))
    }

    /// Makes those that the engine's own materials can need. An error in a shader is left for its first use to report.
    pub fn prepare_materials(&self) -> Result<()> {
        for program in Program::for_engine_materials().filter(|it| !self.entries.borrow().contains_key(it)) {
            if let Ok(code) = self.compiler.compile(&program, &self.compiler.sources.files) {
                let pipeline = Some(self.make(&program, &code, false)?);
                self.prepared.borrow_mut().insert(program, Entry { code: Some(code), pipeline, ..Entry::default() });
            }
        }
        Ok(())
    }

    /// `None` for a screen effect that has never compiled.
    pub fn find(&self, program: &Program) -> Result<Option<Rc<Pipeline>>> {
        let mut entries = self.entries.borrow_mut();
        if let Some(pipeline) = entries.get(program).and_then(|entry| entry.pipeline.clone()) {
            return Ok(Some(pipeline));
        }
        let known = entries.remove(program).or_else(|| self.prepared.borrow_mut().remove(program));
        let entry = known.map_or_else(|| self.first_entry(program), Ok)?;
        let entry = entries.entry(program.clone()).or_insert(entry);
        let Some(code) = &entry.code else {
            drop(entries);
            return program.stand_in().map_or(Ok(None), |stand_in| self.find(&stand_in));
        };
        let pipeline = entry.pipeline.take().map_or_else(|| self.make(program, code, entry.is_edited), Ok)?;
        Ok(Some(entry.pipeline.insert(pipeline).clone()))
    }

    /// For all but screen effects.
    pub fn get(&self, program: &Program) -> Result<Rc<Pipeline>> {
        self.find(program).map(|pipeline| pipeline.expect("an engine's shader always has code"))
    }

    /// Compiles anew all that has been used.
    pub fn reload(&mut self) {
        for (program, entry) in self.entries.get_mut() {
            match self.compiler.compile(program, &self.compiler.sources.files) {
                Ok(code) if entry.code.as_ref() == Some(&code) => entry.error = None,
                Ok(code) => *entry = Entry { code: Some(code), is_edited: true, ..Entry::default() },
                Err(error) => entry.error = Some(format!("{error:#}")),
            }
        }
        // That a file is gone is an error only if something is still drawn with it.
        let is_gone =
            |program: &Program| program.custom().is_some_and(|path| !self.compiler.sources.files.exists(path));
        *self.prepared.get_mut() = self.entries.get_mut().extract_if(.., |program, _| is_gone(program)).collect();
    }

    /// Each starts with its file and line.
    pub fn errors(&self) -> BTreeSet<String> {
        self.entries.borrow().values().filter_map(|entry| entry.error.clone()).collect()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.compiler.slots.take_unknown(&self.compiler.uniforms.borrow())
    }
}

/// Compiles each of a project's material types and screen effects, with no GPU. Returns how many, and their errors. `used` has
/// the paths that files name, each with whether it is named as an effect.
pub fn check_custom_shaders(sources: ShaderSources, mut used: BTreeSet<(String, bool)>) -> (usize, Vec<String>) {
    let (compiler, mut errors) = (Compiler::new(sources), BTreeSet::new());
    let files = &compiler.sources.files;
    for path in
        files.list("shaders").iter().filter(|path| path.ends_with(".glsl") && !compiler.sources.engine.exists(path))
    {
        // One with none of these functions is there to be included.
        match compiler.of(files).expand(path).and_then(|text| Custom::parse(path, &text)) {
            Ok(custom) if custom.defines("effect") => used.insert((path.clone(), true)),
            Ok(custom) => {
                (custom.defines("surface") || custom.defines("displace")) && used.insert((path.clone(), false))
            }
            Err(error) => errors.insert(format!("{error:#}")),
        };
    }
    for (path, is_effect) in used.iter().filter(|(path, _)| files.exists(path)) {
        let shading = Shading { surface: Surface::Detailed, custom: Some(path.as_str().into()), is_deformed: false };
        let program =
            if *is_effect { Program::Effect(path.as_str().into()) } else { Program::Mesh(MeshPass::Gbuffer, shading) };
        errors.extend(compiler.compile(&program, files).err().map(|error| format!("{error:#}")));
    }
    (used.len(), errors.into_iter().collect())
}
