//! Chooses and builds a collider's shape.

use crate::{Collider, ColliderShape, Geometry, decomposition};
use glam::Vec3;
use moonseed_assets::{Arrangement, Bounds, ColliderHint, HeightField, ShapeKind};
use moonseed_base::MAX_MAGNITUDE;
use rapier3d::{
    parry::{
        shape::{self, HeightFieldCellStatus, HeightFieldFlags},
        utils::Array2,
    },
    prelude::{Shape, SharedShape, TriMeshFlags},
};
use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Weak},
};

/// The solver needs some thickness, even where a scale is zero.
const MIN_EXTENT: f32 = 0.001;
/// An animated scale or an edited mesh makes a new shape each tick, so the cache must not keep them all.
const KEPT_UNUSED: usize = 32;
/// A mesh of more is a level's, and would be megabytes to keep for nothing.
const MAX_KEPT_VERTICES: usize = 2000;
const MAX_BOUNDS: usize = 2048;

/// Hulls and meshes, shared by the colliders that use one model at one scale.
#[derive(Clone, Default)]
pub(crate) struct ShapeCache {
    bounds: HashMap<u64, Bounds>,
    built: HashMap<(u64, ColliderShape, [u32; 3]), Weak<dyn Shape>>,
    /// So that what is spawned and destroyed again and again is built once.
    recent: VecDeque<SharedShape>,
    /// Of the colliders that have just gone, so that a level which takes its own place builds nothing anew.
    pub leaving: Vec<SharedShape>,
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
        let bounds = geometry.map_or(unit, |geometry| self.bounds(geometry));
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
        use ColliderShape::{Compound, Convex, HeightField, Mesh};
        if let (Convex | Mesh | Compound | HeightField, Some(geometry)) = (form, geometry) {
            let stretch = extent.copysign(scale) / model_size;
            let form = match form {
                Mesh | HeightField if is_dynamic || settings.trigger => Convex,
                HeightField if geometry.heights.is_none() || stretch.min_element() < 0.0 => Mesh,
                other => other,
            };
            if let Some(shape) = self.build(geometry, form, stretch) {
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

    fn bounds(&mut self, geometry: &Geometry) -> Bounds {
        if self.bounds.len() >= MAX_BOUNDS {
            self.bounds.clear();
        }
        let limit = Vec3::splat(MAX_MAGNITUDE);
        let measure = || Bounds::of(geometry.pieces.positions().map(|point| point.clamp(-limit, limit)));
        *self.bounds.entry(geometry.hash).or_insert_with(measure)
    }

    fn build(&mut self, geometry: &Geometry, form: ColliderShape, stretch: Vec3) -> Option<SharedShape> {
        let key = (geometry.hash, form, stretch.to_array().map(f32::to_bits));
        if let Some(shape) = self.built.get(&key).and_then(Weak::upgrade) {
            return Some(SharedShape(shape));
        }
        let shape = match (form, &geometry.heights) {
            (ColliderShape::HeightField, Some((field, size))) => heights(field, *size * stretch),
            (ColliderShape::Convex, _) => decomposition::hull(&points(&geometry.pieces, stretch))?,
            (ColliderShape::Compound, _) => {
                decomposition::decompose(&points(&geometry.pieces, stretch), &triangles(&geometry.pieces, stretch))?
            }
            _ => mesh(&geometry.pieces, stretch)?,
        };
        if self.built.len() == self.built.capacity() {
            self.built.retain(|_, shape| shape.strong_count() > 0);
        }
        self.built.insert(key, Arc::downgrade(&shape.0));
        let is_small = matches!(form, ColliderShape::Convex | ColliderShape::Compound)
            || geometry.pieces.positions().nth(MAX_KEPT_VERTICES).is_none();
        if is_small {
            self.recent.truncate(KEPT_UNUSED - 1);
            self.recent.push_front(shape.clone());
        }
        Some(shape)
    }

    pub fn take_in(&mut self, prepared: &PreparedShapes) {
        self.bounds.extend(prepared.cache.bounds.clone());
        self.built.extend(prepared.cache.built.clone());
    }
}

pub struct ShapeOrder {
    pub(crate) settings: Collider,
    pub(crate) geometry: Geometry,
    pub(crate) scale: Vec3,
    pub(crate) is_dynamic: bool,
}

/// Shapes that were built ahead, on any thread.
pub struct PreparedShapes {
    cache: ShapeCache,
    _held: Vec<SharedShape>,
}

impl PreparedShapes {
    pub fn build(orders: &[ShapeOrder]) -> Self {
        let mut cache = ShapeCache::default();
        let shapes = orders.iter().map(|it| cache.fit(&it.settings, Some(&it.geometry), it.scale, it.is_dynamic).0);
        Self { _held: shapes.collect(), cache }
    }
}

fn closest_form(geometry: Option<&Geometry>, extent: Vec3) -> ColliderShape {
    match geometry.map(|geometry| geometry.kind) {
        None | Some(Some(ShapeKind::Box)) => ColliderShape::Box,
        Some(Some(ShapeKind::Sphere)) if extent == Vec3::splat(extent.x) => ColliderShape::Sphere,
        Some(Some(ShapeKind::Cylinder)) if extent.x == extent.z => ColliderShape::Cylinder,
        Some(Some(ShapeKind::Sphere | ShapeKind::Cylinder | ShapeKind::Ramp)) => ColliderShape::Convex,
        Some(Some(ShapeKind::Stairs) | None) => match geometry.map(|geometry| geometry.hint).unwrap_or_default() {
            ColliderHint::Mesh => ColliderShape::Mesh,
            ColliderHint::Convex => ColliderShape::Convex,
            ColliderHint::Box => ColliderShape::Box,
            ColliderHint::Sphere => ColliderShape::Sphere,
            ColliderHint::Capsule => ColliderShape::Capsule,
            ColliderHint::Cylinder => ColliderShape::Cylinder,
            ColliderHint::Compound => ColliderShape::Compound,
        },
    }
}

fn points(pieces: &Arrangement, stretch: Vec3) -> Vec<Vec3> {
    pieces.positions().map(|point| point * stretch).collect()
}

fn triangles(pieces: &Arrangement, stretch: Vec3) -> Vec<[u32; 3]> {
    let is_mirrored = stretch.element_product() < 0.0;
    pieces.triangles().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }).collect()
}

fn mesh(pieces: &Arrangement, stretch: Vec3) -> Option<SharedShape> {
    // Without the first flag, what slides over a flat mesh trips on the edges between its triangles.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(points(pieces, stretch), triangles(pieces, stretch), flags).ok()
}

fn heights(field: &HeightField, size: Vec3) -> SharedShape {
    let [columns, rows] = field.counts().to_array().map(|count| count as usize);
    let grid = Array2::from_fn(rows, columns, |row, column| field.at([column as i32, row as i32].into()));
    let mut shape = shape::HeightField::with_flags(grid, size, HeightFieldFlags::FIX_INTERNAL_EDGES);
    // Along the diagonal that is drawn.
    shape.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
    SharedShape::new(shape)
}
