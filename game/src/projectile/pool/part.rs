//! The pool's tick, and its frame.

use super::{
    fields::{Outcome, Report, State},
    shots::PooledShot,
    ShotPool,
};
use pawnkit::{
    motion::flight::{Airspace, ShotEvent},
    prelude::*,
    projectile::Striker,
    script::{EventKind, Frame, Runs, Subject},
};

/// A shot's glow is so many times as wide as the shot.
const GLOW: f32 = 1.5;
/// One shot in so many is looked at, to guess how many are in the air.
const SAMPLE: usize = 61;

impl ScriptTrait for ShotPool {}

impl Part for ShotPool {
    const PHASE: Phase = Phase::Projectiles;
    const RUNS: Runs = Runs::Apart;

    fn start(&mut self, tick: &mut Tick) {
        if tick.is_presented() {
            self.live.add_missing_nodes(tick);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.live.fly(tick);
        if tick.is_presented() {
            self.live.show_reports();
        }
        self.live.deliver_payloads(tick);
    }

    fn present(&mut self, tick: &mut Tick) {
        self.live.add_missing_nodes(tick);
        self.live.effects.present(tick);
    }

    fn draw(&mut self, tick: &mut Tick, frame: Frame) {
        let ago = frame.ago;
        let State { kinds, shots, sprites, effects, .. } = &mut *self.live;
        sprites.begin(&frame);
        effects.draw(sprites, ago);
        for PooledShot { shot, kind, age, .. } in shots.all() {
            let Some(settings) = kinds.get(*kind) else { continue };
            let trail_time = if shot.is_stopped() { 0.0 } else { *settings.payload.trail_time };
            let head = shot.position() - shot.velocity() * ago.min(*age);
            let tail = shot.velocity() * -trail_time.min(age - ago).max(0.0);
            sprites.add(head, tail, settings.flight.radius * GLOW, *settings.payload.color);
        }
        sprites.write(tick.graph());
    }
}

impl State {
    /// Flies every shot, and drops those that have ended or left the world.
    fn fly(&mut self, tick: &Tick) {
        let kill_height = tick.kill_height();
        let airspace = Airspace::during(tick, Filter::default());
        let dt = tick.dt;
        self.courses.clear();
        self.courses.extend(self.kinds.courses());
        let flying = self.shots.all().iter().step_by(SAMPLE).filter(|it| !it.shot.is_stopped()).count() * SAMPLE;
        self.volley.fly(
            self.shots.all_mut(),
            flying,
            &mut self.reports,
            |PooledShot { shot, kind, shooter, age }, reports| {
                let Some(course) = self.courses.get(kind.0 as usize) else { return false };
                let mut report = |outcome: Outcome| reports.push(Report { kind: *kind, shooter: *shooter, outcome });
                if !shot.lies_undisturbed(&course.flight, &airspace) {
                    let mut airspace = airspace;
                    airspace.filter = course.flight.filter(Handle::NONE, *shooter, *age);
                    airspace.see_as(*shooter);
                    shot.fly(&course.flight, &airspace, dt, |_, _| ZERO, |event| report(Outcome::Flew(event)));
                }
                *age += dt;
                let has_ended = course.ends(shot, *age);
                if has_ended {
                    report(Outcome::Ended { position: shot.position(), age: *age });
                }
                !has_ended && shot.is_in_world(kill_height)
            },
        );
    }

    fn deliver_payloads(&mut self, tick: &mut Tick) {
        for Report { kind, shooter, outcome } in self.reports.drain(..) {
            let Some(settings) = self.kinds.get(kind) else { continue };
            let who = Striker::named(&settings.name, shooter, settings.kilograms);
            if let Outcome::Flew(ShotEvent::Struck(strike)) = outcome {
                settings.payload.strike(tick, who, &strike);
            } else if let Outcome::Flew(ShotEvent::Stopped(position)) = outcome {
                tick.record(EventKind::Stop, Subject::Named(&settings.name), Handle::NONE, position, ZERO);
            } else if let Outcome::Ended { position, age } = outcome {
                settings.payload.burst(tick, who, position, settings.flight.filter(Handle::NONE, shooter, age));
            }
        }
    }

    fn show_reports(&mut self) {
        for Report { kind, outcome, .. } in &self.reports {
            let Some(settings) = self.kinds.get(*kind) else { continue };
            match outcome {
                Outcome::Flew(ShotEvent::Struck(strike)) => self.effects.impact(&settings.payload, strike),
                Outcome::Flew(_) => {}
                Outcome::Ended { position, .. } => self.effects.burst(&settings.payload, *position),
            }
        }
    }

    fn add_missing_nodes(&mut self, tick: &mut Tick) {
        self.effects.add_missing_nodes(&mut tick.scene.graph, tick.node);
        self.sprites.add_missing_meshes(tick);
    }
}
