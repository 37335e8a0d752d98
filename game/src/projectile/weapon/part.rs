//! What the kit and the editor call.

use super::{
    ammunition::{Ammunition, Magazine},
    muzzle::{shooter_of, Muzzle},
    Weapon,
};
use pawnkit::{
    control::pawn_at,
    motion::flight::{Airspace, ShotRecord},
    prelude::*,
    projectile::ShotPool,
};

/// The first so many points of an arc would be right before the eye.
const HIDDEN_ARC_POINTS: usize = 2;

impl ScriptTrait for Weapon {}

impl Part for Weapon {
    const PHASE: Phase = Phase::Weapons;

    fn start(&mut self, tick: &mut Tick) {
        // Both are made ready now, and not at whichever weapon's first shot.
        ShotPool::in_level(tick);
        self.scatter(tick);
        // Its prefabs may have been saved since they were read.
        self.live.magazine = Magazine::default();
        if tick.was_put_back() {
            self.live.recoil.measure_afresh();
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let shooter = shooter_of(tick.graph(), tick.node);
        let is_held = self.follow_intent(tick.graph(), shooter);
        self.live.lock = Handle::NONE;
        let mut magazine = std::mem::take(&mut self.live.magazine);
        if let Some(ammunition) = magazine.load(&self.projectiles, self.selected()) {
            self.lock_and_fire(tick, ammunition, shooter, is_held);
        }
        self.live.magazine = magazine;
    }

    fn present(&mut self, tick: &mut Tick) {
        let shooter = shooter_of(tick.graph(), tick.node);
        self.live.recoil.present(tick, *self.model, shooter);
        if pawn_at(tick.graph(), shooter).is_some_and(|pawn| tick.is_here(pawn.controller())) {
            self.show_arc(tick, shooter);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(
            !self.projectiles.is_empty(),
            "`projectiles` is empty, so it fires nothing. Add a prefab from data/projectiles.",
        );
        for (index, prefab) in self.projectiles.iter().enumerate() {
            match Ammunition::read(prefab.as_ref()) {
                Ok(Ammunition { name, complaints, .. }) => {
                    for complaint in complaints {
                        check.fault(format_args!("in its prefab \"{name}\", {complaint}"));
                    }
                }
                Err(problem) => check.fault(format_args!("`projectiles[{index}]` {problem}")),
            }
        }
        check.optional_child("model", *self.model);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let muzzle = gizmos.pose();
        let filter = Filter::ignoring(shooter_of(gizmos.graph, gizmos.node));
        let gravity = *gizmos.graph.physics.gravity;
        for ammunition in self.projectiles.iter().filter_map(|prefab| Ammunition::read(prefab.as_ref()).ok()) {
            let projectile = &ammunition.projectile;
            let velocity = muzzle.forward() * ammunition.speed();
            let record = ShotRecord { position: muzzle.position, velocity, flight: projectile.flight() };
            gizmos.color = *projectile.payload.color;
            gizmos.path(record.predict(gizmos.solids(), gravity, filter, projectile.preview_seconds()).points);
        }
    }
}

impl Weapon {
    fn show_arc(&mut self, tick: &mut Tick, shooter: Handle<Node>) {
        let selected = self.selected_prefab().and_then(|prefab| self.live.magazine.get(prefab));
        let Some(ammunition) = selected.filter(|ammunition| *ammunition.projectile.show_arc) else { return };
        let seconds = ammunition.projectile.preview_seconds();
        let muzzle = Muzzle::new(tick, shooter);
        let record = self.launch(tick, ammunition, &muzzle).record;
        record.predict_into(&mut self.live.arc, &Airspace::frozen(tick, muzzle.filter()), seconds);
        if let Some(effects) = ShotPool::effects(tick) {
            effects.dots(self.live.arc.points.iter().copied().skip(HIDDEN_ARC_POINTS));
        }
    }
}
