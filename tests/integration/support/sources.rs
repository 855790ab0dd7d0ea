//! Writes source files of assets by their formats' specifications, and imports them.

use super::Project;
use bytemuck::Pod;
use moonseed_assets::{Asset, AssetKind, Cooker, Loaded, Outcome, Usage};
use moonseed_base::{Files, Layer};
use serde_json::{Value, json};
use std::sync::Arc;

pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const FLOAT: u32 = 5126;
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Gltf {
    pub fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }] }), bin: Vec::new() }
    }

    /// One node with one mesh of [`TRIANGLE`], whose positions are accessor 0.
    pub fn triangle() -> Self {
        let mut file = Self::new();
        let positions = file.accessor(&TRIANGLE, FLOAT, "VEC3");
        file.show("Triangle", json!({ "attributes": { "POSITION": positions } }));
        file
    }

    /// A body of `height`, with a lid on it and a lock on the lid. Each is a box, and the lock is of iron.
    pub fn chest(height: f32) -> Self {
        let mut file = Self::new();
        let colour = |name, colour: [f32; 4]| json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": colour, "metallicFactor": 0 } });
        file.json["materials"] = json!([colour("Wood", [1.0, 0.0, 0.0, 1.0]), colour("Iron", [0.0, 0.0, 1.0, 1.0])]);
        let parts = [("Body", [1.0, height, 1.0], 0), ("Lid", [1.0, 0.2, 1.0], 0), ("Lock", [0.2; 3], 1)];
        for (name, size, material) in parts {
            let corner = |at: usize| {
                [((at & 1) as f32 - 0.5) * size[0], (at >> 1 & 1) as f32 * size[1], ((at >> 2) as f32 - 0.5) * size[2]]
            };
            let faces = [[0_u8, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
            let indices = faces.map(|[a, b, c, d]| [a, b, c, a, c, d]).concat();
            let (positions, indices) = (
                file.accessor(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner), FLOAT, "VEC3"),
                file.accessor(&indices, UNSIGNED_BYTE, "SCALAR"),
            );
            file.show(
                name,
                json!({ "attributes": { "POSITION": positions }, "indices": indices, "material": material }),
            );
        }
        file.json["scenes"][0]["nodes"] = json!([0, 1]);
        (file.json["nodes"][1]["translation"], file.json["nodes"][1]["children"]) = (json!([0, height, 0]), json!([2]));
        file.json["nodes"][2]["translation"] = json!([0, 0, 0.6]);
        file.animate("Open", 1, "translation", &[0.0, 1.0], &[[0.0, height, 0.0], [0.0, height + 1.0, 2.0]]);
        file
    }

    /// Returns its index.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        self.json[list].as_array_mut().unwrap().push(item);
        self.json[list].as_array().unwrap().len() - 1
    }

    pub fn view<T: Pod>(&mut self, items: &[T]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": size_of_val(items) });
        self.bin.extend(bytemuck::cast_slice::<T, u8>(items));
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn accessor<T: Pod>(&mut self, items: &[T], component: u32, ty: &str) -> usize {
        let view = self.view(items);
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": ty, "count": items.len() }),
        )
    }

    /// Adds a mesh of one primitive, on a node at the top of the scene.
    pub fn show(&mut self, name: &str, primitive: Value) {
        let mesh = self.add("meshes", json!({ "primitives": [primitive] }));
        let node = self.add("nodes", json!({ "name": name, "mesh": mesh }));
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    }

    pub fn animate<const N: usize>(&mut self, name: &str, node: usize, path: &str, times: &[f32], values: &[[f32; N]])
    where
        [f32; N]: Pod,
    {
        let ty = ["SCALAR", "", "VEC3", "VEC4"][N - 1];
        let sampler =
            json!({ "input": self.accessor(times, FLOAT, "SCALAR"), "output": self.accessor(values, FLOAT, ty) });
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
        self.add("animations", json!({ "name": name, "samplers": [sampler], "channels": [channel] }));
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first primitive UVs, and a material whose colour is this image.
    pub fn textured(mut self, image: Value) -> Self {
        self.primitive()["attributes"]["TEXCOORD_0"] =
            self.accessor(&[[0.0_f32, 0.0], [1.0, 0.0], [0.0, 1.0]], FLOAT, "VEC2").into();
        self.primitive()["material"] = 0.into();
        self.json["materials"] =
            json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }]);
        (self.json["textures"], self.json["images"]) = (json!([{ "source": 0 }]), json!([image]));
        self
    }

    fn with_buffer(&self, uri: Option<&str>) -> Value {
        let mut json = self.json.clone();
        if json["buffers"].is_null() {
            json["buffers"] = json!([{ "byteLength": self.bin.len() }]);
        }
        uri.inspect(|uri| json["buffers"][0]["uri"] = (*uri).into());
        json
    }

    /// As a `.gltf` whose buffer is at a URI.
    pub fn text(&self, uri: &str) -> String {
        self.with_buffer(Some(uri)).to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.with_buffer(None).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, text_length, bin_length] =
            [28 + text.len() + self.bin.len(), text.len(), self.bin.len()].map(|it| (it as u32).to_le_bytes());
        [b"glTF\x02\0\0\0", &whole[..], &text_length, b"JSON", &text, &bin_length, b"BIN\0", &self.bin].concat()
    }
}

