use crate::{Host, binding::Of};
use glam::{Affine3, Quat, Vec3};
use moonseed_anim::{AnimationEvent, AnimationState, Cue};
use moonseed_base::{Reflect, Result, Value, api, fail};
use moonseed_scene::rotation_of;
use moonseed_world::{
    World,
    components::{Animator, Variable},
};

/// How `Animator:play` plays a clip.
#[derive(Reflect)]
pub(crate) struct PlayOptions {
    /// Whether it goes on until it is stopped.
    r#loop: bool,
    /// Whether it stays at its last frame. Left out, it does while the animator has no `clip` and no graph to go back to.
    hold: Option<bool>,
    /// A factor. Below 0 it plays backwards.
    #[field(default = 1.0, min = -1000.0, max = 1000.0)]
    speed: f32,
    /// How far into the clip it starts. Backwards, 0 stands for its end.
    #[field(min = 0.0, unit = "s")]
    start: f32,
    /// How long it blends in and out. Left out, it is the animator's.
    #[field(min = 0.0, max = 3600.0, unit = "s")]
    fade: Option<f32>,
    /// A mask of the graph, or a joint from which down it plays.
    mask: Option<String>,
}

/// What a joint's place is measured from.
#[derive(Reflect, Clone, Copy)]
pub(crate) enum JointSpace {
    /// The world.
    World,
    /// The entity.
    Model,
    /// The joint above it.
    Local,
}

