//! Models that need no file. Each fills the cube from -0.5 to 0.5.

use super::{Geometry, Map, Material, Model, Sampling, Texture, Vertex};
use glam::{Vec2, Vec3, vec2, vec3};
use moonseed_base::Reflect;
use std::{
    f32::consts::{PI, TAU},
    sync::Arc,
};

const SEGMENTS: u32 = 32;
const RINGS: u32 = 16;

/// The form of a `Shape`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    /// A box.
    Box,
    /// A sphere, or an ellipsoid when the size's components differ.
    Sphere,
    /// A cylinder that stands along Y.
    Cylinder,
    /// A wedge that rises towards -Z.
    Ramp,
    /// A flight of steps that rises towards -Z.
    Stairs,
}

impl ShapeKind {
    pub(crate) fn build(self, steps: u32) -> Model {
        let mut mesh = Geometry::default();
        let square = [vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5), vec2(-0.5, -0.5)];
        match self {
            Self::Box => add_prism(&mut mesh, &square),
            Self::Ramp => add_prism(&mut mesh, &[square[0], square[2], square[3]]),
            Self::Stairs => add_prism(&mut mesh, &stair_outline(steps)),
            Self::Sphere => {
                let ring = |index| Vec2::from_angle(PI * (index as f32 / RINGS as f32 - 0.5));
                add_lathe(&mut mesh, &(0..=RINGS).map(|index| (ring(index) * 0.5, ring(index))).collect::<Vec<_>>());
            }
            Self::Cylinder => {
                add_lathe(&mut mesh, &[(vec2(0.0, -0.5), Vec2::NEG_Y), (vec2(0.5, -0.5), Vec2::NEG_Y)]);
                add_lathe(&mut mesh, &[(vec2(0.5, -0.5), Vec2::X), (vec2(0.5, 0.5), Vec2::X)]);
                add_lathe(&mut mesh, &[(vec2(0.5, 0.5), Vec2::Y), (vec2(0.0, 0.5), Vec2::Y)]);
            }
        }
        Model::of(vec![(Arc::new(mesh.measured()), 0)], vec![Arc::default()])
    }
}

/// What stands in for a texture that cannot be loaded: chequers of magenta and black.
pub(crate) fn placeholder_texture() -> Texture {
    let (magenta, black) = ([255, 0, 255, 255], [20, 20, 20, 255]);
    let texels = (0..16).flat_map(|index| if (index + index / 4) % 2 == 0 { magenta } else { black }).collect();
    Texture::plain([4, 4], texels, true)
}

/// It glows a little, to be seen in a level with no light.
pub(crate) fn placeholder_material() -> Material {
    let map = Map::new(Arc::new(placeholder_texture()), Sampling { nearest: true, ..Sampling::default() });
    Material { maps: [Some(map), None, None, None, None], emissive: vec3(0.1, 0.0, 0.1), ..Material::default() }
}

pub(crate) fn placeholder_model() -> Model {
    Model { materials: vec![Arc::new(placeholder_material())], ..ShapeKind::Box.build(0) }
}

fn stair_outline(steps: u32) -> Vec<Vec2> {
    let at = |step: u32| step as f32 / steps as f32 - 0.5;
    let corners = (0..steps).flat_map(|step| [vec2(-at(step), at(step)), vec2(-at(step), at(step + 1))]);
    corners.chain([vec2(-0.5, 0.5), vec2(-0.5, -0.5)]).collect()
}

/// Adds a flat polygon as a fan round its first corner.
fn add_face(mesh: &mut Geometry, corners: &[Vec3]) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    // A picture stands upright on a side, and has its top towards -Z on the top.
    let u = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    let v = u.cross(normal);
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners.iter().map(|&at| Vertex::new(at, normal, vec2(at.dot(u), at.dot(v)) + 0.5)));
    mesh.indices.extend((2..corners.len() as u32).flat_map(|index| [first, first + index - 1, first + index]));
}

/// Extrudes along X an outline of (z, y) points, counter-clockwise, all of which can be seen from the last.
fn add_prism(mesh: &mut Geometry, outline: &[Vec2]) {
    let at = |x: f32, point: Vec2| vec3(x, point.y, point.x);
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        add_face(mesh, &[at(-0.5, from), at(0.5, from), at(0.5, to), at(-0.5, to)]);
    }
    let mut cap = outline.to_vec();
    cap.rotate_right(1);
    add_face(mesh, &cap.iter().map(|&point| at(-0.5, point)).collect::<Vec<_>>());
    cap[1..].reverse();
    add_face(mesh, &cap.iter().map(|&point| at(0.5, point)).collect::<Vec<_>>());
}

/// Turns a profile of (radius, y) points, each with its normal, about Y.
fn add_lathe(mesh: &mut Geometry, profile: &[(Vec2, Vec2)]) {
    let first = mesh.vertices.len() as u32;
    for &(point, normal) in profile {
        for segment in 0..=SEGMENTS {
            let around = Vec2::from_angle(TAU * (segment % SEGMENTS) as f32 / SEGMENTS as f32);
            let turn = |flat: Vec2| vec3(flat.x * around.y, flat.y, flat.x * around.x);
            mesh.vertices.push(Vertex::new(
                turn(point),
                turn(normal),
                vec2(segment as f32 / SEGMENTS as f32, 0.5 - point.y),
            ));
        }
    }
    for ring in 0..profile.len() as u32 - 1 {
        for low in (0..SEGMENTS).map(|segment| first + ring * (SEGMENTS + 1) + segment) {
            let high = low + SEGMENTS + 1;
            mesh.indices.extend([low, low + 1, high + 1, low, high + 1, high]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The signed volume is right only if the mesh is closed and every triangle faces outwards.
    #[test]
    fn shapes_are_closed_and_face_outwards() {
        use ShapeKind::*;
        for (kind, expected) in [(Box, 1.0), (Ramp, 0.5), (Stairs, 0.625), (Sphere, PI / 6.0), (Cylinder, PI / 4.0)] {
            let mesh = &kind.build(4).geometries[0];
            let corner = |index: u32| mesh.vertices[index as usize].position + 3.0;
            let cones = mesh.indices.chunks(3).map(|t| corner(t[0]).dot(corner(t[1]).cross(corner(t[2]))) / 6.0);
            let volume: f32 = cones.sum();
            assert!((volume - expected).abs() < 0.01, "{kind:?} has volume {volume}");
        }
    }
}
