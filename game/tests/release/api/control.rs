use fyrox::{
    core::{
        pool::Handle,
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        visitor::Visit,
    },
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use pawnkit::{
    control::{Autopilot, Cursor, Handling, Pawn, PlayerController, Readout, View},
    input::{Hint, Intent},
    math::{Angles, Pose, Vec2, Vec3},
    script::{Check, Gizmos, Part, Setting},
};
use std::{fmt::Debug, str::FromStr};
use strum::VariantNames;

fn autopilot() {
    implements! {
        Autopilot: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Autopilot:
        pawn: Setting<Handle<Node>>,
        waypoints: Setting<Vec<Handle<Node>>>,
        route: Setting<Handle<Node>>,
        follow: Setting<Handle<Node>>,
        follow_distance: Setting<f32>,
        cruise_speed: Setting<f32>,
        reach_radius: Setting<f32>,
        looped: Setting<bool>,
    }
    let _: &'static str = Autopilot::PAWN;
    let _: &'static str = Autopilot::WAYPOINTS;
    let _: &'static str = Autopilot::ROUTE;
    let _: &'static str = Autopilot::FOLLOW;
    let _: &'static str = Autopilot::FOLLOW_DISTANCE;
    let _: &'static str = Autopilot::CRUISE_SPEED;
    let _: &'static str = Autopilot::REACH_RADIUS;
    let _: &'static str = Autopilot::LOOPED;
    let _: fn(&Autopilot) -> usize = Autopilot::next_waypoint;
}

fn cursor() {
    implements! {
        Cursor: AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect +
        Send + Sync + TypeUuidProvider + VariantNames + Visit + for<'s> TryFrom<&'s str>
    }
    is_only! { Cursor: Free, Locked, Confined }
}

fn handling() {
    implements! { Handling: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync }
    may_be! { Handling: Drives, Flies, Walks, Glides, Fixed }
}

fn pawn() {
    implements! { Pawn: Clone + Debug + Default + Reflect + Send + Visit }
    has! {
        Pawn:
        title: Setting<String>,
        order: Setting<i32>,
        auto_possess: Setting<bool>,
        selectable: Setting<bool>,
        bindings: Setting<String>,
        camera: Setting<Handle<Node>>,
        head: Setting<Handle<Node>>,
        hidden_from_own_view: Setting<Handle<Node>>,
        use_controller_yaw: Setting<bool>,
        use_controller_pitch: Setting<bool>,
        use_controller_roll: Setting<bool>,
        min_pitch: Setting<f32>,
        max_pitch: Setting<f32>,
        min_roll: Setting<f32>,
        max_roll: Setting<f32>,
        limit_yaw: Setting<bool>,
        min_yaw: Setting<f32>,
        max_yaw: Setting<f32>,
        look_scale: Setting<f32>,
        view_follows_body: Setting<bool>,
        view_settle_rate: Setting<f32>,
        cursor: Setting<Cursor>,
        show_cursor: Setting<bool>,
        crosshair: Setting<bool>,
    }
    let _: &'static str = Pawn::TITLE;
    let _: &'static str = Pawn::ORDER;
    let _: &'static str = Pawn::AUTO_POSSESS;
    let _: &'static str = Pawn::SELECTABLE;
    let _: &'static str = Pawn::BINDINGS;
    let _: &'static str = Pawn::CAMERA;
    let _: &'static str = Pawn::HEAD;
    let _: &'static str = Pawn::HIDDEN_FROM_OWN_VIEW;
    let _: &'static str = Pawn::USE_CONTROLLER_YAW;
    let _: &'static str = Pawn::USE_CONTROLLER_PITCH;
    let _: &'static str = Pawn::USE_CONTROLLER_ROLL;
    let _: &'static str = Pawn::MIN_PITCH;
    let _: &'static str = Pawn::MAX_PITCH;
    let _: &'static str = Pawn::MIN_ROLL;
    let _: &'static str = Pawn::MAX_ROLL;
    let _: &'static str = Pawn::LIMIT_YAW;
    let _: &'static str = Pawn::MIN_YAW;
    let _: &'static str = Pawn::MAX_YAW;
    let _: &'static str = Pawn::LOOK_SCALE;
    let _: &'static str = Pawn::VIEW_FOLLOWS_BODY;
    let _: &'static str = Pawn::VIEW_SETTLE_RATE;
    let _: &'static str = Pawn::CURSOR;
    let _: &'static str = Pawn::SHOW_CURSOR;
    let _: &'static str = Pawn::CROSSHAIR;
    let _: fn(&mut Pawn, Handling, &'static [Hint]) = Pawn::declare;
    let _: fn(&Pawn) -> &Intent = Pawn::intent;
    let _: fn(&mut Pawn, Intent) = Pawn::drive;
    let _: fn(&Pawn) -> bool = Pawn::is_driven;
    let _: fn(&Pawn) -> bool = Pawn::is_possessed;
    let _: fn(&Pawn) -> Handle<Node> = Pawn::controller;
    let _: fn(&Pawn) -> Vec3 = Pawn::velocity;
    let _: fn(&Pawn) -> Pose = Pawn::eye;
    let _: fn(&mut Pawn) = Pawn::reset;
    let _: fn(&mut Pawn, Pose) = Pawn::teleport;
    let _: fn(&Pawn) -> bool = Pawn::was_teleported;
    let _: fn(&Pawn) -> Pose = Pawn::reset_point;
    let _: fn(&mut Pawn, Pose) = Pawn::set_reset_point;
    let _: fn(&mut Pawn, &'static str, f32, &'static str) = Pawn::show;
    let _: fn(&Pawn) -> &[Readout] = Pawn::readouts;
    let _: fn(&Pawn, &mut Check<'_>) = Pawn::check;
    let _: fn(&Pawn) -> Angles = Pawn::control_rotation;
    let _: fn(&mut Pawn, Angles) = Pawn::set_control_rotation;
    let _: fn(&mut Pawn, f32) = Pawn::turn_view;
    let _: fn(&Pawn, &mut Gizmos<'_>) = Pawn::gizmos;
}

fn readout() {
    implements! { Readout: Clone + Copy + Debug + PartialEq + Send + Sync }
    has! { Readout: label: &'static str, value: f32, unit: &'static str }
}

fn player_controller() {
    implements! {
        PlayerController: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        PlayerController:
        start_pawn: Setting<Handle<Node>>,
        blend_time: Setting<f32>,
        kill_height: Setting<f32>,
        allow_switching: Setting<bool>,
        allow_reset: Setting<bool>,
        show_hud: Setting<bool>,
    }
    let _: &'static str = PlayerController::START_PAWN;
    let _: &'static str = PlayerController::BLEND_TIME;
    let _: &'static str = PlayerController::KILL_HEIGHT;
    let _: &'static str = PlayerController::ALLOW_SWITCHING;
    let _: &'static str = PlayerController::ALLOW_RESET;
    let _: &'static str = PlayerController::SHOW_HUD;
    let _: fn(&PlayerController) -> Handle<Node> = PlayerController::pawn;
    let _: fn(&mut PlayerController, Handle<Node>) = PlayerController::possess;
    let _: fn(&mut PlayerController, bool) = PlayerController::suspend_input;
    let _: fn(&mut PlayerController, Option<Cursor>) = PlayerController::set_cursor;
    let _: fn(&PlayerController) -> View = PlayerController::view;
    let _: fn(&PlayerController, &mut Graph, Intent) = PlayerController::drive;
}

fn view() {
    implements! { View: Clone + Copy + Debug + Default + PartialEq + Send + Sync + Visit }
    has! { View: pose: Pose, fov: f32, near: f32, far: f32 }
    let _: fn(&View, Vec2) -> Vec3 = View::ray;
    let _: fn(&View, Vec3, Vec2) -> Option<Vec2> = View::project;
}
