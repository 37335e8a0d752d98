//! A weapon's tick: its pawn's buttons, the lock, and the shots that are due.

use super::{aiming::Aim, ammunition::Ammunition, muzzle::Muzzle, Weapon};
use fyrox::resource::model::ModelResourceExtension;
use pawnkit::{
    control::pawn_at,
    math::Random,
    motion::flight::{GravityFrame, ShotRecord},
    nodes,
    prelude::*,
    projectile::{Projectile, ShotPool},
    script::{EventKind, Fired, Subject},
};

/// How a shot would leave now, before any spread.
pub(super) struct Launch {
    pub record: ShotRecord,
    /// The part of its velocity that it has from the shooter.
    inherited: Vec3,
}

impl Weapon {
    /// Takes in the presses of the shooter's intent. Returns whether `fire` is held for automatic fire.
    pub(super) fn follow_intent(&mut self, graph: &Graph, shooter: Handle<Node>) -> bool {
        let Some(intent) = pawn_at(graph, shooter).map(Pawn::intent) else { return false };
        self.select(self.selected() + usize::from(intent.was_pressed(Action::NEXT_WEAPON)));
        if intent.was_pressed(Action::FIRE) {
            self.pull_trigger();
        }
        *self.automatic && intent.is_held(Action::FIRE)
    }

    pub(super) fn lock_and_fire(
        &mut self,
        tick: &mut Tick,
        ammunition: &Ammunition,
        shooter: Handle<Node>,
        is_held: bool,
    ) {
        let projectile = &ammunition.projectile;
        let due = self.live.cadence.shots_due(is_held, projectile.reload_time.max(1.0 / *self.fire_rate), tick.dt);
        let homes = *projectile.homing_acceleration > 0.0;
        // A player is shown the lock before firing.
        if due == 0 && !(homes && pawn_at(tick.graph(), shooter).is_some_and(Pawn::is_possessed)) {
            return;
        }
        let muzzle = Muzzle::new(tick, shooter);
        if homes {
            let lock = Aim::new(tick.graph(), &muzzle).lock(tick, *self.lock_angle, *self.lock_range);
            self.live.lock = lock.unwrap_or_default();
        }
        if due > 0 {
            let launch = self.launch(tick, ammunition, &muzzle);
            (0..due).for_each(|_| self.fire(tick, ammunition, shooter, &launch));
        }
    }

    pub(super) fn launch(&self, tick: &Tick, ammunition: &Ammunition, muzzle: &Muzzle) -> Launch {
        let flight = ammunition.projectile.flight();
        let speed = ammunition.speed();
        let position = muzzle.launch_point(tick, flight.radius);
        let way = Aim::new(tick.graph(), muzzle).direction(tick, position, speed, flight.gravity_scale);
        let way = held_within(way, muzzle.pose.forward(), self.max_aim_angle.to_radians());
        let inherited = velocity_of(tick.graph(), muzzle.shooter) * *self.inherit_velocity;
        Launch { record: ShotRecord { position, velocity: way * speed + inherited, flight }, inherited }
    }

    pub(super) fn scatter(&mut self, tick: &mut Tick) -> &mut Random {
        self.live.scatter.get_or_insert_with(|| Random::seeded(tick.new_seed()))
    }

    fn fire(&mut self, tick: &mut Tick, ammunition: &Ammunition, shooter: Handle<Node>, launch: &Launch) {
        let point = launch.record.position;
        let velocity = self.spread_out(tick, launch.record.velocity - launch.inherited) + launch.inherited;
        if tick.is_replaying() {
            return;
        }
        let mut node = Handle::NONE;
        if !*ammunition.projectile.pooled {
            node = self.instantiate(tick, ammunition, shooter, point, velocity);
        } else if let Some(pool) = ShotPool::in_level(tick) {
            let kind = pool.kind(&ammunition.name, &ammunition.projectile);
            pool.launch(kind, point, velocity, shooter);
        }
        if let Some(effects) = ShotPool::effects(tick) {
            effects.muzzle(&ammunition.projectile.payload, point, launch.inherited);
            self.live.recoil.kick();
        }
        tick.make_noise(shooter, point);
        tick.send_up(tick.node, fired(shooter, node, point));
        tick.record(EventKind::Fire, Subject::Named(&ammunition.name), shooter, point, ZERO);
    }

    /// `velocity`, turned to any part of the cone of `spread` alike.
    fn spread_out(&mut self, tick: &mut Tick, velocity: Vec3) -> Vec3 {
        let widest = self.spread.to_radians();
        let random = self.scatter(tick);
        let axis = direction(velocity.cross(&random.direction()));
        Quat::from_scaled_axis(axis * (widest * random.unit().sqrt())) * velocity
    }

    fn instantiate(
        &self,
        tick: &mut Tick,
        ammunition: &Ammunition,
        shooter: Handle<Node>,
        position: Vec3,
        velocity: Vec3,
    ) -> Handle<Node> {
        let frame = GravityFrame::of(tick.gravity_at(tick.pose().position));
        let rotation = frame.rotation(Angles::facing(frame.local(velocity)));
        let node = ammunition.prefab.instantiate(tick.scene);
        nodes::set_pose(&mut tick.scene.graph, node, Pose { position, rotation });
        if let Ok(projectile) = tick.scene.graph.try_get_script_of_mut::<Projectile>(node) {
            projectile.set_launch_velocity(velocity);
            projectile.set_target(self.live.lock);
            projectile.set_shooter(shooter);
        }
        node
    }
}

/// The unit vector nearest to `way` that is at most `radians` from `axis`.
fn held_within(way: Vec3, axis: Vec3, radians: f32) -> Vec3 {
    if axis.angle(&way) <= radians {
        return way;
    }
    Quat::from_scaled_axis(direction(axis.cross(&way)) * radians) * axis
}

fn velocity_of(graph: &Graph, shooter: Handle<Node>) -> Vec3 {
    let of_body = || nodes::dynamic_body(graph, shooter).map(|body| body.lin_vel());
    pawn_at(graph, shooter).map(Pawn::velocity).or_else(of_body).unwrap_or(ZERO)
}

#[allow(clippy::field_reassign_with_default, reason = "outside the kit, a message cannot be built in one go")]
fn fired(shooter: Handle<Node>, projectile: Handle<Node>, point: Vec3) -> Fired {
    let mut fired = Fired::default();
    fired.shooter = shooter;
    fired.projectile = projectile;
    fired.point = point;
    fired
}
