//! Counts the heap by category. A block is charged to whatever its thread was doing when it was allocated, and carries
//! that in one byte after its end.

use std::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Other,
    World,
    Physics,
    Assets,
    Snapshots,
    Renderer,
    Interface,
    Log,
    GameScripts,
    ToolScripts,
}

impl Category {
    pub const ALL: [(Self, &str); 10] = [
        (Self::World, "world"),
        (Self::Physics, "physics"),
        (Self::Assets, "assets"),
        (Self::Snapshots, "snapshots"),
        (Self::Renderer, "renderer"),
        (Self::Interface, "interface"),
        (Self::Log, "log"),
        (Self::Other, "other"),
        (Self::GameScripts, "the game's scripts"),
        (Self::ToolScripts, "the tools' scripts"),
    ];

    pub fn bytes(self) -> usize {
        ACCOUNTS[self as usize].0.load(Relaxed)
    }
}

/// Of all categories.
pub fn total_bytes() -> usize {
    Category::ALL.iter().map(|(category, _)| category.bytes()).sum()
}

/// The blocks that have been allocated or resized since the first call, by any thread.
pub fn allocation_count() -> usize {
    IS_COUNTING.store(true, Relaxed);
    ALLOCATIONS.0.load(Relaxed)
}

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: Account = Account(AtomicUsize::new(0));

/// On a cache line of its own, since threads at different jobs count at once.
#[repr(align(64))]
struct Account(AtomicUsize);

static ACCOUNTS: [Account; Category::ALL.len()] = [const { Account(AtomicUsize::new(0)) }; Category::ALL.len()];

thread_local!(static CURRENT: Cell<Category> = const { Cell::new(Category::Other) });

/// Until it is dropped, what this thread allocates is charged to one category.
#[must_use]
pub struct Charge(Category);

#[inline]
pub fn charge(category: Category) -> Charge {
    Charge(CURRENT.replace(category))
}

/// What this thread's allocations are charged to now.
pub fn charged() -> Category {
    CURRENT.get()
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

/// Keeps the accounts for another allocator.
pub struct Accounting<A>(pub A);

fn with_mark(size: usize, align: usize) -> Option<Layout> {
    Layout::from_size_align(size + 1, align).ok()
}

/// # Safety
/// `block` must be null, or have room for `size` bytes and one more.
#[inline]
unsafe fn enter(block: *mut u8, size: usize, category: u8) -> *mut u8 {
    if !block.is_null() {
        // SAFETY: the caller has promised the room.
        unsafe { block.add(size).write(category) };
        ACCOUNTS[usize::from(category)].0.fetch_add(size, Relaxed);
        if IS_COUNTING.load(Relaxed) {
            ALLOCATIONS.0.fetch_add(1, Relaxed);
        }
    }
    block
}

// SAFETY: each block is the inner allocator's, one byte longer than was asked for, and goes back with that same layout.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Accounting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(marked) = with_mark(layout.size(), layout.align()) else { return std::ptr::null_mut() };
        // SAFETY: the layout is valid, and has the byte more.
        unsafe { enter(self.0.alloc(marked), layout.size(), CURRENT.get() as u8) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let Some(marked) = with_mark(layout.size(), layout.align()) else { return std::ptr::null_mut() };
        // SAFETY: as in `alloc`.
        unsafe { enter(self.0.alloc_zeroed(marked), layout.size(), CURRENT.get() as u8) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block was made here with this layout, so its mark is there, and the longer layout is valid.
        unsafe {
            ACCOUNTS[usize::from(block.add(layout.size()).read())].0.fetch_sub(layout.size(), Relaxed);
            self.0.dealloc(block, Layout::from_size_align_unchecked(layout.size() + 1, layout.align()));
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let Some(marked) = with_mark(size, layout.align()) else { return std::ptr::null_mut() };
        // SAFETY: as in `dealloc`; and the new block has the byte more.
        unsafe {
            let category = block.add(layout.size()).read();
            let old = Layout::from_size_align_unchecked(layout.size() + 1, layout.align());
            let moved = self.0.realloc(block, old, marked.size());
            if !moved.is_null() {
                ACCOUNTS[usize::from(category)].0.fetch_sub(layout.size(), Relaxed);
            }
            enter(moved, size, category)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static ALLOCATOR: Accounting<std::alloc::System> = Accounting(std::alloc::System);

    #[test]
    fn a_block_stays_in_its_category_while_it_grows_and_wherever_it_is_freed() {
        let mut block = {
            let _charge = charge(Category::Physics);
            std::hint::black_box(vec![0_u8; 1000])
        };
        assert_eq!(Category::Physics.bytes(), 1000);
        let count = allocation_count();
        block.reserve_exact(4000);
        assert!(allocation_count() > count);
        assert_eq!(Category::Physics.bytes(), 5000);
        std::thread::spawn(move || drop(block)).join().unwrap();
        assert_eq!(Category::Physics.bytes(), 0);
    }
}