/// The methods of an `Animator`. A name that the graph or the model lacks is an error, except an event's.
#[api(class = "Animator")]
impl AnimatorClass {
    /// Plays a clip over all else, from its start and by default once. It takes the same names as `clip`.
    fn play(world: &mut World, animator: Of<Animator>, clip: String, options: Option<PlayOptions>) -> Result<()> {
        let PlayOptions { r#loop: loops, hold, speed, start, fade, mask } = options.unwrap_or_default();
        let it = world.steered(animator.0)?;
        let (fade, rig) = (fade.unwrap_or(it.settings.fade), it.rig());
        let (fade_out, waits_for_base) = ((!loops && hold != Some(true)).then_some(fade), hold.is_none());
        it.player.play(
            rig.clip(&clip, it.assets)?,
            loops,
            fade,
            Cue { speed, start, mask, fade_out, waits_for_base },
            rig,
        )
    }

    /// Blends out what `play` has started, over some seconds or else the animator's `fade`.
    fn stop(world: &mut World, animator: Of<Animator>, fade: Option<f32>) -> Result<()> {
        if fade.is_some_and(|fade| fade < 0.0) {
            fail!("argument 'fade': must be at least 0");
        }
        world.steered(animator.0).map(|it| it.player.stop(fade.unwrap_or(it.settings.fade)))
    }

    /// How far the clip that `play` has started has got; with none, `clip`; or else nil.
    fn playing(host: &mut Host, animator: Of<Animator>) -> Result<Option<AnimationState>> {
        Ok(host.world.animated(animator.0)?.player.playing())
    }

    /// Sets a variable of the graph.
    fn set(world: &mut World, animator: Of<Animator>, name: String, value: Variable) -> Result<()> {
        world.set_variable(animator.0, &name, value)
    }

    /// The value of a variable.
    fn get(host: &mut Host, animator: Of<Animator>, name: String) -> Result<Value> {
        let player = host.world.animated(animator.0)?.player;
        let index = player.binding().graph().find_variable(&name)?;
        Ok(player.binding().graph().variables[index].kind.write(player.variables()[index]))
    }

    /// Has each layer take its first open transition of this name, and returns whether any did. Such a layer is in its new
    /// state at once.
    fn request(world: &mut World, animator: Of<Animator>, transition: String) -> Result<bool> {
        world.steered(animator.0)?.player.request(&transition)
    }

    /// The state that a layer is in; by default the first.
    fn state(host: &mut Host, animator: Of<Animator>, layer: Option<String>) -> Result<String> {
        Ok(host.world.animated(animator.0)?.player.state(layer.as_deref())?.name)
    }

    /// How far a layer has got in its state; by default the first.
    fn progress(host: &mut Host, animator: Of<Animator>, layer: Option<String>) -> Result<AnimationState> {
        host.world.animated(animator.0)?.player.state(layer.as_deref())
    }

    /// How much each clip counts in the last pose, by its name in its model. Those of one layer add up to its weight.
    fn weights(host: &mut Host, animator: Of<Animator>) -> Result<std::collections::BTreeMap<String, f32>> {
        Ok(host.world.animated(animator.0)?.player.weights())
    }

    /// Puts a clip into a slot, or with nil empties it. A state that is playing the slot starts that clip.
    fn fill(world: &mut World, animator: Of<Animator>, slot: String, clip: Option<String>) -> Result<()> {
        world.set_animator_entry(animator.0, "slots", &slot, clip.unwrap_or_default().to_value())
    }

    /// The events of the last step of the graph, of one name or of all. They stay until the next, which follows `update`.
    fn events(host: &mut Host, animator: Of<Animator>, name: Option<String>) -> Result<Vec<AnimationEvent>> {
        Ok(host.world.animated(animator.0)?.player.events(name.as_deref()).collect())
    }

    /// The first of those with a name that has just started, or nil.
    fn fired(host: &mut Host, animator: Of<Animator>, name: String) -> Result<Option<AnimationEvent>> {
        Ok(host.world.animated(animator.0)?.player.events(Some(&name)).find(|event| event.started))
    }

    /// The first of those with a name that is still under way, or nil.
    fn during(host: &mut Host, animator: Of<Animator>, name: String) -> Result<Option<AnimationEvent>> {
        Ok(host.world.animated(animator.0)?.player.events(Some(&name)).find(|event| !event.ended))
    }

    /// The root motion of the last step, for a script that applies it itself: a displacement in world space, and a turn
    /// about Y.
    fn root_motion(host: &mut Host, animator: Of<Animator>) -> Result<(Vec3, f32)> {
        let motion = host.world.animated(animator.0)?.player.motion();
        Ok((host.world.matrix(animator.0).transform_vector3(motion.position), motion.yaw))
    }

    /// The position and the rotation of a joint in the last pose, by default in world space. Cosmetic nodes do not count.
    fn joint(host: &mut Host, animator: Of<Animator>, name: String, space: Option<JointSpace>) -> Result<(Vec3, Quat)> {
        let (space, matrix) = (space.unwrap_or_default(), host.world.matrix(animator.0));
        let it = host.world.posed(animator.0)?;
        let joint = it.rig().joint(&name)?;
        let above = match space {
            JointSpace::World => matrix,
            JointSpace::Model => Affine3::IDENTITY,
            JointSpace::Local => {
                return Ok((it.player.local_joint(joint).position, it.player.local_joint(joint).rotation));
            }
        };
        let place = above * it.player.joint(joint);
        Ok((place.translation, rotation_of(&place)))
    }

    /// The names of the model's joints, parents first. Every node of the file is one.
    fn joints(host: &mut Host, animator: Of<Animator>) -> Result<Vec<String>> {
        Ok(host.world.animated(animator.0)?.rig().skeleton.names().map(str::to_owned).collect())
    }

    /// The names of the set's clips and of the model's.
    fn clips(host: &mut Host, animator: Of<Animator>) -> Result<Vec<String>> {
        host.world.animated(animator.0).and_then(|it| it.rig().clip_names(it.assets))
    }

    /// How many seconds a clip lasts.
    fn duration(host: &mut Host, animator: Of<Animator>, clip: String) -> Result<f32> {
        host.world.animated(animator.0).and_then(|it| Ok(it.rig().clip(&clip, it.assets)?.duration() as f32))
    }

    /// Holds a morph target at a weight from the next pose on, or with nil gives it back to the clips.
    fn set_morph(world: &mut World, animator: Of<Animator>, name: String, weight: Option<f32>) -> Result<()> {
        world.set_animator_entry(animator.0, "morphs", &name, weight.to_value())
    }

    /// The weight of a morph target in the last pose.
    fn morph(host: &mut Host, animator: Of<Animator>, name: String) -> Result<f32> {
        let it = host.world.posed(animator.0)?;
        Ok(it.rig().skeleton.find_morph(&name)?.next().map_or(0.0, |weight| it.player.morph_weight(weight)))
    }
}
