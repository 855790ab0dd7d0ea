//! One frame, pass by pass. The same code draws for a window and for a file.

use crate::{
    Overlay,
    gpu_scene::GpuScene,
    layout,
    passes::{Context, Pipelines, constants, cull, gbuffer, lighting, overlay, shadows, sketch, tone_map},
    residency::Residency,
    targets::Targets,
};
use anyhow::{Context as _, Result};
use moonseed_assets::Assets;
use moonseed_base::Files;
use moonseed_diagnostics::{
    memory::{self, Category},
    profile::{self, Kind},
};
use moonseed_gpu::{Frames, Gpu, Image, ShaderCompiler, Swapchain};
use moonseed_scene::Scene;
use std::{
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameStats {
    /// The most that the CPU recorded for any one view: the camera's, or a shadow cascade's.
    pub draw_calls_per_view: u32,
    pub uploaded_instances: usize,
    /// Whether all that has loaded is shown as it is now.
    pub is_up_to_date: bool,
    /// What taking in changes to the scene and the assets cost the CPU.
    pub upload_time: Duration,
}

pub struct Renderer {
    gpu: Rc<Gpu>,
    frames: Frames,
    pipelines: Pipelines,
    shader_cache: Option<PathBuf>,
    residency: Residency,
    /// The number of the scene that was drawn last, and its copy.
    scene: Option<(u64, GpuScene)>,
    targets: Option<Targets>,
    shadow_maps: Vec<Image>,
    overlay_textures: overlay::Textures,
    /// Uploads all that a frame needs in that frame, however long it takes.
    pub is_thorough: bool,
}

fn build_pipelines(gpu: &Rc<Gpu>, files: &Files, cache: Option<&PathBuf>) -> Result<Pipelines> {
    Pipelines::new(gpu, &ShaderCompiler { files, prelude: &layout::prelude(), cache })
}

impl Renderer {
    /// Compiles the shaders in `files`. `shader_cache` is a folder for the results.
    pub fn new(gpu: &Rc<Gpu>, files: &Files, shader_cache: Option<PathBuf>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            frames: Frames::new(gpu)?,
            pipelines: build_pipelines(gpu, files, shader_cache.as_ref())?,
            shader_cache,
            residency: Residency::new(gpu)?,
            scene: None,
            targets: None,
            shadow_maps: Vec::new(),
            overlay_textures: overlay::Textures::default(),
            is_thorough: false,
        })
    }

    /// Replaces all the shaders, or on an error none.
    pub fn reload_shaders(&mut self, files: &Files) -> Result<()> {
        self.pipelines = build_pipelines(&self.gpu, files, self.shader_cache.as_ref())?;
        Ok(())
    }

    /// Draws a picture of this size, and shows it in the window if there is one, whose image must be acquired.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        assets: &Assets,
        overlay: &mut Overlay,
        size: [u32; 2],
        mut window: Option<&mut Swapchain>,
    ) -> Result<FrameStats> {
        let _charge = memory::charge(Category::Renderer);
        if profile::is_on() {
            let _scope = profile::scope("wait for the GPU");
            let times = self.frames.earlier_pass_times()?;
            times.into_iter().for_each(|(pass, milliseconds)| profile::add(Kind::Gpu, pass, milliseconds / 1e3, 1.0));
        }
        let recording = profile::scope("record commands");
        let gpu_scene = match self.scene.take().filter(|(number, _)| *number == scene.number()) {
            Some((_, known)) => known,
            None => GpuScene::new(&self.gpu).inspect(|_| scene.mark_all_changed())?,
        };
        let (_, gpu_scene) = self.scene.insert((scene.number(), gpu_scene));
        let stats = self.frames.submit(|commands| {
            let room = overlay.room.unwrap_or(size);
            let room = [0, 1].map(|axis| room[axis].clamp(1, size[axis].max(1)));
            let fitting = self.targets.take().filter(|it| it.picture.size() == size && it.light.size() == room);
            let targets = &*self.targets.insert(fitting.map_or_else(|| Targets::new(commands, room, size), Ok)?);
            shadows::make_maps(commands, scene, &mut self.shadow_maps)?;
            let start = Instant::now();
            self.residency.begin_frame(self.is_thorough);
            let uploaded_instances = gpu_scene.update(commands, scene, &mut self.residency, assets)?;
            let (upload_time, is_up_to_date) = (start.elapsed(), gpu_scene.is_up_to_date());
            self.overlay_textures.update(commands, overlay)?;
            let frame =
                constants::describe_frame(commands, scene, gpu_scene, &self.residency, targets, &self.shadow_maps)?;
            let (address, pipelines) = (commands.transient(&[frame])?.into(), &self.pipelines);
            let context =
                Context { frame: &frame, address, scene: gpu_scene, residency: &self.residency, targets, pipelines };
            commands.end_pass("upload");

            cull::run(commands, &context);
            let draw_calls_per_view =
                shadows::run(commands, &context, &self.shadow_maps).max(gbuffer::run(commands, &context));
            lighting::run(commands, &context);
            tone_map::run(commands, &context);
            sketch::run(commands, &context, &scene.sketch, overlay.line_width * overlay.pixels_per_point)?;
            overlay::run(commands, &context, overlay, &mut self.overlay_textures)?;

            if let Some(window) = &mut window {
                window.copy(commands, &targets.picture);
            }
            Ok(FrameStats { draw_calls_per_view, uploaded_instances, is_up_to_date, upload_time })
        })?;
        drop(recording);
        let _scope = profile::scope("present");
        window.map_or(Ok(()), Swapchain::present).map(|()| stats)
    }

    /// The last picture's size and its sRGB texels, four bytes each.
    pub fn read_picture(&mut self) -> Result<([u32; 2], Vec<u8>)> {
        let picture = &self.targets.as_ref().context("nothing has been drawn yet")?.picture;
        let buffer = self.frames.submit(|commands| commands.download(picture))?;
        self.gpu.wait_until_idle()?;
        let [width, height] = picture.size();
        Ok(([width, height], buffer.bytes()[..width as usize * height as usize * 4].to_vec()))
    }

    /// Waits for the last frame, and returns the milliseconds that each pass took on the GPU.
    pub fn pass_times(&self) -> Result<Vec<(&'static str, f64)>> {
        self.gpu.wait_until_idle().and_then(|()| self.frames.pass_times())
    }
}
