//! One frame: what has changed is uploaded, each camera draws, and the canvas and panels go on top.

use crate::{
    Overlay,
    camera::{CameraState, Shoot, Shot},
    gather::{Effects, Gathered, SkyLevels, Uploader},
    gpu_scene::GpuScene,
    layout,
    passes::{
        Scratch, Stage,
        canvas::CanvasResources,
        finish::{Destination, Effect, Finish},
        overlay, surroundings,
    },
    pipelines::{Pipelines, ShaderSources},
    quality::Preset,
    readback::Report,
    residency::Residency,
    targets::PICTURE_FORMAT,
};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::{UVec2, Vec2};
use moonseed_assets::Assets;
use moonseed_base::Entity;
use moonseed_canvas::Canvas;
use moonseed_diagnostics::profile;
use moonseed_gpu::{Commands, Gpu, Image};
use moonseed_scene::{Camera, Drawing, Graphics, Pick, RenderStats, RenderTarget, Scene};
use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
    time::{Duration, Instant},
};

/// Of those that one frame draws.
const MAX_CAMERAS: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameStats {
    /// The most that the CPU recorded for any camera's opaque surfaces.
    pub draw_calls_per_view: u32,
    pub uploaded_instances: usize,
    /// Whether all that has loaded is shown as it is now.
    pub is_up_to_date: bool,
    /// What taking in changes to the scene and the assets cost the CPU.
    pub upload_time: Duration,
}

pub struct FrameOrder<'a> {
    pub scene: &'a mut Scene,
    pub assets: &'a Assets,
    pub drawing: &'a mut Drawing,
    /// In place of the drawing's own.
    pub graphics: Graphics,
    pub canvas: &'a mut Canvas,
    pub overlay: &'a mut Overlay,
    pub size: [u32; 2],
    /// Since the last frame.
    pub seconds: f32,
    /// Uploads all that the frame needs in it, however long that takes.
    pub is_thorough: bool,
}

/// All that lasts from one frame's recording to the next.
pub(crate) struct Resources {
    pub pipelines: Pipelines,
    pub residency: Residency,
    pub scratch: Scratch,
    /// Of the scene with this number.
    pub scene: (Option<u64>, GpuScene),
    effects: Effects,
    sky_levels: SkyLevels,
    /// The one that fills the screen has no key, so that a cut from one to another keeps its images and its eye.
    cameras: HashMap<Option<u64>, CameraState>,
    canvas: CanvasResources,
    overlay_textures: overlay::Textures,
    pub warnings: BTreeSet<String>,
}

impl Resources {
    pub fn new(gpu: &Rc<Gpu>, sources: ShaderSources) -> Result<Self> {
        let pipelines = Pipelines::new(gpu, sources)?;
        Ok(Self {
            residency: Residency::new(gpu, pipelines.slots())?,
            pipelines,
            scratch: Scratch::new(gpu)?,
            scene: (None, GpuScene::new(gpu)?),
            effects: Effects::default(),
            sky_levels: SkyLevels::default(),
            cameras: HashMap::new(),
            canvas: CanvasResources::default(),
            overlay_textures: overlay::Textures::default(),
            warnings: BTreeSet::new(),
        })
    }

    /// Uploads what has changed. Returns the rest of what is to be drawn, and whether all has arrived.
    pub fn take_in(
        &mut self,
        commands: &mut Commands,
        scene: &mut Scene,
        assets: &Assets,
        is_thorough: bool,
    ) -> Result<(Gathered, FrameStats)> {
        let (start, _scope) = (Instant::now(), profile::scope("take in the scene"));
        if self.scene.0.replace(scene.number()) != Some(scene.number()) {
            self.scene.1 = GpuScene::new(commands.gpu())?;
            scene.mark_all_changed();
        }
        if self.residency.begin_frame(commands, is_thorough)? {
            self.scene.1.follow_geometry(&self.residency);
        }
        let targets = scene
            .drawn_cameras()
            .into_iter()
            .flatten()
            .filter_map(|(_, it)| Some((it.target()?, [it.target_width, it.target_height])));
        self.residency.keep_camera_targets(commands, &targets.take(MAX_CAMERAS).collect())?;
        let mut uploader = Uploader { commands, residency: &mut self.residency, is_whole: true };
        self.effects.gather(&mut uploader, scene)?;
        let (gathered, is_whole) = (Gathered::new(&mut uploader, scene, &mut self.sky_levels)?, uploader.is_whole);
        let uploaded_instances =
            self.scene.1.update(commands, scene, &self.effects.meshes, &mut self.residency, assets)?;
        let (is_up_to_date, upload_time) = (is_whole && self.scene.1.is_up_to_date(), start.elapsed());
        if let Some(image) = self.sky_levels.take_blank() {
            commands.end_pass("upload");
            let constants = layout::Pass { frame: commands.transient(&[gathered.frame])?.into(), ..Zeroable::zeroed() };
            surroundings::run(commands, &self.pipelines, constants, None, image)?;
        }
        Ok((gathered, FrameStats { uploaded_instances, is_up_to_date, upload_time, ..FrameStats::default() }))
    }

    fn effects_of(&mut self, commands: &mut Commands, scene: &Scene, camera: Option<Entity>) -> Result<Vec<Effect>> {
        let (mut uploader, mut effects) =
            (Uploader { commands, residency: &mut self.residency, is_whole: true }, Vec::new());
        for (settings, material) in scene.effects_of(camera) {
            let shader = material.as_ref().and_then(|it| it.if_loaded()?.shader.as_deref().map(Rc::from));
            let found = shader.zip(uploader.material(material.as_ref())?);
            effects.extend(found.map(|(shader, material)| Effect { shader, stage: settings.stage, material }));
        }
        Ok(effects)
    }

