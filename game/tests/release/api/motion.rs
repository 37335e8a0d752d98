use fyrox::{
    core::{
        pool::Handle,
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        visitor::Visit,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use pawnkit::{
    math::{Capsule, Quat, Vec2, Vec3},
    motion::{
        CharacterMovement, Drive, Drivetrain, FloatingMovement, GroundMovement, Moved, Stride, Wheel, Wheels, Wind,
    },
    script::{Check, Part, Setting, Tick},
    sweep::Contact,
};
use std::{fmt::Debug, str::FromStr};
use strum::VariantNames;

fn character_movement() {
    implements! { CharacterMovement: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        CharacterMovement:
        speed: Setting<f32>,
        acceleration_time: Setting<f32>,
        sprint_factor: Setting<f32>,
        crouch_factor: Setting<f32>,
        crouch_height_factor: Setting<f32>,
        air_control: Setting<f32>,
        jump_speed: Setting<f32>,
        edge_grace: Setting<f32>,
        landing_grace: Setting<f32>,
        ground: GroundMovement,
    }
    let _: &'static str = CharacterMovement::SPEED;
    let _: &'static str = CharacterMovement::ACCELERATION_TIME;
    let _: &'static str = CharacterMovement::SPRINT_FACTOR;
    let _: &'static str = CharacterMovement::CROUCH_FACTOR;
    let _: &'static str = CharacterMovement::CROUCH_HEIGHT_FACTOR;
    let _: &'static str = CharacterMovement::AIR_CONTROL;
    let _: &'static str = CharacterMovement::JUMP_SPEED;
    let _: &'static str = CharacterMovement::EDGE_GRACE;
    let _: &'static str = CharacterMovement::LANDING_GRACE;
    let _: &'static str = CharacterMovement::GROUND;
    let _: fn(&CharacterMovement) -> f32 = CharacterMovement::lowered_by;
    let _: fn(&mut CharacterMovement) = CharacterMovement::stop;
    let _: fn(&mut CharacterMovement, &mut Tick<'_>, Stride, Quat) -> Moved = CharacterMovement::step;
    let _: fn(&mut CharacterMovement, &mut Tick<'_>) -> f32 = CharacterMovement::after_physics;
    let _: fn(&CharacterMovement, &mut Check<'_>) = CharacterMovement::check;
}

fn stride() {
    implements! { Stride: Clone + Copy + Debug + Default + Send + Sync }
    has_only! { Stride: direction: Vec3, sprint: bool, crouch: bool, jump: bool }
}

fn drive() {
    implements! {
        Drive: AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect +
        Send + Sync + TypeUuidProvider + VariantNames + Visit + for<'s> TryFrom<&'s str>
    }
    may_be! { Drive: Front, Rear, All }
}

fn drivetrain() {
    implements! { Drivetrain: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        Drivetrain:
        drive: Setting<Drive>,
        torque_curve: Setting<Vec<Vec2>>,
        gear_ratios: Setting<Vec<f32>>,
        shift_point: Setting<f32>,
        shift_time: Setting<f32>,
        reverse_speed: Setting<f32>,
    }
    let _: &'static str = Drivetrain::DRIVE;
    let _: &'static str = Drivetrain::TORQUE_CURVE;
    let _: &'static str = Drivetrain::GEAR_RATIOS;
    let _: &'static str = Drivetrain::SHIFT_POINT;
    let _: &'static str = Drivetrain::SHIFT_TIME;
    let _: &'static str = Drivetrain::REVERSE_SPEED;
    let _: fn(&Drivetrain) -> i32 = Drivetrain::gear;
    let _: fn(&Drivetrain) -> f32 = Drivetrain::rpm;
}

fn floating_movement() {
    implements! { FloatingMovement: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        FloatingMovement:
        max_speed: Setting<f32>,
        acceleration: Setting<f32>,
        deceleration: Setting<f32>,
        radius: Setting<f32>,
        collide: Setting<bool>,
        collider: Setting<Handle<Node>>,
    }
    let _: &'static str = FloatingMovement::MAX_SPEED;
    let _: &'static str = FloatingMovement::ACCELERATION;
    let _: &'static str = FloatingMovement::DECELERATION;
    let _: &'static str = FloatingMovement::RADIUS;
    let _: &'static str = FloatingMovement::COLLIDE;
    let _: &'static str = FloatingMovement::COLLIDER;
    let _: fn(&mut FloatingMovement, Vec3) = FloatingMovement::add_input;
    let _: fn(&FloatingMovement) -> Vec3 = FloatingMovement::velocity;
    let _: fn(&mut FloatingMovement) = FloatingMovement::stop;
    let _: fn(&mut FloatingMovement, &mut Tick<'_>, Quat, f32) = FloatingMovement::step;
    let _: fn(&mut FloatingMovement, &mut Tick<'_>) = FloatingMovement::after_physics;
    let _: fn(&FloatingMovement, &mut Check<'_>) = FloatingMovement::check;
    let _: fn(&FloatingMovement, Vec3) -> Capsule = FloatingMovement::shape;
}

fn ground_movement() {
    implements! { GroundMovement: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        GroundMovement:
        radius: Setting<f32>,
        height: Setting<f32>,
        step_height: Setting<f32>,
        max_slope: Setting<f32>,
        gravity_scale: Setting<f32>,
        push_force: Setting<f32>,
        collider: Setting<Handle<Node>>,
    }
    let _: &'static str = GroundMovement::RADIUS;
    let _: &'static str = GroundMovement::HEIGHT;
    let _: &'static str = GroundMovement::STEP_HEIGHT;
    let _: &'static str = GroundMovement::MAX_SLOPE;
    let _: &'static str = GroundMovement::GRAVITY_SCALE;
    let _: &'static str = GroundMovement::PUSH_FORCE;
    let _: &'static str = GroundMovement::COLLIDER;
    let _: fn(&GroundMovement) -> bool = GroundMovement::is_grounded;
    let _: fn(&GroundMovement) -> Option<Vec3> = GroundMovement::ground_normal;
    let _: fn(&GroundMovement) -> f32 = GroundMovement::vertical_speed;
    let _: fn(&mut GroundMovement) = GroundMovement::stop;
    let _: fn(&mut GroundMovement, f32) = GroundMovement::jump;
    let _: fn(&mut GroundMovement, &Tick<'_>, f32) -> f32 = GroundMovement::lower;
    let _: fn(&mut GroundMovement, &mut Tick<'_>, Vec3, Quat) -> Moved = GroundMovement::step;
    let _: fn(&mut GroundMovement, &mut Tick<'_>) -> f32 = GroundMovement::after_physics;
    let _: fn(&GroundMovement, &mut Check<'_>) = GroundMovement::check;
    let _: fn(&GroundMovement, Vec3) -> Capsule = GroundMovement::shape;
}

fn moved() {
    implements! { Moved: Clone + Copy + Debug + Default + Send + Sync }
    has! { Moved: offset: Vec3, stepped: f32, wall: Option<Contact> }
}

fn wheel() {
    implements! { Wheel: Clone + Copy + Debug + Default + Send + Sync + Visit }
    has! { Wheel: load: f32, compression: f32, slip: f32, steer: f32 }
}

fn wheels() {
    implements! { Wheels: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        Wheels:
        front_left: Setting<Handle<Node>>,
        front_right: Setting<Handle<Node>>,
        rear_left: Setting<Handle<Node>>,
        rear_right: Setting<Handle<Node>>,
        wheel_radius: Setting<f32>,
        travel: Setting<f32>,
        spring_frequency: Setting<f32>,
        damping: Setting<f32>,
        anti_roll: Setting<f32>,
        grip: Setting<f32>,
        handbrake_grip: Setting<f32>,
        braking: Setting<f32>,
    }
    let _: &'static str = Wheels::FRONT_LEFT;
    let _: &'static str = Wheels::FRONT_RIGHT;
    let _: &'static str = Wheels::REAR_LEFT;
    let _: &'static str = Wheels::REAR_RIGHT;
    let _: &'static str = Wheels::WHEEL_RADIUS;
    let _: &'static str = Wheels::TRAVEL;
    let _: &'static str = Wheels::SPRING_FREQUENCY;
    let _: &'static str = Wheels::DAMPING;
    let _: &'static str = Wheels::ANTI_ROLL;
    let _: &'static str = Wheels::GRIP;
    let _: &'static str = Wheels::HANDBRAKE_GRIP;
    let _: &'static str = Wheels::BRAKING;
    let _: fn(&Wheels) -> &[Wheel; 4] = Wheels::wheels;
    let _: fn(&Wheels) -> f32 = Wheels::wheelbase;
}

fn wind() {
    implements! {
        Wind: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has_only! {
        Wind:
        velocity: Setting<Vec3>,
        everywhere: Setting<bool>,
        size: Setting<Vec3>,
        gust_speed: Setting<f32>,
        gust_period: Setting<f32>,
        seed: Setting<u32>,
    }
    let _: &'static str = Wind::VELOCITY;
    let _: &'static str = Wind::EVERYWHERE;
    let _: &'static str = Wind::SIZE;
    let _: &'static str = Wind::GUST_SPEED;
    let _: &'static str = Wind::GUST_PERIOD;
    let _: &'static str = Wind::SEED;
}
