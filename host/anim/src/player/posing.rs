//! The second half of a tick: the tasks run, on a stack of poses.

use super::{Player, layer::Layer, run::Run};
use crate::{
    Setting,
    pose::Pose,
    tasks::{self, Address, Stance, Task},
};
use glam::Affine3;
use moonseed_assets::Posture;
use std::{cell::RefCell, ops::Range};

#[derive(Default)]
struct Stack {
    /// Those from `depth` on are kept for their memory.
    poses: Vec<Pose>,
    depth: usize,
}

thread_local!(static STACK: RefCell<Stack> = RefCell::default());

impl Stack {
    fn push(&mut self) -> &mut Pose {
        self.depth += 1;
        self.poses.resize_with(self.poses.len().max(self.depth), Pose::default);
        self.top()
    }

    fn top(&mut self) -> &mut Pose {
        &mut self.poses[self.depth - 1]
    }

    /// Takes the top pose off, and mixes it into the one below.
    fn fold(&mut self, mix: impl FnOnce(&mut Pose, &Pose)) {
        self.depth -= 1;
        let (lower, upper) = self.poses.split_at_mut(self.depth);
        mix(&mut lower[self.depth - 1], &upper[0]);
    }
}

fn find_stance<'a>(layers: &'a mut [Layer], finishing: &'a mut [Run], at: Address) -> Option<&'a mut Option<Stance>> {
    let run = finishing.iter_mut().chain(layers.iter_mut().flat_map(Layer::runs)).find(|run| run.id == at.run)?;
    Some(&mut run.memories.get_mut(at.node)?.stance)
}

impl Player {
    fn run_tasks(&mut self, range: Range<usize>, stack: &mut Stack, setting: &Setting) {
        let (binding, rest) = (&*self.binding, &self.binding.skeleton.rest);
        for task in &self.tasks[range] {
            match task {
                Task::Rest => stack.push().copy(rest),
                Task::Nothing => {
                    stack.push().copy(rest);
                    stack.top().uncover();
                }
                Task::Sample(clip, time) => clip.sample(*time, stack.push()),
                Task::Recall(layer) => {
                    stack.push().copy(
                        Some(&self.layers[*layer].cached).filter(|it| it.0.len() == rest.0.len()).unwrap_or(rest),
                    );
                }
                Task::Keep(layer) => self.layers[*layer].kept.copy(stack.top()),
                Task::Mask(mask) => stack.top().mask(mask),
                Task::Blend(share) => stack.fold(|pose, other| pose.blend(other, *share)),
                Task::LayOver(weight) => stack.fold(|pose, top| pose.lay_over(top, *weight)),
                Task::Subtract => stack.fold(Pose::subtract),
                Task::Add(weight) => stack.fold(|pose, difference| pose.add(difference, *weight)),
                Task::LookAt { look, target, weight } => {
                    tasks::look_at(binding, stack.top(), look, setting.to_model(*target), *weight);
                }
                Task::Reach { joints, target, pole, weight } => {
                    let (target, pole) = (setting.to_model(*target), pole.map(|pole| setting.to_model(pole)));
                    let limb = tasks::Limb { joints: *joints, target, pole, hint: -binding.forward, weight: *weight };
                    limb.reach(&binding.skeleton, stack.top());
                }
                Task::Feet { feet, levels, weight, memory } => {
                    let order =
                        tasks::FootOrder { binding, feet, levels, weight: *weight, seconds: self.seconds, setting };
                    order.stand(
                        stack.top(),
                        find_stance(&mut self.layers, &mut self.finishing, *memory).unwrap_or(&mut None),
                    );
                }
            }
        }
    }

    /// Runs the tasks, and fills in what is to be drawn.
    pub fn pose(&mut self, setting: &Setting, posture: &mut Posture) {
        STACK.with_borrow_mut(|stack| {
            stack.depth = 0;
            self.run_tasks(0..self.first_cosmetic, stack, setting);
            for &(weight, value) in &self.morphs {
                stack.top().write(self.binding.skeleton.morph_joint(weight), 0, &[value]);
            }
            self.local.copy(stack.top());
            self.binding.skeleton.to_model_space(stack.top(), &mut self.matrices);
            self.drawn_matrices.clear();
            self.is_overruled = false;
            if self.first_cosmetic < self.tasks.len() && setting.detail > 0.0 {
                self.run_tasks(self.first_cosmetic..self.tasks.len(), stack, setting);
                stack.top().lay_over(&self.local, 1.0 - setting.detail);
                self.binding.skeleton.to_model_space(stack.top(), &mut self.drawn_matrices);
                self.drawn_local.copy(stack.top());
            } else {
                self.finishing[1].memories.iter_mut().for_each(|memory| memory.stance = None);
            }
            let drawn = if self.is_embellished() { &self.drawn_matrices } else { &self.matrices };
            self.binding.skeleton.fill(stack.top(), drawn, posture);
        });
    }

    /// Whether cosmetic tasks have made what is drawn differ from what the simulation sees.
    pub fn is_embellished(&self) -> bool {
        !self.drawn_matrices.is_empty()
    }

    /// In the model's space.
    pub fn joint(&self, joint: usize) -> Affine3 {
        self.matrices[joint].affine()
    }

    pub fn drawn_joint(&self, joint: usize) -> Affine3 {
        self.drawn_matrices.get(joint).unwrap_or(&self.matrices[joint]).affine()
    }

    pub fn morph_weight(&self, weight: usize) -> f32 {
        self.local.number(self.binding.skeleton.morph_joint(weight), 0)
    }
}
