//! A projectile's tick: what scripts asked for, the flight, the node and the news.

use super::Projectile;
use crate::{
    nodes,
    prelude::*,
    projectile::{
        homing::Quarry,
        payload::Striker,
        pool::is_in_world,
        shot::{self, News},
        world::World,
        Flight, Path, Shot, ShotPool, ShotRecord,
    },
    script::{EventKind, Stopped, Subject},
};

/// A homing shot that starts slower than this, in m/s, speeds up to it.
const SLOWEST_CRUISE: f32 = 10.0;

impl Projectile {
    pub(super) fn fly(&mut self, tick: &mut Tick) {
        if nodes::dynamic_body(tick.graph(), tick.node).is_some() {
            return;
        }
        let (flight, pose) = (self.flight(), tick.pose());
        let mut shot = self.take_requests(tick, &flight, &pose);
        let (from, quarry) = (shot.position(), self.quarry(tick));
        let pushed = std::mem::take(&mut self.live.force) / self.mass.max(1e-6);
        let (world, gravity) = (World::of(tick, self.filter(tick.node)), tick.gravity() * flight.gravity_scale);
        let push = |shot: &Shot, seconds: f32| {
            pushed + quarry.map_or(ZERO, |quarry| quarry.steer(shot.position(), shot.velocity(), gravity, seconds))
        };
        shot.fly(&flight, &world, tick.dt, push, |news| self.live.news.push(news));

        self.live.shot = Some(shot);
        self.live.age += tick.dt;
        self.live.has_ended = (*self.lifetime > 0.0 && self.live.age >= *self.lifetime)
            || (*self.remove_when_stopped && shot.is_stopped());
        self.place(tick, &shot, pose);
        if !self.live.news.is_empty()
            || self.live.has_ended
            || (*self.payload.trail_time > 0.0 && from != shot.position())
        {
            self.tell(tick, from, shot.position());
        }
    }

    /// Removal waits until now, so that the node's scripts have heard of its last hit, and may have saved it.
    pub(super) fn remove_if_ended(&mut self, tick: &mut Tick) {
        let is_saved = self.live.new_velocity.is_some() && (*self.lifetime == 0.0 || self.live.age < *self.lifetime);
        let is_lost = self.live.shot.is_some_and(|shot| !is_in_world(shot.position(), tick.shared.kill_height));
        if ((self.live.has_ended && !is_saved) || is_lost) && tick.node != tick.graph().get_root() {
            tick.scene.graph.remove_node(tick.node);
        }
    }

    /// The shot as this tick finds it, after all that scripts asked for.
    fn take_requests(&mut self, tick: &Tick, flight: &Flight, pose: &Pose) -> Shot {
        let mut shot = self.live.shot.unwrap_or_else(|| {
            let velocity = self.live.new_velocity.take().unwrap_or(self.launch_velocity(pose.rotation));
            let [position, velocity] = *self.live.launch.get_or_insert([pose.position, velocity]);
            let mut path = Path::default();
            ShotRecord { position, velocity, flight: *flight }.predict_into(
                &mut path,
                &World::frozen(tick, self.filter(tick.node)),
                self.live.behind_by,
            );
            (self.live.age, self.live.placed_at, self.live.cruise_speed) =
                (self.live.behind_by, pose.position, velocity.norm());
            self.live.visual_offset = position - path.end.position();
            path.end
        });
        let state = &mut *self.live;
        let was_moved = (pose.position - state.placed_at).amax() > 1e-4 + 4.0 * f32::EPSILON * pose.position.amax();
        if let Some(position) = state.correction.or(was_moved.then_some(pose.position)) {
            state.visual_offset += state.correction.take().map_or(ZERO, |_| shot.position() - position);
            shot.shift(position - shot.position());
            shot.support_seen = u32::MAX;
        }
        if state.new_velocity.is_some() || (state.force != ZERO && shot.is_stopped()) {
            shot.set_velocity(flight.capped(flight.in_plane(state.new_velocity.take().unwrap_or(ZERO))));
            shot.state = shot::State::Flying;
        }
        if std::mem::take(&mut state.wants_stop) && !(shot.is_stopped() && shot.support.is_none()) {
            shot.stop(Handle::NONE);
            state.news.push(News::Stopped(shot.position()));
        }
        shot
    }

    fn quarry(&mut self, tick: &Tick) -> Option<Quarry> {
        let is_homing = *self.homing_acceleration > 0.0 && nodes::is_live(tick.graph(), *self.homing_target);
        let position = is_homing.then(|| nodes::centre(tick.graph(), *self.homing_target));
        let before = std::mem::replace(&mut self.live.target_was_at, position);
        Some(Quarry {
            position: position?,
            velocity: (position? - before.or(position)?) / tick.dt,
            cruise_speed: if *self.max_speed > 0.0 {
                *self.max_speed
            } else {
                self.live.cruise_speed.max(SLOWEST_CRUISE)
            },
            most_acceleration: *self.homing_acceleration,
        })
    }

    fn place(&mut self, tick: &mut Tick, shot: &Shot, mut pose: Pose) {
        let heading = if *self.rotation_remains_vertical { horizontal(shot.velocity()) } else { shot.velocity() };
        if *self.rotation_follows_velocity && !shot.is_stopped() && heading.norm() > 1e-3 {
            pose.rotation = Angles::facing(heading).rotation();
        }
        (pose.position, self.live.placed_at) = (shot.position(), shot.position());
        tick.set_pose(pose);
        if self.live.visual_offset != ZERO && *self.visual != tick.node {
            let eased = self.live.visual_offset * (1.0 - ease(*self.visual_ease_rate, tick.dt));
            self.live.visual_offset = if eased.amax() < 1e-4 { ZERO } else { eased };
            if let Ok(visual) = tick.scene.graph.try_get_node_mut(*self.visual) {
                let rest = *self.live.visual_rest.get_or_insert(**visual.local_transform().position());
                visual.set_position(rest + pose.rotation.inverse() * self.live.visual_offset);
            }
        }
    }

    fn tell(&mut self, tick: &mut Tick, from: Vec3, to: Vec3) {
        let (node, filter) = (tick.node, self.filter(tick.node));
        let who = Striker { name: Subject::Node(node), node, shooter: self.live.shooter, kilograms: *self.mass };
        ShotPool::with(tick, |pool, tick| {
            pool.effects().trail(&self.payload, from, to, *self.radius);
            for news in self.live.news.drain(..) {
                match news {
                    News::Struck(strike) => self.payload.strike(tick, pool.effects(), who, &strike),
                    News::Stopped(position) => {
                        tick.send_to(node, Stopped { projectile: node, position });
                        tick.record(EventKind::Stop, who.name, Handle::NONE, position, ZERO);
                    }
                }
            }
            if self.live.has_ended {
                self.payload.burst(tick, pool.effects(), who, to, filter);
            }
        });
    }
}
