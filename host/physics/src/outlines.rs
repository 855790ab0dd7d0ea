//! Shows the shapes that physics works with.

use crate::{Physics, ragdoll::MUSCLE};
use glam::Vec3;
use moonseed_diagnostics::sketch::{Lasting, Pen, Sketch};
use rapier3d::prelude::{JointAxis, Pose, Shape, Triangle, TypedShape};
use rayon::prelude::*;

const FIXED: Vec3 = Vec3::new(0.35, 0.9, 1.0);
const AWAKE: Vec3 = Vec3::new(1.0, 0.6, 0.15);
const ASLEEP: Vec3 = Vec3::new(0.7, 0.5, 1.0);
const TRIGGER: Vec3 = Vec3::new(0.4, 1.0, 0.4);
const LIMIT: Vec3 = Vec3::new(1.0, 0.9, 0.2);
const TOUCH: Vec3 = Vec3::new(1.0, 0.25, 0.25);
/// Of the marks of joints and contacts, in metres.
const MARK_SIZE: f32 = 0.15;

pub(crate) fn pen(colour: Vec3, is_on_top: bool) -> Pen {
    Pen { colour, is_on_top, lasting: Lasting::Frame }
}

fn outline(shape: &dyn Shape, pose: &Pose, sketch: &Sketch, pen: Pen) {
    let place = |point: Vec3| pose.translation + pose.rotation * point;
    let edges = |it: Triangle| [[it.a, it.b], [it.b, it.c], [it.c, it.a]].map(|edge| edge.map(place));
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => sketch.sphere(pose.translation, ball.radius, pose.rotation, pen),
        TypedShape::Capsule(it) => sketch.capsule(place(it.segment.a), place(it.segment.b), it.radius, pen),
        TypedShape::Cylinder(it) => {
            sketch.cylinder(place(Vec3::NEG_Y * it.half_height), place(Vec3::Y * it.half_height), it.radius, pen);
        }
        TypedShape::ConvexPolyhedron(hull) => {
            sketch
                .lines(hull.edges().iter().map(|edge| edge.vertices.map(|at| place(hull.points()[at as usize]))), pen);
        }
        TypedShape::TriMesh(mesh) => sketch.lines(mesh.triangles().flat_map(edges), pen),
        TypedShape::HeightField(field) => sketch.lines(field.triangles().flat_map(edges), pen),
        TypedShape::Compound(compound) => {
            compound.shapes().iter().for_each(|(offset, part)| outline(&**part, &(*pose * *offset), sketch, pen));
        }
        _ => {
            let bounds = shape.compute_local_aabb();
            sketch.cuboid(place(bounds.center()), bounds.extents(), pose.rotation, pen);
        }
    }
}

/// A fan from a point to the places that `rim` gives for shares from 0 to 1.
fn fan(centre: Vec3, rim: impl Fn(f32) -> Vec3, sketch: &Sketch) {
    const STEPS: u8 = 16;
    let at = |step: u8| centre + rim(f32::from(step) / f32::from(STEPS)) * MARK_SIZE;
    let spokes = (0..=STEPS).step_by(4).map(|step| [centre, at(step)]);
    sketch.lines((0..STEPS).map(|step| [at(step), at(step + 1)]).chain(spokes), pen(LIMIT, true));
}

impl Physics {
    /// Draws every collider for one frame.
    pub fn outline_colliders(&self, sketch: &Sketch) {
        let coloured = self.rapier.colliders.iter_enabled().map(|(_, collider)| {
            let body = collider.parent().and_then(|body| self.rapier.bodies.get(body)).filter(|body| !body.is_fixed());
            let colour = body.map_or(FIXED, |body| if body.is_sleeping() { ASLEEP } else { AWAKE });
            (collider, if collider.is_sensor() { TRIGGER } else { colour })
        });
        coloured.collect::<Vec<_>>().into_par_iter().for_each(|(collider, colour)| {
            outline(collider.shape(), collider.position(), sketch, pen(colour, false));
        });
    }

    /// Likewise every joint, a ragdoll's too: its two ends, its axes and its limits.
    pub fn outline_joints(&self, sketch: &Sketch) {
        for (handle, joint) in self.rapier.impulse_joints().filter(|(_, it)| it.data.user_data != MUSCLE) {
            let Some([first, second]) = self.frames_of(handle) else { continue };
            let (centre, turn) = (first.translation, first.rotation);
            sketch.axes(second.translation, second.rotation, MARK_SIZE, pen(LIMIT, true));
            sketch.lines([[centre, second.translation]], pen(AWAKE, true));
            if let Some(it) = joint.data.limits(JointAxis::AngX) {
                let angle = |share| it.min + (it.max - it.min) * share;
                fan(centre, |share| turn * Vec3::Y.rotate_x(angle(share)), sketch);
            }
            if let Some(it) = joint.data.limits(JointAxis::AngY) {
                fan(centre, |share| turn * Vec3::X.rotate_y(it.max).rotate_x(share * std::f32::consts::TAU), sketch);
            }
            if let Some(it) = joint.data.limits(JointAxis::LinX).filter(|_| joint.data.coupled_axes.is_empty()) {
                sketch.lines([[it.min, it.max].map(|along| centre + turn * Vec3::X * along)], pen(LIMIT, true));
            }
        }
    }

    /// Likewise the points of contact, each with its normal.
    pub fn outline_contacts(&self, sketch: &Sketch) {
        let solved = self.rapier.contact_pairs().flat_map(|pair| pair.solver_manifolds()).flat_map(|manifold| {
            let point = |contact| manifold.data.solver_contact_world_points(contact, &self.rapier.bodies).0;
            manifold.data.solver_contacts.iter().map(move |contact| (point(contact), manifold.data.normal))
        });
        let walked = self.characters.iter().flat_map(|(_, it)| &it.touches).map(|(_, it)| (it.position, it.normal));
        let marks = solved.chain(walked).map(|(point, normal)| [-1.0, 1.0].map(|way| point + normal * way * MARK_SIZE));
        sketch.lines(marks, pen(TOUCH, true));
    }
}
