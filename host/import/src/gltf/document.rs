//! Takes a glTF file apart into its JSON and its binary chunk, and checks every index in the JSON.

use super::glb::Glb;
use gltf::{
    Document,
    json::{
        self, camera,
        validation::{Checked, Validate},
    },
};
use moonseed_base::{Error, Result, fail, text};
use serde_json::{Value, json};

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

/// The JSON text, and the chunks of a `.glb`.
pub fn split(bytes: &[u8]) -> Result<(String, Option<Glb<'_>>)> {
    let Some(glb) = Glb::read(bytes)? else { return Ok((text::decode(bytes), None)) };
    Ok((text::decode(glb.json).trim_end_matches('\0').to_owned(), Some(glb)))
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

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub fn ignored_extensions(json: &Value) -> Vec<&str> {
    strings(&json["extensionsUsed"]).filter(|name| !READABLE_EXTENSIONS.contains(name)).collect()
}

pub fn required_extensions(json: &Value) -> Result<Vec<String>> {
    let names: Vec<String> = strings(&json["extensionsRequired"]).map(str::to_owned).collect();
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

/// They may hold anything.
fn remove_extras(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(remove_extras),
        Value::Object(fields) => {
            fields.remove("extras");
            fields.values_mut().for_each(remove_extras);
        }
        _ => {}
    }
}

/// A count may be spelt `3.0`.
pub fn mend_numbers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(mend_numbers),
        Value::Object(fields) => fields.values_mut().for_each(mend_numbers),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| f64::from(*it as u32).to_bits() == it.to_bits());
            whole.into_iter().for_each(|whole| *number = (whole as u32).into());
        }
        _ => {}
    }
}

/// Spells out what the gltf crate insists on and the format, or every other reader, does not.
fn mend(json: &mut Value) {
    remove_extras(json);
    each(json, "bufferViews").filter(|view| view["byteStride"] == 0).for_each(|view| view["byteStride"] = Value::Null);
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

/// A later minor version reads as 2.0 unless the file says that it does not.
fn check_version(asset: &Value) -> Result<()> {
    let other = asset["version"].as_str().filter(|version| version.split('.').next() != Some("2"));
    let later = asset["minVersion"].as_str().filter(|least| least.parse().is_ok_and(|least: f32| least > 2.0));
    other.or(later).map_or(Ok(()), |version| fail!("it is glTF {version}; export it again as glTF 2.0"))
}

/// After this, the gltf crate's own look-ups cannot fail.
pub fn check(mut json: Value) -> Result<Document> {
    check_version(&json["asset"])?;
    mend(&mut json);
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
    let lacks_projection = |camera: &json::Camera| match camera.type_ {
        Checked::Valid(camera::Type::Orthographic) => camera.orthographic.is_none(),
        _ => camera.perspective.is_none(),
    };
    if let Some(index) = root.cameras.iter().position(lacks_projection) {
        fail!("camera {index} lacks the projection that its type names");
    }
    for channel in root.animations.iter().flat_map(|animation| &animation.channels) {
        if channel.target.node.value() >= root.nodes.len() || channel.target.path == Checked::Invalid {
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
