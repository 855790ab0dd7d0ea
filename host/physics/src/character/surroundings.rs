//! What lies round an upright capsule, as convex pieces, and the questions that a walk asks of it.
//!
//! All rests on projecting points onto shapes, which is exact. General shape casts are not: on a large floor their
//! normals wobble enough to stall a character, or to let it sink.

use glam::Vec3;
use rapier3d::{
    parry::bounding_volume::BoundingVolume,
    prelude::{Aabb, Collider, ColliderHandle, Pose, Ray, Shape, Triangle},
};

/// An overlap this shallow is no hit, so that a capsule slides over the seams of what it rests against.
pub const SLOP: f32 = 0.002;
/// Ends the searches below, which take a step or two for a flat face.
const MAX_STEPS: usize = 24;

/// A position is that of the capsule's lowest point.
#[derive(Clone, Copy)]
pub struct Capsule {
    pub radius: f32,
    /// At least twice the radius.
    pub height: f32,
}

impl Capsule {
    pub fn bounds(self, feet: Vec3) -> Aabb {
        let width = Vec3::new(self.radius, 0.0, self.radius);
        Aabb::new(feet - width, feet + width + Vec3::Y * self.height)
    }
}

/// Where the capsule is nearest to a piece.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub collider: ColliderHandle,
    pub is_dynamic: bool,
    /// On the piece.
    pub point: Vec3,
    /// Towards the capsule. On an edge it is not the normal of either face.
    pub normal: Vec3,
    /// Negative for an overlap.
    pub gap: f32,
}

enum Form<'a> {
    Whole(&'a dyn Shape),
    Triangle(Triangle),
}

struct Piece<'a> {
    collider: ColliderHandle,
    is_dynamic: bool,
    form: Form<'a>,
    pose: Pose,
    bounds: Aabb,
}

impl Piece<'_> {
    fn shape(&self) -> &dyn Shape {
        match &self.form {
            Form::Whole(shape) => *shape,
            Form::Triangle(triangle) => triangle,
        }
    }

    fn ball_contact(&self, centre: Vec3, radius: f32) -> Contact {
        // A hull finds the way to a point outside it much more precisely if it is not also asked for the way out.
        let solid = self.shape().project_point(&self.pose, centre, true);
        let is_inside = solid.is_inside && matches!(self.form, Form::Whole(_));
        let point = if is_inside { self.shape().project_point(&self.pose, centre, false).point } else { solid.point };
        let side = if is_inside { -1.0 } else { 1.0 };
        let (normal, gap) = (((centre - point) * side).normalize_or(Vec3::Y), centre.distance(point) * side - radius);
        Contact { collider: self.collider, is_dynamic: self.is_dynamic, point, normal, gap }
    }

    /// The gap is convex along the capsule's axis, and each normal tells which way it narrows.
    fn contact(&self, capsule: Capsule, feet: Vec3) -> Contact {
        const LEVEL: f32 = 1e-4;
        let at = |height: f32| self.ball_contact(feet + Vec3::Y * height, capsule.radius);
        let (mut low, mut high) = (capsule.radius, capsule.height - capsule.radius);
        let bottom = at(low);
        if bottom.normal.y >= -LEVEL {
            return bottom;
        }
        let mut contact = at(high);
        if contact.normal.y <= LEVEL {
            return contact;
        }
        for _ in 0..MAX_STEPS {
            let middle = (low + high) / 2.0;
            contact = at(middle);
            match contact.normal.y {
                rise if rise > LEVEL => high = middle,
                rise if rise < -LEVEL => low = middle,
                _ => break,
            }
        }
        contact
    }

    /// The share of `motion` at which the overlap reaches [`SLOP`]. The gap is convex along the way too, so Newton's
    /// steps never pass that point.
    fn sweep(&self, capsule: Capsule, feet: Vec3, motion: Vec3, limit: f32) -> Option<(f32, Contact)> {
        let mut share = 0.0;
        for step in 1.. {
            let contact = self.contact(capsule, feet + motion * share);
            let approach = -contact.normal.dot(motion);
            if approach <= motion.length() * 1e-4 {
                break;
            } else if contact.gap < -SLOP * 0.9 || step == MAX_STEPS {
                return Some((share, contact));
            }
            share += (contact.gap + SLOP) / approach;
            // A move too short to get that deep must still stop, or many such would.
            if share > limit {
                let is_pressing = step == 1 && contact.gap < SLOP * 0.1 && approach > motion.length() * 0.05;
                return (is_pressing && limit >= 1.0)
                    .then_some((1.0, Contact { gap: contact.gap - approach, ..contact }));
            }
        }
        None
    }
}

