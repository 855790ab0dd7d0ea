//! One camera's picture, pass by pass.

use crate::{
    Overlay,
    array::GpuArray,
    gather::{Effects, Gathered},
    layout::{self, TALLY_COUNT},
    passes::{
        Context, Scratch, Stage,
        constants::Plan,
        cull,
        finish::{self, Finish},
        gbuffer,
        lighting::{self, Mode},
        occlusion, pick, shadows, sketch, transparent,
    },
    quality::Preset,
    readback::{Question, Report},
    targets::Targets,
    views::{Frustum, Purpose, Views, cascades},
};
use anyhow::Result;
use glam::{Mat4, UVec2, Vec2, vec2};
use moonseed_gpu::{Buffer, Commands, Gpu, Image, Memory};
use moonseed_scene::{Graphics, PostProcess, RenderTarget, Scene, ToneMap, View};
use std::rc::Rc;

/// What a camera keeps from one frame to the next.
pub(crate) struct CameraState {
    targets: Option<Targets>,
    adapted: GpuArray<f32>,
    has_adapted: bool,
}

/// What all the cameras of a frame draw.
pub(crate) struct Shoot<'a> {
    pub stage: Stage<'a>,
    pub scene: &'a Scene,
    pub gathered: &'a Gathered,
    pub effects: &'a Effects,
    pub graphics: &'a Graphics,
    pub preset: Preset,
    pub overlay: &'a Overlay,
    /// Since the last frame.
    pub seconds: f32,
}

pub(crate) struct Shot<'a> {
    pub view: View,
    pub post: PostProcess,
    pub finish: Finish<'a>,
    /// The tickets and the pixels to pick, which lie in its destination.
    pub picks: Vec<(u32, Vec2)>,
    /// Whether it is the game's camera, which the statistics and the panels are about.
    pub is_main: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub draw_calls: u32,
    pub inspected: Vec<(RenderTarget, Rc<Image>)>,
}

impl Shot<'_> {
    fn plan(&self, shoot: &Shoot, size: UVec2, state: &CameraState) -> Plan {
        let (Shoot { gathered, graphics, preset, .. }, Self { view, post, .. }) = (shoot, self);
        let shown = &self.finish.destination;
        let frame = layout::Frame {
            adapted: state.adapted.address(),
            size,
            cell_size: size,
            shown_size: shown.size,
            half_extent: view.half_extent,
            near: view.near,
            far: view.far,
            occlusion_samples: if post.ambient_occlusion > 0.0 { preset.occlusion_samples } else { 0 },
            occlusion_radius: post.occlusion_radius,
            occlusion_strength: post.ambient_occlusion,
            bloom: if graphics.bloom { post.bloom } else { 0.0 },
            exposure: view.exposure,
            adapts: post.auto_exposure.into(),
            adaptation: if state.has_adapted {
                1.0 - (-shoot.seconds / post.adaptation_time.max(1e-6)).exp()
            } else {
                1.0
            },
            exposure_range: vec2(post.min_exposure, post.max_exposure),
            uses_aces: (post.tone_map == ToneMap::Aces).into(),
            widest_outline: shoot.scene.widest_outline() as f32,
            ..gathered.frame
        };
        let frustum = Frustum::of(view.clip_from_world());
        let mut lamps = Vec::with_capacity(gathered.lamps.len());
        lamps.extend(gathered.lamps.iter().filter(|lamp| lamp.touches(&frustum) || !graphics.tiles_lights));
        let decals = gathered.decals.iter().filter(|(_, it)| frustum.touches(it.truncate(), it.w)).copied().collect();
        let mut plan = Plan { frame, views: Views::default(), lamps, decals, preset: *preset };

        let describe = |purpose: Purpose, crop| purpose.perspective(view, crop, size.y, preset);
        let own = |phase| layout::View { phase, ..describe(Purpose::CAMERA, Mat4::IDENTITY) };
        plan.views.eyes = plan.views.add([own(if preset.culls { layout::PHASE_EARLY } else { layout::PHASE_ONLY })]);
        let sun = gathered.sun.as_ref().filter(|(sun, _)| sun.casts_shadow && sun.intensity > 0.0);
        let cascades =
            sun.map(|(sun, direction)| cascades::fit(view, *direction, sun.shadow_distance, preset.cascade_side));
        plan.add_shadows(cascades, view.position, Purpose::SHADOW);
        let has_outlines = frame.widest_outline > 0.0 && !shown.is_linear;
        plan.views.outline = plan.views.add(has_outlines.then(|| describe(Purpose::OUTLINE, Mat4::IDENTITY)));
        let crops = self.picks.iter().map(|(_, pixel)| pick::crop(pixel - shown.corner.as_vec2(), shown.size));
        plan.views.picks = plan.views.add(crops.map(|crop| describe(Purpose::PICK, crop)));
        plan.views.late = plan.views.add(preset.culls.then(|| own(layout::PHASE_LATE)));
        plan
    }

    fn questions(&self) -> Vec<Question> {
        let (view, shown) = (&self.view, &self.finish.destination);
        let ask = |&(ticket, pixel): &(u32, Vec2)| {
            let place =
                ((pixel.floor() + 0.5 - shown.corner.as_vec2()) / shown.size.as_vec2() * 2.0 - 1.0) * view.half_extent;
            Question { ticket, pixel, ray: (view.position, view.rotation * vec2(place.x, -place.y).extend(-1.0)) }
        };
        self.picks.iter().map(ask).collect()
    }

    fn report(&self, commands: &mut Commands, context: &Context, report: &mut Report) -> Result<()> {
        report.picks.extend(pick::run(commands, context)?.map(|buffer| (self.questions(), buffer)));
        if self.is_main {
            let make = || Buffer::new(commands.gpu(), u64::from(TALLY_COUNT) * 4, Memory::Download);
            let tallies = report.spare.take().map_or_else(make, Ok)?;
            commands.copy_buffer(context.scratch.counts.buffer(), &tallies);
            commands.barrier();
            (report.tallies, report.stats.lights) = (Some(tallies), context.frame.light_count);
        }
        Ok(())
    }
}

