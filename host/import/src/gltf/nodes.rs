//! Reads glTF's tree of nodes, with its cameras, lights and skins.

use super::{accessor::read_first_numbers, container::Container, name_or_index};
use glam::{Affine3, Mat4, Quat, Vec4};
use gltf::{camera::Projection, khr_lights_punctual::Kind, scene::Transform};
use moonseed_assets::{Lens, Light, LightKind, Node, Skin};
use moonseed_base::{Result, did_you_mean, fail};

pub struct Tree {
    pub nodes: Vec<Node>,
    /// Where among them each of the file's nodes is.
    pub places: Vec<u32>,
}

fn lens(camera: gltf::Camera) -> Lens {
    match camera.projection() {
        Projection::Perspective(it) => Lens {
            field_of_view: Some(it.yfov()),
            height: None,
            aspect: it.aspect_ratio(),
            near: it.znear(),
            far: it.zfar(),
        },
        Projection::Orthographic(it) => {
            let aspect = Some(it.xmag() / it.ymag()).filter(|aspect| aspect.is_finite());
            Lens { field_of_view: None, height: Some(2.0 * it.ymag()), aspect, near: it.znear(), far: Some(it.zfar()) }
        }
    }
}

fn light(light: gltf::khr_lights_punctual::Light) -> Light {
    let (kind, cone) = match light.kind() {
        Kind::Point => (LightKind::Point, None),
        Kind::Directional => (LightKind::Directional, None),
        Kind::Spot { inner_cone_angle, outer_cone_angle } => {
            (LightKind::Spot, Some([inner_cone_angle, outer_cone_angle]))
        }
    };
    Light { kind, colour: light.color().into(), intensity: light.intensity(), range: light.range(), cone }
}

fn convert(source: &gltf::Node, parent: u32, is_shown: bool) -> Result<Node> {
    let mut transform = source.transform();
    if let Transform::Decomposed { rotation, .. } = &mut transform {
        *rotation = Vec4::from_array(*rotation).normalize_or(Vec4::W).to_array();
    }
    let local = Affine3::from_mat4(Mat4::from_cols_array_2d(&transform.clone().matrix()));
    if !local.is_finite() {
        fail!("node {}: its transform is not finite", source.index());
    }
    let mesh = source.mesh();
    let name = source.name().filter(|name| !name.is_empty()).or(mesh.as_ref().and_then(gltf::Mesh::name));
    let mut node = Node {
        mesh: mesh.as_ref().map(|mesh| mesh.index() as u32),
        skin: source.skin().map(|skin| skin.index() as u32),
        morph_weights: source.weights().or(mesh.as_ref().and_then(gltf::Mesh::weights)).unwrap_or_default().to_vec(),
        lens: source.camera().map(lens),
        light: source.light().map(light),
        is_shown,
        ..Node::new(&name_or_index(name, source.index()), Some(parent), local)
    };
    // A matrix cannot say which axis a negative scale is on.
    if let Transform::Decomposed { translation, rotation, scale } = transform {
        (node.position, node.rotation, node.scale) = (translation.into(), Quat::from_array(rotation), scale.into());
    }
    Ok(node)
}

/// `None` for a file with no scene, of which all is shown.
fn choose_scene<'a>(document: &'a gltf::Document, wanted: Option<&str>) -> Result<Option<gltf::Scene<'a>>> {
    let Some(wanted) = wanted else { return Ok(document.default_scene().or_else(|| document.scenes().next())) };
    let names: Vec<String> = document.scenes().map(|scene| name_or_index(scene.name(), scene.index())).collect();
    match names.iter().position(|name| name == wanted) {
        Some(index) => Ok(document.scenes().nth(index)),
        None => {
            fail!("scene: there is none called '{wanted}'{}", did_you_mean(wanted, names.iter().map(String::as_str)))
        }
    }
}

pub fn read(file: &Container, scene: Option<&str>) -> Result<Tree> {
    let (document, mut has_parent) = (&file.document, vec![false; file.document.nodes().len()]);
    for child in document.nodes().flat_map(|node| node.children()) {
        if std::mem::replace(&mut has_parent[child.index()], true) {
            fail!("node {} has two parents, or is its own ancestor in a cycle", child.index());
        }
    }
    let scene = choose_scene(document, scene)?;
    let listed = || scene.iter().flat_map(gltf::Scene::nodes);
    let mut is_listed = vec![scene.is_none(); has_parent.len()];
    listed().for_each(|node| is_listed[node.index()] = true);
    // Some exporters list children in the scene too, which must still hang on their parents.
    let tops = document.nodes().chain(listed()).filter(|node| !has_parent[node.index()]);
    let mut stack: Vec<_> = tops.map(|node| (node, 0, false)).collect();
    let mut tree = Tree { nodes: vec![Node::new("", None, Affine3::IDENTITY)], places: vec![0; has_parent.len()] };
    while let Some((node, parent, is_parent_shown)) = stack.pop() {
        if tree.places[node.index()] == 0 {
            let (place, is_shown) = (tree.nodes.len() as u32, is_parent_shown || is_listed[node.index()]);
            tree.places[node.index()] = place;
            tree.nodes.push(convert(&node, parent, is_shown)?);
            stack.extend(node.children().map(|child| (child, place, is_shown)));
        }
    }
    if let Some(index) = tree.places.iter().position(|place| *place == 0) {
        fail!("node {index} lies on or below a cycle: a node is its own ancestor");
    }
    // A library of meshes.
    for mesh in document.meshes().filter(|_| has_parent.is_empty()) {
        let node = Node::new(&name_or_index(mesh.name(), mesh.index()), Some(0), Affine3::IDENTITY);
        let morph_weights = mesh.weights().unwrap_or_default().to_vec();
        tree.nodes.push(Node { mesh: Some(mesh.index() as u32), morph_weights, ..node });
    }
    Ok(tree)
}

pub fn read_skins(file: &Container, places: &[u32]) -> Result<Vec<Skin>> {
    let read = |skin: gltf::Skin| {
        let joints: Vec<u32> = skin.joints().map(|joint| places[joint.index()]).collect();
        let Some(accessor) = skin.inverse_bind_matrices() else {
            return Ok(Skin { inverse_binds: vec![Affine3::IDENTITY; joints.len()], joints });
        };
        let numbers = read_first_numbers(file, &accessor, joints.len() * 16)?;
        if numbers.len() < joints.len() * 16 {
            fail!("skin {} has {} joints but fewer inverse bind matrices", skin.index(), joints.len());
        }
        let matrices = numbers.chunks(16).map(|it| Affine3::from_mat4(Mat4::from_cols_slice(it)));
        Ok(Skin { inverse_binds: matrices.collect(), joints })
    };
    file.document.skins().map(read).collect()
}
