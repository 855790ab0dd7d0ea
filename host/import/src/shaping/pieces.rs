//! Places each primitive as it stands while no clip plays: by its node, or by its joints and morph weights.

use crate::Budget;
use glam::{Affine3, Mat3, Vec3};
use moonseed_assets::{Geometry, Influence, Lod, Model, Piece, Primitive, Purpose};
use moonseed_base::{MAX_MAGNITUDE, Result, did_you_mean, fail};
use std::sync::Arc;

/// For one model, counting a mesh once for each node that uses it.
const MAX_VERTICES: usize = 16_000_000;
const MAX_PIECES: usize = 65_536;
/// Matrices that differ by less are the same, but for the exporter's rounding.
const TOLERANCE: f32 = 1e-4;

/// By their own size, as the inverse binds of a quantised mesh hold a scale below the tolerance.
fn are_alike(a: &Affine3, b: &Affine3) -> bool {
    let size = b.matrix3.abs().to_cols_array().into_iter().fold(0.0, f32::max).min(1.0);
    a.matrix3.abs_diff_eq(b.matrix3, TOLERANCE * size) && a.translation.abs_diff_eq(b.translation, TOLERANCE)
}

pub fn stand_up(model: &mut Model, budget: &Budget) -> Result<()> {
    let (transforms, mut vertex_count) = (model.node_transforms(), 0);
    for (node, index) in model.nodes.iter().zip(0..) {
        let Some(mesh) = node.mesh.map(|mesh| &model.meshes[mesh as usize]) else { continue };
        let skin = node.skin.map(|skin| &model.skins[skin as usize]);
        let binds = skin.iter().flat_map(|skin| skin.joints.iter().zip(&skin.inverse_binds));
        budget.spend(skin.map_or(0, |skin| skin.joints.len()), size_of::<Affine3>())?;
        let joints: Vec<Affine3> = binds.map(|(joint, bind)| transforms[*joint as usize] * *bind).collect();
        for &primitive in &mesh.primitives {
            let geometry = model.geometries[primitive.geometry as usize].clone();
            vertex_count += geometry.vertices.len().max(geometry.indices.len() / 6);
            if vertex_count > MAX_VERTICES || model.pieces.len() >= MAX_PIECES {
                fail!("the model is over the limit of {MAX_VERTICES} vertices or {MAX_PIECES} primitives");
            }
            let highest = geometry.influences.iter().flat_map(|it| it.joints).max().filter(|_| skin.is_some());
            if let Some(joint) = highest.filter(|&joint| usize::from(joint) >= joints.len()) {
                fail!("mesh '{}': joint {joint} is out of range for a skin of {}", mesh.name, joints.len());
            } else if !node.is_shown {
                continue;
            }
            let (transform, bends) = match highest {
                None => (transforms[index as usize], false),
                Some(_) if !joints.iter().all(|it| are_alike(it, &joints[0])) => {
                    (mirror_of(leading_joint(&geometry, &joints)), true)
                }
                Some(_) if joints[0].abs_diff_eq(Affine3::IDENTITY, TOLERANCE) => (Affine3::IDENTITY, false),
                Some(_) => (joints[0], false),
            };
            let mut piece =
                Piece { node: index, primitive, unposed: primitive.geometry, transform, purpose: Purpose::Both };
            if bends || node.morph_weights.iter().any(|weight| *weight != 0.0) {
                budget.spend(geometry.bytes(), 1)?;
                piece.primitive = Primitive { geometry: model.geometries.len() as u32, ..primitive };
                model.geometries.push(Arc::new(posed(&geometry, &node.morph_weights, bends.then_some(&joints[..]))));
            }
            let bounds = model.geometries[piece.primitive.geometry as usize].bounds;
            let reach = transform.matrix3.abs() * bounds.min.abs().max(bounds.max.abs()) + transform.translation.abs();
            if !reach.cmple(Vec3::splat(MAX_MAGNITUDE)).all() {
                fail!("node '{}' puts a vertex beyond 1e9", node.name);
            }
            model.pieces.push(piece);
        }
    }
    Ok(())
}

/// The joint that stands for a skinned geometry's size and handedness.
fn leading_joint(geometry: &Geometry, joints: &[Affine3]) -> Mat3 {
    joints[usize::from(geometry.influences[0].joints[0])].matrix3
}

/// Mirrors if the joint does, and is its own inverse. It stays in the piece's transform, which decides the winding.
fn mirror_of(joint: Mat3) -> Affine3 {
    Affine3::from_scale(Vec3::ONE.with_x(if joint.determinant() < 0.0 { -1.0 } else { 1.0 }))
}

fn posed(geometry: &Geometry, weights: &[f32], joints: Option<&[Affine3]>) -> Geometry {
    let mut frames: Vec<[Vec3; 3]> =
        geometry.vertices.iter().map(|it| [it.position, it.normal(), it.tangent().truncate()]).collect();
    for (target, weight) in geometry.morph_targets.iter().zip(weights) {
        for delta in &target.0 {
            let moves = [delta.position, delta.normal, delta.tangent];
            frames[delta.vertex as usize].iter_mut().zip(moves).for_each(|(part, by)| *part += by * weight);
        }
    }
    let mut scale = 1.0;
    if let Some(joints) = joints {
        let leading = leading_joint(geometry, joints);
        let mirror = mirror_of(leading).matrix3;
        scale = leading.x_axis.length().max(leading.y_axis.length()).max(leading.z_axis.length());
        frames.iter_mut().zip(&geometry.influences).for_each(|(frame, it)| *frame = bent(*frame, it, joints, mirror));
    }
    let mut vertices = geometry.vertices.clone();
    for (vertex, [position, normal, tangent]) in vertices.iter_mut().zip(frames) {
        vertex.position = if position.is_finite() { position } else { Vec3::MAX };
        vertex.set_normal(normal);
        vertex.set_tangent(tangent.extend(vertex.tangent().w));
    }
    let lods = geometry.lods.iter().map(|lod| Lod { indices: lod.indices.clone(), error: lod.error * scale });
    Geometry { lods: lods.collect(), ..Geometry::new(vertices, geometry.indices.clone()) }
}

fn bent([position, normal, tangent]: [Vec3; 3], influence: &Influence, joints: &[Affine3], mirror: Mat3) -> [Vec3; 3] {
    let weighted = || influence.joints.iter().map(|joint| joints[usize::from(*joint)]).zip(influence.weights);
    let position: Vec3 = weighted().map(|(joint, weight)| joint.transform_point3(position) * weight).sum();
    let linear = mirror * weighted().map(|(joint, weight)| joint.matrix3 * weight).sum::<Mat3>();
    // Cofactors keep a normal upright on a surface that is stretched.
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = linear;
    [mirror * position, Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * normal, linear * tangent]
}

/// That part is then solid and unseen, and the rest is seen and not solid.
pub fn set_apart_for_collision(model: &mut Model, part: &str) -> Result<()> {
    if !model.part_names().contains(&part) {
        fail!("collider_part: there is no part '{part}'{}", did_you_mean(part, model.part_names()));
    }
    let mut is_inside = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        is_inside.push(node.name == part || node.parent.is_some_and(|parent| is_inside[parent as usize]));
    }
    for piece in &mut model.pieces {
        piece.purpose = if is_inside[piece.node as usize] { Purpose::Collision } else { Purpose::Drawing };
    }
    Ok(())
}
