//! Questions about what is drawn, for the editor and the bake. Models count as they stand at rest, and with all their parts.

use crate::Scene;
use glam::{Affine3, Vec3};
use moonseed_assets::{Bounds, Geometry, Model, Purpose};
use moonseed_base::{Entity, Reflect};
use std::{collections::HashMap, sync::Arc};

/// Where a ray has met something that is drawn.
#[derive(Reflect, Clone, Debug)]
pub struct SurfaceHit {
    /// What it has met.
    pub entity: Option<Entity>,
    /// In world space.
    #[field(unit = "m")]
    pub position: Vec3,
    /// The unit vector that points from the surface back to the ray's side.
    pub normal: Vec3,
    /// The nearest corner of the triangle.
    #[field(unit = "m")]
    pub vertex: Vec3,
}

fn corners(bounds: Bounds, transform: Affine3) -> impl Iterator<Item = Vec3> {
    let corner = move |at: u8| Vec3::select([1, 2, 4].map(|axis| at & axis != 0).into(), bounds.max, bounds.min);
    (0..8).map(move |at| transform.transform_point3(corner(at)))
}

fn drawn_pieces(model: &Model) -> impl Iterator<Item = (&Geometry, Affine3)> {
    let drawn = model.pieces.iter().filter(|piece| piece.purpose != Purpose::Collision);
    drawn.map(|piece| (&**model.geometry(piece.primitive), piece.transform))
}

/// From its pieces' boxes, which spares going through its vertices.
fn loose_bounds(model: &Model) -> Bounds {
    Bounds::of(drawn_pieces(model).flat_map(|(geometry, transform)| corners(geometry.bounds, transform)))
}

fn enters(bounds: Bounds, origin: Vec3, direction: Vec3, before: f32) -> bool {
    let [low, high] = [bounds.min - 1e-4, bounds.max + 1e-4].map(|side| (side - origin) / direction);
    low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(before)
}

/// How many of `direction` it is to a triangle, from either side.
fn distance_to([a, b, c]: [Vec3; 3], origin: Vec3, direction: Vec3) -> Option<f32> {
    const SEAM: f32 = 1e-5;
    let (across, offset) = (direction.cross(c - a), origin - a);
    let (scale, along) = (across.dot(b - a).recip(), offset.cross(b - a));
    let (u, v, distance) = (offset.dot(across) * scale, direction.dot(along) * scale, (c - a).dot(along) * scale);
    (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && distance > 0.0).then_some(distance)
}

impl Scene {
    /// Those that have loaded.
    fn placed_models(&self) -> impl Iterator<Item = (Entity, Arc<Model>, Affine3)> {
        self.instances.iter().filter_map(|(entity, instance)| {
            let transform = self.motions.at(*entity, 1.0)? * Affine3::from_scale(instance.scale);
            Some((*entity, instance.look.model.if_loaded()?, transform))
        })
    }

    pub fn raycast(&self, origin: Vec3, direction: Vec3, counts: impl Fn(Entity) -> bool) -> Option<SurfaceHit> {
        let (mut nearest, mut found, mut spheres) = (f32::INFINITY, None, HashMap::new());
        let direction = direction.try_normalize()?;
        for (entity, model, transform) in self.placed_models() {
            let bounds: Bounds = *spheres.entry(Arc::as_ptr(&model)).or_insert_with(|| loose_bounds(&model));
            let reach: f32 = (0..3).map(|axis| transform.matrix3.col(axis).length() * bounds.size()[axis] / 2.0).sum();
            let is_near = (transform.transform_point3(bounds.centre()) - origin).cross(direction).length() <= reach;
            if !is_near || !counts(entity) {
                continue;
            }
            for (geometry, to_model) in drawn_pieces(&model) {
                let (to_world, to_piece) = (transform * to_model, (transform * to_model).inverse());
                let (from, way) = (to_piece.transform_point3(origin), to_piece.transform_vector3(direction));
                if !to_piece.is_finite() || !enters(geometry.bounds, from, way, nearest) {
                    continue;
                }
                for triangle in geometry.triangles() {
                    let points = triangle.map(|index| geometry.vertices[index as usize].position);
                    if let Some(distance) = distance_to(points, from, way).filter(|it| *it < nearest) {
                        (nearest, found) = (distance, Some((entity, points.map(|it| to_world.transform_point3(it)))));
                    }
                }
            }
        }
        let ((entity, [a, b, c]), position) = (found?, origin + direction * nearest);
        let normal = (b - a).cross(c - a).normalize_or(-direction);
        let vertex = [a, b, c].into_iter().min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)))?;
        Some(SurfaceHit { entity: Some(entity), position, normal: normal * -normal.dot(direction).signum(), vertex })
    }

    /// The corners of the boxes round the models of some entities.
    pub fn corners_of(&self, counts: impl Fn(Entity) -> bool) -> Vec<Vec3> {
        let mut known = HashMap::new();
        let chosen = self.placed_models().filter(|(entity, ..)| counts(*entity));
        let all = chosen.flat_map(|(_, model, transform)| {
            corners(*known.entry(Arc::as_ptr(&model)).or_insert_with(|| loose_bounds(&model)), transform)
        });
        all.filter(|corner| corner.is_finite()).collect()
    }

    /// Likewise round those that a bake sees, as far as they have loaded.
    pub fn baked_corners(&self) -> Vec<Vec3> {
        let seen = self.instances.iter().filter(|(_, instance)| instance.in_probes);
        let boxes = seen.filter_map(|(entity, instance)| {
            let transform = self.drawn_transform(*entity)? * Affine3::from_scale(instance.scale);
            Some(corners(instance.look.model.if_loaded()?.bounds(), transform))
        });
        boxes.flatten().filter(|corner| corner.is_finite()).collect()
    }
}
