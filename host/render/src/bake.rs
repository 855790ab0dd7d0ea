//! Bakes light. Each probe's six views go through the passes that a camera's do, many probes to a picture. Each bounce is lit by
//! the probes of the one before, and reflections by those of the last.

use crate::{
    Renderer,
    gather::{describe_box, describe_grid},
    layout::{self, IRRADIANCE_SIDE, Pass, REFLECTION_SIDE, VISIBILITY_SIDE},
    passes::{
        Context, Stage,
        constants::Plan,
        cull, gbuffer,
        lighting::{self, Mode},
        shadows, surroundings,
    },
    quality::Preset,
    targets::{LIGHT_FORMAT, Targets, working_image},
    views::{Purpose, Views, cascades::Cascade, cube_faces, square_view},
};
use anyhow::{Context as _, Result};
use ash::vk::Format;
use glam::{Affine3, Mat4, Quat, UVec2, UVec3, Vec2, Vec3, uvec2, uvec3};
use moonseed_assets::{Assets, ProbeBox, ProbeGrid, Probes, Reflection};
use moonseed_gpu::{Commands, Image};
use moonseed_scene::{Quality, Scene};

/// The probes that share a picture, and its shadow maps.
const BLOCK: UVec3 = uvec3(4, 2, 4);
const FACE_SIDE: u32 = 32;
const DEPTHS: [f32; 2] = [0.02, 2000.0];
/// The first cascade reaches so far beyond a block, and each other so many times as far as the one before.
const CASCADE_REACH: (f32, f32) = (6.0, 3.0);
/// A coarse model has holes where a whole one has none, so little error is allowed.
const PRESET: Preset = Preset {
    quality: Quality::High,
    cascade_side: 1024,
    face_side: 128,
    shadowed_lights: 16,
    shadow_taps: 2,
    occlusion_samples: 0,
    lod_error: 0.25,
    culls: true,
};

pub struct GridOrder {
    pub place: ProbeBox,
    pub counts: UVec3,
}

pub struct BakeOrder {
    /// The transform of the entity that the boxes lie in the space of.
    pub owner: Affine3,
    pub grids: Vec<GridOrder>,
    pub reflections: Vec<ProbeBox>,
    pub bounces: u32,
}

/// A grid's irradiance and visibility.
type GridImages = [Image; 2];

/// Probes that are drawn in one picture: their numbers and positions, and how they are turned.
struct Block(Vec<(u32, Vec3)>, Quat);

struct Bake<'a> {
    renderer: &'a mut Renderer,
    scene: &'a mut Scene,
    assets: &'a Assets,
    targets: Option<Targets>,
}

fn points(counts: UVec3) -> impl Iterator<Item = UVec3> {
    (0..counts.element_product())
        .map(move |at| uvec3(at % counts.x, at / counts.x % counts.y, at / (counts.x * counts.y)))
}

impl BakeOrder {
    fn block(&self, place: &ProbeBox, probes: impl Iterator<Item = (u32, Vec3)>) -> Block {
        let world_from_box = self.owner * Affine3::from_rotation_translation(place.rotation, place.centre);
        let placed = probes.map(|(number, local)| (number, world_from_box.transform_point3(local)));
        Block(placed.collect(), moonseed_scene::rotation_of(&world_from_box))
    }

    fn blocks(&self, &GridOrder { ref place, counts }: &GridOrder) -> impl Iterator<Item = Block> {
        points((counts + BLOCK - 1) / BLOCK).map(move |block| {
            let cells = points(BLOCK).map(|at| block * BLOCK + at).filter(|at| at.cmplt(counts).all());
            let local = |at: UVec3| ((at.as_vec3() + 0.5) / counts.as_vec3() - 0.5) * place.size;
            self.block(place, cells.map(|at| (at.x + counts.x * (at.y + counts.y * at.z), local(at))))
        })
    }

    fn describe(&self, images: &[GridImages]) -> Vec<layout::Grid> {
        let describe = |(grid, images): (&GridOrder, &GridImages)| {
            describe_grid(
                describe_box(&grid.place, self.owner, 1.0),
                grid.counts,
                images.each_ref().map(Image::texture_index),
            )
        };
        self.grids.iter().zip(images).map(describe).collect()
    }

    /// What the progress counts up to. A reflection probe takes about as long as a block.
    pub fn work(&self) -> u64 {
        let probes: u64 = self.grids.iter().map(|grid| u64::from(grid.counts.element_product())).sum();
        probes * u64::from(self.bounces) + self.reflections.len() as u64 * u64::from(BLOCK.element_product())
    }
}

