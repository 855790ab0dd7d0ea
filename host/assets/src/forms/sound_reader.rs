//! Decodes a sound piece by piece: once as it is imported, and again as a stream plays.

use moonseed_base::{Error, Result, fail};
use std::io::Cursor;
use symphonia::core::{
    codecs::audio::AudioDecoder,
    errors::Error as Failure,
    formats::{FormatReader, SeekMode, SeekTo, TrackType, probe::Hint},
    io::MediaSourceStream,
    units::Timestamp,
};

pub struct SoundReader {
    pub sample_rate: u32,
    pub channels: u32,
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
}

fn damaged(error: Failure) -> Error {
    Error::new(format!("the sound cannot be decoded: {error}"))
}

fn probe(file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Box<dyn FormatReader>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(damaged)
}

impl SoundReader {
    pub fn open(file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let format = probe(file)?;
        let track = format.default_track(TrackType::Audio);
        let track = track.and_then(|it| Some((it.id, it.codec_params.as_ref()?.audio()?.clone())));
        let (track, parameters) = track.ok_or_else(|| Error::new("it has no sound in it"))?;
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count() as u32);
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        if !(1..=8).contains(&channels) || !(1..=768_000).contains(&sample_rate) {
            fail!("it has {channels} channels at {sample_rate} Hz; a sound has 1 to 8, at up to 768,000 Hz");
        }
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default()).map_err(damaged)?;
        Ok(Self { sample_rate, channels, format, decoder, track })
    }

    /// Replaces `piece` with the next samples, which may be none. Returns false at the end.
    pub fn read(&mut self, piece: &mut Vec<f32>) -> Result<bool> {
        let packet = loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => break packet,
                Ok(Some(_)) => {}
                // Another stream follows the first.
                Ok(None) | Err(Failure::ResetRequired) => return Ok(false),
                Err(error) => return Err(damaged(error)),
            }
        };
        let decoded = self.decoder.decode(&packet).map_err(damaged)?;
        piece.resize(decoded.samples_interleaved(), 0.0);
        decoded.copy_to_slice_interleaved(piece.as_mut_slice());
        Ok(true)
    }

    /// Goes back to the very first sample of the same file, which a seek does not promise.
    pub fn start_over(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<()> {
        self.decoder.reset();
        probe(file).map(|format| self.format = format)
    }

    /// Goes to within a piece of a frame.
    pub fn seek(&mut self, frame: u64) -> Result<()> {
        self.decoder.reset();
        let place = SeekTo::Timestamp { ts: Timestamp::new(frame as i64), track_id: self.track };
        self.format.seek(SeekMode::Accurate, place).map(drop).map_err(damaged)
    }
}
