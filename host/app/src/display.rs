//! Draws a game with its messages over it, to a window or offscreen.

use crate::{cli::PictureArguments, game::Game, interface::Interface, photographs::Photographer, platform, project};
use anyhow::{Context, Result, ensure};
use moonseed_assets::Assets;
use moonseed_bindings::Host;
use moonseed_diagnostics::profile;
use moonseed_gpu::{Gpu, GpuOptions, Swapchain};
use moonseed_render::{FrameOrder, FrameStats, Renderer, ShaderSources};
use moonseed_scene::{Graphics, Quality};
use std::{collections::BTreeSet, path::Path, rc::Rc, sync::atomic::Ordering, time::Instant};
use winit::window::Window;

const SHADER_ADVICE: &str = "  its last good version keeps drawing, if it has one";

pub struct Display {
    pub renderer: Renderer,
    swapchain: Option<Swapchain>,
    pub gpu: Rc<Gpu>,
    pub interface: Interface,
    photographer: Photographer,
    /// Spreads uploads over frames offscreen too, as it does in a window.
    is_paced: bool,
    /// What the command line has said, which counts before the game's settings.
    quality: Option<Quality>,
    render_scale: Option<f32>,
    /// Those that have been reported, and still stand.
    shader_errors: BTreeSet<String>,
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
    /// Since the frame before. By default the clock says.
    pub seconds: Option<f64>,
}

impl Shot {
    /// The game just as the last tick left it.
    pub fn still(size: [u32; 2]) -> Self {
        Self { size, input: None, blend: 1.0, seconds: None }
    }
}

fn read_shaders(game: &Game) -> Vec<Vec<u8>> {
    let files = game.assets.files();
    files.list("shaders").iter().map(|path| files.read(path).unwrap_or_default().into_owned()).collect()
}

pub fn shader_sources(assets: &Assets) -> ShaderSources {
    let cache = platform::cache_folder().map(|folder| folder.join("shaders"));
    ShaderSources { files: assets.files().clone(), engine: project::files([]), cache }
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
        let mut display = Self {
            renderer: Renderer::new(&gpu, shader_sources(&game.assets))?,
            swapchain,
            gpu,
            interface: Interface::new(false),
            photographer: Photographer::default(),
            is_paced: false,
            quality: arguments.quality,
            render_scale: arguments.render_scale,
            shader_errors: BTreeSet::new(),
            shader_sources: read_shaders(game),
            drawn_at: Instant::now(),
        };
        display.report_shaders(game);
        if display.swapchain.is_some() {
            display.renderer.prepare_materials()?;
        }
        Ok(display)
    }

    /// Keeps frames even from now on, as in a window, though it draws offscreen.
    pub fn pace_like_a_window(&mut self) -> Result<()> {
        self.is_paced = true;
        self.renderer.prepare_materials()
    }

    /// Returns whether there is anything new.
    fn report_shaders(&mut self, game: &Game) -> bool {
        let known = std::mem::replace(&mut self.shader_errors, self.renderer.shader_errors());
        for error in self.shader_errors.difference(&known) {
            log::error!("{error}\n{SHADER_ADVICE}");
            game.vm.host().error_count += 1;
        }
        self.renderer.take_warnings().into_iter().for_each(|warning| game.vm.host().warn(warning));
        !self.shader_errors.is_subset(&known)
    }

    pub fn apply_saves(&mut self, game: &mut Game) {
        let sources = std::mem::take(&mut game.shaders_changed).then(|| read_shaders(game));
        let Some(sources) = sources.filter(|sources| *sources != self.shader_sources) else { return };
        self.shader_sources = sources;
        self.renderer.reload_shaders();
        self.shader_errors.clear();
        if !self.report_shaders(game) {
            game.vm.host().announce("reloaded the shaders".into());
        }
    }

    /// Draws a picture that is to be saved. An error that only drawing finds is in it too, and the canvas fits the
    /// room that the tools turn out to leave.
    pub fn draw_still(&mut self, game: &Game, size: [u32; 2]) -> Result<()> {
        let (known, room) = (self.shader_errors.len(), self.interface.room);
        self.draw(game, Shot::still(size))?;
        if self.shader_errors.len() > known || self.interface.room != room {
            self.draw(game, Shot::still(size))?;
        }
        Ok(())
    }

    /// `None` if the window cannot be drawn to just now.
    pub fn draw(&mut self, game: &Game, shot: Shot) -> Result<Option<FrameStats>> {
        let waiting = profile::scope("wait for the window");
        self.swapchain.iter_mut().for_each(|swapchain| swapchain.set_vsync(game.vm.host().window.vsync));
        let size = self.swapchain.as_mut().map_or(Ok(Some(shot.size)), |swapchain| swapchain.acquire(shot.size))?;
        drop(waiting);
        let Some(size) = size else { return Ok(None) };
        let now = Instant::now();
        let seconds = shot.seconds.unwrap_or((now - std::mem::replace(&mut self.drawn_at, now)).as_secs_f64());
        let is_thorough = shot.input.is_none() && !self.is_paced;
        game.vm.host().canvas.is_thorough = is_thorough;
        if self.interface.shows_game() {
            game.vm.frame(seconds, shot.blend, self.interface.room.unwrap_or(size));
        }
        for mut tools in game.tools.iter().map(|tools| tools.host()) {
            (tools.tooling.gpu_memory, tools.editing.is_drawn) = (self.gpu.memory(), true);
        }
        let problems = self.shader_errors.iter().map(|error| format!("{error}\n{SHADER_ADVICE}"));
        let problems: Vec<String> = problems.chain(game.assets.problems()).collect();
        let mut overlay = match shot.input {
            Some(input) => self.interface.paint(game, &problems, input),
            None => self.interface.paint_still(game, &problems, size),
        };
        let settings = game.vm.host().drawing.graphics.clone();
        let mut host = game.tools.as_ref().filter(|_| !self.interface.shows_game()).unwrap_or(&game.vm).host();
        host.outline_world();
        let Host { world, drawing, canvas, .. } = &mut *host;
        let graphics = Graphics {
            quality: self.quality.unwrap_or(settings.quality),
            render_scale: self.render_scale.unwrap_or(settings.render_scale),
            ..settings
        };
        let (scene, assets, overlay, seconds) = (&mut world.scene, &*game.assets, &mut overlay, seconds as f32);
        let order = FrameOrder { scene, assets, drawing, graphics, canvas, overlay, size, seconds, is_thorough };
        let stats = self.renderer.draw(order, self.swapchain.as_mut());
        drop(host);
        self.photographer.work(game, &self.gpu, &self.interface.context)?;
        self.report_shaders(game);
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

    pub fn close(self) -> Result<()> {
        let gpu = self.gpu.clone();
        drop(self);
        close_gpu(gpu)
    }
}

/// Shuts Vulkan down, and fails if the validation layer has said anything, about leaks too.
pub fn close_gpu(gpu: Rc<Gpu>) -> Result<()> {
    let messages = gpu.validation_messages();
    drop(gpu);
    let count = messages.load(Ordering::Relaxed);
    ensure!(count == 0, "Vulkan's validation layer gave {count} messages");
    Ok(())
}
