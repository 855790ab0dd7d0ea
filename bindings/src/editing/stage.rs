use crate::Host;
use glam::{Vec2, Vec3};
use moonseed_assets::Bounds;
use moonseed_base::{Entity, Reflect, Result, api, fail};
use moonseed_scene::SurfaceHit;
use moonseed_world::World;
use std::collections::HashSet;

const MAX_STAGES: usize = 256;
const MAX_PHOTOGRAPH_SIDE: u32 = 1024;

/// Which entities `stage.find` is to find.
#[derive(Reflect)]
pub(crate) struct ViewFilter {
    /// The picture's width over its height.
    #[field(default = 1.0, above = 0.0)]
    aspect: f32,
    /// The top left corner of a part of the picture, in shares of it.
    from: Vec2,
    /// Its bottom right corner.
    #[field(default = Vec2::ONE)]
    to: Vec2,
    /// Left out, any active entity counts.
    tag: Option<String>,
    /// Only so many of the nearest.
    limit: Option<u32>,
}

fn with_descendants(world: &World, entities: &[Entity]) -> HashSet<Entity> {
    entities.iter().filter(|entity| world.is_alive(**entity)).flat_map(|entity| world.subtree(*entity)).collect()
}

/// For the editor: worlds to show things in. One at a time is entered, and is then the world of the whole API. No
/// behaviour runs in one. Only the tools and specs may call these.
#[api(module = "engine.stage")]
impl StageModule {
    /// Makes an empty one, and returns its number. The world that the VM began with is number 0.
    fn create(host: &mut Host) -> Result<u32> {
        if host.for_editing()?.editing.stages.len() >= MAX_STAGES {
            fail!("there can be at most {MAX_STAGES} stages");
        }
        let world = World::new(*host.world.settings(), host.config.input.clone(), host.world.assets().clone());
        host.editing.stage_count += 1;
        host.editing.stages.insert(host.editing.stage_count, world);
        Ok(host.editing.stage_count)
    }

    /// Enters one, and returns the number of the one that it leaves. The entities of the others cannot be used meanwhile.
    fn enter(host: &mut Host, number: u32) -> Result<u32> {
        let left = host.for_editing()?.editing.stage;
        if number != left {
            let Some(world) = host.editing.stages.remove(&number) else { fail!("there is no stage {number}") };
            host.editing.stages.insert(left, std::mem::replace(&mut host.world, world));
            host.editing.stage = number;
        }
        Ok(left)
    }

    /// Destroys one that is not entered.
    fn destroy(host: &mut Host, number: u32) -> Result<()> {
        if number == 0 || number == host.for_editing()?.editing.stage {
            fail!("neither stage 0 nor the one that is entered can be destroyed");
        }
        host.editing.stages.remove(&number);
        Ok(())
    }

    /// Starts a frame: drops the last one's debug drawing, and lets time pass for particles and shaders alone.
    fn begin_frame(host: &mut Host, seconds: f32) -> Result<()> {
        let scene = &mut host.for_editing()?.world.scene;
        (scene.sketch, scene.blend) = (Default::default(), 1.0);
        scene.begin_tick(seconds.max(0.0).into());
        Ok(())
    }

    /// Runs one tick of animation, and unless told otherwise of physics and cloth.
    fn step(host: &mut Host, has_physics: Option<bool>) -> Result<()> {
        let (world, has_physics) = (&mut host.for_editing()?.world, has_physics != Some(false));
        world.begin_tick(false);
        world.advance_animation();
        world.pose_characters();
        if has_physics {
            world.step_physics();
            world.settle();
            world.step_cloth();
        }
        world.take_happenings();
        Ok(())
    }

    /// Brings the picture up to date with all changes, also of assets. Returns the mistakes that have been found since the
    /// last call.
    fn settle(host: &mut Host) -> Result<Vec<String>> {
        let world = &mut host.for_editing()?.world;
        world.follow_assets();
        world.settle();
        Ok(world.take_problems().into_iter().map(|problem| problem.error.to_string()).collect())
    }

    /// Adds its colliders to this frame's debug drawing.
    fn outline_colliders(host: &mut Host) -> Result<()> {
        let world = &host.for_editing()?.world;
        world.physics().outline_colliders(&world.scene.sketch);
        Ok(())
    }

    /// The first triangle along a ray, of all that is drawn but some entities and their descendants. It needs no colliders,
    /// and sees things as `settle` left them.
    fn raycast(
        host: &mut Host,
        origin: Vec3,
        direction: Vec3,
        ignore: Option<Vec<Entity>>,
    ) -> Result<Option<SurfaceHit>> {
        let world = &host.for_editing()?.world;
        let ignored = with_descendants(world, &ignore.unwrap_or_default());
        Ok(world.scene.raycast(origin, direction, |entity| !ignored.contains(&entity)))
    }

    /// The lowest and the highest corner of the box round what some entities and their descendants draw; nil for nothing.
    fn bounds(host: &mut Host, entities: Vec<Entity>) -> Result<(Option<Vec3>, Option<Vec3>)> {
        let world = &host.for_editing()?.world;
        let chosen = with_descendants(world, &entities);
        let corners = Some(world.scene.corners_of(|entity| chosen.contains(&entity))).filter(|it| !it.is_empty());
        Ok(corners.map(Bounds::of).map(|bounds| (bounds.min, bounds.max)).unzip())
    }

    /// The entities whose origins the camera sees, nearest first.
    fn find(host: &mut Host, filter: ViewFilter) -> Result<Vec<Entity>> {
        let world = &host.for_editing()?.world;
        let view = world.scene.view(filter.aspect);
        let all = filter.tag.as_ref().map_or_else(|| world.query(&[], None), |tag| world.tagged(tag));
        let seen = all.into_iter().filter_map(|entity| {
            let at = view.project(world.matrix(entity).translation)?;
            (at.truncate().cmpge(filter.from).all() && at.truncate().cmple(filter.to).all()).then_some((at.z, entity))
        });
        let (mut seen, by_depth) =
            (seen.collect::<Vec<_>>(), |a: &(f32, Entity), b: &(f32, Entity)| a.0.total_cmp(&b.0));
        if let Some(limit) = filter.limit.map(|limit| limit as usize).filter(|limit| *limit < seen.len()) {
            seen.select_nth_unstable_by(limit, by_depth);
            seen.truncate(limit);
        }
        seen.sort_by(by_depth);
        Ok(seen.into_iter().map(|(_, entity)| entity).collect())
    }

    /// Whether a photograph has yet to be taken, so that its stage had better stay as it is.
    fn is_photographing(host: &mut Host) -> Result<bool> {
        host.for_editing().map(|host| !host.editing.photographs.is_empty())
    }

    /// Has the stage that is entered drawn after this frame, into a square picture for `Ui:paint_picture`. That waits for
    /// its assets, and takes the place of one with that name.
    fn photograph(host: &mut Host, name: String, side: u32) -> Result<()> {
        if !(1..=MAX_PHOTOGRAPH_SIDE).contains(&side) {
            fail!("argument 'side': must be from 1 to {MAX_PHOTOGRAPH_SIDE}, got {side}");
        }
        let editing = &mut host.for_editing()?.editing;
        editing.photographs.retain(|(_, stage, _)| *stage != editing.stage);
        editing.photographs.push((name, editing.stage, side));
        Ok(())
    }
}
