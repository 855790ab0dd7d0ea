//! Shows finished pictures in a window.

use crate::{Commands, Gpu, Image, frames::FRAMES_IN_FLIGHT};
use anyhow::{Context, Result};
use ash::{
    khr::{surface, swapchain},
    vk::{self, ImageLayout},
};
use std::{any::Any, rc::Rc};

/// A hidden window may never give an image back, and the game must go on.
const ACQUIRE_TIMEOUT_NANOSECONDS: u64 = 100_000_000;

pub struct Surface {
    gpu: Rc<Gpu>,
    functions: surface::Instance,
    raw: vk::SurfaceKHR,
    _window: Rc<dyn Any>,
}

impl Surface {
    pub(crate) fn new(gpu: Rc<Gpu>, functions: surface::Instance, raw: vk::SurfaceKHR, window: Rc<dyn Any>) -> Self {
        Self { gpu, functions, raw, _window: window }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain owns its surface, and destroys its own handle first. The window is still alive.
        unsafe { self.functions.destroy_surface(self.raw, None) };
    }
}

pub struct Swapchain {
    surface: Surface,
    functions: swapchain::Device,
    raw: vk::SwapchainKHR,
    /// Each with the semaphore that presenting it waits for. Only acquiring an image again proves that one free.
    images: Vec<(vk::Image, vk::Semaphore)>,
    /// One more than there are frames in flight, since an image is acquired before its frame waits.
    acquire_semaphores: Vec<vk::Semaphore>,
    size: [u32; 2],
    /// The window's size when the images were made; `None` once they are out of date.
    made_for: Option<[u32; 2]>,
    acquired: Option<u32>,
    vsync: bool,
}

impl Swapchain {
    pub fn new(surface: Surface) -> Self {
        let functions = swapchain::Device::new(&surface.gpu.instance.raw, &surface.gpu.device);
        let (raw, images, acquire_semaphores) = Default::default();
        Self {
            surface,
            functions,
            raw,
            images,
            acquire_semaphores,
            size: [0; 2],
            made_for: None,
            acquired: None,
            vsync: true,
        }
    }

    /// It counts from the next image on.
    pub fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            self.made_for = None;
        }
    }

    /// Gets an image for the next frame and returns its size, or `None` if the window cannot be drawn to just now.
    pub fn acquire(&mut self, window_size: [u32; 2]) -> Result<Option<[u32; 2]>> {
        if window_size.contains(&0) || self.made_for != Some(window_size) && !self.remake(window_size)? {
            return Ok(None);
        }
        let semaphore = self.acquire_semaphores[0];
        // SAFETY: the frame that last waited for this semaphore has finished.
        match unsafe {
            self.functions.acquire_next_image(self.raw, ACQUIRE_TIMEOUT_NANOSECONDS, semaphore, vk::Fence::null())
        } {
            Ok((index, _)) => self.acquired = Some(index),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => {}
            Err(error) => return Err(crate::failure::explain(error)).context("cannot draw to the window"),
        }
        Ok(self.acquired.map(|_| self.size))
    }

    /// Copies a picture to the acquired image, as the last thing in a frame.
    pub fn copy(&mut self, commands: &mut Commands, picture: &Image) {
        let Some(index) = self.acquired else { return };
        let (image, drawn) = self.images[index as usize];
        commands.change_layout(image, false, ImageLayout::UNDEFINED, ImageLayout::GENERAL);
        commands.blit((picture.raw, 0, picture.size()), (image, 0, self.size));
        commands.change_layout(image, false, ImageLayout::GENERAL, ImageLayout::PRESENT_SRC_KHR);
        commands.slot.presentation = Some((self.acquire_semaphores[0], drawn));
        self.acquire_semaphores.rotate_left(1);
    }

    /// Shows the acquired image, once the frame that copied to it has been submitted.
    pub fn present(&mut self) -> Result<()> {
        let Some(index) = self.acquired.take() else { return Ok(()) };
        let (waits, swapchains, indices) = ([self.images[index as usize].1], [self.raw], [index]);
        let info =
            vk::PresentInfoKHR::default().wait_semaphores(&waits).swapchains(&swapchains).image_indices(&indices);
        // SAFETY: the image is acquired, and the submitted frame signals that semaphore.
        match unsafe { self.functions.queue_present(self.surface.gpu.queue, &info) } {
            Ok(false) => {}
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
            Err(error) => return Err(crate::failure::explain(error)).context("cannot draw to the window"),
        }
        Ok(())
    }

    /// False while the window has no area.
    fn remake(&mut self, window_size: [u32; 2]) -> Result<bool> {
        let Surface { gpu, functions, raw: surface, .. } = &self.surface;
        let gpu = gpu.clone();
        // SAFETY: the surface is live, and the device was chosen for it.
        let (limits, modes, formats) = unsafe {
            let limits = functions.get_physical_device_surface_capabilities(gpu.adapter.raw, *surface)?;
            let modes = functions.get_physical_device_surface_present_modes(gpu.adapter.raw, *surface)?;
            (limits, modes, functions.get_physical_device_surface_formats(gpu.adapter.raw, *surface)?)
        };
        let (least, most) = (limits.min_image_extent, limits.max_image_extent);
        let (width, height) =
            (window_size[0].max(least.width).min(most.width), window_size[1].max(least.height).min(most.height));
        if width == 0 || height == 0 {
            return Ok(false);
        }
        // The picture is encoded for the screen already, so the format must not do so again.
        let is_plain =
            |it: &&vk::SurfaceFormatKHR| matches!(it.format, vk::Format::B8G8R8A8_UNORM | vk::Format::R8G8B8A8_UNORM);
        let format = formats.iter().find(is_plain).or(formats.first()).context("the window takes no known format")?;
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        let alphas = limits.supported_composite_alpha.as_raw();
        // Every driver can wait for the screen, and not every one can do otherwise.
        let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
        let mode = unsynced.into_iter().find(|mode| !self.vsync && modes.contains(mode));
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(*surface)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D { width, height })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(limits.current_transform)
            // The lowest bit is opaque, where that is offered.
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg()))
            .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
            .clipped(true)
            .old_swapchain(self.raw);
        // SAFETY: the description lies within the surface's limits, and no image is acquired.
        unsafe {
            let made = self.functions.create_swapchain(&info, None);
            self.destroy();
            self.raw = made.context("cannot draw to the window")?;
            let semaphore = || gpu.device.create_semaphore(&vk::SemaphoreCreateInfo::default(), None);
            for image in self.functions.get_swapchain_images(self.raw)? {
                self.images.push((image, semaphore()?));
            }
            self.acquire_semaphores = (0..=FRAMES_IN_FLIGHT).map(|_| semaphore()).collect::<Result<_, _>>()?;
        }
        (self.size, self.made_for) = ([width, height], Some(window_size));
        Ok(true)
    }

    fn destroy(&mut self) {
        let device = &self.surface.gpu.device;
        // SAFETY: the device is idle or lost, and each handle is forgotten as it is destroyed.
        unsafe {
            let _ = device.device_wait_idle();
            self.functions.destroy_swapchain(std::mem::take(&mut self.raw), None);
            for semaphore in self.images.drain(..).map(|(_, drawn)| drawn).chain(self.acquire_semaphores.drain(..)) {
                device.destroy_semaphore(semaphore, None);
            }
        }
        self.made_for = None;
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.destroy();
    }
}
