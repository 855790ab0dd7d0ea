//! The meshes, voxel models, textures and materials that scripts make. They are part of the world's state: snapshots
//! share them until one is edited, and hashes and saved games cover them.

mod id;
mod mesh;
mod saving;
mod texture;
mod voxels;

pub use id::{MadeId, MadeKind};
pub use mesh::MeshData;
pub use texture::Canvas;
pub use voxels::Voxels;

use crate::{World, components};
use moonseed_assets::{Handle, LiveMaterial, MaterialDescription, Model};
use moonseed_base::{Entity, Reflect, Result, fail, normalise_path};
use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    hash::Hasher,
    rc::Rc,
    sync::Arc,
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
    /// What each entity's `Model` names.
    used: BTreeMap<Entity, Vec<MadeId>>,
}

impl Made {
    pub fn note_user<'a>(&mut self, entity: Entity, names: impl Iterator<Item = &'a String>) {
        let ids: Vec<MadeId> = names.filter_map(|name| MadeId::parse(name)).collect();
        if ids.is_empty() {
            self.used.remove(&entity)
        } else {
            self.used.insert(entity, ids)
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
    /// The others that it is drawn with.
    fn names(&self) -> Vec<MadeId> {
        match self {
            Self::Mesh(mesh) => mesh.material.iter().filter_map(|name| MadeId::parse(name)).collect(),
            Self::Material(it) => it.maps().iter().filter_map(|(_, name)| MadeId::parse((*name)?)).collect(),
            Self::Voxels(_) | Self::Texture(_) => Vec::new(),
        }
    }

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

    /// Refuses a map that names nothing that could be a texture.
    pub fn check_maps(&self, description: &MaterialDescription) -> Result<()> {
        let check = |name: &str| match MadeId::parse(name) {
            Some(id) => self.made::<Canvas>(id).map(drop),
            None => normalise_path(name).map(drop),
        };
        description
            .maps()
            .iter()
            .try_for_each(|(field, name)| name.map_or(Ok(()), check).map_err(|it| it.within(field)))
    }

    pub(crate) fn live_material(&self, description: MaterialDescription) -> Result<LiveMaterial> {
        LiveMaterial::described(description, |name, usage| match MadeId::parse(name) {
            Some(id) => Ok(self.made::<Canvas>(id).ok().map(|canvas| Handle::of(canvas.texture(usage)))),
            None => self.assets.load_for(name, usage).map(Some),
        })
    }

    /// Builds what has been edited, once however many edits there were, and has its entities show and collide with it.
    #[inline]
    pub(crate) fn show_edits(&mut self) {
        if !self.made.edited.is_empty() {
            self.show_each_edit();
        }
    }

    fn show_each_edit(&mut self) {
        let reshaped = std::mem::take(&mut self.made.edited);
        let mut edited = reshaped.clone();
        // From the last kind to the first, as a mesh may name a material, and that a texture.
        for kind in [MadeKind::Material, MadeKind::Mesh] {
            let of_kind = self.made.entries.range(MadeId { kind, number: 0 }..=MadeId { kind, number: u32::MAX });
            let affected = of_kind.filter(|(_, entry)| entry.data.names().iter().any(|id| edited.contains(id)));
            edited.extend(affected.map(|(id, _)| *id).collect::<Vec<_>>());
        }
        edited
            .iter()
            .filter(|id| reshaped.contains(id) || id.kind == MadeKind::Material)
            .for_each(|&id| self.build_made(id));
        let users = self.made.used.iter().filter(|(_, ids)| ids.iter().any(|id| edited.contains(id)));
        for entity in users.map(|(entity, _)| *entity).collect::<Vec<_>>() {
            let Some(model) = self.component::<components::Model>(entity).cloned() else { continue };
            self.dress(entity, Some(&model));
            model.show(self, entity);
            if MadeId::parse(&model.source).is_some_and(|id| reshaped.contains(&id)) {
                self.remake_collider(entity);
            }
        }
    }

    fn build_made(&mut self, id: MadeId) {
        let Some(entry) = self.made.entries.get_mut(&id) else { return };
        let description = match &*entry.data {
            Data::Material(description) => description.clone(),
            Data::Texture(_) => MaterialDescription { colour_map: Some(id.to_string()), ..Default::default() },
            Data::Mesh(mesh) => return entry.model = Some(Handle::of(Arc::new(mesh.build()))),
            Data::Voxels(_) => {
                let voxels = Voxels::find_in_mut(Rc::make_mut(&mut entry.data));
                let Some(model) = voxels.map(|voxels| voxels.model.build()) else { return };
                entry.material =
                    model.materials.first().map(|it| Rc::new(LiveMaterial::of_file(Handle::of(it.clone()))));
                return entry.model = Some(Handle::of(Arc::new(model)));
            }
        };
        let material = self.live_material(description).ok().map(Rc::new);
        self.made.entries.entry(id).and_modify(|entry| entry.material = material);
    }

    /// The model that a `Model` with this source shows, blocking until it is loaded.
    pub fn model_of(&mut self, source: &str) -> Result<Arc<Model>> {
        crate::looks::check_source(source)?;
        let Some(id) = MadeId::parse(source) else {
            let handle = self.assets.load::<Model>(source)?;
            return self.assets.try_get(&handle).map(|_| self.assets.get(&handle));
        };
        if self.made.edited.contains(&id) {
            self.build_made(id);
        }
        Ok(self.made.entry(id)?.model.as_ref().and_then(Handle::if_loaded).unwrap_or_default())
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
