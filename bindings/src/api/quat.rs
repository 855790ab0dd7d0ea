use glam::{EulerRot, Quat, Vec3};
use moonseed_base::{Error, Reflect, Result, Value, api};
use moonseed_world::look_rotation;

fn unit(vector: Vec3, name: &str) -> Result<Vec3> {
    vector.try_normalize().ok_or_else(|| Error::new(format!("argument '{name}': its length is zero")))
}

/// Makes rotations. Angles are in radians, and a positive one turns anticlockwise as seen from the axis's tip.
#[api(module = "engine.quat")]
impl QuatModule {
    /// The rotation that turns nothing.
    fn identity() -> Quat {
        Quat::IDENTITY
    }

    /// From a quaternion's four numbers, which are scaled to a length of 1.
    fn create(x: f32, y: f32, z: f32, w: f32) -> Result<Quat> {
        Quat::from_value(&Value::Quat(Quat::from_xyzw(x, y, z, w)))
    }

    /// A turn about an axis of any length.
    fn from_axis_angle(axis: Vec3, angle: f32) -> Result<Quat> {
        Ok(Quat::from_axis_angle(unit(axis, "axis")?, angle))
    }

    /// Angles about X, Y and Z. As an aircraft does, it turns by the yaw, pitches from there, and then rolls.
    fn from_euler(pitch: f32, yaw: f32, roll: f32) -> Quat {
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    /// The rotation that points forward, which is -Z, along a direction, with its top towards `up` or else +Y.
    fn look(direction: Vec3, up: Option<Vec3>) -> Result<Quat> {
        Ok(look_rotation(unit(direction, "direction")?, up.unwrap_or(Vec3::Y)).unwrap_or(Quat::IDENTITY))
    }

    /// The shortest turn from one direction to another.
    fn between(from: Vec3, to: Vec3) -> Result<Quat> {
        Ok(Quat::from_rotation_arc(unit(from, "from")?, unit(to, "to")?))
    }
}

/// A rotation, as a unit quaternion. It never changes: each operation returns a new one.
#[api(class = "Quat")]
impl QuatClass {
    /// The quaternion's first number.
    #[get]
    fn x(rotation: Quat) -> f32 {
        rotation.x
    }

    /// The quaternion's second number.
    #[get]
    fn y(rotation: Quat) -> f32 {
        rotation.y
    }

    /// The quaternion's third number.
    #[get]
    fn z(rotation: Quat) -> f32 {
        rotation.z
    }

    /// The quaternion's real part.
    #[get]
    fn w(rotation: Quat) -> f32 {
        rotation.w
    }

    /// The rotation that undoes this one.
    fn inverse(rotation: Quat) -> Quat {
        rotation.inverse()
    }

    /// The rotation at a fraction of the shortest way to another.
    fn slerp(rotation: Quat, to: Quat, fraction: f32) -> Quat {
        rotation.slerp(to, fraction).normalize()
    }

    /// Turns towards another rotation by at most an angle.
    fn rotate_towards(rotation: Quat, to: Quat, max_angle: f32) -> Quat {
        rotation.rotate_towards(to, max_angle).normalize()
    }

    /// The angle of the shortest turn to another rotation.
    fn angle_to(rotation: Quat, to: Quat) -> f32 {
        // Not by the arc cosine of the dot product, which is coarse for small angles.
        let turn = rotation.inverse() * to;
        2.0 * glam::vec2(turn.w.abs(), turn.xyz().length()).to_angle()
    }

    /// The pitch, yaw and roll that `quat.from_euler` takes.
    fn to_euler(rotation: Quat) -> (f32, f32, f32) {
        let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
        (pitch, yaw, roll)
    }

    /// `a * b` turns by `b` and then by `a`.
    #[operator(mul)]
    fn compose(left: Quat, right: Quat) -> Quat {
        (left * right).normalize()
    }

    /// `a * v` turns the vector `v`.
    #[operator(mul)]
    fn turn(left: Quat, right: Vec3) -> Vec3 {
        left * right
    }

    /// `a == b` compares the four numbers exactly.
    #[operator(eq)]
    fn equals(left: Quat, right: Quat) -> bool {
        left == right
    }
}
