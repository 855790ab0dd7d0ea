//! The meshes, voxel models, textures and materials that scripts make. They are part of the world's state: snapshots
//! share them until one is edited, and hashes and saved games cover them.

mod building;
mod id;
mod mesh;
mod saving;
mod texture;
mod voxels;

pub use id::{MadeId, MadeKind};
pub use mesh::MeshData;
pub use texture::Canvas;
pub use voxels::Voxels;

use crate::{World, components::Kind};
use moonseed_assets::{Handle, LiveMaterial, MaterialDescription, Model};
use moonseed_base::{Entity, Reflect, Result, fail};
use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    hash::Hasher,
    rc::Rc,
};
use xxhash_rust::xxh3::Xxh3;

const MAX_COUNT: usize = 65_536;

#[derive(Clone)]
pub enum Data {
    Mesh(MeshData),
    Voxels(Voxels),
    Texture(Canvas),
    Material(MaterialDescription),
}

/// What can be made.
pub trait Makeable: Sized {
    const KIND: MadeKind;
    fn wrap(self) -> Data;
    fn find_in(data: &Data) -> Option<&Self>;
    fn find_in_mut(data: &mut Data) -> Option<&mut Self>;
}

macro_rules! makeable {
    ($($kind:ident: $form:ty),*) => {$(
        impl Makeable for $form {
            const KIND: MadeKind = MadeKind::$kind;

            fn wrap(self) -> Data {
                Data::$kind(self)
            }

            fn find_in(data: &Data) -> Option<&Self> {
                if let Data::$kind(form) = data { Some(form) } else { None }
            }

            fn find_in_mut(data: &mut Data) -> Option<&mut Self> {
                if let Data::$kind(form) = data { Some(form) } else { None }
            }
        }
    )*};
}

makeable!(Mesh: MeshData, Voxels: Voxels, Texture: Canvas, Material: MaterialDescription);

#[derive(Clone)]
struct Entry {
    data: Rc<Data>,
    owner: Option<Entity>,
    edited_in_tick: u64,
    hash: OnceCell<u64>,
    /// What entities get of it: a model, a material, or for voxels both. A texture also serves as a material.
    model: Option<Handle<Model>>,
    material: Option<Rc<LiveMaterial>>,
}

#[derive(Clone, Default)]
pub(crate) struct Made {
    entries: BTreeMap<MadeId, Entry>,
    /// How many there have been. No number is used twice.
    count: u32,
    /// Those that were made, edited or destroyed since entities were last told.
    edited: BTreeSet<MadeId>,
    owned: BTreeSet<(Entity, MadeId)>,
    /// What each component names.
    used: BTreeMap<(Entity, Kind), Vec<MadeId>>,
}

impl Made {
    pub fn note_user<'a>(&mut self, entity: Entity, kind: Kind, names: impl IntoIterator<Item = &'a str>) {
        let ids: Vec<MadeId> = names.into_iter().filter_map(MadeId::parse).collect();
        if ids.is_empty() {
            self.used.remove(&(entity, kind))
        } else {
            self.used.insert((entity, kind), ids)
        };
    }

    /// With the name of its material, if it has one.
    pub fn model(&self, id: MadeId) -> Option<(Handle<Model>, Option<String>)> {
        let entry = self.entries.get(&id)?;
        Some((entry.model.clone()?, MeshData::find_in(&entry.data).and_then(|mesh| mesh.material.clone())))
    }

    pub fn material(&self, id: MadeId) -> Option<Rc<LiveMaterial>> {
        self.entries.get(&id)?.material.clone()
    }

    fn entry(&self, id: MadeId) -> Result<&Entry> {
        match self.entries.get(&id) {
            Some(entry) => Ok(entry),
            None if (1..=self.count).contains(&id.number) => fail!("{id} has been destroyed"),
            None => fail!("{id} was never made in this world"),
        }
    }
}

impl Data {
    fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        match self {
            Self::Mesh(mesh) => mesh.to_value().hash_into(&mut hasher),
            Self::Voxels(voxels) => voxels.hash_into(&mut hasher),
            Self::Texture(canvas) => hasher.write(canvas.bytes()),
            // Maps and numbers that are only drawn cannot sway a run, and a new field must not outdate recordings.
            Self::Material(_) => {}
        }
        hasher.finish()
    }
}

