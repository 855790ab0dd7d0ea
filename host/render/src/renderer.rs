//! The renderer as the program round it sees it. It draws the same for a window and for a file.

use crate::{
    frame::{FrameOrder, FrameStats, Resources},
    pipelines::ShaderSources,
    readback::Readback,
    targets::PICTURE_FORMAT,
};
use anyhow::{Context, Result};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile::{self, Kind},
};
use moonseed_gpu::{Frames, Gpu, Image, Swapchain};
use std::{collections::BTreeSet, rc::Rc};

pub struct Renderer {
    pub(crate) gpu: Rc<Gpu>,
    pub(crate) frames: Frames,
    pub(crate) resources: Resources,
    readback: Readback,
    picture: Option<Rc<Image>>,
}

impl Renderer {
    pub fn new(gpu: &Rc<Gpu>, sources: ShaderSources) -> Result<Self> {
        let resources = Resources::new(gpu, sources)?;
        Ok(Self {
            gpu: gpu.clone(),
            frames: Frames::new(gpu)?,
            resources,
            readback: Readback::default(),
            picture: None,
        })
    }

    /// Compiles now what would else hold up the frame that first shows glass, a cut-out, a skin or a particle.
    pub fn prepare_materials(&self) -> Result<()> {
        self.resources.pipelines.prepare_materials()
    }

    /// Takes in the shaders as they are now. Where one has an error, its last good version stays.
    pub fn reload_shaders(&mut self) {
        self.resources.pipelines.reload();
    }

    /// Those that stand. Each starts with its file and line.
    pub fn shader_errors(&self) -> BTreeSet<String> {
        self.resources.pipelines.errors()
    }

    /// One may come again in the next frame.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let Resources { pipelines, residency, warnings, .. } = &mut self.resources;
        pipelines
            .take_warnings()
            .into_iter()
            .chain(residency.warnings.drain(..))
            .chain(std::mem::take(warnings))
            .collect()
    }

    /// Draws a picture, and shows it in the window if there is one, whose image must be acquired.
    pub fn draw(&mut self, mut order: FrameOrder, mut window: Option<&mut Swapchain>) -> Result<FrameStats> {
        let _charge = memory::charge(Category::Renderer);
        self.frames.times_passes = profile::is_on();
        if profile::is_on() {
            let _scope = profile::scope("wait for the GPU");
            let times = self.frames.earlier_pass_times()?;
            times.into_iter().for_each(|(pass, milliseconds)| profile::add(Kind::Gpu, pass, milliseconds / 1e3, 1.0));
        }
        let rendering = profile::scope("render");
        let mut report = self.readback.begin(&self.gpu);
        let stats = self.frames.submit(|commands| {
            let picture =
                self.resources.scratch.spares.get(commands, ("picture", 0), order.size.into(), PICTURE_FORMAT)?;
            let _scope = profile::scope("record commands");
            let stats = self.resources.record(commands, &mut order, &picture, &mut report)?;
            window.iter_mut().for_each(|window| window.copy(commands, &picture));
            self.picture = Some(picture);
            Ok(stats)
        })?;
        self.readback.waiting.push_back(report);
        self.readback.collect(&self.gpu, order.drawing)?;
        drop(rendering);
        let _scope = profile::scope("present");
        window.map_or(Ok(()), Swapchain::present).map(|()| stats)
    }

    /// The last picture's size and its sRGB texels, four bytes each.
    pub fn read_picture(&mut self) -> Result<([u32; 2], Vec<u8>)> {
        let picture = self.picture.as_ref().context("nothing has been drawn yet")?;
        let buffer = self.frames.submit(|commands| commands.download(picture, 4))?;
        self.gpu.wait_until_idle()?;
        let [width, height] = picture.size();
        Ok(([width, height], buffer.bytes()[..width as usize * height as usize * 4].to_vec()))
    }
}
