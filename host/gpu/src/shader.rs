//! Compiles GLSL to SPIR-V, with a cache on disk that is keyed by content.

use crate::{seal, spirv};
use anyhow::{Context, Result, anyhow, bail};
use glslang::{
    Compiler, CompilerOptions, ShaderInput, ShaderSource, ShaderStage, SpirvVersion, Target, VulkanVersion,
    error::GlslangError,
};
use moonseed_base::{Files, text};
use std::{collections::BTreeSet, path::Path};
use xxhash_rust::xxh3::xxh3_128;

const VERSION: &str = "#version 460\n#extension GL_GOOGLE_cpp_style_line_directive : require\n";

pub struct ShaderCompiler<'a> {
    pub files: &'a Files,
    /// GLSL that comes before every shader, and after its `#version`, which the compiler supplies.
    pub prelude: &'a str,
    pub cache: Option<&'a Path>,
}

impl ShaderCompiler<'_> {
    /// Compiles `shaders/NAME`, whose stage its extension gives, with more GLSL after it. Errors start with the file and line.
    pub fn compile(&self, name: &str, defines: &[&str], appendix: &str) -> Result<Vec<u32>> {
        let mut source: String =
            defines.iter().fold(VERSION.to_owned(), |text, name| text + &format!("#define {name}\n"));
        source += self.prelude;
        source += &(self.expand(&format!("shaders/{name}"))? + appendix);
        let code = self.translate(name, source)?;
        spirv::check_capabilities(&code).map_err(|error| anyhow!("shaders/{name}:1: {error}"))?;
        // An appendix is a project's, which may have been tried on one GPU alone.
        Ok(if appendix.is_empty() { code } else { spirv::zero_variables(&code) })
    }

    fn translate(&self, name: &str, source: String) -> Result<Vec<u32>> {
        let key = xxh3_128(format!("{} {name} {source}", env!("CARGO_PKG_VERSION")).as_bytes());
        let cached = self.cache.map(|folder| folder.join(format!("{key:032x}.spv")));
        if let Some(bytes) = cached.as_deref().and_then(seal::read) {
            return Ok(bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect());
        }
        let code = to_spirv(name, source)?;
        cached.inspect(|file| seal::write(file, bytemuck::cast_slice(&code)));
        Ok(code)
    }

    /// A file's text with all that it includes.
    pub fn expand(&self, path: &str) -> Result<String> {
        let mut source = String::new();
        self.append(path, &mut source, &mut BTreeSet::new()).map(|()| source)
    }

    /// Appends a file with its `#include "name"` lines expanded, each file once.
    fn append(&self, path: &str, out: &mut String, included: &mut BTreeSet<String>) -> Result<()> {
        if !included.insert(path.to_owned()) {
            return Ok(());
        }
        // Whatever its name: a shader can hang the GPU, and nothing can interrupt its compiler.
        if let Some(owner) = self.files.distrusted_owner(path) {
            return Err(anyhow!("{path}: the mod '{owner}' is not trusted, and so can have no shaders"));
        }
        *out += &format!("\n#line 1 \"{path}\"\n");
        for (line, number) in text::decode(&self.files.read(path)?).lines().zip(1..) {
            match line.trim().strip_prefix("#include") {
                Some(rest) => {
                    let name = rest
                        .split('"')
                        .nth(1)
                        .with_context(|| format!("{path}:{number}: expected #include \"name\""))?;
                    let inner = moonseed_base::include_path(self.files, path, name)
                        .and_then(|inner| self.files.read(&inner).map(|_| inner));
                    self.append(&inner.map_err(|error| anyhow!("{path}:{number}: {error}"))?, out, included)?;
                    *out += &format!("#line {} \"{path}\"\n", number + 1);
                }
                None if line.trim().starts_with("#version") => out.push('\n'),
                // glslang's messages must stay valid text, and only comments have any use for more than ASCII.
                None => {
                    out.extend(line.chars().map(|it| if it.is_ascii() && it != '\0' { it } else { '?' }).chain(['\n']))
                }
            }
        }
        Ok(())
    }
}

fn to_spirv(name: &str, source: String) -> Result<Vec<u32>> {
    let stage = match name.rsplit('.').next() {
        Some("vert") => ShaderStage::Vertex,
        Some("frag") => ShaderStage::Fragment,
        Some("comp") => ShaderStage::Compute,
        _ => bail!("shaders/{name}: a shader's name ends in .vert, .frag or .comp"),
    };
    let compiler = Compiler::acquire().context("the shader compiler cannot start")?;
    let target = Target::Vulkan { version: VulkanVersion::Vulkan1_3, spirv_version: SpirvVersion::SPIRV1_6 };
    let (source, options) = (ShaderSource::from(source), CompilerOptions { target, ..CompilerOptions::default() });
    let input = ShaderInput::new(&source, stage, &options, None::<&[(&str, Option<&str>)]>, None);
    input.and_then(|input| compiler.create_shader(input)?.compile()).map_err(|error| {
        let log = match error {
            GlslangError::PreprocessError(it) | GlslangError::ParseError(it) | GlslangError::LinkError(it) => it.log,
            other => other.to_string(),
        };
        // The errors after the first mostly follow from it.
        let first = log.lines().find_map(|line| line.strip_prefix("ERROR: ")).unwrap_or(log.trim());
        if first.split(':').next().is_some_and(|file| file.contains('/')) {
            anyhow!("{}", first.trim())
        } else {
            anyhow!("shaders/{name}:1: {}", first.trim())
        }
    })
}
