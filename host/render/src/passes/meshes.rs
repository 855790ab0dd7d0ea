//! Draws what culling found for one view.

use super::Context;
use crate::layout::{self, BUCKET_COUNT, CULLING_COUNT};
use ash::vk::{CullModeFlags, Format};
use moonseed_assets::Vertex;
use moonseed_gpu::{Commands, Pipeline};
use std::{mem::offset_of, rc::Rc};

/// In the order of their locations in `shaders/mesh.vert`, which takes the first few or all.
pub(super) const ATTRIBUTES: [(Format, usize); 5] = [
    (Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
    (Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, uvs)),
    (Format::R16G16B16A16_UNORM, offset_of!(Vertex, colour)),
    (Format::R16G16B16A16_SNORM, offset_of!(Vertex, normal)),
    (Format::R8G8B8A8_SNORM, offset_of!(Vertex, tangent)),
];

/// One for each [`Shading`](crate::residency::Shading).
pub(super) type MeshPipelines = [Rc<Pipeline>; 3];

/// Returns the number of draw calls.
pub(super) fn draw(commands: &mut Commands, context: &Context, pipelines: &MeshPipelines, view: u32) -> u32 {
    let (scene, draws_per_bucket) = (context.scene, context.frame.batch_count);
    commands.bind_geometry(context.residency.vertices.array.buffer(), context.residency.indices.array.buffer());
    let mut calls = 0;
    for bucket in (0..BUCKET_COUNT).filter(|&bucket| scene.batches.used_buckets[bucket as usize]) {
        commands.bind(&pipelines[(bucket / CULLING_COUNT) as usize], &layout::Pass { view, ..context.constants() });
        commands.set_culling(
            [CullModeFlags::BACK, CullModeFlags::FRONT, CullModeFlags::NONE][(bucket % CULLING_COUNT) as usize],
        );
        let list = u64::from(view * BUCKET_COUNT + bucket);
        let draws =
            (scene.batches.draws.buffer(), list * u64::from(draws_per_bucket) * size_of::<layout::Draw>() as u64);
        commands.draw_indirect(draws, (scene.batches.counts.buffer(), list * 4), draws_per_bucket);
        calls += 1;
    }
    calls
}
