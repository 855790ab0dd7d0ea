//! Draws blended meshes and sprites over the lit picture, all together from the back to the front.

use super::{Context, meshes, sprites};
use crate::{
    gather::Effects,
    gpu_scene::Blended,
    layout::Pass,
    pipelines::{MeshPass, Program},
    views::Frustum,
};
use anyhow::Result;
use ash::vk::CullModeFlags;
use glam::Vec3;
use moonseed_gpu::{Attachment, Commands};
use moonseed_scene::View;

enum Item<'a> {
    /// With its place in the list of their instances, and its depth.
    Mesh(u32, &'a Blended, f32),
    Quad(usize),
}

fn draw_mesh(
    commands: &mut Commands,
    context: &Context,
    constants: &Pass,
    place: u32,
    mesh: &Blended,
    depth: f32,
) -> Result<()> {
    let batches = &context.stage.scene.batches;
    let (bucket, levels) = (batches.bucket(mesh.batch), batches.levels_of(mesh.batch));
    let allowed = context.views.all[0].error_per_metre * (depth - mesh.radius);
    let level = levels.iter().rfind(|level| level.error * mesh.scale < allowed).unwrap_or(&levels[0]);
    commands
        .bind(&*context.stage.pipelines.get(&Program::Mesh(MeshPass::Transparent, bucket.shading.clone()))?, constants);
    meshes::bind_geometry(commands, context);
    // The far side of a two-sided thing lies behind its near side.
    let both = if mesh.is_mirrored {
        [CullModeFlags::BACK, CullModeFlags::FRONT]
    } else {
        [CullModeFlags::FRONT, CullModeFlags::BACK]
    };
    for culling in both.into_iter().filter(|culling| [CullModeFlags::NONE, *culling].contains(&bucket.culling)) {
        commands.set_culling(culling);
        commands.draw(level.first_index..level.first_index + level.index_count, level.first_vertex, place);
    }
    Ok(())
}

pub(crate) fn run(commands: &mut Commands, context: &Context, effects: &Effects, view: &View) -> Result<()> {
    let frustum = Frustum::of(view.clip_from_world());
    let (quads, ahead) = (sprites::quads(effects, view, &frustum), view.rotation * Vec3::NEG_Z);
    let (instances, meshes): (Vec<u32>, Vec<&Blended>) = context
        .stage
        .scene
        .blended
        .iter()
        .filter(|(_, it)| frustum.touches(it.centre, it.radius))
        .map(|(at, it)| (*at, it))
        .unzip();
    let depth_of = |point: Vec3| (point - view.position).dot(ahead);
    let meshes = (0..).zip(meshes).map(|(place, it)| (depth_of(it.centre), Item::Mesh(place, it, depth_of(it.centre))));
    let mut items: Vec<_> =
        meshes.chain(quads.iter().enumerate().map(|(at, it)| (depth_of(it.middle()), Item::Quad(at)))).collect();
    if items.is_empty() {
        return Ok(());
    }
    items.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let constants = Pass { visible: commands.transient(&instances)?.into(), ..context.constants };
    let draw_run = |commands: &mut Commands, run: &[(f32, Item)]| {
        if let [(_, Item::Mesh(place, mesh, depth))] = run {
            return draw_mesh(commands, context, &constants, *place, mesh, *depth);
        }
        let vertices =
            run.iter().filter_map(|(_, item)| if let Item::Quad(at) = item { Some(quads[*at].0) } else { None });
        let indices = (0..run.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
        commands.bind(&*context.stage.pipelines.get(&Program::Sprites)?, &constants);
        commands.set_culling(CullModeFlags::NONE);
        commands.draw_transient(vertices.collect::<Vec<_>>().as_flattened(), &indices.collect::<Vec<_>>())
    };
    let mut runs = items.chunk_by(|a, b| matches!((&a.1, &b.1), (Item::Quad(_), Item::Quad(_))));
    let targets = [Attachment { image: &context.targets.light, clears: false }];
    commands.render(&targets, |commands| runs.try_for_each(|run| draw_run(commands, run)))?;
    commands.end_pass("transparent");
    Ok(())
}
