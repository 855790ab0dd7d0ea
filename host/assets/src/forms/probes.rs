//! A level's baked light, and the `.probes` file that stores it. `docs/lighting.md` gives the format.

use super::{Encoding, Texture};
use crate::Key;
use glam::{Quat, UVec3, Vec3};
use moonseed_base::{Error, Result, fail};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"MSPROBES";
const FORMAT: u32 = 1;

/// A box in the space of the entity that has the `BakedLight`.
#[derive(Clone, Copy, Debug)]
pub struct ProbeBox {
    pub centre: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
    /// How far outside it its light has faded out.
    pub fade: f32,
}

/// A probe stands in the middle of each of its cells. They count along X, then Y, then Z.
#[derive(Clone)]
pub struct ProbeGrid {
    pub place: ProbeBox,
    pub counts: UVec3,
    pub irradiance: Arc<Texture>,
    pub visibility: Arc<Texture>,
}

#[derive(Clone)]
pub struct Reflection {
    pub place: ProbeBox,
    pub radiance: Arc<Texture>,
}

#[derive(Clone, Default)]
pub struct Probes {
    /// The level, and then the other files that it was baked from, each with the hash of what in it sways the light.
    pub sources: Vec<(String, Key)>,
    pub grids: Vec<ProbeGrid>,
    pub reflections: Vec<Reflection>,
}

/// The file's own types, so that no change to a loaded form changes it. A box is its eleven numbers.
type StoredBox = [f32; 11];
type Stored = (Vec<(String, u128)>, Vec<(StoredBox, [u32; 3], Vec<u8>, Vec<u8>)>, Vec<(StoredBox, Vec<u8>)>);

impl ProbeBox {
    fn to_stored(self) -> StoredBox {
        let parts = [&self.centre.to_array()[..], &self.rotation.to_array(), &self.size.to_array(), &[self.fade]];
        parts.concat().try_into().expect("they are eleven")
    }

    fn from_stored(numbers: StoredBox) -> Option<Self> {
        let (centre, size) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[7..]));
        let is_sound = numbers.iter().all(|number| number.is_finite()) && size.min_element() > 0.0;
        is_sound.then(|| Self { centre, rotation: Quat::from_slice(&numbers[3..]), size, fade: numbers[10] })
    }
}

fn image(size: [u32; 2], encoding: Encoding, bytes: Vec<u8>) -> Option<Arc<Texture>> {
    (bytes.len() == encoding.level_bytes(size))
        .then(|| Arc::new(Texture { encoding, ..Texture::plain(size, bytes, false) }))
}

impl ProbeGrid {
    pub const MAX_PROBES: u32 = 16_384;
    /// The probes in one row of each image.
    pub const COLUMNS: u32 = 64;
    pub const IRRADIANCE_SIDE: u32 = 8;
    pub const VISIBILITY_SIDE: u32 = 16;

    /// Of an image that has a square of this side for each probe.
    pub fn image_size(counts: UVec3, side: u32) -> [u32; 2] {
        let count = counts.element_product();
        [count.min(Self::COLUMNS) * side, count.div_ceil(Self::COLUMNS) * side]
    }

    /// `None` if the parts do not fit together.
    pub fn new(place: ProbeBox, counts: UVec3, irradiance: Vec<u8>, visibility: Vec<u8>) -> Option<Self> {
        let count = counts.to_array().into_iter().try_fold(1, u32::checked_mul)?;
        (1..=Self::MAX_PROBES).contains(&count).then_some(())?;
        let irradiance = image(Self::image_size(counts, Self::IRRADIANCE_SIDE), Encoding::Rgba16Float, irradiance)?;
        let visibility = image(Self::image_size(counts, Self::VISIBILITY_SIDE), Encoding::Rg8, visibility)?;
        Some(Self { place, counts, irradiance, visibility })
    }
}

impl Reflection {
    /// Of its sharpest level. The others lie to the right of that.
    pub const SIDE: u32 = 128;

    pub fn new(place: ProbeBox, radiance: Vec<u8>) -> Option<Self> {
        Some(Self { place, radiance: image([Self::SIDE * 3 / 2, Self::SIDE], Encoding::Rgba16Float, radiance)? })
    }
}

impl Probes {
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Texture>> {
        let of_grids = self.grids.iter().flat_map(|grid| [&grid.irradiance, &grid.visibility]);
        of_grids.chain(self.reflections.iter().map(|reflection| &reflection.radiance))
    }

    pub fn to_file(&self) -> Vec<u8> {
        let grid = |it: &ProbeGrid| {
            (it.place.to_stored(), it.counts.to_array(), it.irradiance.bytes.clone(), it.visibility.bytes.clone())
        };
        let stored: Stored = (
            self.sources.iter().map(|(path, key)| (path.clone(), key.0)).collect(),
            self.grids.iter().map(grid).collect(),
            self.reflections.iter().map(|it| (it.place.to_stored(), it.radiance.bytes.clone())).collect(),
        );
        let body = postcard::to_stdvec(&stored).expect("it is plain data");
        [&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"version https://git-lfs") {
            fail!("the file is a Git LFS pointer; fetch its content with `git lfs pull`");
        }
        let damaged = || Error::new("it is cut short or damaged; `moonseed bake` makes it anew");
        let (format, rest) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
        match u32::from_le_bytes(*format) {
            FORMAT => Self::from_body(rest).ok_or_else(damaged),
            other => fail!("it has format {other}, and this version of Moonseed reads format {FORMAT}"),
        }
    }

    fn from_body(bytes: &[u8]) -> Option<Self> {
        let (_, body) = bytes.split_first_chunk().filter(|(sum, body)| u64::from_le_bytes(**sum) == xxh3_64(body))?;
        let (sources, grids, reflections): Stored = postcard::from_bytes(body).ok()?;
        let grids = grids.into_iter().map(|(place, counts, irradiance, visibility)| {
            ProbeGrid::new(ProbeBox::from_stored(place)?, counts.into(), irradiance, visibility)
        });
        let reflections =
            reflections.into_iter().map(|(place, radiance)| Reflection::new(ProbeBox::from_stored(place)?, radiance));
        Some(Self {
            sources: sources.into_iter().map(|(path, key)| (path, Key(key))).collect(),
            grids: grids.collect::<Option<_>>()?,
            reflections: reflections.collect::<Option<_>>()?,
        })
    }
}