impl CameraState {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { targets: None, adapted: GpuArray::new(gpu)?, has_adapted: false })
    }

    pub fn draw(
        &mut self,
        commands: &mut Commands,
        shoot: &Shoot,
        shot: &Shot,
        scratch: &mut Scratch,
        report: &mut Report,
    ) -> Result<Outcome> {
        let destination = &shot.finish.destination;
        let scale = if destination.is_linear { 1.0 } else { shoot.graphics.render_scale };
        let size = (destination.size.as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(commands.gpu().max_image_side()));
        let plan = shot.plan(shoot, size, self);
        self.has_adapted = shot.post.auto_exposure && shot.finish.shows == RenderTarget::Picture;
        let fitting = self.targets.take().filter(|targets| targets.size == size);
        let targets = self.targets.insert(fitting.map_or_else(|| Targets::new(commands, size), Ok)?);
        let context = &plan.begin(commands, shoot.stage, scratch, targets)?;

        cull::early(commands, context)?;
        shadows::run(commands, context)?;
        let draw_calls = gbuffer::run(commands, context)?;
        occlusion::run(commands, context)?;
        lighting::run(commands, context, if shoot.graphics.tiles_lights { Mode::Tiled } else { Mode::EveryLight })?;
        transparent::run(commands, context, shoot.effects, &shot.view)?;
        finish::run(commands, context, &shot.finish)?;
        if !destination.is_linear {
            let width = shoot.overlay.line_width * shoot.overlay.pixels_per_point;
            sketch::run(commands, context, destination, &shoot.scene.sketch, width)?;
        }
        shot.report(commands, context, report)?;

        let shown = RenderTarget::ALL
            .into_iter()
            .filter(|&it| shot.is_main && it != RenderTarget::Picture && shoot.overlay.shows(it));
        let inspected =
            shown.map(|target| Ok((target, finish::inspect(commands, context, target)?))).collect::<Result<_>>()?;
        Ok(Outcome { draw_calls, inspected })
    }
}
