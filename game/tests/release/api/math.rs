use fyrox::core::algebra::Matrix4;
use fyrox::core::visitor::Visit;
use pawnkit::math::{
    approach, approach_vector, direction, ease, level, wrap_degrees, Angles, Capsule, Pose, Quat, Vec2, Vec3, FORWARD,
    LEFT, UP, ZERO,
};
use std::{fmt::Debug, ops::Mul};

fn free_items() {
    let _: fn(f32) -> f32 = wrap_degrees;
    let _: fn(Vec2) -> fyrox::core::algebra::Vector2<f32> = |same| same;
    let _: fn(Vec3) -> fyrox::core::algebra::Vector3<f32> = |same| same;
    let _: fn(Quat) -> fyrox::core::algebra::UnitQuaternion<f32> = |same| same;
    let _: Vec3 = UP;
    let _: Vec3 = FORWARD;
    let _: Vec3 = LEFT;
    let _: Vec3 = ZERO;
    let _: fn(Vec3) -> Vec3 = level;
    let _: fn(Vec3) -> Vec3 = direction;
    let _: fn(f32, f32) -> f32 = ease;
    let _: fn(f32, f32, f32) -> f32 = approach;
    let _: fn(Vec3, Vec3, f32) -> Vec3 = approach_vector;
}

fn angles() {
    implements! { Angles: Clone + Copy + Debug + Default + PartialEq + Send + Sync + Visit }
    has_only! { Angles: yaw: f32, pitch: f32, roll: f32 }
    let _: fn(Vec3) -> Angles = Angles::facing;
    let _: fn(Quat) -> Angles = Angles::of;
    let _: fn(Angles) -> Quat = Angles::rotation;
    let _: fn(Angles, Angles, f32) -> Angles = Angles::towards;
}

const fn angles_new(yaw: f32, pitch: f32, roll: f32) -> Angles {
    Angles::new(yaw, pitch, roll)
}

const fn angles_from_yaw(yaw: f32) -> Angles {
    Angles::from_yaw(yaw)
}

fn capsule() {
    implements! { Capsule: Clone + Copy + Debug + PartialEq + Send + Sync }
    has_only! { Capsule: start: Vec3, end: Vec3, radius: f32 }
    let _: fn(Vec3, f32) -> Capsule = Capsule::ball;
    let _: fn(Capsule, Vec3) -> Capsule = Capsule::moved;
}

fn pose() {
    implements! {
        Pose: Clone + Copy + Debug + Default +
        From<Vec3> + From<[f32; 3]> +
        Mul<Output = Pose> + PartialEq + Send + Sync + Visit
    }
    has_only! { Pose: position: Vec3, rotation: Quat }
    let _: fn(&Matrix4<f32>) -> Pose = Pose::of_matrix;
    let _: fn(&Pose) -> Vec3 = Pose::forward;
    let _: fn(&Pose) -> Angles = Pose::angles;
    let _: fn(&Pose, Vec3) -> Vec3 = Pose::point;
    let _: fn(&Pose, Vec3) -> Vec3 = Pose::local_point;
    let _: fn(&Pose) -> Pose = Pose::inverse;
    let _: fn(&Pose, &Pose, f32) -> Pose = Pose::towards;
}

fn pose_new(position: impl Into<Vec3>, angles: Angles) -> Pose {
    Pose::new(position, angles)
}
