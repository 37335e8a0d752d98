use fyrox::scene::sound::SoundBufferResource;
use fyrox::{
    core::{
        color::Color,
        pool::Handle,
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        visitor::Visit,
    },
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use pawnkit::{
    math::{Angles, Vec3},
    projectile::{
        arc_at, launch_angles, Flight, LaunchAngles, Path, Payload, Projectile, Shot, ShotKind, ShotPool, ShotRecord,
        Weapon,
    },
    script::{Part, Setting, Tick},
    sweep::{Contact, Filter, Solids},
};
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

fn free_items() {
    let _: fn(Vec3, Vec3, Vec3, f32) -> (Vec3, Vec3) = arc_at;
    let _: fn(Vec3, f32, f32) -> Option<LaunchAngles> = launch_angles;
}

fn launch_angles_type() {
    implements! { LaunchAngles: Clone + Copy + Debug + PartialEq + Send + Sync }
    has_only! { LaunchAngles: low: Angles, high: Angles }
}

fn flight() {
    implements! {
        Flight: Clone + Copy + Debug + Default + PartialEq + Send + Serialize + Sync + Visit +
        for<'de> Deserialize<'de>
    }
    has! {
        Flight:
        max_speed: f32,
        gravity_scale: f32,
        drag: f32,
        radius: f32,
        sweep: bool,
        should_bounce: bool,
        bounciness: f32,
        friction: f32,
        angle_affects_friction: bool,
        min_bounce_speed: f32,
        stop_speed: f32,
        max_step: f32,
        max_iterations: u32,
        bounce_iterations: u32,
        plane_normal: Vec3,
    }
}

fn payload() {
    implements! { Payload: Clone + Debug + Default + Reflect + Send + Visit }
    has_only! {
        Payload:
        damage: Setting<f32>,
        burst_radius: Setting<f32>,
        burst_impulse: Setting<f32>,
        color: Setting<Color>,
        trail_time: Setting<f32>,
        fire_sound: Setting<Option<SoundBufferResource>>,
        hit_sound: Setting<Option<SoundBufferResource>>,
        burst_sound: Setting<Option<SoundBufferResource>>,
    }
    let _: &'static str = Payload::DAMAGE;
    let _: &'static str = Payload::BURST_RADIUS;
    let _: &'static str = Payload::BURST_IMPULSE;
    let _: &'static str = Payload::COLOR;
    let _: &'static str = Payload::TRAIL_TIME;
    let _: &'static str = Payload::FIRE_SOUND;
    let _: &'static str = Payload::HIT_SOUND;
    let _: &'static str = Payload::BURST_SOUND;
}

fn shot_kind() {
    implements! { ShotKind: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync + Visit }
}

fn shot_pool() {
    implements! {
        ShotPool: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! { ShotPool: capacity: Setting<u32> }
    let _: &'static str = ShotPool::CAPACITY;
    let _: fn(&mut Graph) -> Handle<Node> = ShotPool::find_or_add;
    let _: fn(&mut ShotPool, &str, &Projectile) -> ShotKind = ShotPool::kind;
    let _: fn(&mut ShotPool, ShotKind, Vec3, Vec3, Handle<Node>) = ShotPool::launch;
    let _: fn(&mut ShotPool) = ShotPool::clear;
}

fn shot_pool_shots(this: &ShotPool) -> impl ExactSizeIterator<Item = &Shot> {
    ShotPool::shots(this)
}

fn path() {
    implements! { Path: Clone + Debug + Default + Send + Sync }
    has! { Path: points: Vec<Vec3>, hits: Vec<Contact>, end: Shot }
}

fn shot_record() {
    implements! {
        ShotRecord: Clone + Copy + Debug + Default + PartialEq + Send + Serialize + Sync +
        for<'de> Deserialize<'de>
    }
    has_only! { ShotRecord: position: Vec3, velocity: Vec3, flight: Flight }
    let _: fn(&ShotRecord, &Solids, Vec3, Filter, f32) -> Path = ShotRecord::predict;
}

fn projectile() {
    implements! {
        Projectile: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Projectile:
        velocity: Setting<Vec3>,
        initial_speed: Setting<f32>,
        local_space: Setting<bool>,
        max_speed: Setting<f32>,
        gravity_scale: Setting<f32>,
        drag: Setting<f32>,
        radius: Setting<f32>,
        sweep: Setting<bool>,
        should_bounce: Setting<bool>,
        bounciness: Setting<f32>,
        friction: Setting<f32>,
        angle_affects_friction: Setting<bool>,
        min_bounce_speed: Setting<f32>,
        stop_speed: Setting<f32>,
        max_step: Setting<f32>,
        max_iterations: Setting<u32>,
        bounce_iterations: Setting<u32>,
        rotation_follows_velocity: Setting<bool>,
        rotation_remains_vertical: Setting<bool>,
        plane_normal: Setting<Vec3>,
        homing_target: Setting<Handle<Node>>,
        homing_acceleration: Setting<f32>,
        lifetime: Setting<f32>,
        remove_when_stopped: Setting<bool>,
        mass: Setting<f32>,
        visual: Setting<Handle<Node>>,
        visual_ease_rate: Setting<f32>,
        pooled: Setting<bool>,
        show_arc: Setting<bool>,
        reload_time: Setting<f32>,
        payload: Payload,
    }
    let _: &'static str = Projectile::VELOCITY;
    let _: &'static str = Projectile::INITIAL_SPEED;
    let _: &'static str = Projectile::LOCAL_SPACE;
    let _: &'static str = Projectile::MAX_SPEED;
    let _: &'static str = Projectile::GRAVITY_SCALE;
    let _: &'static str = Projectile::DRAG;
    let _: &'static str = Projectile::RADIUS;
    let _: &'static str = Projectile::SWEEP;
    let _: &'static str = Projectile::SHOULD_BOUNCE;
    let _: &'static str = Projectile::BOUNCINESS;
    let _: &'static str = Projectile::FRICTION;
    let _: &'static str = Projectile::ANGLE_AFFECTS_FRICTION;
    let _: &'static str = Projectile::MIN_BOUNCE_SPEED;
    let _: &'static str = Projectile::STOP_SPEED;
    let _: &'static str = Projectile::MAX_STEP;
    let _: &'static str = Projectile::MAX_ITERATIONS;
    let _: &'static str = Projectile::BOUNCE_ITERATIONS;
    let _: &'static str = Projectile::ROTATION_FOLLOWS_VELOCITY;
    let _: &'static str = Projectile::ROTATION_REMAINS_VERTICAL;
    let _: &'static str = Projectile::PLANE_NORMAL;
    let _: &'static str = Projectile::HOMING_TARGET;
    let _: &'static str = Projectile::HOMING_ACCELERATION;
    let _: &'static str = Projectile::LIFETIME;
    let _: &'static str = Projectile::REMOVE_WHEN_STOPPED;
    let _: &'static str = Projectile::MASS;
    let _: &'static str = Projectile::VISUAL;
    let _: &'static str = Projectile::VISUAL_EASE_RATE;
    let _: &'static str = Projectile::POOLED;
    let _: &'static str = Projectile::SHOW_ARC;
    let _: &'static str = Projectile::RELOAD_TIME;
    let _: &'static str = Projectile::PAYLOAD;
    let _: fn(&Projectile) -> Vec3 = Projectile::current_velocity;
    let _: fn(&mut Projectile, Vec3) = Projectile::set_velocity;
    let _: fn(&mut Projectile, Vec3) = Projectile::add_force;
    let _: fn(&mut Projectile) = Projectile::stop;
    let _: fn(&mut Projectile) = Projectile::restart;
    let _: fn(&Projectile) -> bool = Projectile::is_sliding;
    let _: fn(&Projectile) -> bool = Projectile::is_stopped;
    let _: fn(&mut Projectile, Handle<Node>) = Projectile::set_shooter;
    let _: fn(&mut Projectile, Vec3) = Projectile::correct;
    let _: fn(&Projectile) -> Option<ShotRecord> = Projectile::record;
    let _: fn(&mut Projectile, &ShotRecord, f32) = Projectile::resume;
    let _: fn(&Projectile, &Tick<'_>, Handle<Node>, f32) -> Path = Projectile::predict;
    let _: fn(&Projectile) -> Flight = Projectile::flight;
}

fn shot() {
    implements! { Shot: Clone + Copy + Debug + Default + Send + Sync + Visit }
    let _: fn(&Shot) -> Vec3 = Shot::position;
    let _: fn(&Shot) -> Vec3 = Shot::velocity;
    let _: fn(&Shot) -> bool = Shot::is_sliding;
    let _: fn(&Shot) -> bool = Shot::is_stopped;
}

fn weapon() {
    implements! {
        Weapon: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! {
        Weapon:
        projectiles: Setting<Vec<Option<ModelResource>>>,
        fire_rate: Setting<f32>,
        automatic: Setting<bool>,
        spread: Setting<f32>,
        inherit_velocity: Setting<f32>,
        lock_angle: Setting<f32>,
        lock_range: Setting<f32>,
        model: Setting<Handle<Node>>,
    }
    let _: &'static str = Weapon::PROJECTILES;
    let _: &'static str = Weapon::FIRE_RATE;
    let _: &'static str = Weapon::AUTOMATIC;
    let _: &'static str = Weapon::SPREAD;
    let _: &'static str = Weapon::INHERIT_VELOCITY;
    let _: &'static str = Weapon::LOCK_ANGLE;
    let _: &'static str = Weapon::LOCK_RANGE;
    let _: &'static str = Weapon::MODEL;
    let _: fn(&mut Weapon) = Weapon::pull_trigger;
    let _: fn(&Weapon) -> usize = Weapon::selected;
    let _: fn(&mut Weapon, usize) = Weapon::select;
    let _: fn(&Weapon) -> Handle<Node> = Weapon::lock;
}
