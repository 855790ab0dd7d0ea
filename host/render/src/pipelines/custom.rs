//! Fits a project's material type or screen effect to the engine's shaders. All that it declares is renamed, so that no name
//! in those, now or later, can clash with one of its own.

use anyhow::{Result, bail};
use moonseed_assets::{MAX_PARAMETERS, Parameter, Usage};
use moonseed_base::did_you_mean;
use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
};

pub(super) const PREFIX: &str = "user_";
const READERS: [&str; 5] = ["texture", "textureLod", "textureGrad", "textureSize", "texelFetch"];
const FRAGMENT_WORDS: [&str; 4] = ["dFdx", "dFdy", "fwidth", "discard"];
/// Each type that a uniform may have, and how it is made from an argument's `vec4`.
const TYPES: [(&str, &str); 7] = [
    ("float", "a.value.x"),
    ("int", "int(round(a.value.x))"),
    ("bool", "a.value.x != 0"),
    ("vec2", "a.value.xy"),
    ("vec3", "a.value.xyz"),
    ("vec4", "a.value"),
    ("sampler2D", ""),
];

/// Where each shader has each parameter among a material's arguments. A name keeps its slot for good, so materials need
/// not know which version of the shader is drawing.
#[derive(Default)]
pub(crate) struct ParameterSlots {
    names: RefCell<HashMap<String, Vec<String>>>,
    /// The shaders and parameters that materials have named since they were last checked.
    unchecked: RefCell<BTreeSet<(String, String)>>,
}

impl ParameterSlots {
    /// For a parameter that a material gives.
    pub fn slot(&self, shader: &str, name: &str) -> usize {
        self.unchecked.borrow_mut().insert((shader.to_owned(), name.to_owned()));
        self.place(shader, name)
    }

    fn place(&self, shader: &str, name: &str) -> usize {
        let mut all = self.names.borrow_mut();
        let names = all.entry(shader.to_owned()).or_default();
        names.iter().position(|other| other == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        })
    }

    /// A warning for each parameter that a material has given and that its shader, as `declared` knows it, lacks.
    pub(super) fn take_unknown(&self, declared: &HashMap<String, Vec<String>>) -> Vec<String> {
        let mut unchecked = self.unchecked.borrow_mut();
        let checked = unchecked.extract_if(.., |(shader, _)| declared.contains_key(shader));
        let unknown = checked.filter(|(shader, name)| !declared[shader].contains(name));
        let hint = |shader: &str, name: &str| did_you_mean(name, declared[shader].iter().map(String::as_str));
        unknown.map(|(shader, name)| format!("{shader} has no uniform '{name}'{}", hint(&shader, &name))).collect()
    }
}

struct Token {
    text: String,
    /// False for space, comments and `#line` directives.
    is_code: bool,
    is_directive: bool,
    /// The number of its file, and its line.
    place: (usize, u32),
}

pub(super) struct Custom {
    path: String,
    tokens: Vec<Token>,
    files: Vec<String>,
    declared: BTreeSet<String>,
    /// Their types and names.
    pub uniforms: Vec<(String, String)>,
}

fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

