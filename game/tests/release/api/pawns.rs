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
    control::Pawn,
    math::Vec3,
    motion::{CharacterMovement, Drivetrain, FloatingMovement, GroundMovement, Wheels},
    parts::Rotors,
    pawns::{Car, Character, Cruiser, Drone, FixedCamera, Floater, Orbit, Travel},
    script::{Part, Setting, Tick},
};
use std::fmt::Debug;

fn car() {
    implements! {
        Car: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Car:
        pawn: Pawn,
        wheels: Wheels,
        engine: Drivetrain,
        max_steer: Setting<f32>,
        steer_time: Setting<f32>,
        stability: Setting<f32>,
        center_of_mass: Setting<Vec3>,
        air_drag: Setting<f32>,
        sound: Setting<Handle<Node>>,
    }
    let _: &'static str = Car::PAWN;
    let _: &'static str = Car::WHEELS;
    let _: &'static str = Car::ENGINE;
    let _: &'static str = Car::MAX_STEER;
    let _: &'static str = Car::STEER_TIME;
    let _: &'static str = Car::STABILITY;
    let _: &'static str = Car::CENTER_OF_MASS;
    let _: &'static str = Car::AIR_DRAG;
    let _: &'static str = Car::SOUND;
}

fn character() {
    implements! {
        Character: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Character:
        pawn: Pawn,
        movement: CharacterMovement,
        turn_rate: Setting<f32>,
        step_smoothing: Setting<f32>,
        body: Setting<Handle<Node>>,
        state_machine: Setting<Handle<Node>>,
        footstep: Setting<Handle<Node>>,
    }
    let _: &'static str = Character::PAWN;
    let _: &'static str = Character::MOVEMENT;
    let _: &'static str = Character::TURN_RATE;
    let _: &'static str = Character::STEP_SMOOTHING;
    let _: &'static str = Character::BODY;
    let _: &'static str = Character::STATE_MACHINE;
    let _: &'static str = Character::FOOTSTEP;
}

fn cruiser() {
    implements! {
        Cruiser: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Cruiser:
        pawn: Pawn,
        ground: GroundMovement,
        acceleration: Setting<f32>,
        max_speed: Setting<f32>,
        brake_factor: Setting<f32>,
        turn_rate: Setting<f32>,
        wind_drift: Setting<f32>,
    }
    let _: &'static str = Cruiser::PAWN;
    let _: &'static str = Cruiser::GROUND;
    let _: &'static str = Cruiser::ACCELERATION;
    let _: &'static str = Cruiser::MAX_SPEED;
    let _: &'static str = Cruiser::BRAKE_FACTOR;
    let _: &'static str = Cruiser::TURN_RATE;
    let _: &'static str = Cruiser::WIND_DRIFT;
}

fn drone() {
    implements! {
        Drone: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Drone:
        pawn: Pawn,
        up_thruster: Setting<Handle<Node>>,
        forward_thruster: Setting<Handle<Node>>,
        side_thruster: Setting<Handle<Node>>,
        steer_by_mouse: Setting<bool>,
        lift_ramp: Setting<f32>,
        min_lift: Setting<f32>,
        max_lift: Setting<f32>,
        forward_ramp: Setting<f32>,
        max_forward: Setting<f32>,
        turn_acceleration: Setting<f32>,
        body: Setting<Handle<Node>>,
        tilt_rate: Setting<f32>,
        max_tilt: Setting<f32>,
        tilt_recovery: Setting<f32>,
        spin: Rotors,
    }
    let _: &'static str = Drone::PAWN;
    let _: &'static str = Drone::UP_THRUSTER;
    let _: &'static str = Drone::FORWARD_THRUSTER;
    let _: &'static str = Drone::SIDE_THRUSTER;
    let _: &'static str = Drone::STEER_BY_MOUSE;
    let _: &'static str = Drone::LIFT_RAMP;
    let _: &'static str = Drone::MIN_LIFT;
    let _: &'static str = Drone::MAX_LIFT;
    let _: &'static str = Drone::FORWARD_RAMP;
    let _: &'static str = Drone::MAX_FORWARD;
    let _: &'static str = Drone::TURN_ACCELERATION;
    let _: &'static str = Drone::BODY;
    let _: &'static str = Drone::TILT_RATE;
    let _: &'static str = Drone::MAX_TILT;
    let _: &'static str = Drone::TILT_RECOVERY;
    let _: &'static str = Drone::SPIN;
}

fn fixed_camera() {
    implements! {
        FixedCamera: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        FixedCamera:
        pawn: Pawn,
        track: Setting<Handle<Node>>,
        min_fov: Setting<f32>,
        max_fov: Setting<f32>,
        zoom_step: Setting<f32>,
    }
    let _: &'static str = FixedCamera::PAWN;
    let _: &'static str = FixedCamera::TRACK;
    let _: &'static str = FixedCamera::MIN_FOV;
    let _: &'static str = FixedCamera::MAX_FOV;
    let _: &'static str = FixedCamera::ZOOM_STEP;
}

fn floater() {
    implements! {
        Floater: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has_only! { Floater: pawn: Pawn, movement: FloatingMovement, turn_rate: Setting<f32> }
    let _: &'static str = Floater::PAWN;
    let _: &'static str = Floater::MOVEMENT;
    let _: &'static str = Floater::TURN_RATE;
}

fn orbit() {
    implements! {
        Orbit: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Orbit:
        pawn: Pawn,
        distance: Setting<f32>,
        min_distance: Setting<f32>,
        max_distance: Setting<f32>,
        zoom_step: Setting<f32>,
        pan_speed: Setting<f32>,
        ease_rate: Setting<f32>,
        stay_above_ground: Setting<bool>,
        target: Setting<Handle<Node>>,
    }
    let _: &'static str = Orbit::PAWN;
    let _: &'static str = Orbit::DISTANCE;
    let _: &'static str = Orbit::MIN_DISTANCE;
    let _: &'static str = Orbit::MAX_DISTANCE;
    let _: &'static str = Orbit::ZOOM_STEP;
    let _: &'static str = Orbit::PAN_SPEED;
    let _: &'static str = Orbit::EASE_RATE;
    let _: &'static str = Orbit::STAY_ABOVE_GROUND;
    let _: &'static str = Orbit::TARGET;
    let _: fn(&mut Orbit, &Tick<'_>) = Orbit::frame;
}

fn travel() {
    implements! {
        Travel: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! { Travel: pawn: Pawn, movement: FloatingMovement, sprint_factor: Setting<f32> }
    let _: &'static str = Travel::PAWN;
    let _: &'static str = Travel::MOVEMENT;
    let _: &'static str = Travel::SPRINT_FACTOR;
}
