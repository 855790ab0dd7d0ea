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

    /// A pixel's red, green and blue as linear light.
    pub fn light(&self, x: u32, y: u32) -> [f64; 3] {
        let decode = |it: f64| if it < 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
        self.at(x, y).map(|value| decode(f64::from(value) / 255.0))
    }

    /// How many pixels differ from another picture's by more than so many steps in some channel.
    pub fn count_differing(&self, other: &Self, steps: u8) -> usize {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        let differ = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|at| a[at].abs_diff(b[at]) > steps);
        self.0.pixels().zip(other.0.pixels()).filter(differ).count()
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
