//! Sound in two halves. A [`Soundscape`] is plain data in a world, steps in ticks and says what sounds. A [`Mixer`]
//! follows one, on kira, and nothing that it does reaches the simulation.

mod buses;
mod mixing;
mod ramp;
mod settings;
mod soundscape;
mod voice;

pub use buses::{AudioConfig, BusChanges, BusConfig, BusLevels, Buses};
pub use mixing::{Mixer, Output, Speakers};
pub use settings::{AudioListener, AudioSource, MusicOptions, SoundOptions};
pub use soundscape::{SavedSound, Soundscape};
pub use voice::{Listener, Role, SoundInfo, Voice};