    pub fn record(
        &mut self,
        commands: &mut Commands,
        order: &mut FrameOrder,
        picture: &Image,
        report: &mut Report,
    ) -> Result<FrameStats> {
        let (gathered, mut stats) = self.take_in(commands, order.scene, order.assets, order.is_thorough)?;
        let uploading = profile::scope("upload the canvas");
        stats.is_up_to_date &= self.canvas.update(commands, order.canvas, &mut self.residency)?;
        drop(uploading);
        self.overlay_textures.update(commands, order.overlay)?;
        let (scene, graphics, preset) =
            (&*order.scene, &order.graphics, Preset::new(&order.graphics, commands.gpu().kind()));
        let room = UVec2::from(order.overlay.room.unwrap_or(order.size)).clamp(UVec2::ONE, order.size.into());
        let mut cameras = scene.drawn_cameras();
        if cameras.len() > MAX_CAMERAS {
            self.warnings
                .insert(format!("a frame draws at most {MAX_CAMERAS} cameras; switch off those that are not needed"));
            cameras.drain(..cameras.len() - MAX_CAMERAS);
        }
        let effects = cameras.iter().map(|camera| self.effects_of(commands, scene, camera.map(|(entity, _)| entity)));
        let effects = effects.collect::<Result<Vec<_>>>()?;
        let key_of = |camera: &Option<(Entity, &Camera)>| {
            camera.filter(|(_, it)| !it.fills_screen()).map(|(entity, _)| entity.local_bits())
        };
        self.cameras.retain(|key, _| cameras.iter().any(|camera| key_of(camera) == *key));
        if !self.cameras.contains_key(&None) {
            commands.zero_image(picture);
        }
        commands.end_pass("upload");

        // The topmost camera under a pixel answers for it.
        let (mut asked, mut shots) = (std::mem::take(&mut order.drawing.asked), Vec::new());
        for (&camera, effects) in cameras.iter().zip(&effects).rev() {
            let Some(destination) = destination(camera.map(|(_, camera)| camera), picture, room, &self.residency)
            else {
                continue;
            };
            let (corner, size) = (destination.corner.as_vec2(), destination.size.as_vec2());
            let is_within = |(_, pixel): &mut (u32, Vec2)| {
                !destination.is_linear && pixel.cmpge(corner).all() && pixel.cmplt(corner + size).all()
            };
            let (picks, entity) = (asked.extract_if(.., is_within).collect(), camera.map(|(entity, _)| entity));
            let whole = if destination.is_linear { size } else { room.as_vec2() };
            let shows = if destination.is_linear { RenderTarget::Picture } else { graphics.show };
            let shot = Shot {
                view: scene.view_through(camera, whole.x / whole.y),
                post: scene.post_process(entity),
                finish: Finish { effects, antialiases: graphics.antialiasing, shows, destination },
                picks,
                is_main: entity == scene.camera().map(|(entity, _)| entity),
            };
            shots.push((key_of(&camera), shot));
        }
        asked
            .into_iter()
            .for_each(|(ticket, pixel)| order.drawing.answer(Pick { ticket, pixel, entity: None, position: None }));

        let stage = Stage { scene: &self.scene.1, residency: &self.residency, pipelines: &self.pipelines };
        let (overlay, seconds) = (&*order.overlay, order.seconds);
        let shoot =
            Shoot { stage, scene, gathered: &gathered, effects: &self.effects, graphics, preset, overlay, seconds };
        let (particles, uploaded_instances) = (self.effects.particle_count, stats.uploaded_instances as u32);
        report.stats = RenderStats { quality: preset.quality, particles, uploaded_instances, ..RenderStats::default() };
        for (key, shot) in shots.iter().rev() {
            let state = self.cameras.remove(key).map_or_else(|| CameraState::new(commands.gpu()), Ok)?;
            let outcome =
                self.cameras.entry(*key).or_insert(state).draw(commands, &shoot, shot, &mut self.scratch, report)?;
            stats.draw_calls_per_view = stats.draw_calls_per_view.max(outcome.draw_calls);
            self.overlay_textures.targets.extend(outcome.inspected);
        }
        let drawing = profile::scope("draw the canvas");
        self.canvas.draw(commands, &self.pipelines, picture, room)?;
        drop(drawing);
        if overlay.shows(RenderTarget::Picture) {
            // It cannot be read while it is drawn to.
            let copy = self.scratch.spares.get(commands, ("shown picture", 0), room, PICTURE_FORMAT)?;
            commands.copy_corner(picture, &copy);
            commands.barrier();
            self.overlay_textures.targets.push((RenderTarget::Picture, copy));
        }
        overlay::run(commands, &self.pipelines, picture, overlay, &self.overlay_textures).map(|()| stats)
    }
}

/// `None` if a camera's part of the screen has no pixel.
fn destination<'a>(
    camera: Option<&Camera>,
    picture: &'a Image,
    room: UVec2,
    residency: &'a Residency,
) -> Option<Destination<'a>> {
    if let Some(name) = camera.and_then(Camera::target) {
        let image = residency.camera_targets.get(name)?;
        return Some(Destination { image, corner: UVec2::ZERO, size: image.size().into(), is_linear: true });
    }
    let (corner, extent) = camera.map_or((Vec2::ZERO, Vec2::ONE), Camera::area);
    let [corner, end] = [corner, corner + extent].map(|share| (share * room.as_vec2()).round().as_uvec2().min(room));
    end.cmpgt(corner).all().then(|| Destination { image: picture, corner, size: end - corner, is_linear: false })
}
