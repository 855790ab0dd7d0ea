//! Derives a model in which some pieces follow particles. Its posture is the original's, then a matrix for each particle, which
//! moves a point of the rest pose, and then one of no meaning for each of those pieces.

use glam::{Affine3, Vec3};
use moonseed_assets::{Geometry, Influence, Mesh, Model, Node, Piece, Primitive, Purpose, Skin};
use std::sync::Arc;

pub(super) struct Rebound {
    pub piece: Piece,
    /// One for each vertex.
    pub influences: Vec<Influence>,
    /// A sheet, whose vertex colours were only there to mark it.
    pub is_marked_sheet: bool,
}

pub(super) fn influence(mut shares: Vec<(u16, f32)>) -> Influence {
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.resize(4, (0, 0.0));
    Influence {
        joints: std::array::from_fn(|at| shares[at].0),
        weights: std::array::from_fn(|at| shares[at].1.max(0.0)),
    }
}

/// With no levels of detail, which were chosen for it as it stands still.
fn in_model_space(model: &Model, Rebound { piece, influences, is_marked_sheet }: Rebound) -> Geometry {
    let (source, linear) = (model.geometry(piece.primitive), piece.transform.matrix3);
    let (mut vertices, mut indices, side) =
        (source.vertices.clone(), source.indices.clone(), linear.determinant().signum());
    let for_normals = linear.inverse().transpose();
    for vertex in &mut vertices {
        vertex.position = piece.transform.transform_point3(vertex.position);
        vertex.set_normal(for_normals * vertex.normal());
        let tangent: Vec3 = linear * vertex.tangent().truncate();
        vertex.set_tangent(tangent.extend(vertex.tangent().w * side));
        vertex.colour = if is_marked_sheet { [u16::MAX; 4] } else { vertex.colour };
    }
    if side < 0.0 {
        indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    Geometry { influences, ..Geometry::new(vertices, indices) }
}

/// `is_dropped` says which of the original's pieces are not to be drawn as they were.
pub(super) fn rebind(
    model: &Model,
    particles: usize,
    pieces: Vec<Rebound>,
    is_dropped: impl Fn(&Piece) -> bool,
) -> Model {
    let mut derived =
        Model { pieces: model.pieces.iter().filter(|it| !is_dropped(it)).copied().collect(), ..clone_frame(model) };
    derived.skins.push(Skin { joints: vec![0; particles], inverse_binds: vec![Affine3::IDENTITY; particles] });
    for rebound in pieces {
        let (original, mut material) = (rebound.piece, rebound.piece.primitive.material);
        if rebound.is_marked_sheet {
            derived.materials.push(model.materials[material as usize].clone());
            material = derived.materials.len() as u32 - 1;
            Arc::make_mut(&mut derived.materials[material as usize]).two_sided = true;
        }
        let (geometry, node) = (derived.geometries.len() as u32, derived.nodes.len() as u32);
        let (primitive, mesh, skin) =
            (Primitive { geometry, material }, derived.meshes.len() as u32, model.skins.len() as u32);
        derived.geometries.push(Arc::new(in_model_space(model, rebound)));
        derived.meshes.push(Mesh { primitives: vec![primitive], ..Mesh::default() });
        // Below the original, so that hiding or repainting that part holds for it too.
        derived.nodes.push(Node {
            mesh: Some(mesh),
            skin: Some(skin),
            ..Node::new("", Some(original.node), Affine3::IDENTITY)
        });
        derived.pieces.push(Piece {
            node,
            primitive,
            unposed: geometry,
            transform: Affine3::IDENTITY,
            purpose: Purpose::Drawing,
        });
    }
    derived
}

/// All but its clips, which may be large, and its pieces.
fn clone_frame(model: &Model) -> Model {
    let Model { nodes, meshes, geometries, materials, skins, .. } = model;
    let (nodes, meshes, skins) = (nodes.clone(), meshes.clone(), skins.clone());
    Model { nodes, meshes, geometries: geometries.clone(), materials: materials.clone(), skins, ..Model::default() }
}
