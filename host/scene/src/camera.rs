//! Cameras, and the arithmetic between the world and the screen.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4, vec2};
use moonseed_base::Reflect;

/// Sees the world along the entity's forward direction.
#[derive(Reflect, Clone, Debug)]
pub struct Camera {
    /// The angle from the bottom of the picture to the top.
    #[field(default = std::f32::consts::FRAC_PI_3, min = 0.01, max = 3.1, unit = "rad")]
    pub field_of_view: f32,
    /// Nothing nearer is drawn.
    #[field(default = 0.1, min = 0.001, max = 100000.0, unit = "m")]
    pub near: f32,
    /// Nothing farther is drawn.
    #[field(default = 1000.0, min = 0.01, unit = "m")]
    pub far: f32,
    /// Multiplies the brightness of the picture.
    #[field(default = 1.0, min = 0.0, max = 10000.0)]
    pub exposure: f32,
    /// The game is seen through the camera with the highest; among equals, through the newest.
    pub priority: f32,
    /// The top left corner of its part of the screen, in shares of the screen.
    #[field(min = 0.0, max = 1.0)]
    pub corner: Vec2,
    /// The size of that part. Each camera that has less than the whole is drawn, over those of lower priority.
    #[field(default = Vec2::ONE, min = 0.0, max = 1.0)]
    pub extent: Vec2,
    /// Has it draw offscreen. With `mirror` here, `camera:mirror` serves as a material or as one's map.
    pub target: Option<String>,
    /// The width of that picture.
    #[field(default = 512, min = 1.0, max = 4096.0, unit = "px")]
    pub target_width: u32,
    /// Its height.
    #[field(default = 512, min = 1.0, max = 4096.0, unit = "px")]
    pub target_height: u32,
}

impl Camera {
    pub fn target(&self) -> Option<&str> {
        self.target.as_deref().filter(|name| !name.is_empty())
    }

    /// The corner and the extent of its part of the screen or of its target, kept within that.
    pub fn area(&self) -> (Vec2, Vec2) {
        match self.target() {
            Some(_) => (Vec2::ZERO, Vec2::ONE),
            None => (self.corner, self.extent.min(1.0 - self.corner).max(Vec2::splat(1e-6))),
        }
    }

    pub fn fills_screen(&self) -> bool {
        self.target().is_none() && self.area() == (Vec2::ZERO, Vec2::ONE)
    }
}

/// A camera that stands somewhere and fills a picture of some shape.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub position: Vec3,
    pub rotation: Quat,
    /// Half the width and height of what is seen a metre away.
    pub half_extent: Vec2,
    pub near: f32,
    pub far: f32,
    pub exposure: f32,
    /// The corner and the extent of its part of the screen.
    pub area: (Vec2, Vec2),
}

impl View {
    /// `aspect` is the whole screen's.
    pub fn new(camera: &Camera, position: Vec3, rotation: Quat, aspect: f32) -> Self {
        // Through glam, whose sine and cosine are the same on every machine: scripts see these numbers.
        let angle = Vec2::from_angle(camera.field_of_view / 2.0);
        let area = camera.area();
        let half_extent = vec2(aspect * (area.1.x / area.1.y), 1.0) * (angle.y / angle.x);
        let (near, far) = (camera.near, camera.far.max(camera.near * 1.01));
        Self { position, rotation, half_extent, near, far, exposure: camera.exposure, area }
    }

    /// A world without a camera is seen from above and behind its origin.
    pub fn without_camera(aspect: f32) -> Self {
        Self::new(&Camera::default(), Vec3::new(0.0, 5.0, 10.0), Quat::from_rotation_x(-0.46), aspect)
    }

    /// From the world to clip space, with Y down and depth from 1 at the near plane to 0 at the far one.
    pub fn clip_from_world(&self) -> Mat4 {
        let depth_scale = self.near / (self.far - self.near);
        let projection = Mat4::from_cols(
            Vec4::X / self.half_extent.x,
            Vec4::NEG_Y / self.half_extent.y,
            Vec4::new(0.0, 0.0, depth_scale, -1.0),
            Vec4::Z * (depth_scale * self.far),
        );
        projection * Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.position)
    }

    /// The unit direction through a point of the screen, which runs from (0, 0) at its top left to (1, 1).
    pub fn direction_through(&self, point: Vec2) -> Vec3 {
        let on_plane = ((point - self.area.0) / self.area.1 * 2.0 - 1.0) * self.half_extent;
        self.rotation * Vec3::new(on_plane.x, -on_plane.y, -1.0).normalize_or(Vec3::NEG_Z)
    }

    /// Where on the screen a point lies, with its depth in metres as `z`; `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec3> {
        let local = self.rotation.inverse() * (point - self.position);
        let on_plane = vec2(local.x, -local.y) / -local.z;
        (local.z < -1e-6)
            .then(|| ((on_plane / self.half_extent * 0.5 + 0.5) * self.area.1 + self.area.0).extend(-local.z))
    }
}
