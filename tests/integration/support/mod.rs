//! What the tests share: projects to write, games to talk to, pictures to look at.

mod live;
mod needs;
mod picture;
mod project;
mod screen;
pub mod sources;

pub use live::{Live, wait_until};
pub use needs::{corpus, debug_client, has_gpu, program};
pub use picture::Picture;
pub use project::{Outcome, Project, moonseed, repository, running};
pub use screen::Screen;

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
}
