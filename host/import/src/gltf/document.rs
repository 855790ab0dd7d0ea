//! Takes a glTF file apart into its JSON and its binary chunk, and checks every index in the JSON.

use gltf::{
    Document, Glb,
    json::{self, validation::Validate},
};
use moonseed_base::{Error, Result, fail, text};
use serde_json::{Value, json};
use std::borrow::Cow;

const HEADER_BYTES: usize = 12;
/// The extensions that a file may require.
const READABLE_EXTENSIONS: [&str; 7] = [
    "EXT_meshopt_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

/// The JSON text, and the binary chunk of a `.glb`.
pub fn split(bytes: &[u8]) -> Result<(String, Option<Cow<'_, [u8]>>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((text::decode(bytes), None));
    }
    let word =
        |at: usize| bytes.get(at..).and_then(|rest| rest.first_chunk()).map(|it| u32::from_le_bytes(*it) as usize);
    if word(4) == Some(1) {
        fail!("it is glTF 1.0; export it again as glTF 2.0");
    }
    let Some(length) = word(8).filter(|claimed| (HEADER_BYTES..=bytes.len()).contains(claimed)) else {
        fail!("the file is cut short: its header's length does not fit its {} bytes", bytes.len());
    };
    let glb = Glb::from_slice(&bytes[..length]).map_err(|error| Error::new(error).context("not a valid .glb file"))?;
    Ok((text::decode(&glb.json).trim_end_matches('\0').to_owned(), glb.bin))
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("not a valid glTF 2.0 file: {cause}"))
}

pub fn parse_json(text: &str) -> Result<Value> {
    if !text.trim_start().starts_with('{') {
        fail!("it is no glTF or MagicaVoxel file, or its start is damaged");
    }
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => Error::new("the file is cut short: its JSON does not end"),
        false => invalid(error),
    })
}

/// The elements of a list in an object, or none.
pub fn each<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}

pub fn required_extensions(json: &Value) -> Result<Vec<String>> {
    let names = json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let names: Vec<String> = names.map(str::to_owned).collect();
    let Some(name) = names.iter().find(|name| !READABLE_EXTENSIONS.contains(&name.as_str())) else { return Ok(names) };
    let advice = match name.as_str() {
        "KHR_draco_mesh_compression" => "with Draco compression off (in Blender: Data > Compression)",
        "KHR_texture_basisu" | "EXT_texture_webp" | "EXT_texture_avif" | "MSFT_texture_dds" => {
            "with PNG or JPEG images"
        }
        "KHR_materials_pbrSpecularGlossiness" => "with metallic-roughness materials",
        "EXT_mesh_gpu_instancing" => "with GPU instances off",
        _ => "with the option that writes that extension off",
    };
    fail!("it requires the extension {name}; export it again without that, {advice}")
}

/// A count may be spelt `3.0`.
fn make_whole(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| f64::from(*it as u32).to_bits() == it.to_bits());
            whole.into_iter().for_each(|whole| *number = (whole as u32).into());
        }
        _ => {}
    }
}

/// Spells out what the gltf crate insists on and the format, or every other reader, does not.
fn mend(json: &mut Value) {
    make_whole(json);
    each(json, "scenes").filter(|scene| scene["nodes"].is_null()).for_each(|scene| scene["nodes"] = json!([]));
    each(json, "images").filter(|image| image["mimeType"].is_null()).for_each(|image| image["mimeType"] = json!(""));
    for animation in each(json, "animations") {
        // These belong to an extension that animates other things.
        let channels = animation.get_mut("channels").and_then(Value::as_array_mut);
        channels.into_iter().for_each(|all| all.retain(|channel| !channel["target"]["node"].is_null()));
    }
    for primitive in each(json, "meshes").flat_map(|mesh| each(mesh, "primitives")) {
        let is_known = |name: &String, _: &mut Value| match name.split_once('_') {
            Some((kind, set)) => {
                ["COLOR", "TEXCOORD", "JOINTS", "WEIGHTS"].contains(&kind) && set.parse::<u32>().is_ok()
            }
            None => ["POSITION", "NORMAL", "TANGENT"].contains(&name.as_str()),
        };
        primitive.get_mut("attributes").and_then(Value::as_object_mut).into_iter().for_each(|all| all.retain(is_known));
    }
}

/// After this, the gltf crate's own look-ups cannot fail.
pub fn check(mut json: Value) -> Result<Document> {
    match json["asset"]["version"].as_str() {
        Some(version) if !version.starts_with('2') => fail!("it is glTF {version}; export it again as glTF 2.0"),
        _ => mend(&mut json),
    }
    let mut root: json::Root = serde_path_to_error::deserialize(json).map_err(invalid)?;
    root.extensions_required.clear();
    // The crate's validator indexes these before it checks them.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let accessors = primitives.flat_map(|primitive| primitive.attributes.values()).map(|index| index.value());
    if let Some(index) = accessors.max().filter(|&index| index >= root.accessors.len()) {
        fail!("a mesh uses accessor {index}, which is out of range: there are {}", root.accessors.len());
    }
    if let Some(index) = root.images.iter().position(|image| image.buffer_view.is_none() && image.uri.is_none()) {
        fail!("image {index} has neither a URI nor a buffer view");
    }
    for channel in root.animations.iter().flat_map(|animation| &animation.channels) {
        if channel.target.node.value() >= root.nodes.len() || channel.target.path == json::validation::Checked::Invalid
        {
            fail!("an animation's target is out of range, or is no property of a node");
        }
    }
    let mut first = None;
    root.validate(&root, json::Path::new, &mut |path, error| {
        use json::validation::Error::{IndexOutOfBounds, Missing};
        let path = path().to_string();
        // Bounds are measured anyway, and accessors need no view.
        let is_harmless = path.contains("attributes[\"POSITION\"]") && error != IndexOutOfBounds
            || error == Missing && path.starts_with("accessors") && path.ends_with("].bufferView");
        if !is_harmless {
            let cause = if error == IndexOutOfBounds { "the index is out of range".into() } else { error.to_string() };
            first.get_or_insert(format!("{path}: {}", cause.to_lowercase()));
        }
    });
    first.map_or_else(|| Ok(Document::from_json_without_validation(root)), |cause| Err(invalid(cause)))
}
