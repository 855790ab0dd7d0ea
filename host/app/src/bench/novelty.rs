//! Edits a project's file into one that no cache has seen, and that plays the same.

use anyhow::{Result, bail};
use moonseed_base::{Value, table_text::Document};

pub const ASSET_ENDINGS: [&str; 4] = [".glb", ".png", ".wav", ".material"];

/// Another result for each `number`.
pub fn edit(path: &str, original: &[u8], number: u32) -> Result<Vec<u8>> {
    let with_field = |field: &[&str], value| -> Result<Vec<u8>> {
        let document = Document::parse(path, original)?;
        let mut fields = document.value().clone();
        fields.set_path(field, value);
        Ok(document.with_value(fields).to_text().into_bytes())
    };
    Ok(match path.rsplit('.').next() {
        Some("lua") => [format!("local _edit = \"edit {number}\"; ").as_bytes(), original].concat(),
        // The compiler would drop an unused function or plain constant, and then no pipeline would be made anew.
        Some("glsl" | "comp") => {
            [original, format!("\nlayout(constant_id = 0) const int edit = {number};\n").as_bytes()].concat()
        }
        Some("prefab") => {
            let marker = Value::table([("name", Value::String(format!("edit {number}")))]);
            with_field(&["entities", &format!("edit{number}")], marker)?
        }
        Some("material") => with_field(&["alpha_cutoff"], Value::Number(0.5 + f64::from(number % 100_000) * 1e-6))?,
        Some("glb" | "png" | "wav") => [original, &number.to_le_bytes()].concat(),
        _ => bail!("{path}: there is no edit for this kind of file"),
    })
}

#[cfg(test)]
mod tests {
    use moonseed_base::{Files, Layer};
    use moonseed_gpu::ShaderCompiler;

    #[test]
    fn each_edit_of_a_shader_compiles_to_other_code() {
        let folder = tempfile::tempdir().unwrap();
        let compile = |number| {
            let text = super::edit("a.comp", b"void main() {}", number).unwrap();
            crate::project::write_file(&folder.path().join("shaders/a.comp"), text).unwrap();
            let files = Files::new(vec![Layer::folder(folder.path())]);
            ShaderCompiler { files: &files, prelude: "", cache: None }.compile("a.comp", &[], "").unwrap()
        };
        assert_ne!(compile(1), compile(2));
    }
}
