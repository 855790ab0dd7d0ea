//! The tree of transforms, by slot index. Only what moved, and what hangs below it, is ever recomputed.

use crate::{Transform, entities::push_slot};
use glam::{Affine3, Vec3};

const NONE: u32 = u32::MAX;

fn some(link: u32) -> Option<usize> {
    (link != NONE).then_some(link as usize)
}

#[derive(Clone)]
struct Node {
    local: Transform,
    parent: u32,
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
    previous_sibling: u32,
    is_dirty: bool,
    /// Whether anything wants to hear that it moved.
    is_watched: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Hierarchy {
    nodes: Vec<Node>,
    /// Right for each node that has nothing dirty at or above it.
    matrices: Vec<Affine3>,
    dirty: Vec<u32>,
}

impl Hierarchy {
    pub fn reserve(&mut self, slots: usize) {
        self.nodes.reserve(slots);
        self.matrices.reserve(slots);
    }

    pub fn insert(&mut self, index: usize, local: Transform) {
        let node = Node {
            local,
            parent: NONE,
            first_child: NONE,
            last_child: NONE,
            next_sibling: NONE,
            previous_sibling: NONE,
            is_dirty: false,
            is_watched: false,
        };
        if index == self.nodes.len() {
            push_slot(&mut self.nodes, node);
            push_slot(&mut self.matrices, local.matrix());
        } else {
            (self.nodes[index], self.matrices[index]) = (node, local.matrix());
        }
    }

    /// Removes a node that has no children left.
    pub fn remove(&mut self, index: usize) {
        self.unlink(index);
        self.nodes[index].is_dirty = false;
    }

    pub fn watch(&mut self, index: usize) {
        self.nodes[index].is_watched = true;
    }

    #[inline]
    pub fn local(&self, index: usize) -> &Transform {
        &self.nodes[index].local
    }

    #[inline(always)]
    pub fn local_mut(&mut self, index: usize) -> &mut Transform {
        let node = &mut self.nodes[index];
        if !std::mem::replace(&mut node.is_dirty, true) {
            self.dirty.push(index as u32);
        }
        &mut node.local
    }

    #[inline]
    pub fn parent(&self, index: usize) -> Option<usize> {
        some(self.nodes[index].parent)
    }

    /// The node, its parent, and so on to the top.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(some(self.nodes[index].first_child), |&child| some(self.nodes[child].next_sibling))
    }

    /// The node and all below it, each parent before its children.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(top), move |&index| self.next_in_subtree(index, top))
    }

    fn next_in_subtree(&self, index: usize, top: usize) -> Option<usize> {
        let mut below_top = self.lineage(index).take_while(|&index| index != top);
        some(self.nodes[index].first_child).or_else(|| below_top.find_map(|index| some(self.nodes[index].next_sibling)))
    }

    /// The caller sees to it that `parent` is not in the node's own subtree.
    pub fn set_parent(&mut self, index: usize, parent: Option<usize>) {
        self.unlink(index);
        self.local_mut(index);
        parent.inspect(|&parent| self.append(index, parent));
    }

    /// Makes a node the last of its siblings.
    pub fn move_to_end(&mut self, index: usize) {
        if let Some(parent) = self.parent(index) {
            self.unlink(index);
            self.append(index, parent);
        }
    }

    fn append(&mut self, index: usize, parent: usize) {
        let last = std::mem::replace(&mut self.nodes[parent].last_child, index as u32);
        match some(last) {
            Some(last) => self.nodes[last].next_sibling = index as u32,
            None => self.nodes[parent].first_child = index as u32,
        }
        (self.nodes[index].parent, self.nodes[index].previous_sibling) = (parent as u32, last);
    }

    fn unlink(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        let links = [&mut node.parent, &mut node.previous_sibling, &mut node.next_sibling];
        let [parent, previous, next] = links.map(|link| std::mem::replace(link, NONE));
        let Some(parent) = some(parent) else { return };
        match some(previous) {
            Some(previous) => self.nodes[previous].next_sibling = next,
            None => self.nodes[parent].first_child = next,
        }
        match some(next) {
            Some(next) => self.nodes[next].previous_sibling = previous,
            None => self.nodes[parent].last_child = previous,
        }
    }

    /// The node's transform as seen from outside `ancestor`'s place and turn, or from the world. Scales all count.
    pub fn relative(&self, index: usize, ancestor: Option<usize>) -> Transform {
        let mut inner = self.lineage(index).take_while(|&index| Some(index) != ancestor);
        let first = inner.next().map_or(Transform::IDENTITY, |index| self.nodes[index].local);
        let within = inner.fold(first, |child, parent| child.under(&self.nodes[parent].local));
        let Some(ancestor) = ancestor else { return within };
        let scale: Vec3 = self.lineage(ancestor).map(|index| self.nodes[index].local.scale).product();
        Transform { position: within.position * scale, scale: within.scale * scale, ..within }
    }

    /// From the node's space to the world's, whether or not [`Hierarchy::update`] has run since the last move.
    pub fn matrix(&self, index: usize) -> Affine3 {
        if !self.lineage(index).any(|index| self.nodes[index].is_dirty) {
            return self.matrices[index];
        }
        // Multiplied from the top down as `update` does, so that both round alike.
        let local = self.nodes[index].local.matrix();
        self.parent(index).map_or(local, |parent| self.matrix(parent) * local)
    }

    /// Brings the matrices up to date, and lists the watched nodes among those that moved.
    pub fn update(&mut self, moved: &mut Vec<usize>) {
        let mut dirty = std::mem::take(&mut self.dirty);
        for top in dirty.drain(..).map(|index| index as usize) {
            let is_covered = self.lineage(top).skip(1).any(|index| self.nodes[index].is_dirty);
            let mut next = (self.nodes[top].is_dirty && !is_covered).then_some(top);
            while let Some(index) = next {
                let node = &mut self.nodes[index];
                let local = node.local.matrix();
                self.matrices[index] = some(node.parent).map_or(local, |parent| self.matrices[parent] * local);
                node.is_dirty = false;
                if node.is_watched {
                    moved.push(index);
                }
                next = self.next_in_subtree(index, top);
            }
        }
        self.dirty = dirty;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_visits_what_moved_and_its_descendants_once() {
        let mut tree = Hierarchy::default();
        for (index, parent) in [None, Some(0), Some(1), Some(0), None].into_iter().enumerate() {
            tree.insert(index, Transform { position: Vec3::X, ..Transform::IDENTITY });
            tree.set_parent(index, parent);
            tree.watch(index);
        }
        let mut update = |moves: &[usize]| {
            moves.iter().for_each(|&index| tree.local_mut(index).position.y += 1.0);
            let (before, mut moved) = (tree.matrix(2), Vec::new());
            tree.update(&mut moved);
            assert_eq!(tree.matrix(2), before);
            (moved, before.translation)
        };
        update(&[]);
        assert!(update(&[]).0.is_empty());
        assert_eq!(update(&[2, 1]), (vec![1, 2], Vec3::new(3.0, 2.0, 0.0)));
        assert_eq!(update(&[4, 0]).0, [4, 0, 1, 2, 3]);
    }
}
