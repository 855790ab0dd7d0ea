use crate::{Host, binding::Of};
use glam::Vec3;
use moonseed_assets::RagdollDescription;
use moonseed_base::{Entity, Result, api};
use moonseed_physics::LimbState;
use moonseed_world::{World, components::Ragdoll};

/// The methods of a `Ragdoll`.
#[api(class = "Ragdoll")]
impl RagdollClass {
    /// Pushes a body, in newton-seconds. Without a name it is the simulated body nearest to the point, and with neither the push
    /// is shared by all. A kinematic body feels nothing, so set the profile first.
    fn apply_impulse(
        world: &mut World,
        ragdoll: Of<Ragdoll>,
        impulse: Vec3,
        point: Option<Vec3>,
        body: Option<String>,
    ) -> Result<()> {
        world.push_ragdoll(ragdoll.0, impulse, point, body.as_deref())
    }

    /// Cuts off a part, or a body with all that hang on it, and returns it as a limp entity of its own with the same pose and
    /// velocity. What hangs on its joints by a `Socket` goes along. It returns nil if the part is gone already.
    fn dismember(world: &mut World, ragdoll: Of<Ragdoll>, part: String) -> Result<Option<Entity>> {
        world.dismember(ragdoll.0, &part)
    }

    /// The names of the bodies that it still has, each after the one that it hangs on.
    fn bodies(host: &mut Host, ragdoll: Of<Ragdoll>) -> Result<Vec<String>> {
        let (anatomy, present) = host.world.anatomy(ragdoll.0)?;
        let limbs = anatomy.limbs.iter().enumerate().filter(|(index, _)| present & 1 << index != 0);
        Ok(limbs.map(|(_, limb)| limb.name.clone()).collect())
    }

    /// How one of them stands; nil if it is gone.
    fn body(host: &mut Host, ragdoll: Of<Ragdoll>, name: String) -> Result<Option<LimbState>> {
        host.world.limb_state(ragdoll.0, &name)
    }

    /// Whether all that is simulated of it has come to rest.
    fn is_resting(host: &mut Host, ragdoll: Of<Ragdoll>) -> Result<bool> {
        host.world.anatomy(ragdoll.0).map(|_| host.world.physics().is_ragdoll_resting(ragdoll.0))
    }

    /// What its file or its draft says, with the defaults filled in.
    fn describe(host: &mut Host, ragdoll: Of<Ragdoll>) -> Result<RagdollDescription> {
        Ok(host.world.anatomy(ragdoll.0)?.0.description.clone())
    }
}
