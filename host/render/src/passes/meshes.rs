//! Draws what culling found for one view.

use super::Context;
use crate::layout::{self, BUCKET_COUNT, FIRST_MASKED_BUCKET};
use ash::vk::{CullModeFlags, Format};
use moonseed_assets::Vertex;
use moonseed_gpu::{Commands, Pipeline};
use std::mem::offset_of;

/// In the order of their locations in `shaders/mesh.vert`, which takes the first few or all.
pub(super) const ATTRIBUTES: [(Format, usize); 4] = [
    (Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
    (Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
    (Format::R8G8B8A8_UNORM, offset_of!(Vertex, colour)),
    (Format::R16G16B16A16_SNORM, offset_of!(Vertex, normal)),
];

/// A shader that may discard loses the early depth test, so only materials with holes get one.
pub(super) struct MeshPipelines {
    pub opaque: Pipeline,
    pub masked: Pipeline,
}

/// Returns the number of draw calls.
pub(super) fn draw(commands: &mut Commands, context: &Context, pipelines: &MeshPipelines, view: u32) -> u32 {
    let (scene, draws_per_bucket) = (context.scene, 2 * context.frame.mesh_count);
    commands.bind_geometry(context.geometry.vertices.buffer(), context.geometry.indices.buffer());
    let mut calls = 0;
    for bucket in (0..BUCKET_COUNT).filter(|&bucket| scene.used_buckets[bucket as usize]) {
        let pipeline = if bucket < FIRST_MASKED_BUCKET { &pipelines.opaque } else { &pipelines.masked };
        commands.bind(pipeline, &layout::Pass { view, ..context.constants() });
        commands.set_culling(
            [CullModeFlags::BACK, CullModeFlags::FRONT, CullModeFlags::NONE][(bucket % FIRST_MASKED_BUCKET) as usize],
        );
        let list = u64::from(view * BUCKET_COUNT + bucket);
        let draws = (scene.draws.buffer(), list * u64::from(draws_per_bucket) * size_of::<layout::Draw>() as u64);
        commands.draw_indirect(draws, (scene.counts.buffer(), list * 4), draws_per_bucket);
        calls += 1;
    }
    calls
}
