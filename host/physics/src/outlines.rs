//! Shows the shapes that physics works with.

use crate::Physics;
use glam::Vec3;
use moonseed_diagnostics::sketch::{Lasting, Pen, Sketch};
use rapier3d::prelude::{Collider, TypedShape};
use rayon::prelude::*;

const FIXED: Vec3 = Vec3::new(0.35, 0.9, 1.0);
const AWAKE: Vec3 = Vec3::new(1.0, 0.6, 0.15);
const ASLEEP: Vec3 = Vec3::new(0.7, 0.5, 1.0);

fn outline(collider: &Collider, sketch: &Sketch, pen: Pen) {
    let pose = collider.position();
    let place = |point: Vec3| pose.translation + pose.rotation * point;
    match collider.shape().as_typed_shape() {
        TypedShape::Ball(ball) => sketch.sphere(pose.translation, ball.radius, pose.rotation, pen),
        TypedShape::Capsule(it) => sketch.capsule(place(it.segment.a), place(it.segment.b), it.radius, pen),
        TypedShape::Cylinder(it) => {
            sketch.cylinder(place(Vec3::NEG_Y * it.half_height), place(Vec3::Y * it.half_height), it.radius, pen);
        }
        TypedShape::ConvexPolyhedron(hull) => {
            sketch
                .lines(hull.edges().iter().map(|edge| edge.vertices.map(|at| place(hull.points()[at as usize]))), pen);
        }
        TypedShape::TriMesh(mesh) => {
            let edges = mesh.triangles().flat_map(|it| [[it.a, it.b], [it.b, it.c], [it.c, it.a]]);
            sketch.lines(edges.map(|edge| edge.map(place)), pen);
        }
        _ => {
            let bounds = collider.shape().compute_local_aabb();
            sketch.cuboid(place(bounds.center()), bounds.extents(), pose.rotation, pen);
        }
    }
}

impl Physics {
    /// Draws every collider for one frame.
    pub fn outline_colliders(&self, sketch: &Sketch) {
        let coloured = self.rapier.colliders.iter_enabled().map(|(_, collider)| {
            let body = collider.parent().and_then(|body| self.rapier.bodies.get(body)).filter(|body| !body.is_fixed());
            (collider, body.map_or(FIXED, |body| if body.is_sleeping() { ASLEEP } else { AWAKE }))
        });
        coloured.collect::<Vec<_>>().into_par_iter().for_each(|(collider, colour)| {
            outline(collider, sketch, Pen { colour, is_on_top: false, lasting: Lasting::Frame });
        });
    }
}
