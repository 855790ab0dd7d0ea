//! Keeps what the driver has compiled from one run to the next.

use crate::{Gpu, failure::explain, seal};
use anyhow::Result;
use ash::vk;
use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

/// Every version of a shader that a run has started with stays in it, so one that has grown to this starts over.
const MAX_BYTES: usize = 64 << 20;

pub struct PipelineCache {
    pub(crate) gpu: Rc<Gpu>,
    pub(crate) raw: vk::PipelineCache,
    file: Option<PathBuf>,
    loaded: Vec<u8>,
}

impl PipelineCache {
    /// Each GPU and each version of its driver has its own file in the folder, since not all change their UUID.
    pub fn open(gpu: &Rc<Gpu>, folder: Option<&Path>) -> Result<Self> {
        let vk::PhysicalDeviceProperties { vendor_id, device_id, driver_version, pipeline_cache_uuid, .. } =
            gpu.adapter.properties;
        let uuid = u128::from_be_bytes(pipeline_cache_uuid);
        let name = format!("{vendor_id:x}-{device_id:x}-{driver_version:x}-{uuid:032x}.pipelines");
        let file = folder.map(|folder| folder.join(name));
        let loaded = file.as_deref().and_then(seal::read).filter(|bytes| bytes.len() < MAX_BYTES).unwrap_or_default();
        let info = vk::PipelineCacheCreateInfo::default().initial_data(&loaded);
        // SAFETY: the checksum has shown that these are the very bytes that this driver gave.
        let raw = unsafe { gpu.device.create_pipeline_cache(&info, None) }.map_err(explain)?;
        Ok(Self { gpu: gpu.clone(), raw, file, loaded })
    }
}

impl Drop for PipelineCache {
    fn drop(&mut self) {
        // SAFETY: the cache is live until the second call, and no pipeline is being made.
        let bytes = unsafe {
            let bytes = self.gpu.device.get_pipeline_cache_data(self.raw).unwrap_or_default();
            self.gpu.device.destroy_pipeline_cache(self.raw, None);
            bytes
        };
        if let Some(file) =
            self.file.as_ref().filter(|file| bytes != self.loaded || fs::exists(file).is_ok_and(|it| !it))
        {
            seal::write(file, &bytes);
        }
    }
}
