//! How much each clip counts in a pose, read from the tasks that make it.

use super::Player;
use crate::tasks::Task;
use std::collections::BTreeMap;

impl Player {
    /// By the clips' own names. A layer does not lower those below it, since it may cover only some joints.
    pub fn weights(&self) -> BTreeMap<String, f32> {
        let mut stack: Vec<Vec<(&str, f32)>> = Vec::new();
        for task in &self.tasks {
            let (kept, added) = match task {
                Task::Rest | Task::Nothing | Task::Recall(_) => {
                    stack.push(Vec::new());
                    continue;
                }
                Task::Sample(clip, _) => {
                    stack.push(vec![(&clip.name, 1.0)]);
                    continue;
                }
                Task::Blend(share) => (1.0 - share, *share),
                Task::LayOver(weight) | Task::Add(weight) => (1.0, *weight),
                Task::Subtract => (1.0, 0.0),
                _ => continue,
            };
            let (Some(top), Some(below)) = (stack.pop(), stack.last_mut()) else { break };
            below.iter_mut().for_each(|(_, weight)| *weight *= kept);
            below.extend(top.into_iter().map(|(name, weight)| (name, weight * added)));
        }
        let mut weights = BTreeMap::new();
        for (name, weight) in stack.into_iter().flatten().filter(|(_, weight)| *weight > 0.0) {
            *weights.entry(name.to_owned()).or_insert(0.0) += weight;
        }
        weights
    }
}
