//! The layers and materials that a project names.

use moonseed_assets::graph::find_named;
use moonseed_base::{Error, Reflect, Result};
use rapier3d::prelude::{CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, InteractionTestMode};
use std::collections::BTreeMap;

/// The layer that every project has.
pub const DEFAULT_LAYER: &str = "default";
const MAX_LAYERS: usize = 32;

/// The names that colliders, characters, ragdolls and queries may use.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct PhysicsConfig {
    /// Up to 31 beside `default`, which is always there.
    pub layers: BTreeMap<String, PhysicsLayer>,
    /// What surfaces are made of.
    pub materials: BTreeMap<String, PhysicsMaterial>,
    /// False lets a component name what is not here, as for a tool that opens any game's prefabs. It then counts as left out.
    #[field(default = true)]
    pub strict: bool,
}

/// A kind of solid thing.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct PhysicsLayer {
    /// The layers that it passes through, and that pass through it. It may name itself. It holds for triggers too.
    pub ignores: Vec<String>,
}

/// How a surface grips and bounces.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct PhysicsMaterial {
    /// 0 is ice, and 1 is rubber.
    #[field(default = 0.5, min = 0.0, max = 100.0)]
    pub friction: f32,
    /// The share of its speed that a bounce keeps.
    #[field(min = 0.0, max = 1.0)]
    pub restitution: f32,
    /// Which friction counts where it meets another surface.
    pub friction_mix: SurfaceMix,
    /// Likewise for restitution.
    pub restitution_mix: SurfaceMix,
}

/// What two surfaces make of their numbers. Where they disagree, the later of these wins.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum SurfaceMix {
    /// Half way between them.
    Mean,
    /// The lower.
    Least,
    /// The higher.
    Most,
}

impl PhysicsMaterial {
    pub(crate) fn coat(&self, builder: ColliderBuilder) -> ColliderBuilder {
        let rule = |mix| match mix {
            SurfaceMix::Mean => CoefficientCombineRule::Average,
            SurfaceMix::Least => CoefficientCombineRule::Min,
            SurfaceMix::Most => CoefficientCombineRule::Max,
        };
        let builder = builder.friction(self.friction).friction_combine_rule(rule(self.friction_mix));
        builder.restitution(self.restitution).restitution_combine_rule(rule(self.restitution_mix))
    }
}

impl PhysicsConfig {
    fn layer_names(&self) -> impl Iterator<Item = &str> + Clone {
        [DEFAULT_LAYER].into_iter().chain(self.layers.keys().map(String::as_str).filter(|name| *name != DEFAULT_LAYER))
    }

    pub fn check(&self) -> Result<()> {
        let count = self.layer_names().count();
        if count > MAX_LAYERS {
            return Err(
                Error::new(format!("there are at most {MAX_LAYERS} with default, got {count}")).within("layers")
            );
        }
        self.layers.iter().try_for_each(|(name, layer)| {
            self.mask(&layer.ignores).map(drop).map_err(|error| error.within_path(&["layers", name, "ignores"]))
        })
    }

    /// A bit for each of these layers.
    pub fn mask(&self, layers: &[impl AsRef<str>]) -> Result<u32> {
        layers.iter().try_fold(0, |mask, name| Ok(mask | 1 << find_named("layer", name.as_ref(), self.layer_names())?))
    }

    pub fn material(&self, name: &str) -> Result<&PhysicsMaterial> {
        find_named("material", name, self.materials.keys().map(String::as_str)).map(|_| &self.materials[name])
    }

    /// A layer that is not there counts as the default one.
    pub(crate) fn groups(&self, layer: &str) -> InteractionGroups {
        let (layer, own) = self.mask(&[layer]).map_or((DEFAULT_LAYER, 1), |own| (layer, own));
        let ignored = self.layers.get(layer).and_then(|it| self.mask(&it.ignores).ok()).unwrap_or(0);
        InteractionGroups::new(
            Group::from_bits_retain(own),
            Group::from_bits_retain(!ignored),
            InteractionTestMode::And,
        )
    }
}
