//! The geometries, materials and textures on the GPU. Each is there once, for as long as it is in memory at all, and
//! arrives over as many frames as it takes to hold none of them up.

mod deforming;
mod geometry;
mod materials;
mod texture_upload;

pub(crate) use deforming::Deformable;
pub(crate) use geometry::{GeometryPlace, index_lists};

use crate::{layout, pipelines::ParameterSlots, pool::Pool};
use anyhow::Result;
use moonseed_assets::{Geometry, Material, Texture, Vertex};
use moonseed_gpu::{Commands, Gpu, Image};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};
use texture_upload::TextureUpload;

/// Looking for what has been unloaded means a look at all that is resident.
const FRAMES_BETWEEN_SWEEPS: u32 = 64;

/// When uploads have to stop for this frame.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn has_time(self) -> bool {
        self.0.is_none_or(|end| Instant::now() < end)
    }
}

/// By address. The weak pointer keeps that from being used for another.
type Residents<T, Place> = HashMap<*const T, (Weak<T>, Place)>;

pub(crate) struct Residency {
    pub vertices: Pool<Vertex>,
    pub indices: Pool<u32>,
    pub deform_words: Pool<u32>,
    pub materials: Pool<layout::Material>,
    pub arguments: Pool<layout::Argument>,
    /// What cameras with targets draw into, by name.
    pub camera_targets: BTreeMap<String, Image>,
    /// A camera that has been switched off is no mistake.
    past_targets: BTreeSet<String>,
    pub warnings: Vec<String>,
    /// The indices of what stands in for a map that is not there.
    pub white: u32,
    pub flat_normals: u32,
    black: u32,
    blanks: Vec<Arc<Texture>>,
    slots: Rc<ParameterSlots>,
    geometry_places: Residents<Geometry, [geometry::Filling; 2]>,
    deformables: Residents<Geometry, Rc<Deformable>>,
    material_places: Residents<Material, materials::MaterialPlace>,
    textures: Residents<Texture, TextureUpload>,
    /// `None` in a frame that may take as long as it likes.
    frame_start: Option<Instant>,
    frames_to_sweep: u32,
    /// Since the last sweep.
    has_new_geometry: bool,
}

fn take_dead<T, Place>(residents: &mut Residents<T, Place>) -> impl Iterator<Item = Place> {
    residents.extract_if(|_, (asset, _)| asset.strong_count() == 0).map(|(_, (_, place))| place)
}

impl Residency {
    pub fn new(gpu: &Rc<Gpu>, slots: Rc<ParameterSlots>) -> Result<Self> {
        let blanks = [[255; 4], [128, 128, 255, 255], [0, 0, 0, 255]];
        Ok(Self {
            vertices: Pool::new(gpu)?,
            indices: Pool::new(gpu)?,
            deform_words: Pool::new(gpu)?,
            materials: Pool::new(gpu)?,
            arguments: Pool::new(gpu)?,
            camera_targets: BTreeMap::new(),
            past_targets: BTreeSet::new(),
            warnings: Vec::new(),
            white: 0,
            flat_normals: 0,
            black: 0,
            blanks: blanks.map(|texel| Arc::new(Texture::plain([1, 1], texel.into(), false))).into(),
            slots,
            geometry_places: HashMap::new(),
            deformables: HashMap::new(),
            material_places: HashMap::new(),
            textures: HashMap::new(),
            frame_start: None,
            frames_to_sweep: 0,
            has_new_geometry: false,
        })
    }

    /// Lets go of what has been unloaded. Returns whether other geometries have moved.
    fn sweep(&mut self, commands: &mut Commands) -> Result<bool> {
        for [vertices, indices] in take_dead(&mut self.geometry_places) {
            self.vertices.take_back(vertices.stretch);
            self.indices.take_back(indices.stretch);
        }
        take_dead(&mut self.deformables).for_each(|it| self.deform_words.take_back(it.stretch.clone()));
        for place in take_dead(&mut self.material_places) {
            self.materials.take_back(place.index..place.index + 1);
            self.arguments.take_back(place.arguments);
        }
        take_dead(&mut self.textures).for_each(drop);
        // While geometry keeps coming, as it does from a script that edits a mesh, the gaps are soon filled.
        let is_settled = !std::mem::take(&mut self.has_new_geometry);
        Ok(is_settled && self.pack_geometry(commands)?)
    }

    /// Returns whether geometries have moved.
    pub fn begin_frame(&mut self, commands: &mut Commands, is_thorough: bool) -> Result<bool> {
        self.frame_start = (!is_thorough).then(Instant::now);
        let have_moved = self.frames_to_sweep == 0 && self.sweep(commands)?;
        self.frames_to_sweep = self.frames_to_sweep.checked_sub(1).unwrap_or(FRAMES_BETWEEN_SWEEPS);
        let mut blank = |index: usize| {
            self.texture(commands, &self.blanks[index].clone(), Deadline::NEVER).map(Option::unwrap_or_default)
        };
        [self.white, self.flat_normals, self.black] = [blank(0)?, blank(1)?, blank(2)?];
        Ok(have_moved)
    }

    pub fn deadline(&self, allowed: Duration) -> Deadline {
        Deadline(self.frame_start.map(|start| start + allowed))
    }

    /// Its index, once it is all there.
    pub fn texture(
        &mut self,
        commands: &mut Commands,
        texture: &Arc<Texture>,
        deadline: Deadline,
    ) -> Result<Option<u32>> {
        // One that a script paints in every tick would never catch up.
        let deadline = if texture.wants_mips { Deadline::NEVER } else { deadline };
        let (_, upload) = self.textures.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            // What is new often replaces something.
            self.frames_to_sweep = 0;
            (Arc::downgrade(texture), Default::default())
        });
        upload.advance(commands, texture, self.frame_start.is_none(), || deadline.has_time())
    }
}
