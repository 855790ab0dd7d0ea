//! Screenshots.

use super::Project;
use std::path::Path;

#[derive(PartialEq)]
pub struct Picture(pub image::RgbImage);

impl Picture {
    pub fn open(file: &Path) -> Self {
        Self(image::open(file).unwrap().to_rgb8())
    }

    /// The project's second tick at 160 by 120, under the validation layer.
    #[track_caller]
    pub fn of(project: &Project) -> Self {
        project.run("--headless --frames 2 --validate --size 160x120 --screenshot shot.png").succeeds();
        Self::open(&project.path("shot.png"))
    }

    pub fn at(&self, x: u32, y: u32) -> [i32; 3] {
        self.0.get_pixel(x, y).0.map(i32::from)
    }

    pub fn brightness(&self, x: u32, y: u32) -> i32 {
        self.at(x, y).iter().sum::<i32>() / 3
    }

    /// The share of the pixels, from 0 to 1, whose red, green and blue pass a test.
    pub fn share(&self, is_wanted: impl Fn([i32; 3]) -> bool) -> f64 {
        let wanted = self.0.pixels().filter(|pixel| is_wanted(pixel.0.map(i32::from))).count();
        wanted as f64 / self.0.pixels().len() as f64
    }

    /// The share of the picture that has the dark red of an error's box.
    pub fn share_of_errors(&self) -> f64 {
        self.share(|[red, green, blue]| (80..105).contains(&red) && green < 36 && blue < 40)
    }
}