impl Bake<'_> {
    fn blank_images(&mut self, grids: &[GridOrder]) -> Result<Vec<GridImages>> {
        self.renderer.frames.submit(|commands| {
            let mut blank = |grid: &GridOrder, side, format| {
                working_image(commands, ProbeGrid::image_size(grid.counts, side).into(), format)
                    .inspect(|it| commands.zero_image(it))
            };
            grids
                .iter()
                .map(|it| {
                    Ok([blank(it, IRRADIANCE_SIDE, LIGHT_FORMAT)?, blank(it, VISIBILITY_SIDE, Format::R8G8_UNORM)?])
                })
                .collect()
        })
    }

    /// Draws and lights a block's views, and has `keep` make something of them.
    fn draw<R>(
        &mut self,
        Block(probes, turn): &Block,
        grids: &[layout::Grid],
        mode: Mode,
        keep: impl FnOnce(&mut Commands, &Context) -> Result<R>,
    ) -> Result<R> {
        let Renderer { frames, resources, .. } = &mut *self.renderer;
        let (side, rows) =
            if mode == Mode::DiffuseProbes { (FACE_SIDE, BLOCK.element_product()) } else { (REFLECTION_SIDE, 1) };
        frames.submit(|commands| {
            let (gathered, _) = resources.take_in(commands, self.scene, self.assets, true)?;
            commands.end_pass("upload");
            let mut grids = grids.to_vec();
            grids.sort_by(|a, b| a.r#box.half_size.element_product().total_cmp(&b.r#box.half_size.element_product()));
            let frame = layout::Frame {
                grids: commands.transient(&grids)?.into(),
                grid_count: grids.len() as u32,
                reflection_count: 0,
                size: uvec2(6, probes.len() as u32) * side,
                cell_size: UVec2::splat(side),
                half_extent: Vec2::ONE,
                near: DEPTHS[0],
                far: DEPTHS[1],
                ..gathered.frame
            };
            let lamps = gathered.lamps.into_iter().filter(|lamp| lamp.in_probes).collect();
            let mut plan = Plan { frame, views: Views::default(), lamps, decals: gathered.decals, preset: PRESET };
            plan.views.eyes = plan.views.add(probes.iter().flat_map(|&(probe, position)| {
                let view = move |face| square_view(position, turn * face, 1.0, DEPTHS);
                let describe =
                    move |face| Purpose::CAMERA.in_bake().perspective(&view(face), Mat4::IDENTITY, side, &PRESET);
                cube_faces().map(|face| layout::View { probe, ..describe(face) })
            }));
            let centre = probes.iter().map(|(_, position)| position).sum::<Vec3>() / probes.len() as f32;
            let radius =
                probes.iter().map(|(_, position)| position.distance(centre)).fold(0.0, f32::max) + CASCADE_REACH.0;
            let cascades = gathered.sun.filter(|(sun, _)| sun.casts_shadow).map(|(_, direction)| {
                [0, 1, 2, 3]
                    .map(|at| radius * CASCADE_REACH.1.powi(at))
                    .map(|end| Cascade::round(centre, end, end, direction, PRESET.cascade_side))
            });
            plan.add_shadows(cascades, centre, Purpose::SHADOW.in_bake());

            let fitting = self.targets.take().filter(|targets| targets.size == uvec2(6, rows) * side);
            let targets =
                self.targets.insert(fitting.map_or_else(|| Targets::new(commands, uvec2(6, rows) * side), Ok)?);
            let stage =
                Stage { scene: &resources.scene.1, residency: &resources.residency, pipelines: &resources.pipelines };
            let context = &plan.begin(commands, stage, &mut resources.scratch, targets)?;
            cull::early(commands, context)?;
            shadows::run(commands, context)?;
            gbuffer::run_for_probes(commands, context)?;
            lighting::run(commands, context, mode)?;
            keep(commands, context)
        })
    }

    fn read(&mut self, image: &Image, texel_bytes: u32) -> Result<Vec<u8>> {
        let buffer = self.renderer.frames.submit(|commands| commands.download(image, texel_bytes.into()))?;
        self.renderer.gpu.wait_until_idle()?;
        Ok(buffer.bytes()[..(UVec2::from(image.size()).element_product() * texel_bytes) as usize].to_vec())
    }
}

impl Renderer {
    /// `advance` is told of each step of [`BakeOrder::work`]. The outcome has no sources yet.
    pub fn bake(
        &mut self,
        scene: &mut Scene,
        assets: &Assets,
        order: &BakeOrder,
        mut advance: impl FnMut(u64),
    ) -> Result<Probes> {
        let mut bake = Bake { renderer: self, scene, assets, targets: None };
        let [mut last, mut next] = [bake.blank_images(&order.grids)?, bake.blank_images(&order.grids)?];
        for _ in 0..order.bounces {
            let grids = order.describe(&last);
            for ((grid, described), [irradiance, visibility]) in order.grids.iter().zip(&grids).zip(&next) {
                for block in order.blocks(grid) {
                    bake.draw(&block, &grids, Mode::DiffuseProbes, |commands, context| {
                        let (groups, light) = ([block.0.len() as u32, 1], &context.targets.light);
                        let sight = described.sight * order.owner.matrix3.y_axis.length();
                        context.compute_groups(
                            commands,
                            "probe_irradiance.comp",
                            &context.between(light, irradiance),
                            groups,
                        )?;
                        let constants = Pass { option: sight.to_bits(), ..context.between(light, visibility) };
                        context.compute_groups(commands, "probe_visibility.comp", &constants, groups)
                    })?;
                    advance(block.0.len() as u64);
                }
            }
            std::mem::swap(&mut last, &mut next);
        }
        let (mut probes, grids) = (Probes::default(), order.describe(&last));
        for (grid, [irradiance, visibility]) in order.grids.iter().zip(&last) {
            let baked = ProbeGrid::new(grid.place, grid.counts, bake.read(irradiance, 8)?, bake.read(visibility, 2)?);
            probes.grids.push(baked.context("a volume has too many probes")?);
        }
        for place in &order.reflections {
            let block = order.block(place, [(0, Vec3::ZERO)].into_iter());
            let image = bake.draw(&block, &grids, Mode::ReflectionProbe, |commands, context| {
                let image = working_image(commands, uvec2(REFLECTION_SIDE * 3 / 2, REFLECTION_SIDE), LIGHT_FORMAT)?;
                surroundings::run(
                    commands,
                    context.stage.pipelines,
                    context.constants,
                    Some(&context.targets.light),
                    &image,
                )
                .map(|()| image)
            })?;
            probes.reflections.extend(Reflection::new(*place, bake.read(&image, 8)?));
            advance(BLOCK.element_product().into());
        }
        Ok(probes)
    }
}
