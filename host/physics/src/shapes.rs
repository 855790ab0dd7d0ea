//! Chooses and builds a collider's shape.

use crate::{Collider, ColliderShape, Geometry};
use glam::Vec3;
use moonseed_assets::{Bounds, Model, ModelId, ShapeKind};
use moonseed_base::MAX_MAGNITUDE;
use rapier3d::prelude::{SharedShape, TriMeshFlags};
use std::collections::HashMap;

/// The solver needs some thickness, even where a scale is zero.
const MIN_EXTENT: f32 = 0.001;
/// A scale that is animated makes a new shape each tick, so the cache must not keep them all.
const MAX_CACHED: usize = 2048;

/// Hulls and meshes, shared by the colliders that use one model at one scale.
#[derive(Clone, Default)]
pub(crate) struct ShapeCache {
    bounds: HashMap<ModelId, Bounds>,
    built: HashMap<(ModelId, bool, [u32; 3]), Option<SharedShape>>,
}

impl ShapeCache {
    /// The shape with `scale` baked in, and where its origin lies from the entity's.
    pub fn fit(
        &mut self,
        settings: &Collider,
        geometry: Option<&Geometry>,
        scale: Vec3,
        is_dynamic: bool,
    ) -> (SharedShape, Vec3) {
        let unit = Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };
        let bounds = geometry.map_or(unit, |it| *self.bounds.entry(it.id).or_insert_with(|| it.model.bounds()));
        let model_size = bounds.size().max(Vec3::splat(MIN_EXTENT));
        let (size, centre) = match (settings.size, geometry) {
            (Some(size), _) => (size, settings.offset),
            (None, Some(geometry)) => (model_size * geometry.scale, bounds.centre() * geometry.scale + settings.offset),
            (None, None) => (Vec3::ONE, settings.offset),
        };
        let extent = (size * scale).abs().clamp(Vec3::splat(MIN_EXTENT), Vec3::splat(MAX_MAGNITUDE));
        let centre = (centre * scale).clamp_length_max(MAX_MAGNITUDE);
        let form = match settings.shape {
            ColliderShape::Auto => closest_form(geometry, extent),
            given => given,
        };
        if let (ColliderShape::Convex | ColliderShape::Mesh, Some(geometry)) = (form, geometry) {
            let stretch = extent.copysign(scale) / model_size;
            if let Some(shape) = self.build(geometry, form == ColliderShape::Convex || is_dynamic, stretch) {
                return (shape, centre - bounds.centre() * stretch);
            }
        }
        let (half, radius) = (extent / 2.0, extent.x.max(extent.z) / 2.0);
        let shape = match form {
            ColliderShape::Sphere => SharedShape::ball(half.max_element()),
            ColliderShape::Capsule => SharedShape::capsule_y((half.y - radius).max(0.0), radius),
            ColliderShape::Cylinder => SharedShape::cylinder(half.y, radius),
            _ => SharedShape::cuboid(half.x, half.y, half.z),
        };
        (shape, centre)
    }

    fn build(&mut self, geometry: &Geometry, is_convex: bool, stretch: Vec3) -> Option<SharedShape> {
        if self.built.len() >= MAX_CACHED {
            self.built.clear();
        }
        let build = || match is_convex {
            true => hull(&geometry.model, stretch),
            false => triangles(&geometry.model, stretch),
        };
        self.built.entry((geometry.id, is_convex, stretch.to_array().map(f32::to_bits))).or_insert_with(build).clone()
    }
}

fn closest_form(geometry: Option<&Geometry>, extent: Vec3) -> ColliderShape {
    match geometry.map(|geometry| geometry.kind) {
        None | Some(Some(ShapeKind::Box)) => ColliderShape::Box,
        Some(Some(ShapeKind::Sphere)) if extent == Vec3::splat(extent.x) => ColliderShape::Sphere,
        Some(Some(ShapeKind::Cylinder)) if extent.x == extent.z => ColliderShape::Cylinder,
        Some(Some(ShapeKind::Sphere | ShapeKind::Cylinder | ShapeKind::Ramp)) => ColliderShape::Convex,
        Some(Some(ShapeKind::Stairs) | None) => ColliderShape::Mesh,
    }
}

/// `None` for points that enclose nothing.
fn hull(model: &Model, stretch: Vec3) -> Option<SharedShape> {
    let points: Vec<Vec3> = model.positions().map(|point| point * stretch).collect();
    let size = Bounds::of(points.iter().copied()).size();
    let is_solid = points.len() >= 4 && size.min_element() > size.max_element() * 1e-4;
    is_solid.then(|| SharedShape::convex_hull(&points))?.filter(|hull| hull.mass_properties(1.0).mass() > 0.0)
}

fn triangles(model: &Model, stretch: Vec3) -> Option<SharedShape> {
    let is_mirrored = stretch.element_product() < 0.0;
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for primitive in &model.primitives {
        let first = points.len() as u32;
        points.extend(primitive.positions().map(|point| point * stretch));
        let wound = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        triangles.extend(primitive.indices.as_chunks().0.iter().map(|corners| wound(corners).map(|at| first + at)));
    }
    // Without the first flag, what slides over a flat mesh trips on the edges between its triangles.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(points, triangles, flags).ok()
}
