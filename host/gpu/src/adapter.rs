//! Chooses a GPU that has what the renderer needs, and opens it.

use crate::needs::{self, Features};
use anyhow::{Result, bail};
use ash::{khr::swapchain, vk};

pub(crate) const ADVICE: &str = "Moonseed needs a Vulkan 1.3 driver with descriptor indexing. Install or update your \
    graphics card's driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers). With no card, lavapipe from \
    Mesa 24 or later draws in software: it is conda-forge's mesa-lavapipe, and ./dev run in a checkout sets it up. \
    --headless needs no driver";

#[derive(Default)]
pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub name: String,
    pub properties: vk::PhysicalDeviceProperties,
    pub max_buffer_bytes: u64,
    pub queue_family: u32,
    pub has_timestamps: bool,
    pub has_anisotropy: bool,
    pub has_block_compression: bool,
    /// Why no faster kind of GPU at the display would do.
    pub passed_over: Vec<String>,
    reaches_display: bool,
    lacks: Vec<String>,
}

impl Adapter {
    /// The fastest kind of device that will do. `can_present` is asked about each one's queue.
    pub fn choose(instance: &ash::Instance, can_present: impl Fn(vk::PhysicalDevice, u32) -> bool) -> Result<Self> {
        // SAFETY: the instance is live.
        let devices = unsafe { instance.enumerate_physical_devices() }.unwrap_or_default();
        Self::fastest(devices.into_iter().map(|device| Self::examine(instance, device, &can_present)).collect())
    }

    /// Among those of one kind the first counts, as that is the system's own choice.
    fn fastest(mut all: Vec<Self>) -> Result<Self> {
        all.sort_by_key(Self::slowness);
        let Some(first) = all.iter().position(|it| it.refusal().is_none()) else {
            match all.iter().filter_map(Self::refusal).collect::<Vec<_>>().join("; ").as_str() {
                "" => bail!("Vulkan finds no GPU. {ADVICE}"),
                refusals => bail!("no capable GPU: {refusals}. {ADVICE}"),
            }
        };
        let chosen = all.remove(first);
        let faster = all.iter().filter(|it| it.reaches_display && it.slowness() < chosen.slowness());
        Ok(Self { passed_over: faster.filter_map(Self::refusal).collect(), ..chosen })
    }

    fn slowness(&self) -> u32 {
        match self.properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
            vk::PhysicalDeviceType::VIRTUAL_GPU => 2,
            vk::PhysicalDeviceType::CPU => 4,
            _ => 3,
        }
    }

    fn refusal(&self) -> Option<String> {
        match self.lacks.is_empty() {
            true => (!self.reaches_display).then(|| format!("{} cannot draw to this display", self.name)),
            false => Some(format!("{} lacks {}", self.name, self.lacks.join(", "))),
        }
    }

    fn examine(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        can_present: impl Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Self {
        // SAFETY: the device belongs to the instance.
        let (properties, families) = unsafe {
            (instance.get_physical_device_properties(raw), instance.get_physical_device_queue_family_properties(raw))
        };
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
        let mut adapter = Self { raw, name, properties, ..Self::default() };
        let does_all = |family: &vk::QueueFamilyProperties| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
        };
        if let Some((index, family)) = (0..).zip(families).find(|(index, it)| does_all(it) && can_present(raw, *index))
        {
            (adapter.queue_family, adapter.reaches_display) = (index, true);
            adapter.has_timestamps = family.timestamp_valid_bits > 0;
        }
        if properties.api_version < vk::API_VERSION_1_3 {
            return Self { lacks: vec!["Vulkan 1.3".into()], ..adapter };
        }
        let mut features = Features::default();
        let mut query =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut features.v12).push_next(&mut features.v13);
        let (mut v12, mut v13) =
            (vk::PhysicalDeviceVulkan12Properties::default(), vk::PhysicalDeviceVulkan13Properties::default());
        let mut limits = vk::PhysicalDeviceProperties2::default().push_next(&mut v12).push_next(&mut v13);
        // SAFETY: a Vulkan 1.3 device knows all the structures in both chains.
        unsafe {
            instance.get_physical_device_features2(raw, &mut query);
            instance.get_physical_device_properties2(raw, &mut limits);
        }
        features.core = query.features;
        adapter.lacks = features.missing();
        // A feature that is missing has no limits to speak of.
        if adapter.lacks.is_empty() {
            // SAFETY: the device belongs to the instance.
            let uses = |format| unsafe { instance.get_physical_device_format_properties(raw, format) };
            adapter.lacks = needs::missing_room(&properties.limits, &v12);
            adapter.lacks.extend(needs::missing_formats(|format| uses(format).optimal_tiling_features));
        }
        Self {
            max_buffer_bytes: v13.max_buffer_size,
            has_anisotropy: features.core.sampler_anisotropy != 0,
            has_block_compression: features.core.texture_compression_bc != 0,
            ..adapter
        }
    }

    pub fn open(&self, instance: &ash::Instance, presents: bool) -> Result<ash::Device> {
        let mut features = Features::default();
        features.needed().into_iter().for_each(|(_, wanted)| *wanted = vk::TRUE);
        features.core.sampler_anisotropy = self.has_anisotropy.into();
        features.core.texture_compression_bc = self.has_block_compression.into();
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(self.queue_family).queue_priorities(&[1.0])];
        let extensions = if presents { vec![swapchain::NAME.as_ptr()] } else { Vec::new() };
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features.core)
            .push_next(&mut features.v12)
            .push_next(&mut features.v13);
        // SAFETY: `examine` found these features and this queue, and the description outlives the call.
        Ok(unsafe { instance.create_device(self.raw, &info, None) }?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vk::PhysicalDeviceType as Type;

    fn adapter(name: &str, kind: Type) -> Adapter {
        let properties = vk::PhysicalDeviceProperties::default().device_type(kind);
        Adapter { name: name.into(), properties, reaches_display: true, ..Adapter::default() }
    }

    fn old(name: &str, kind: Type) -> Adapter {
        Adapter { lacks: vec!["Vulkan 1.3".into()], ..adapter(name, kind) }
    }

    fn unplugged(name: &str) -> Adapter {
        Adapter { reaches_display: false, ..adapter(name, Type::DISCRETE_GPU) }
    }

    #[test]
    fn the_first_of_the_fastest_kind_is_chosen() {
        let all = vec![
            adapter("software", Type::CPU),
            adapter("unheard of", Type::from_raw(99)),
            adapter("built in", Type::INTEGRATED_GPU),
            adapter("first card", Type::DISCRETE_GPU),
            adapter("second card", Type::DISCRETE_GPU),
        ];
        assert_eq!(Adapter::fastest(all).unwrap().name, "first card");
    }

    #[test]
    fn a_faster_gpu_that_will_not_do_is_named_if_it_is_at_the_display() {
        let all = vec![
            old("old software", Type::CPU),
            adapter("software", Type::CPU),
            unplugged("number cruncher"),
            old("old card", Type::DISCRETE_GPU),
        ];
        let chosen = Adapter::fastest(all).unwrap();
        assert_eq!(chosen.name, "software");
        assert_eq!(chosen.passed_over, ["old card lacks Vulkan 1.3"]);
    }

    #[test]
    fn when_none_will_do_each_says_why() {
        let error = |all| Adapter::fastest(all).err().unwrap().to_string();
        assert!(error(Vec::new()).starts_with("Vulkan finds no GPU. "));
        let said = error(vec![unplugged("A"), old("B", Type::CPU)]);
        assert!(said.starts_with("no capable GPU: A cannot draw to this display; B lacks Vulkan 1.3. "), "{said}");
    }
}