pub struct Surroundings<'a> {
    capsule: Capsule,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Surroundings<'a> {
    pub fn new(capsule: Capsule) -> Self {
        Self { capsule, pieces: Vec::new() }
    }

    /// Adds the parts of a collider that lie in a region.
    pub fn add(&mut self, handle: ColliderHandle, collider: &'a Collider, is_dynamic: bool, region: &Aabb) {
        let (pose, shape) = (*collider.position(), collider.shape());
        let piece = |form, pose, bounds| Piece { collider: handle, is_dynamic, form, pose, bounds };
        let flat = |triangle: Triangle| piece(Form::Triangle(triangle), pose, triangle.aabb(&pose));
        let region = region.transform_by(&pose.inverse());
        if let Some(mesh) = shape.as_trimesh() {
            self.pieces.extend(mesh.bvh().intersect_aabb(&region).map(|index| flat(mesh.triangle(index))));
        } else if let Some(field) = shape.as_heightfield() {
            field.map_elements_in_local_aabb(&region, &mut |_, triangle| self.pieces.push(flat(*triangle)));
        } else if let Some(compound) = shape.as_compound() {
            let hulls = compound.shapes().iter().map(|(offset, hull)| (pose * *offset, &**hull));
            self.pieces.extend(hulls.map(|(pose, hull)| piece(Form::Whole(hull), pose, hull.compute_aabb(&pose))));
        } else {
            self.pieces.push(piece(Form::Whole(shape), pose, collider.compute_aabb()));
        }
    }

    fn within(&self, bounds: Aabb) -> impl Iterator<Item = &Piece<'a>> {
        self.pieces.iter().filter(move |piece| piece.bounds.intersects(&bounds))
    }

    /// The contacts with all that is at most `distance` away.
    pub fn contacts(&self, feet: Vec3, distance: f32) -> impl Iterator<Item = Contact> {
        let pieces = self.within(self.capsule.bounds(feet).loosened(distance));
        pieces.map(move |piece| piece.contact(self.capsule, feet)).filter(move |contact| contact.gap <= distance)
    }

    /// The share of `motion` that takes the capsule up to the first thing in its way, and that thing.
    pub fn sweep(&self, feet: Vec3, motion: Vec3, ignored: Option<ColliderHandle>) -> (f32, Option<Contact>) {
        let swept = self.capsule.bounds(feet).merged(&self.capsule.bounds(feet + motion));
        let mut first: Option<(f32, Contact)> = None;
        for piece in self.within(swept).filter(|piece| Some(piece.collider) != ignored) {
            let limit = first.map_or(1.0, |(share, _)| share);
            let hit = piece.sweep(self.capsule, feet, motion, limit);
            first = hit.filter(|(share, _)| first.is_none() || *share < limit).or(first);
        }
        let Some((share, contact)) = first else { return (1.0, None) };
        // Back to where it only touches.
        ((share - contact.gap / contact.normal.dot(motion)).clamp(0.0, share), Some(contact))
    }

    /// The height and the normal of the first face below a point, down to `depth`.
    pub fn face_below(&self, point: Vec3, depth: f32) -> Option<(f32, Vec3)> {
        let ray = Ray::new(point, Vec3::NEG_Y);
        let pieces = self.within(Aabb::new(point - Vec3::Y * depth, point));
        let hits = pieces.filter_map(|piece| piece.shape().cast_ray_and_get_normal(&piece.pose, &ray, depth, true));
        let hit = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))?;
        Some((point.y - hit.time_of_impact, if hit.time_of_impact > 0.0 { hit.normal } else { Vec3::ZERO }))
    }
}
