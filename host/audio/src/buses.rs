//! The tree of buses: as the project declares it, and as the game has turned it since.

use crate::ramp::Ramp;
use moonseed_base::{Reflect, Result, did_you_mean, fail};
use std::{collections::BTreeMap, rc::Rc};

const MASTER: &str = "master";
pub(crate) const MUSIC: &str = "music";
pub(crate) const EFFECTS: &str = "effects";
const INTERFACE: &str = "interface";
const MAX_BUSES: usize = 64;

/// A group of sounds that are turned up and down together.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct BusConfig {
    /// The bus that it goes on through; by default `master`.
    pub parent: Option<String>,
    /// Multiplies all that goes through it.
    #[field(default = 1.0, min = 0.0, max = 16.0)]
    pub volume: f32,
    /// How much reverberation is added.
    #[field(min = 0.0, max = 1.0)]
    pub reverb: f32,
    /// How long that rings, from a cupboard at 0 to a cathedral at 1.
    #[field(default = 0.5, min = 0.0, max = 1.0)]
    pub room_size: f32,
    /// How much sooner its high notes die.
    #[field(default = 0.5, min = 0.0, max = 1.0)]
    pub damping: f32,
    /// Left out, `music` and `interface` do, and any other does as its parent.
    pub plays_while_paused: Option<bool>,
}

/// The game's sound.
#[derive(Reflect, Clone, Debug)]
pub struct AudioConfig {
    /// How many sounds are heard at once.
    #[field(default = 48, min = 1.0, max = 256.0)]
    pub voices: u32,
    /// More buses than `master`, `music`, `effects` and `interface`, or settings for those.
    pub buses: BTreeMap<String, BusConfig>,
}

/// Changes to a bus. What is left out stays.
#[derive(Reflect, Clone, Debug)]
pub struct BusChanges {
    /// Multiplies all that goes through it.
    #[field(min = 0.0, max = 16.0)]
    pub volume: Option<f32>,
    /// Silences it and keeps its volume.
    pub muted: Option<bool>,
    /// How much reverberation is added.
    #[field(min = 0.0, max = 1.0)]
    pub reverb: Option<f32>,
    /// How long that rings.
    #[field(min = 0.0, max = 1.0)]
    pub room_size: Option<f32>,
    /// How much sooner its high notes die.
    #[field(min = 0.0, max = 1.0)]
    pub damping: Option<f32>,
}

/// A bus as it is in this tick.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct BusLevels {
    /// The game's own, without the player's.
    pub volume: f32,
    /// Whether it is silenced.
    pub muted: bool,
    /// How much reverberation is added.
    pub reverb: f32,
    /// How long that rings.
    pub room_size: f32,
    /// How much sooner its high notes die.
    pub damping: f32,
}

/// What a game has set of a bus. The rest follows its configuration.
#[derive(Reflect, Clone, Debug)]
pub(crate) struct TurnedBus {
    /// As the bus's.
    volume: Option<Ramp>,
    /// As the bus's.
    muted: bool,
    /// As the bus's.
    reverb: Option<Ramp>,
    /// As the bus's.
    room_size: Option<Ramp>,
    /// As the bus's.
    damping: Option<Ramp>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Route {
    pub name: String,
    /// An earlier one.
    pub parent: Option<usize>,
    pub plays_while_paused: bool,
    config: BusConfig,
}

impl AudioConfig {
    /// Parents first.
    fn routes(&self) -> Result<Vec<Route>> {
        let mut waiting: BTreeMap<&str, BusConfig> =
            [MASTER, MUSIC, EFFECTS, INTERFACE].map(|name| (name, BusConfig::default())).into();
        waiting.extend(self.buses.iter().map(|(name, bus)| (name.as_str(), bus.clone())));
        if waiting.len() > MAX_BUSES {
            fail!("buses: there can be at most {MAX_BUSES}");
        }
        for (name, parent) in waiting.iter().filter_map(|(name, bus)| Some((name, bus.parent.as_deref()?))) {
            if !waiting.contains_key(parent) {
                fail!(
                    "buses.{name}.parent: there is no bus '{parent}'{}",
                    did_you_mean(parent, waiting.keys().copied())
                );
            }
        }
        let mut routes = Vec::<Route>::new();
        while let Some((&first, _)) = waiting.first_key_value() {
            let ready = waiting.iter().find_map(|(&name, bus)| match bus.parent.as_deref() {
                None if name == MASTER => Some((name, None)),
                parent => Some((name, Some(routes.iter().position(|it| it.name == parent.unwrap_or(MASTER))?))),
            });
            let Some((name, parent)) = ready else { fail!("buses.{first}: its parents go round in a circle") };
            let config = waiting.remove(name).unwrap_or_default();
            let usual = [MUSIC, INTERFACE].contains(&name) || parent.is_some_and(|it| routes[it].plays_while_paused);
            let plays_while_paused = config.plays_while_paused.unwrap_or(usual);
            routes.push(Route { name: name.to_owned(), parent, plays_while_paused, config });
        }
        Ok(routes)
    }

    pub fn check(&self) -> Result<()> {
        self.routes().map(drop)
    }
}

/// It has none until it is configured.
#[derive(Clone, Default)]
pub struct Buses {
    pub(crate) routes: Rc<[Route]>,
    pub(crate) turned: BTreeMap<String, TurnedBus>,
}

impl Buses {
    pub(crate) fn configure(&mut self, config: &AudioConfig) {
        config.routes().into_iter().for_each(|routes| self.routes = routes.into());
    }

    /// Parents first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.routes.iter().map(|route| route.name.as_str())
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let Some(index) = self.names().position(|known| known == name) else {
            fail!("there is no bus '{name}' under audio.buses in scripts/conf.lua{}", did_you_mean(name, self.names()))
        };
        Ok(index)
    }

    /// `master` stands in for one that a reload has taken away.
    pub(crate) fn route_of(&self, name: &str) -> usize {
        self.names().position(|known| known == name).unwrap_or(0)
    }

    pub fn levels(&self, index: usize) -> BusLevels {
        let (Route { name, config, .. }, untouched) = (&self.routes[index], TurnedBus::default());
        let turned = self.turned.get(name).unwrap_or(&untouched);
        let now = |ramp: Option<Ramp>, declared| ramp.map_or(declared, |it| it.value);
        BusLevels {
            volume: now(turned.volume, config.volume),
            muted: turned.muted,
            reverb: now(turned.reverb, config.reverb).min(1.0),
            room_size: now(turned.room_size, config.room_size).min(1.0),
            damping: now(turned.damping, config.damping).min(1.0),
        }
    }

    pub fn turn(&mut self, name: &str, changes: &BusChanges, seconds: f32) -> Result<()> {
        let now = self.levels(self.find(name)?);
        let turned = self.turned.entry(name.to_owned()).or_default();
        turned.muted = changes.muted.unwrap_or(turned.muted);
        for (ramp, value, target) in [
            (&mut turned.volume, now.volume, changes.volume),
            (&mut turned.reverb, now.reverb, changes.reverb),
            (&mut turned.room_size, now.room_size, changes.room_size),
            (&mut turned.damping, now.damping, changes.damping),
        ] {
            *ramp = target.map(|target| Ramp::at(value).towards(target, seconds)).or(*ramp);
        }
        Ok(())
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        let ramps = self
            .turned
            .values_mut()
            .flat_map(|it| [&mut it.volume, &mut it.reverb, &mut it.room_size, &mut it.damping]);
        ramps.flatten().for_each(|ramp| ramp.advance(seconds));
    }
}
