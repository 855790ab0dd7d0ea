//! Loads Vulkan, and listens to the validation layer.

use crate::adapter::ADVICE;
use anyhow::{Context, Result, anyhow, ensure};
use ash::{ext::debug_utils, vk};
use raw_window_handle::RawDisplayHandle;
use std::{
    ffi::{CStr, c_void},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

pub(crate) struct Instance {
    pub raw: ash::Instance,
    pub entry: ash::Entry,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    pub message_count: Arc<AtomicUsize>,
}

impl Instance {
    pub fn new(display: Option<RawDisplayHandle>, validates: bool) -> Result<Self> {
        // SAFETY: this loads the system's Vulkan loader, which is trusted as any system library is.
        let entry = unsafe { ash::Entry::load() }.map_err(|_| anyhow!("Vulkan is not installed. {ADVICE}"))?;
        let mut extensions = display.map_or(Ok(&[][..]), ash_window::enumerate_required_extensions)?.to_vec();
        let application = vk::ApplicationInfo::default().engine_name(c"Moonseed").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let (layers, checks) =
            ([VALIDATION_LAYER.as_ptr()], [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        if validates {
            // SAFETY: the loader is loaded.
            let installed = unsafe { entry.enumerate_instance_layer_properties() }?;
            let is_installed = installed.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER));
            ensure!(is_installed, "the Khronos validation layer is not installed");
            extensions.extend([debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()]);
            info = info.enabled_layer_names(&layers).push_next(&mut features);
        }
        // SAFETY: all that the description points to outlives the call.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) }.map_err(|error| {
                match error {
                    vk::Result::ERROR_LAYER_NOT_PRESENT => {
                        anyhow!("the validation layer fails to load; VK_LOADER_DEBUG=error says why")
                    }
                    _ => anyhow!("no Vulkan driver could be started ({error:?}). {ADVICE}"),
                }
            })?;
        let mut instance = Self { raw, entry, messenger: None, message_count: Arc::default() };
        if validates {
            instance.listen().context("cannot listen to the validation layer")?;
        }
        Ok(instance)
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(hear))
            .user_data(Arc::as_ptr(&self.message_count).cast_mut().cast());
        let functions = debug_utils::Instance::new(&self.entry, &self.raw);
        // SAFETY: the extension is enabled, and the counter outlives the messenger, which `drop` destroys.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) }?;
        self.messenger = Some((functions, messenger));
        Ok(())
    }
}

unsafe extern "system" fn hear(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    count: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the counter that `listen` gave it.
    let (message, count) = unsafe { ((*data).message_as_c_str(), &*count.cast::<AtomicUsize>()) };
    count.fetch_add(1, Ordering::Relaxed);
    log::error!("Vulkan validation: {}", message.unwrap_or_default().to_string_lossy());
    vk::FALSE
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: only `Gpu` owns an instance, and it has destroyed all that was made from it.
        unsafe {
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
