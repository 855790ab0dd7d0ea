use super::scenery::change_parameter;
use crate::binding::Of;
use moonseed_assets::Parameter;
use moonseed_base::{Record, Reflect, Result, Value, api};
use moonseed_world::{
    World,
    components::{Model, ModelPart, Stored},
};

fn change_part(world: &mut World, model: Of<Model>, name: String, part: ModelPart) -> Result<()> {
    let mut parts = world.component::<Model>(model.0).map(|model| model.parts.clone()).unwrap_or_default();
    if part == ModelPart::default() {
        parts.remove(&name)
    } else {
        parts.insert(name, part)
    };
    world.set_field(model.0, Model::KIND, Model::INFO.field_index("parts")?, &parts.to_value())
}

/// Some of the fields of a record, to be laid over one that has them all.
pub(super) struct Changes<T>(Value, std::marker::PhantomData<T>);

impl<T: Record + Reflect> Changes<T> {
    pub fn laid_over(&self, mut record: T) -> Result<T> {
        let mut fields = self.0.as_table().into_iter().flatten();
        fields.try_for_each(|(name, value)| record.set_field(T::INFO.field_index(name)?, value)).map(|()| record)
    }
}

impl<T: Reflect> Reflect for Changes<T> {
    const TYPE: moonseed_base::Type = T::TYPE;

    fn to_value(&self) -> Value {
        self.0.clone()
    }

    fn from_value(value: &Value) -> Result<Self> {
        T::from_value(value).map(|_| Self(value.clone(), std::marker::PhantomData))
    }
}

/// The methods of a `Model`.
#[api(class = "Model")]
impl ModelClass {
    /// Changes the given fields of one entry of `parts`, and leaves its others. A name that the model lacks is a warning.
    fn set_part(world: &mut World, model: Of<Model>, name: String, changes: Changes<ModelPart>) -> Result<()> {
        let old = world.component::<Model>(model.0).and_then(|model| model.parts.get(&name).cloned());
        change_part(world, model, name, changes.laid_over(old.unwrap_or_default())?)
    }

    /// Changes one entry of `materials`. With nil, the model has its own material of that name again.
    fn set_material(world: &mut World, model: Of<Model>, name: String, material: Option<String>) -> Result<()> {
        let mut all = world.component::<Model>(model.0).map(|model| model.materials.clone()).unwrap_or_default();
        all.remove(&name);
        all.extend(material.map(|material| (name, material)));
        world.set_field(model.0, Model::KIND, Model::INFO.field_index("materials")?, &all.to_value())
    }

    /// Changes one entry of `parameters`. With nil, the material's own value counts again.
    fn set_parameter(world: &mut World, model: Of<Model>, name: String, value: Option<Parameter>) -> Result<()> {
        change_parameter(world, (model.0, Model::KIND), name, value)
    }

    /// Has a part be as the file has it again.
    fn reset_part(world: &mut World, model: Of<Model>, name: String) -> Result<()> {
        change_part(world, model, name, ModelPart::default())
    }
}
