//! Draws a game with its messages over it, to a window or offscreen.

use crate::{cli::PictureArguments, game::Game, interface::Interface, platform, project};
use anyhow::{Context, Result, ensure};
use moonseed_bindings::Problem;
use moonseed_diagnostics::profile;
use moonseed_gpu::{Gpu, GpuOptions, Swapchain};
use moonseed_render::{FrameStats, Renderer};
use std::{path::Path, rc::Rc, sync::atomic::Ordering, time::Instant};
use winit::window::Window;

pub struct Display {
    pub renderer: Renderer,
    swapchain: Option<Swapchain>,
    pub gpu: Rc<Gpu>,
    pub interface: Interface,
    /// Spreads uploads over frames offscreen too, as it does in a window.
    pub is_paced: bool,
    shader_problem: Option<Problem>,
    /// Of the shaders that were last tried, since a save with the same content reloads nothing.
    shader_sources: Vec<Vec<u8>>,
    drawn_at: Instant,
}

/// How one frame is to be drawn.
pub struct Shot {
    pub size: [u32; 2],
    /// Without it, nobody is at a window.
    pub input: Option<egui::RawInput>,
    /// From 0 at the previous tick to 1 at the last.
    pub blend: f32,
}

impl Shot {
    /// The game just as the last tick left it.
    pub fn still(size: [u32; 2]) -> Self {
        Self { size, input: None, blend: 1.0 }
    }
}

fn read_shaders(game: &Game) -> Vec<Vec<u8>> {
    let files = game.assets.files();
    files.list("shaders").iter().map(|path| files.read(path).unwrap_or_default().into_owned()).collect()
}

impl Display {
    pub fn new(game: &Game, arguments: &PictureArguments, window: Option<Rc<Window>>) -> Result<Self> {
        let options = GpuOptions { validates: arguments.validate };
        let (gpu, swapchain) = match window {
            Some(window) => {
                Gpu::for_window(options, window).map(|(gpu, surface)| (gpu, Some(Swapchain::new(surface))))?
            }
            None => (Gpu::offscreen(options)?, None),
        };
        let cache = || platform::cache_folder().map(|folder| folder.join("shaders"));
        // With the project's shaders broken from the start, the engine's own show the error until they are mended.
        let (renderer, failure) = match Renderer::new(&gpu, game.assets.files(), cache()) {
            Ok(renderer) => (renderer, None),
            Err(error) => (Renderer::new(&gpu, &project::files([]), cache())?, Some(error)),
        };
        let (interface, shader_sources, drawn_at) = (Interface::new(), read_shaders(game), Instant::now());
        let mut display = Self {
            renderer,
            swapchain,
            gpu,
            interface,
            is_paced: false,
            shader_problem: None,
            shader_sources,
            drawn_at,
        };
        failure.inspect(|error| display.report_shader(game, error));
        Ok(display)
    }

    fn report_shader(&mut self, game: &Game, error: &anyhow::Error) {
        let problem = Problem { message: format!("{error:#}"), details: "  the last good shaders keep drawing".into() };
        log::error!("{}\n{}", problem.message, problem.details);
        game.vm.host().error_count += 1;
        self.shader_problem = Some(problem);
    }

    pub fn apply_saves(&mut self, game: &mut Game) {
        let sources = std::mem::take(&mut game.shaders_changed).then(|| read_shaders(game));
        let Some(sources) = sources.filter(|sources| *sources != self.shader_sources) else { return };
        self.shader_sources = sources;
        match self.renderer.reload_shaders(game.assets.files()) {
            Ok(()) => {
                self.shader_problem = None;
                game.vm.host().announce("reloaded the shaders".into());
            }
            Err(error) => self.report_shader(game, &error),
        }
    }

    /// `None` if the window cannot be drawn to just now.
    pub fn draw(&mut self, game: &Game, shot: Shot) -> Result<Option<FrameStats>> {
        let waiting = profile::scope("wait for the window");
        let size = self.swapchain.as_mut().map_or(Ok(Some(shot.size)), |swapchain| swapchain.acquire(shot.size))?;
        drop(waiting);
        let Some(size) = size else { return Ok(None) };
        let now = Instant::now();
        game.vm.frame((now - std::mem::replace(&mut self.drawn_at, now)).as_secs_f64(), shot.blend);
        game.tools.iter().for_each(|tools| tools.host().tooling.gpu_memory = self.gpu.memory());
        let problems = self.shader_problem.iter().map(|problem| format!("{}\n{}", problem.message, problem.details));
        let problems: Vec<String> = problems.chain(game.assets.problems()).collect();
        self.renderer.is_thorough = shot.input.is_none() && !self.is_paced;
        let mut overlay = match shot.input {
            Some(input) => self.interface.paint(game, &problems, input),
            None => self.interface.paint_still(game, &problems, size),
        };
        let mut host = game.vm.host();
        if host.vars.show_colliders {
            host.world.outline_colliders();
        }
        let stats =
            self.renderer.draw(&mut host.world.scene, &game.assets, &mut overlay, size, self.swapchain.as_mut());
        profile::end_frame();
        stats.map(Some)
    }

    /// Lets go of the window, and draws offscreen from now on.
    pub fn leave_window(&mut self) {
        self.swapchain = None;
    }

    /// Saves the frame that was drawn last.
    pub fn save_picture(&mut self, path: &Path) -> Result<()> {
        let ([width, height], texels) = self.renderer.read_picture()?;
        let colours: Vec<u8> = texels.as_chunks::<4>().0.iter().flat_map(|texel| &texel[..3]).copied().collect();
        let format = image::ImageFormat::from_path(path).ok().filter(image::ImageFormat::writing_enabled);
        image::save_buffer_with_format(
            path,
            &colours,
            width,
            height,
            image::ColorType::Rgb8,
            format.unwrap_or(image::ImageFormat::Png),
        )
        .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Shuts Vulkan down, and fails if the validation layer has said anything, about leaks too.
    pub fn close(self) -> Result<()> {
        let messages = self.gpu.validation_messages();
        drop(self);
        let count = messages.load(Ordering::Relaxed);
        ensure!(count == 0, "Vulkan's validation layer gave {count} messages");
        Ok(())
    }
}
