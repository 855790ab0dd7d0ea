//! Typed handles. An asset stays loaded while one of its handles lives, and a reload shows through them all.

use super::workers::Job;
use crate::{
    Animation, Asset, AssetKind, Font, Key, Material, Model, ParticleEffect, Probes, RagdollFile, Sound, Texture,
    Usage,
    graph::{AnimGraph, AnimNames},
    placeholder_material, placeholder_model, placeholder_texture,
};
use std::{cell::RefCell, collections::BTreeSet, fmt, marker::PhantomData, rc::Rc, sync::Arc, time::Instant};

/// A form that a [`Handle`] can be of.
pub trait Loaded: Sized {
    const KIND: AssetKind;
    fn wrap(loaded: Arc<Self>) -> Asset;
    fn find_in(asset: &Asset) -> Option<&Arc<Self>>;
}

macro_rules! loaded {
    ($($kind:ident: $form:ty = $placeholder:expr,)*) => {
        $(impl Loaded for $form {
            const KIND: AssetKind = AssetKind::$kind;

            fn wrap(loaded: Arc<Self>) -> Asset {
                Asset::$kind(loaded)
            }

            fn find_in(asset: &Asset) -> Option<&Arc<Self>> {
                if let Asset::$kind(loaded) = asset { Some(loaded) } else { None }
            }
        })*

        pub(super) fn placeholder(kind: AssetKind) -> Asset {
            match kind { $(AssetKind::$kind => Asset::$kind(Arc::new($placeholder)),)* }
        }
    };
}

loaded! {
    Model: Model = placeholder_model(),
    Clip: Animation = Animation::default(),
    Material: Material = placeholder_material(),
    Texture: Texture = placeholder_texture(),
    Sound: Sound = Sound::default(),
    Font: Font = Font::default(),
    Particles: ParticleEffect = ParticleEffect::default(),
    Probes: Probes = Probes::default(),
    AnimGraph: AnimGraph = AnimGraph::default(),
    AnimSet: AnimNames = AnimNames::default(),
    Ragdoll: RagdollFile = RagdollFile::default(),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    /// Empty for what comes from no file.
    pub path: String,
    pub kind: AssetKind,
    pub usage: Usage,
}

/// A load that has yet to report.
pub(super) struct Pending {
    pub ticket: u64,
    pub job: Job,
    /// What has been saved since it began. Only its outcome tells whether that matters.
    pub missed: Vec<String>,
}

#[derive(Default)]
pub(super) struct State {
    /// `None` until the first load has ended.
    pub asset: Option<Asset>,
    /// `None` for a placeholder.
    pub version: Option<Key>,
    /// The registry's, when the asset was last replaced.
    pub revision: u64,
    pub inputs: BTreeSet<String>,
    /// Why the last load failed.
    pub problem: Option<String>,
    pub pending: Option<Pending>,
    pub unused_since: Option<Instant>,
    /// The parts and materials of a model that entities have named.
    pub expected: BTreeSet<(super::Named, String)>,
}

#[derive(Default)]
pub(super) struct Slot {
    pub address: Address,
    pub state: RefCell<State>,
}

pub struct Handle<T>(pub(super) Rc<Slot>, pub(super) PhantomData<T>);

impl<T: Loaded> Handle<T> {
    /// For an asset that comes from no file.
    pub fn of(loaded: Arc<T>) -> Self {
        let state = State { asset: Some(T::wrap(loaded)), version: Some(Key::default()), ..State::default() };
        Self(Rc::new(Slot { state: RefCell::new(state), ..Slot::default() }), PhantomData)
    }

    /// Only drawing may ask: the simulation must not see when an asset arrives.
    pub fn if_loaded(&self) -> Option<Arc<T>> {
        T::find_in(self.0.state.borrow().asset.as_ref()?).cloned()
    }

    /// Whether it has been replaced since [`Assets::revision`](super::Assets::revision) was this.
    pub fn is_newer_than(&self, revision: u64) -> bool {
        self.0.state.borrow().revision > revision
    }

    pub fn is_from_file(&self) -> bool {
        !self.0.address.path.is_empty()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Handle({:?})", self.0.address.path)
    }
}
