use fyrox::{
    core::{
        pool::Handle,
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        visitor::Visit,
    },
    scene::{
        animation::{absm::Machine, AnimationContainer},
        graph::Graph,
        node::Node,
    },
    script::ScriptTrait,
};
use pawnkit::{
    math::{Vec2, Vec3},
    parts::{gait_machine, Monitor, Rotors, SpringArm, Thruster, Trigger},
    script::{Check, Part, Setting, Tick},
};
use std::fmt::Debug;

fn free_items() {
    let _: fn(&mut AnimationContainer) -> Option<Machine> = gait_machine;
}

fn monitor() {
    implements! {
        Monitor: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Monitor:
        source: Setting<Handle<Node>>,
        width: Setting<u32>,
        height: Setting<u32>,
        live_distance: Setting<f32>,
    }
    let _: &'static str = Monitor::SOURCE;
    let _: &'static str = Monitor::WIDTH;
    let _: &'static str = Monitor::HEIGHT;
    let _: &'static str = Monitor::LIVE_DISTANCE;
}

fn rotors() {
    implements! { Rotors: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        Rotors:
        rotors: Setting<Vec<Handle<Node>>>,
        rotor_speed: Setting<f32>,
        animation_player: Setting<Handle<Node>>,
        sound: Setting<Handle<Node>>,
    }
    let _: &'static str = Rotors::ROTORS;
    let _: &'static str = Rotors::ROTOR_SPEED;
    let _: &'static str = Rotors::ANIMATION_PLAYER;
    let _: &'static str = Rotors::SOUND;
    let _: fn(&Rotors, &mut Graph) = Rotors::start;
    let _: fn(&mut Rotors, &mut Tick<'_>, f32) = Rotors::spin;
    let _: fn(&Rotors, &mut Check<'_>) = Rotors::check;
}

fn spring_arm() {
    implements! {
        SpringArm: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        SpringArm:
        length: Setting<f32>,
        offset: Setting<Vec2>,
        probe_radius: Setting<f32>,
        return_time: Setting<f32>,
        lag: Setting<f32>,
        collide: Setting<bool>,
    }
    let _: &'static str = SpringArm::LENGTH;
    let _: &'static str = SpringArm::OFFSET;
    let _: &'static str = SpringArm::PROBE_RADIUS;
    let _: &'static str = SpringArm::RETURN_TIME;
    let _: &'static str = SpringArm::LAG;
    let _: &'static str = SpringArm::COLLIDE;
}

fn thruster() {
    implements! {
        Thruster: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has_only! { Thruster: strength: Setting<f32>, axis: Setting<Vec3> }
    let _: &'static str = Thruster::STRENGTH;
    let _: &'static str = Thruster::AXIS;
}

fn trigger() {
    implements! {
        Trigger: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! { Trigger: players_only: Setting<bool> }
    let _: &'static str = Trigger::PLAYERS_ONLY;
    let _: fn(&Trigger) -> &[Handle<Node>] = Trigger::inside;
}