/// Returns the tokens, and the files that their places count.
fn scan(mut text: &str) -> (Vec<Token>, Vec<String>) {
    let (mut tokens, mut files, mut line, mut is_directive) = (Vec::new(), vec![String::new()], 1, false);
    while let Some(first) = text.chars().next() {
        let until = |end: &str, more: usize| text[1..].find(end).map_or(text.len(), |at| at + 1 + more);
        let word = |is_number: bool| {
            text.find(|it: char| !(it.is_ascii_alphanumeric() || it == '_' || is_number && it == '.'))
                .unwrap_or(text.len())
        };
        let (length, is_code) = match first {
            _ if text.starts_with("//") || text.starts_with("#line ") => (until("\n", 0), false),
            _ if text.starts_with("/*") => (text[2..].find("*/").map_or(text.len(), |at| at + 4), false),
            _ if text.starts_with("\\\n") => (2, false),
            _ if first.is_ascii_alphanumeric() || first == '_' => (word(first.is_ascii_digit()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        let (token, rest) = text.split_at(length);
        is_directive = token == "#" || is_directive && token != "\n";
        tokens.push(Token { text: token.to_owned(), is_code, is_directive, place: (files.len() - 1, line) });
        line += token.matches('\n').count() as u32;
        if let Some((number, file)) = token.strip_prefix("#line ").and_then(|it| it.split_once(' ')) {
            line = number.parse::<u32>().unwrap_or(1).saturating_sub(1);
            files.push(file.trim_matches('"').to_owned());
        }
        text = rest;
    }
    (tokens, files)
}

/// Without directives, precisions, and what `#if 0` leaves out.
fn live_code(tokens: &[Token]) -> Vec<&Token> {
    let (mut code, mut dead_depth): (Vec<&Token>, u32) = (tokens.iter().filter(|token| token.is_code).collect(), 0);
    let words: Vec<&str> = code.iter().map(|token| token.text.as_str()).collect();
    let mut rests = (0..words.len()).map(|at| &words[at..]);
    code.retain(|token| {
        dead_depth = match (rests.next().unwrap_or_default(), dead_depth) {
            (["#", "if", "0", ..], _) | (["#", "if" | "ifdef" | "ifndef", ..], 1..) => dead_depth + 1,
            (["#", "endif", ..], 1..) | (["#", "else" | "elif", ..], 1) => dead_depth - 1,
            _ => dead_depth,
        };
        dead_depth == 0 && !token.is_directive && !["highp", "mediump", "lowp"].contains(&token.text.as_str())
    });
    code
}

impl Custom {
    /// `text` has its includes expanded.
    pub fn parse(path: &str, text: &str) -> Result<Self> {
        let (tokens, files) = scan(text);
        let code = live_code(&tokens);
        let (mut declared, mut uniforms, mut depth, mut uniform_type) = (BTreeSet::new(), Vec::new(), 0, None);
        for pair in code.windows(2) {
            let (before, token) = (pair[0].text.as_str(), pair[1].text.as_str());
            let place = || format!("{}:{}", files[pair[1].place.0], pair[1].place.1);
            depth += i32::from(["(", "{", "["].contains(&before)) - i32::from([")", "}", "]"].contains(&before));
            if token == "[" && uniform_type.is_some() && depth == 0 {
                bail!("{}: a uniform cannot be an array", place());
            } else if before == "uniform" {
                if TYPES.iter().all(|(name, _)| *name != token) {
                    let names: Vec<&str> = TYPES.iter().map(|(name, _)| *name).collect();
                    bail!("{}: a uniform is one of {}, and this is '{token}'", place(), names.join(", "));
                }
                uniform_type = Some(token);
            } else if token == ";" {
                uniform_type = None;
            } else if depth == 0
                && is_name(token)
                && (is_name(before) || [",", "]"].contains(&before))
                && !is_qualifier(before)
            {
                declared.insert(token.to_owned());
                uniforms.extend(uniform_type.map(|ty| (ty.to_owned(), token.to_owned())));
                if uniforms.len() > MAX_PARAMETERS {
                    bail!("{}: a shader has at most {MAX_PARAMETERS} uniforms", place());
                }
            }
        }
        let count = |brace| code.iter().filter(|token| token.text == brace).count();
        let has_branches = tokens.iter().any(|token| token.is_directive && token.text.starts_with("el"));
        if let Some(last) = code.last().filter(|_| count("{") > count("}") && !has_branches) {
            bail!("{}:{}: the file ends, and a '{{' has not been closed", files[last.place.0], last.place.1);
        }
        Ok(Self { path: path.to_owned(), tokens, files, declared, uniforms })
    }

    pub fn discards(&self) -> bool {
        live_code(&self.tokens).iter().any(|token| token.text == "discard")
    }

    /// Refuses what only a fragment shader has.
    pub fn check_effect(&self) -> Result<()> {
        match live_code(&self.tokens).into_iter().find(|token| FRAGMENT_WORDS.contains(&token.text.as_str())) {
            Some(Token { text, place: (file, line), .. }) => bail!(
                "{}:{line}: a screen effect has no '{text}'; its neighbours lie at uv ± 1.0 / screen_size",
                self.files[*file]
            ),
            None => Ok(()),
        }
    }

    pub fn defines(&self, function: &str) -> bool {
        self.declared.contains(function)
    }

    /// What follows an engine's shader of this name.
    pub fn appendix(&self, shader: &str, slots: &ParameterSlots) -> String {
        let mut text = "\n#undef frame\n#undef instance\n#undef material\n#undef PIXEL\n".to_owned();
        let (mut before, mut is_in_struct) = ("", false);
        for token in &self.tokens {
            let name = token.text.as_str();
            let is_member = before == "." || is_in_struct && before != "struct" && (is_name(before) || before == ",");
            match name {
                _ if !token.is_code || is_member => text += name,
                _ if self.declared.contains(name) => text.extend([PREFIX, name]),
                _ if READERS.contains(&name) => text.extend(["picture_", name]),
                _ => text += stand_in(name, shader),
            }
            if token.is_code {
                (before, is_in_struct) = (name, name == "struct" || is_in_struct && name != "}");
            }
        }
        text += &format!("\n#line 1 \"{}\"\nvoid load_parameters(uint material_index) {{ Argument a; ", self.path);
        for (ty, name) in &self.uniforms {
            text += &format!("a = argument_of(material_index, {}u); ", slots.place(&self.path, name));
            text += &match TYPES.iter().find(|(other, value)| other == ty && !value.is_empty()) {
                Some((_, value)) => format!("if (a.kind == ARGUMENT_NUMBERS) {PREFIX}{name} = {value}; "),
                None => format!("{PREFIX}{name} = picture_of(a, {}); ", Parameter::usage(name) == Usage::Normals),
            };
        }
        text + "}\n"
    }
}

fn is_qualifier(word: &str) -> bool {
    ["const", "uniform", "precision", "precise"].contains(&word)
}

/// One file is compiled for both stages of a draw, so what only the other has must still compile.
fn stand_in<'a>(name: &'a str, shader: &str) -> &'a str {
    match (name, shader.ends_with(".frag")) {
        ("uniform", _) => "",
        ("sampler2D", _) => "Picture",
        (_, false) if FRAGMENT_WORDS.contains(&name) => "",
        ("gl_FragCoord", false) if shader == "effect.comp" => "vec4(vec2(gl_GlobalInvocationID.xy) + 0.5, 0, 1)",
        ("gl_FragCoord", false) => "vec4(0)",
        ("gl_FrontFacing", false) => "true",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_declared_at_the_top_is_renamed() {
        let text = "uniform float roughness = 0.5, gain; // gain\nconst float PI = 3.0;\nstruct Pair { float gain; };\n\
            void surface(inout Surface s) { float own = PI; s.roughness = roughness * own; }";
        let custom = Custom::parse("shaders/a.glsl", text).unwrap();
        assert_eq!(custom.declared, ["PI", "Pair", "gain", "roughness", "surface"].map(String::from).into());
        let appendix = custom.appendix("a.frag", &ParameterSlots::default());
        for part in
            ["user_gain; // gain", "user_Pair { float gain; }", "own = user_PI; s.roughness = user_roughness * own"]
        {
            assert!(appendix.contains(part), "{part} is not in {appendix}");
        }
    }
}
