//! Shows finished pictures in a window.

use crate::{Commands, Gpu, Image, frames::FRAMES_IN_FLIGHT};
use anyhow::{Context, Result, ensure};
use ash::{
    khr::{surface, swapchain},
    vk::{self, ImageLayout},
};
use std::{any::Any, rc::Rc};

/// A hidden window may never give an image back, and the game must go on.
const ACQUIRE_TIMEOUT_NANOSECONDS: u64 = 100_000_000;
/// The best first. The picture is encoded for the screen already, so the format must not do so again.
const PLAIN_FORMATS: [vk::Format; 7] = [
    vk::Format::B8G8R8A8_UNORM,
    vk::Format::R8G8B8A8_UNORM,
    vk::Format::A8B8G8R8_UNORM_PACK32,
    vk::Format::A2B10G10R10_UNORM_PACK32,
    vk::Format::A2R10G10B10_UNORM_PACK32,
    vk::Format::R16G16B16A16_UNORM,
    vk::Format::R5G6B5_UNORM_PACK16,
];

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

/// A swapchain within what a surface offers, or `None` while that has no area.
fn describe(
    limits: &vk::SurfaceCapabilitiesKHR,
    formats: &[vk::SurfaceFormatKHR],
    modes: &[vk::PresentModeKHR],
    window_size: [u32; 2],
    vsync: bool,
) -> Result<Option<vk::SwapchainCreateInfoKHR<'static>>> {
    let (current, least, most) = (limits.current_extent, limits.min_image_extent, limits.max_image_extent);
    // A surface has a size of its own, or else takes that of its images.
    let [width, height] = if current.width == u32::MAX { window_size } else { [current.width, current.height] };
    if [width, height, most.width, most.height].contains(&0) {
        return Ok(None);
    }
    let (width, height) = (width.max(least.width).min(most.width), height.max(least.height).min(most.height));
    let usage = vk::ImageUsageFlags::TRANSFER_DST;
    ensure!(limits.supported_usage_flags.contains(usage), "the GPU's driver cannot copy pictures to this window");
    let is_offered = |&format: &vk::Format| {
        formats.iter().any(|it| it.format == format && it.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR)
    };
    let format = PLAIN_FORMATS.into_iter().find(is_offered).context("the window takes no known format")?;
    let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
    // The lowest bit of each is the plain choice, where that is offered: opaque, and upright.
    let lowest = |bits: u32| bits & bits.wrapping_neg();
    // Every driver can wait for the screen, and not every one can do otherwise.
    let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
    let mode = unsynced.into_iter().find(|mode| !vsync && modes.contains(mode));
    let info = vk::SwapchainCreateInfoKHR::default()
        .min_image_count((limits.min_image_count + 1).min(most_images))
        .image_format(format)
        .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
        .image_extent(vk::Extent2D { width, height })
        .image_array_layers(1)
        .image_usage(usage)
        .pre_transform(vk::SurfaceTransformFlagsKHR::from_raw(lowest(limits.supported_transforms.as_raw())))
        .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(lowest(limits.supported_composite_alpha.as_raw())))
        .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
        .clipped(true);
    Ok(Some(info))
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
        let Some(info) = describe(&limits, &formats, &modes, window_size, self.vsync)? else { return Ok(false) };
        let (info, vk::Extent2D { width, height }) =
            (info.surface(*surface).old_swapchain(self.raw), info.image_extent);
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

#[cfg(test)]
mod tests {
    use super::*;
    use vk::{ColorSpaceKHR as Space, Format, PresentModeKHR as Mode};

    fn square(side: u32) -> vk::Extent2D {
        vk::Extent2D { width: side, height: side }
    }

    fn limits(current_side: u32) -> vk::SurfaceCapabilitiesKHR {
        vk::SurfaceCapabilitiesKHR::default()
            .min_image_count(2)
            .current_extent(square(current_side))
            .min_image_extent(square(1))
            .max_image_extent(square(4096))
            .supported_transforms(vk::SurfaceTransformFlagsKHR::IDENTITY)
            .supported_composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .supported_usage_flags(vk::ImageUsageFlags::TRANSFER_DST)
    }

    fn of(limits: vk::SurfaceCapabilitiesKHR) -> Result<Option<vk::SwapchainCreateInfoKHR<'static>>> {
        let format = vk::SurfaceFormatKHR { format: Format::B8G8R8A8_UNORM, color_space: Space::SRGB_NONLINEAR };
        describe(&limits, &[format], &[Mode::FIFO], [9000, 600], false)
    }

    #[test]
    fn the_size_is_the_surfaces_own_or_the_windows_and_a_minimised_one_has_none() {
        let size = |side| of(limits(side)).unwrap().map(|it| [it.image_extent.width, it.image_extent.height]);
        assert_eq!([500, u32::MAX, 0].map(size), [Some([500, 500]), Some([4096, 600]), None]);
    }

    #[test]
    fn nothing_is_asked_for_that_is_not_offered() {
        let alpha = vk::CompositeAlphaFlagsKHR::INHERIT;
        let info = of(limits(500).max_image_count(2).supported_composite_alpha(alpha)).unwrap().unwrap();
        assert_eq!((info.min_image_count, info.composite_alpha, info.present_mode), (2, alpha, Mode::FIFO));
        assert_eq!(of(limits(500)).unwrap().unwrap().min_image_count, 3);
        assert!(of(limits(500).supported_usage_flags(vk::ImageUsageFlags::COLOR_ATTACHMENT)).is_err());
    }

    #[test]
    fn the_format_leaves_the_colours_as_they_are() {
        let formats = [
            (Format::R16G16B16A16_SFLOAT, Space::SRGB_NONLINEAR),
            (Format::B8G8R8A8_UNORM, Space::HDR10_ST2084_EXT),
            (Format::A2R10G10B10_UNORM_PACK32, Space::SRGB_NONLINEAR),
        ]
        .map(|(format, color_space)| vk::SurfaceFormatKHR { format, color_space });
        let info = describe(&limits(500), &formats, &[], [500; 2], true).unwrap().unwrap();
        assert_eq!(info.image_format, Format::A2R10G10B10_UNORM_PACK32);
    }
}
