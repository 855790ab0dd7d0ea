//! Fits a box or a capsule to a lump of points.

use super::{LimbShape, RagdollBody};
use crate::Bounds;
use glam::{Mat3, Quat, Vec3};
use std::f32::consts::PI;

/// A box round something round would have it float on its corners.
const BOX_SHRINKAGE: f32 = 0.88;
/// As a share of the model's size.
const THINNEST: f32 = 0.03;

/// The direction, up to its sign, that most of these vectors' length lies along.
pub(super) fn main_direction(vectors: impl Iterator<Item = Vec3>) -> Vec3 {
    let spread: Mat3 = vectors.map(|it| Mat3::from_cols(it * it.x, it * it.y, it * it.z)).sum();
    let widest =
        [spread.x_axis, spread.y_axis, spread.z_axis].into_iter().max_by(|a, b| a.length().total_cmp(&b.length()));
    (0..32).fold(widest.unwrap_or_default().normalize_or(Vec3::Y), |guess, _| (spread * guess).normalize_or(guess))
}

/// What a share of these numbers lie at or below. There must be some.
pub(super) fn quantile(numbers: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut sorted: Vec<f32> = numbers.collect();
    sorted.sort_by(f32::total_cmp);
    sorted[((sorted.len() - 1) as f32 * share).round() as usize]
}

/// The smaller of the two, with its volume for its mass. A capsule lies along the bone, if there is one.
pub(super) fn fit(points: &[Vec3], bone: Option<Vec3>, model_size: f32) -> RagdollBody {
    let (bounds, thinnest) = (Bounds::of(points.iter().copied()), THINNEST * model_size);
    let size = (bounds.size() * BOX_SHRINKAGE).max(Vec3::splat(thinnest));
    let boxed = RagdollBody {
        shape: LimbShape::Box,
        size,
        offset: bounds.centre(),
        mass: size.element_product(),
        ..Default::default()
    };

    let axis = bone.unwrap_or_else(|| main_direction(points.iter().map(|point| point - bounds.centre())));
    let rotation = Quat::from_rotation_arc(Vec3::Y, if axis.y < 0.0 { -axis } else { axis });
    let along = Bounds::of(points.iter().map(|point| rotation.inverse() * *point));
    let distances = points.iter().map(|point| (rotation.inverse() * *point - along.centre()).with_y(0.0).length());
    let width = (2.0 * quantile(distances, 0.7)).max(thinnest);
    let length = along.size().y.max(width);
    let (size, mass) = (Vec3::new(width, length, width), PI / 4.0 * width * width * (length - width / 3.0));
    let capsule = RagdollBody { size, offset: rotation * along.centre(), rotation, mass, ..Default::default() };
    // What is nearly a ball would roll on for ever once it is cut off.
    if length > 1.25 * width && capsule.mass < 1.2 * boxed.mass { capsule } else { boxed }
}
