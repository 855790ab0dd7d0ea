//! Rectangles, sprites and text, gathered for a frame as one list of quads. Callers count in units from the top left
//! corner, and the quads in pixels. It knows nothing of the GPU.

mod atlas;
mod fonts;
mod images;
mod quads;
mod shapes;
mod text;
mod typesetter;

pub use atlas::Page;
pub use images::{Cut, Found, Image, Source};
pub use quads::{Area, Canvas, Drawn, DrawnKind, Ink, Quad};
pub use shapes::SliceOptions;
pub use text::TextStyle;
pub use typesetter::{Caret, Typesetter};
