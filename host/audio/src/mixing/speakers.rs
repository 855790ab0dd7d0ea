//! The system's default device, whichever that is just now. kira's own backend gives up once there has been none.

use super::{Mixer, Output};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use kira::backend::cpal::cpal::{
    self, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

/// Between looks for a device, and at whether the one in use is still there.
const PATIENCE: Duration = Duration::from_secs(1);
/// A device may take a while to wake.
const LOOKS_AT_A_STALLED_DEVICE: u32 = 3;
const CHUNK_FRAMES: usize = 512;

/// A mixer for as long as there is a device. Each new device gets a new one.
pub struct Speakers {
    mixer: Option<Mixer>,
    changes: Receiver<Option<Mixer>>,
    /// Its end ends the thread.
    _alive: Sender<()>,
}

#[derive(Default)]
struct Health {
    has_asked: AtomicBool,
    has_failed: AtomicBool,
}

impl Speakers {
    /// Never waits: a device can take seconds to answer.
    pub fn open() -> Self {
        let ((sender, changes), (_alive, closing)) = (crossbeam_channel::unbounded(), crossbeam_channel::bounded(0));
        let thread = std::thread::Builder::new().name("speakers".into()).spawn(move || tend(&sender, &closing));
        thread.err().inspect(|error| log::warn!("there is no sound: {error}"));
        Self { mixer: None, changes, _alive }
    }

    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        self.changes.try_iter().for_each(|change| self.mixer = change);
        self.mixer.as_mut()
    }
}

fn tend(changes: &Sender<Option<Mixer>>, closing: &Receiver<()>) {
    let (host, mut is_known_silent) = (cpal::default_host(), false);
    let wait = || closing.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
    while closing.try_recv() == Err(TryRecvError::Empty) {
        // ALSA would write a dozen lines to the terminal at each try.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let (device, health) = (host.default_output_device(), Arc::<Health>::default());
        let opened = device.as_ref().ok_or(ErrorKind::DeviceNotAvailable.into()).and_then(|it| open(it, &health));
        match opened {
            Ok((mixer, stream)) => {
                is_known_silent.then(|| log::info!("a sound device has come"));
                let (_, mut stalls) = (changes.send(Some(mixer)), 0);
                let id_of = |device: Option<&Device>| device?.id().ok();
                let is_default = || id_of(host.default_output_device().as_ref()) == id_of(device.as_ref());
                while stalls < LOOKS_AT_A_STALLED_DEVICE && !health.has_failed.load(Relaxed) && is_default() {
                    if !wait() {
                        return;
                    }
                    stalls = if health.has_asked.swap(false, Relaxed) { 0 } else { stalls + 1 };
                }
                let _ = changes.send(None);
                log::info!("the sound device has gone, and the game goes on without");
                drop(stream);
            }
            Err(error) => {
                (!is_known_silent)
                    .then(|| log::info!("there is no sound device, and the game goes on without: {error}"));
                wait();
            }
        }
        is_known_silent = true;
    }
}

fn open(device: &Device, health: &Arc<Health>) -> Result<(Mixer, Stream), cpal::Error> {
    let supported = device.default_output_config()?;
    let ((mixer, output), config) = (Mixer::new(supported.sample_rate()), supported.config());
    let stream = match supported.sample_format() {
        SampleFormat::I16 => build::<i16>(device, config, output, health),
        SampleFormat::I32 => build::<i32>(device, config, output, health),
        _ => build::<f32>(device, config, output, health),
    }?;
    stream.play().map(|()| (mixer, stream))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut output: Output,
    health: &Arc<Health>,
) -> Result<Stream, cpal::Error> {
    let (channels, [asking, failing]) = (config.channels.max(1), [health.clone(), health.clone()]);
    let mut mixed = vec![0.0; CHUNK_FRAMES * usize::from(channels)];
    let fill = move |samples: &mut [T], _: &_| {
        asking.has_asked.store(true, Relaxed);
        for chunk in samples.chunks_mut(mixed.len()) {
            output.fill(&mut mixed[..chunk.len()], channels);
            chunk.iter_mut().zip(&mixed).for_each(|(sample, mixed)| *sample = T::from_sample(*mixed));
        }
    };
    let complain = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) {
            // A stream that has failed says so again at once, until it is closed.
            failing.has_failed.store(true, Relaxed);
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    device.build_output_stream(config, fill, complain, Some(PATIENCE))
}