/// The chunks of a `.vox` file.
#[derive(Clone, Default)]
pub struct Vox(pub Vec<u8>);

pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn dictionary(pairs: &[(&str, &str)]) -> Vec<u8> {
    let text = |text: &str| [words(&[text.len() as i32]), text.into()].concat();
    [words(&[pairs.len() as i32]), pairs.iter().flat_map(|(key, value)| [text(key), text(value)].concat()).collect()]
        .concat()
}

impl Vox {
    /// One object that is filled with index 1. Z is up.
    pub fn block(size: [u8; 3]) -> Self {
        let cells = (0..size[0]).flat_map(|x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z, 1])));
        Self::default().object(size.map(i32::from), &cells.collect::<Vec<_>>())
    }

    pub fn chunk(mut self, name: &str, parts: &[Vec<u8>]) -> Self {
        self.0.extend([name.into(), words(&[parts.concat().len() as i32, 0]), parts.concat()].concat());
        self
    }

    pub fn object(self, size: [i32; 3], cells: &[[u8; 4]]) -> Self {
        self.chunk("SIZE", &[words(&size)]).chunk("XYZI", &[words(&[cells.len() as i32]), cells.concat()])
    }

    pub fn transform(
        self,
        id: i32,
        child: i32,
        layer: i32,
        attributes: &[(&str, &str)],
        frame: &[(&str, &str)],
    ) -> Self {
        self.chunk("nTRN", &[words(&[id]), dictionary(attributes), words(&[child, -1, layer, 1]), dictionary(frame)])
    }

    pub fn group(self, id: i32, children: &[i32]) -> Self {
        self.chunk("nGRP", &[words(&[id, 0, children.len() as i32]), words(children)])
    }

    pub fn shape(self, id: i32, object: i32) -> Self {
        self.chunk("nSHP", &[words(&[id, 0, 1, object, 0])])
    }

    /// For `MATL`, and with one more word for `LAYR`.
    pub fn properties(self, name: &str, id: i32, pairs: &[(&str, &str)]) -> Self {
        self.chunk(name, &[words(&[id]), dictionary(pairs), words(if name == "LAYR" { &[-1] } else { &[] })])
    }

    pub fn bytes(&self) -> Vec<u8> {
        [b"VOX ".to_vec(), words(&[150]), b"MAIN".to_vec(), words(&[0, self.0.len() as i32]), self.0.clone()].concat()
    }
}

pub fn encoded(image: impl Into<image::DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    encoded(image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(texel(x, y))), image::ImageFormat::Png)
}

/// Of 8,000 frames a second. `format` is 1 for whole numbers and 3 for floats.
pub fn wav(format: u16, channels: u16, bits: u16, samples: &[u8]) -> Vec<u8> {
    let (frame, length) = (channels * bits / 8, samples.len() as i32);
    let layout = [
        [format, channels].map(u16::to_le_bytes).concat(),
        words(&[8000, 8000 * i32::from(frame)]),
        [frame, bits].map(u16::to_le_bytes).concat(),
    ];
    [
        b"RIFF",
        &words(&[36 + length])[..],
        b"WAVEfmt ",
        &words(&[16]),
        &layout.concat(),
        b"data",
        &words(&[length]),
        samples,
    ]
    .concat()
}

impl Project {
    pub fn with_files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Self {
        let project = Self::with_main("");
        files.into_iter().for_each(|(path, bytes)| project.write(path, bytes));
        project
    }

    /// With no cache.
    pub fn import_as(&self, path: &str, usage: Usage) -> Outcome {
        let cooker = Cooker::new(Files::new(vec![Layer::folder(self.root())]), &moonseed_import::Importers, None);
        cooker.load(path, AssetKind::of(path).unwrap(), usage)
    }

    #[track_caller]
    pub fn import<T: Loaded>(&self, path: &str) -> Arc<T> {
        unwrapped(self.import_as(path, Usage::Colour))
    }

    pub fn warnings_of(&self, path: &str) -> Vec<String> {
        self.import_as(path, Usage::Colour).warnings
    }

    /// Expects an error that starts with the file's name and has this in it.
    #[track_caller]
    pub fn refuses(&self, path: &str, cause: &str) {
        let Err(error) = self.import_as(path, Usage::Colour).result else {
            panic!("{path} loads, in spite of: {cause}")
        };
        assert!(error.to_string().starts_with(path), "{error}");
        super::assert_has(&error.to_string(), cause);
    }
}

#[track_caller]
pub fn unwrapped<T: Loaded>(outcome: Outcome<Asset>) -> Arc<T> {
    T::find_in(&outcome.result.unwrap_or_else(|error| panic!("{error}"))).unwrap().clone()
}

#[track_caller]
pub fn import<T: Loaded>(name: &str, bytes: Vec<u8>) -> Arc<T> {
    Project::with_files([(name, bytes)]).import(name)
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: Vec<u8>, cause: &str) {
    Project::with_files([(name, bytes)]).refuses(name, cause);
}
