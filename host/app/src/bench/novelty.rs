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
        Some("glsl" | "comp") => [original, format!("\nfloat edit_{number}() {{ return 1.0; }}\n").as_bytes()].concat(),
        Some("prefab") => {
            let marker = Value::table([("name", Value::String(format!("edit {number}")))]);
            with_field(&["entities", &format!("edit{number}")], marker)?
        }
        Some("material") => with_field(&["alpha_cutoff"], Value::Number(0.5 + f64::from(number % 100_000) * 1e-6))?,
        Some("glb" | "png" | "wav") => [original, &number.to_le_bytes()].concat(),
        _ => bail!("{path}: there is no edit for this kind of file"),
    })
}
