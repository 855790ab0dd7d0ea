//! The static colliders as triangles, and where they have changed: what navigation is baked from.

use crate::{Physics, Tag};
use glam::Vec3;
use moonseed_base::Entity;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, Pose, Shape, Triangle, TypedShape};

/// Round shapes have this many sides.
const SIDES: u32 = 48;

/// Hands on each convex part whole, and the triangles of any other shape that are near a box.
fn triangulate(shape: &dyn Shape, pose: &Pose, region: &Aabb, found: &mut impl FnMut(Vec<[Vec3; 3]>, bool)) {
    let (local, placed) =
        (region.transform_by(&pose.inverse()), |it: &Triangle| it.vertices().map(|corner| *pose * corner));
    let (points, indices) = match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => it.to_trimesh(),
        TypedShape::Ball(it) => it.to_trimesh(SIDES / 2, SIDES / 4),
        TypedShape::Capsule(it) => it.to_trimesh(SIDES / 2, SIDES / 4),
        TypedShape::Cylinder(it) => it.to_trimesh(SIDES),
        TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
        TypedShape::Compound(it) => {
            return it
                .shapes()
                .iter()
                .for_each(|(offset, part)| triangulate(&**part, &(*pose * *offset), region, found));
        }
        TypedShape::TriMesh(it) => {
            return found(it.bvh().intersect_aabb(&local).map(|at| placed(&it.triangle(at))).collect(), false);
        }
        TypedShape::HeightField(it) => {
            let mut triangles = Vec::new();
            it.map_elements_in_local_aabb(&local, &mut |_, triangle| triangles.push(placed(triangle)));
            return found(triangles, false);
        }
        _ => return,
    };
    let middle = *pose * (points.iter().sum::<Vec3>() / points.len() as f32);
    let outwards =
        |[a, b, c]: [Vec3; 3]| if (b - a).cross(c - a).dot(a - middle) < 0.0 { [a, c, b] } else { [a, b, c] };
    found(indices.iter().map(|corners| outwards(corners.map(|at| *pose * points[at as usize]))).collect(), true);
}

impl Physics {
    fn is_scenery(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        let attached = self.colliders.get(Tag::of(collider.user_data).entity).is_some_and(|it| it.handle == handle);
        attached && !collider.is_sensor() && collider.parent().is_none_or(|body| self.rapier.bodies[body].is_fixed())
    }

    /// Before a collider goes or moves, and after it has come or moved.
    pub(crate) fn note_scenery(&mut self, handle: ColliderHandle) {
        if self.reshaped.is_some() && self.is_scenery(handle, &self.rapier.colliders[handle]) {
            let bounds = self.rapier.colliders[handle].compute_aabb();
            self.reshaped.iter_mut().for_each(|all| all.push([bounds.mins, bounds.maxs]));
        }
    }

    /// The boxes in which scenery has changed since the last call, if that asked to watch.
    pub fn take_reshaped(&mut self, watches: bool) -> Vec<[Vec3; 2]> {
        self.index_changes();
        std::mem::replace(&mut self.reshaped, watches.then(Vec::new)).unwrap_or_default()
    }

    /// Hands on the scenery in a box that stops a layer, and whether each list of triangles is a whole convex solid.
    pub fn scenery_in(&self, [min, max]: [Vec3; 2], layer: &str, mut found: impl FnMut(Vec<[Vec3; 3]>, bool)) {
        let (region, groups, queries) = (Aabb::new(min, max), self.config.groups(layer), self.rapier.query_pipeline());
        let near = queries.intersect_aabb_conservative(region).filter(|(handle, it)| self.is_scenery(*handle, it));
        let near = near
            .filter(|(_, it)| groups.test(it.collision_groups()) && it.compute_aabb().intersection(&region).is_some());
        let mut near: Vec<&Collider> = near.map(|(_, collider)| collider).collect();
        // By place, so that a level gives the same list whichever slots its entities have got.
        near.sort_by_cached_key(|collider| {
            let Aabb { mins, maxs } = collider.compute_aabb();
            ([mins, maxs].map(|corner| corner.to_array().map(f32::to_bits)), collider.user_data)
        });
        near.into_iter().for_each(|collider| triangulate(collider.shape(), collider.position(), &region, &mut found));
    }

    /// The box round an entity's collider, by its corners in the order of the bits of X, Y and Z.
    pub fn collider_box(&self, entity: Entity) -> Option<[Vec3; 8]> {
        let collider = &self.rapier.colliders[self.colliders.get(entity)?.handle];
        let Aabb { mins, maxs } = collider.shape().compute_local_aabb();
        Some(std::array::from_fn(|at| {
            *collider.position() * Vec3::select([1, 2, 4].map(|bit| at & bit != 0).into(), maxs, mins)
        }))
    }
}
