//! Says what Vulkan's errors mean to whoever is playing.

use anyhow::{Error, anyhow};
use ash::vk;

pub(crate) const LESS_MEMORY: &str =
    "Close other programs, or try a smaller window, --quality low, or textures with a smaller max_size";

pub(crate) fn explain(result: vk::Result) -> Error {
    match result {
        vk::Result::ERROR_DEVICE_LOST => anyhow!(
            "the GPU stopped working: its driver was reset or updated, it was unplugged, or a shader never ended. \
            Start the game again; if that keeps happening, update the driver and look for an endless loop in shaders/"
        ),
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => anyhow!("the GPU is out of memory. {LESS_MEMORY}"),
        vk::Result::ERROR_OUT_OF_HOST_MEMORY => anyhow!("the GPU's driver is out of memory. {LESS_MEMORY}"),
        other => anyhow!("the GPU's driver failed: {other}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_and_a_full_one_are_told_apart() {
        assert!(explain(vk::Result::ERROR_DEVICE_LOST).to_string().starts_with("the GPU stopped working: its driver"));
        assert!(explain(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY).to_string().contains("out of memory. Close other"));
    }
}
