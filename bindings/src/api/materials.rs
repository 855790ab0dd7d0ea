use super::model::Changes;
use moonseed_assets::{MaterialDescription, Parameter, Parameters};
use moonseed_base::{Entity, Reflect, Result, api};
use moonseed_world::{World, made::MadeId};

/// Materials that scripts make. Each has a name like `material:1`, which serves wherever a `Model` takes a material. Its
/// maps may be files or made textures.
#[api(module = "engine.materials")]
impl MaterialsModule {
    /// Makes a material. It ends with its owner, or else with `assets.destroy`.
    fn create(world: &mut World, description: MaterialDescription, owner: Option<Entity>) -> Result<MadeId> {
        world.check_maps(&description)?;
        world.make(description, owner)
    }

    /// A copy of a made material's fields.
    fn get(world: &World, material: MadeId) -> Result<MaterialDescription> {
        world.made(material).cloned()
    }

    /// Changes the given fields, and leaves the others. An empty text takes a map away.
    fn set(world: &mut World, material: MadeId, changes: Changes<MaterialDescription>) -> Result<()> {
        world.check_maps(&changes.laid_over(MaterialDescription::default())?)?;
        let changed = changes.laid_over(world.made::<MaterialDescription>(material)?.clone())?;
        world.made_mut(material).map(|old| *old = changed)
    }

    /// Changes one entry of a made material's `parameters`. With nil, the shader's own default counts again.
    fn set_parameter(world: &mut World, material: MadeId, name: String, value: Option<Parameter>) -> Result<()> {
        let mut changed = world.made::<MaterialDescription>(material)?.clone();
        changed.parameters.0.remove(&name);
        changed.parameters.0.extend(value.map(|value| (name, value)));
        let parameters = Parameters::from_value(&changed.parameters.to_value())?;
        world.check_maps(&MaterialDescription { parameters, ..Default::default() })?;
        world.made_mut(material).map(|old| *old = changed)
    }
}
