//! Turns source files into assets. No file, however damaged, may panic it or make it allocate without bound.

mod accessor;
mod container;
mod material;
mod mesh;

use glam::{Affine3, Mat4};
use moonseed_assets::Model;
use moonseed_base::{Error, Files, Result, fail};

/// For one model, counting a mesh once for each node that uses it.
const MAX_VERTICES: usize = 16_000_000;
const MAX_PRIMITIVES: usize = 65_536;

/// Imports the default scene of a `.gltf` or `.glb` file as one static model.
pub fn import_model(files: &Files, path: &str) -> Result<Model> {
    let bytes = files.read(path)?;
    container::Container::open(files, path, &bytes).and_then(|file| flatten(&file)).map_err(|error| error.context(path))
}

fn flatten(file: &container::Container) -> Result<Model> {
    let document = &file.document;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let scene = scene.ok_or_else(|| Error::new("the file has no scene"))?;
    let mut materials = material::Materials::new(file);
    let mut visited = vec![false; document.nodes().len()];
    let mut stack: Vec<_> = scene.nodes().map(|node| (node, Affine3::IDENTITY)).collect();
    let (mut primitives, mut vertex_count, mut skipped) = (Vec::new(), 0, 0);
    while let Some((node, parent)) = stack.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            fail!("node {} has two parents, or is its own ancestor", node.index());
        }
        let transform = parent * Affine3::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        stack.extend(node.children().map(|child| (child, transform)));
        let Some(mesh) = node.mesh() else { continue };
        // glTF places a skinned mesh by its joints, not by its node. Unposed, it stands as it was bound.
        let placement = if node.skin().is_some() { Affine3::IDENTITY } else { transform };
        for source in mesh.primitives() {
            let primitive = mesh::read_primitive(file, &source, placement, &mut materials);
            match primitive.map_err(|error| error.context(format!("mesh {}", mesh.index())))? {
                Some(primitive) => {
                    vertex_count += primitive.vertices.len().max(primitive.indices.len() / 6);
                    primitives.push(primitive);
                }
                None => skipped += 1,
            }
            if vertex_count > MAX_VERTICES || primitives.len() > MAX_PRIMITIVES {
                fail!("the model is over the limit of {MAX_VERTICES} vertices or {MAX_PRIMITIVES} primitives");
            }
        }
    }
    if primitives.is_empty() {
        fail!("the file's scene has no triangles");
    }
    if skipped > 0 {
        log::warn!("{}: skipped {skipped} primitives that are points, lines or empty", file.path);
    }
    Ok(Model { primitives })
}
