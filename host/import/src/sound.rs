//! WAV and Ogg Vorbis. A sound is decoded to its end, so that what is wrong with it is known before it plays.

use moonseed_assets::{Sound, SoundData, SoundReader, description::SoundDescription};
use moonseed_base::{Error, Result, fail};

/// Unless a description says otherwise, a sound with more stays encoded: about 11 s of stereo.
const STREAMED_ABOVE_SAMPLES: usize = 1 << 20;
const MAX_HELD_SAMPLES: usize = 1 << 26;
const MAX_SECONDS: u64 = 4 * 3600;

/// A file of just the format and the samples, as the decoder is strict about chunks that it has no use for.
fn bare_wav(bytes: &[u8]) -> Result<Vec<u8>> {
    /// A program that writes to a pipe cannot go back to fill in the size, and leaves one of at least this.
    const UNKNOWN_SIZE: usize = 0x7fff_0000;
    let (mut format, mut samples, mut at) = (None, None, 12);
    while let Some((header, rest)) = bytes.get(at..).and_then(|rest| rest.split_first_chunk::<8>()) {
        let claimed = u32::from_le_bytes(header.as_chunks().0[1]) as usize;
        match &header[..4] {
            b"data" if (rest.len() + 1..UNKNOWN_SIZE).contains(&claimed) => {
                fail!("the file is cut short: it claims {claimed} bytes of samples and has {}", rest.len());
            }
            b"data" => samples = samples.or(Some(&rest[..claimed.min(rest.len())])),
            // Plain whole numbers and floats have nothing to add to the first 16 bytes.
            b"fmt " => format = rest.get(..if matches!(rest, [1 | 3, 0, ..]) { claimed.min(16) } else { claimed }),
            _ => {}
        }
        at += 8 + claimed.next_multiple_of(2);
    }
    let Some((format, samples)) = format.zip(samples) else {
        fail!("the file is cut short or damaged: it lacks its format or its samples");
    };
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    Ok(chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", format), chunk(b"data", samples)].concat()))
}

fn check_ogg(mut bytes: &[u8]) -> Result<()> {
    const HEADER_BYTES: usize = 27;
    const LAST_PAGE: u8 = 4;
    if bytes.get(HEADER_BYTES + 1..).is_some_and(|packet| packet.starts_with(b"OpusHead")) {
        fail!("it is Ogg Opus; save it as Ogg Vorbis");
    }
    let mut take_page = || {
        let header = bytes.split_off(..HEADER_BYTES).filter(|header| header.starts_with(b"OggS"))?;
        let length = bytes.split_off(..usize::from(header[HEADER_BYTES - 1]))?.iter().map(|it| usize::from(*it)).sum();
        bytes.split_off(..length).map(|_| header[5])
    };
    while take_page().ok_or_else(|| Error::new("the file is cut short or damaged: it has no last page"))? & LAST_PAGE
        == 0
    {}
    Ok(())
}

pub fn import(bytes: &[u8], description: &SoundDescription) -> Result<Sound> {
    let bytes = match bytes.first_chunk() {
        Some(b"RIFF") => bare_wav(bytes)?,
        Some(b"OggS") => check_ogg(bytes).map(|()| bytes.to_vec())?,
        _ => fail!("it is no WAV or Ogg Vorbis file"),
    };
    let mut reader = SoundReader::open(bytes.clone())?;
    let (sample_rate, channels) = (reader.sample_rate, reader.channels);
    let mut sound = Sound { sample_rate, channels, ..Sound::default() };
    let (mut held, mut piece) = ((description.stream != Some(true)).then(Vec::new), Vec::<f32>::new());
    while reader.read(&mut piece)? {
        if !piece.iter().all(|sample| sample.is_finite()) {
            fail!("a sample is NaN or infinite");
        }
        sound.peak = piece.iter().fold(sound.peak, |peak, sample| peak.max(sample.abs()));
        sound.frames += piece.len() as u64 / u64::from(channels);
        held.iter_mut().for_each(|held| held.extend_from_slice(&piece));
        held = held.filter(|held| held.len() <= STREAMED_ABOVE_SAMPLES || description.stream == Some(false));
        if held.as_ref().is_some_and(|held| held.len() > MAX_HELD_SAMPLES) {
            fail!("stream: a sound of more than {MAX_HELD_SAMPLES} samples must be streamed");
        } else if sound.frames > MAX_SECONDS * u64::from(sample_rate) {
            fail!("it is over the limit of {} hours", MAX_SECONDS / 3600);
        }
    }
    Ok(Sound { data: held.map_or(SoundData::Stream(bytes), SoundData::Samples), ..sound })
}