impl World {
    pub fn make<T: Makeable>(&mut self, form: T, owner: Option<Entity>) -> Result<MadeId> {
        if self.made.entries.len() >= MAX_COUNT || self.made.count == u32::MAX {
            fail!("scripts can hold {MAX_COUNT} made assets; give them owners, or destroy them with assets.destroy");
        }
        owner.map(|owner| self.check(owner)).transpose()?;
        self.made.count += 1;
        let id = MadeId { kind: T::KIND, number: self.made.count };
        self.insert_made(id, form.wrap(), owner);
        Ok(id)
    }

    fn insert_made(&mut self, id: MadeId, data: Data, owner: Option<Entity>) {
        let (data, edited_in_tick) = (Rc::new(data), self.ticks);
        self.made
            .entries
            .insert(id, Entry { data, owner, edited_in_tick, hash: OnceCell::new(), model: None, material: None });
        self.made.owned.extend(owner.map(|owner| (owner, id)));
        self.made.edited.insert(id);
    }

    pub fn made<T: Makeable>(&self, id: MadeId) -> Result<&T> {
        match T::find_in(&self.made.entry(id)?.data) {
            Some(form) => Ok(form),
            None => fail!("expected a {}, got {id}", T::KIND.name().replace("voxels", "voxel model")),
        }
    }

    pub fn made_mut<T: Makeable>(&mut self, id: MadeId) -> Result<&mut T> {
        self.made::<T>(id)?;
        self.made.edited.insert(id);
        let entry = self.made.entries.get_mut(&id).expect("it was found above");
        (entry.edited_in_tick, entry.hash) = (self.ticks, OnceCell::new());
        Ok(T::find_in_mut(Rc::make_mut(&mut entry.data)).expect("it was found above"))
    }

    pub fn has_made(&self, id: MadeId) -> bool {
        self.made.entries.contains_key(&id)
    }

    pub fn set_made_owner(&mut self, id: MadeId, owner: Option<Entity>) -> Result<()> {
        owner.map(|owner| self.check(owner)).transpose()?;
        self.made.entry(id)?.owner.inspect(|&old| _ = self.made.owned.remove(&(old, id)));
        self.made.entries.entry(id).and_modify(|entry| entry.owner = owner);
        self.made.owned.extend(owner.map(|owner| (owner, id)));
        Ok(())
    }

    pub fn destroy_made(&mut self, id: MadeId) {
        let Some(entry) = self.made.entries.remove(&id) else { return };
        entry.owner.inspect(|&owner| _ = self.made.owned.remove(&(owner, id)));
        self.made.edited.insert(id);
    }

    pub(crate) fn destroy_made_of(&mut self, owner: Entity) {
        let first = (owner, MadeId { kind: MadeKind::Mesh, number: 0 });
        while let Some(&(_, id)) = self.made.owned.range(first..).next().filter(|(other, _)| *other == owner) {
            self.destroy_made(id);
        }
    }

    /// A world in which nothing has been made hashes as if this were not there.
    pub(crate) fn hash_made(&self, hasher: &mut impl Hasher) {
        for (id, entry) in &self.made.entries {
            hasher.write_u32(id.number);
            hasher.write_u64(*entry.hash.get_or_init(|| entry.data.hash()));
        }
    }

    /// What has lain still for a second is likely shared with the snapshot before.
    pub(crate) fn estimate_made_bytes(&self) -> usize {
        let is_fresh = |entry: &&Entry| entry.edited_in_tick + u64::from(self.settings.tick_rate) > self.ticks;
        let bytes = |entry: &Entry| match &*entry.data {
            Data::Mesh(mesh) => 100 * mesh.positions.len(),
            Data::Voxels(voxels) => voxels.model.grid.bytes(),
            Data::Texture(canvas) => canvas.bytes().len(),
            Data::Material(_) => 0,
        };
        100 * self.made.entries.len() + self.made.entries.values().filter(is_fresh).map(bytes).sum::<usize>()
    }
}
