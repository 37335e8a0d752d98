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
    math::Vec3,
    playground::{Mover, Target, Windsock},
    script::{Part, Setting},
};
use std::fmt::Debug;

fn mover() {
    implements! {
        Mover: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Mover:
        travel: Setting<Vec3>,
        travel_time: Setting<f32>,
        wait_time: Setting<f32>,
        spin: Setting<f32>,
    }
    let _: &'static str = Mover::TRAVEL;
    let _: &'static str = Mover::TRAVEL_TIME;
    let _: &'static str = Mover::WAIT_TIME;
    let _: &'static str = Mover::SPIN;
}

fn target() {
    implements! {
        Target: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Target:
        health: Setting<f32>,
        down_time: Setting<f32>,
        model: Setting<Handle<Node>>,
        collider: Setting<Handle<Node>>,
    }
    let _: &'static str = Target::HEALTH;
    let _: &'static str = Target::DOWN_TIME;
    let _: &'static str = Target::MODEL;
    let _: &'static str = Target::COLLIDER;
    let _: fn(&Target) -> bool = Target::is_down;
}

fn windsock() {
    implements! {
        Windsock: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has_only! { Windsock: half_lift_speed: Setting<f32> }
    let _: &'static str = Windsock::HALF_LIFT_SPEED;
}
