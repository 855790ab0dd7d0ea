//! A ragdoll's description joined to one skeleton, and the two ways between joints and bodies.

use crate::components::Ragdoll;
use glam::{Affine3, Quat};
use moonseed_anim::{Player, Rig, Ruling};
use moonseed_assets::{Assets, Handle, RagdollDescription, RagdollFile};
use moonseed_base::{Error, Result, fail};
use moonseed_physics::{Anatomy, LimbSet, Pose, ShownLimb};
use moonseed_scene::rotation_of;
use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};

pub(crate) struct Harness {
    pub anatomy: Arc<Anatomy>,
    /// Each limb's joint, and how that is turned at rest.
    joints: Vec<(usize, Quat)>,
    /// For each joint, the nearest limb at it or above it.
    owners: Vec<Option<usize>>,
}

/// Where a model stands. A ragdoll cannot be stretched, so it has one scale.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub pose: Pose,
    pub scale: f32,
}

impl Stand {
    pub fn is_resized(self, other: Self) -> bool {
        (other.scale / self.scale - 1.0).abs() > 1e-3
    }
}

impl Harness {
    fn new(file: &RagdollFile, rig: &Rig) -> Result<Self> {
        let place = |name: &String| file.places.get(name).map_or("the draft", String::as_str);
        let found = file
            .description
            .bodies
            .keys()
            .map(|name| Ok((rig.joint(name).map_err(|it| it.context(place(name)))?, name)));
        let mut found: Vec<(usize, &String)> = found.collect::<Result<_>>()?;
        found.sort();
        if let Some([(_, first), (_, second)]) = found.array_windows().find(|[a, b]| a.0 == b.0) {
            fail!("{}: '{second}' is the same joint as '{first}'", place(second));
        }
        let mut owners: Vec<Option<usize>> = Vec::new();
        for joint in 0..rig.model.nodes.len() {
            let above = || owners[rig.skeleton.parent(joint)?];
            owners.push(found.iter().position(|(other, _)| *other == joint).or_else(above));
        }
        let bones = found.iter().enumerate().map(|(limb, &(joint, name))| {
            let above = rig.skeleton.parent(joint).and_then(|parent| owners[parent]);
            (name.clone(), above.or((limb > 0).then_some(0)), rig.skeleton.at_rest(joint).translation)
        });
        let anatomy = Arc::new(Anatomy::new(file.description.clone(), bones.collect()));
        let joints = found.iter().map(|&(joint, _)| (joint, rotation_of(&rig.skeleton.at_rest(joint)))).collect();
        Ok(Self { anatomy, joints, owners })
    }

    /// The limbs that a component leaves, and what is wrong with its names. Each error has the path of its field.
    pub fn interpret(&self, settings: &Ragdoll) -> (LimbSet, Vec<Error>) {
        let mut errors =
            Vec::from_iter(self.anatomy.find_profile(&settings.profile).err().map(|it| it.within("profile")));
        let mut below = |field: &str, name: &str| {
            let found = self.anatomy.find_part(name).map_err(|error| errors.push(error.within(field)));
            found.ok().map(|limb| self.anatomy.limbs[limb].below)
        };
        let only = settings.only.as_deref().filter(|name| !name.is_empty()).and_then(|name| below("only", name));
        let lost = settings.lost.iter().filter_map(|name| below("lost", name)).fold(0, |all, more| all | more);
        (only.unwrap_or(self.anatomy.limbs[0].below) & !lost, errors)
    }

    /// The limb that a joint goes with. What is above all limbs goes with the first.
    pub fn limb_of(&self, joint: usize) -> usize {
        self.owners[joint].unwrap_or(0)
    }

    /// Where the animation has each limb, in the world. `None` if that is beyond the solver.
    pub(super) fn animated(&self, player: &Player, stand: Stand) -> Option<Vec<Pose>> {
        let poses = self.joints.iter().map(|&(joint, at_rest)| {
            let place: Affine3 = player.animated_joint(joint);
            let pose =
                stand.pose * Pose::from_parts(place.translation * stand.scale, rotation_of(&place) * at_rest.inverse());
            (pose.translation.abs().max_element() < 1e9 && pose.rotation.is_finite()).then_some(pose)
        });
        poses.collect()
    }

    pub(super) fn rulings(&self, shown: &[ShownLimb], present: LimbSet, stand: Stand) -> Vec<Ruling> {
        let (mut slacks, mut rulings) = (vec![0.0; self.joints.len()], vec![Ruling::default(); self.owners.len()]);
        for &ShownLimb { limb, parent, pose, slack } in shown {
            let ((joint, at_rest), base) = (self.joints[limb], parent.map(|parent| self.joints[parent]));
            let undo =
                base.map_or(stand.pose.inverse(), |(_, turn)| Pose::from_parts(Default::default(), turn.inverse()));
            let place = pose.map(|pose| undo * pose).map(|it| (it.translation / stand.scale, it.rotation * at_rest));
            rulings[joint].place = place.map(|(position, rotation)| (base.map(|it| it.0), position, rotation));
            slacks[limb] = slack;
        }
        let is_there = |limb: usize| present & 1 << limb != 0;
        for (joint, ruling) in rulings.iter_mut().enumerate() {
            // What is gone shrinks to the cut, and so closes the stump.
            let mut lineage = std::iter::successors(Some(self.limb_of(joint)), |&limb| self.anatomy.limbs[limb].parent);
            let cut = lineage.find(|&limb| self.anatomy.limbs[limb].parent.is_some_and(is_there));
            let cut = cut.or(shown.first().map(|top| top.limb)).unwrap_or(0);
            ruling.hidden_at = (!is_there(self.limb_of(joint))).then_some(self.joints[cut].0);
            ruling.slack = self.owners[joint].map_or(0.0, |limb| slacks[limb]);
        }
        rulings
    }
}

struct Entry {
    /// `None` for a draft.
    file: Option<(Handle<RagdollFile>, Arc<RagdollFile>)>,
    last_good: Option<Rc<Harness>>,
    error: Option<Error>,
}

/// Those of one skeleton, by the paths of their files.
#[derive(Default)]
pub(crate) struct Harnesses(RefCell<HashMap<String, Entry>>);

impl Harnesses {
    /// The last one that was right, and what is wrong with the file now. The registry reports one that cannot be read. It
    /// blocks until the file is loaded.
    pub fn get(&self, source: &str, rig: &Rig, assets: &Assets) -> (Option<Rc<Harness>>, Option<Error>) {
        let mut all = self.0.borrow_mut();
        let is_current =
            |entry: &Entry| entry.file.as_ref().is_none_or(|(handle, it)| Arc::ptr_eq(&assets.get(handle), it));
        if !all.get(source).is_some_and(is_current) {
            let handle = (!source.is_empty()).then(|| assets.load::<RagdollFile>(source).ok()).flatten();
            let file = handle.map(|handle| (handle.clone(), assets.get(&handle)));
            let built = match &file {
                Some((_, file)) if file.description.bodies.is_empty() => None,
                Some((_, file)) => Some(Harness::new(file, rig)),
                None => Some(
                    assets
                        .blocking(|| RagdollDescription::draft(&rig.model))
                        .and_then(|description| Harness::new(&RagdollFile { description, ..Default::default() }, rig)),
                ),
            };
            let error = built.as_ref().and_then(|built| built.as_ref().err().cloned());
            let last_good = built.and_then(Result::ok).map(Rc::new).or_else(|| all.remove(source)?.last_good);
            all.insert(source.to_owned(), Entry { file, last_good, error });
        }
        (all[source].last_good.clone(), all[source].error.clone())
    }
}
