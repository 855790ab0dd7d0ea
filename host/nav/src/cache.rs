//! Baked tiles by the hash of what they were baked from, so that a level that is loaded again, or a door that opens and
//! shuts, bakes nothing twice.

use crate::tile::Tile;
use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const KEPT_OF_SCENERY: usize = 4096;
/// An obstacle that is pushed about leaves a trail of tiles that will never be wanted again.
const KEPT_WITH_OBSTACLES: usize = 64;

struct Cache {
    of_scenery: BTreeMap<u64, Arc<Tile>>,
    /// The one that was wanted last comes last.
    with_obstacles: VecDeque<Arc<Tile>>,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Mutex<Cache> = Mutex::new(Cache { of_scenery: BTreeMap::new(), with_obstacles: VecDeque::new() });
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    fn take(&mut self, hash: u64) -> Option<Arc<Tile>> {
        let place = self.with_obstacles.iter().position(|tile| tile.hash == hash);
        place.and_then(|place| self.with_obstacles.remove(place)).or_else(|| self.of_scenery.get(&hash).cloned())
    }

    fn keep(&mut self, tile: Arc<Tile>, has_obstacles: bool) {
        if has_obstacles {
            (self.with_obstacles.len() >= KEPT_WITH_OBSTACLES).then(|| self.with_obstacles.pop_front());
            self.with_obstacles.push_back(tile);
        } else {
            (self.of_scenery.len() >= KEPT_OF_SCENERY).then(|| self.of_scenery.clear());
            self.of_scenery.insert(tile.hash, tile);
        }
    }
}

/// Other threads use the cache while `bake` runs.
pub(crate) fn find_or(hash: u64, has_obstacles: bool, bake: impl FnOnce() -> Tile) -> Arc<Tile> {
    let known = cache().take(hash);
    let tile = known.unwrap_or_else(|| Arc::new(bake()));
    cache().keep(tile.clone(), has_obstacles);
    tile
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_of_tiles_with_obstacles_pushes_out_neither_scenery_nor_a_door_in_use() {
        let is_baked = |hash, has_obstacles| {
            let mut is_baked = false;
            find_or(hash, has_obstacles, || (is_baked = true, Tile { hash, ..Tile::default() }).1);
            is_baked
        };
        assert!(is_baked(1, false) && is_baked(2, true));
        assert!((10..1000).all(|trail| is_baked(trail, true) && !is_baked(2, true)));
        assert!(!is_baked(1, false) && is_baked(10, true));
    }
}
