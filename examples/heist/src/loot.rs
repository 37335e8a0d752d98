use crate::{thieves, Tally};
use pawnkit::{
    ai::Guard,
    nodes,
    parts::replay,
    prelude::*,
    script::{Hit, Unsent},
};

/// How near a thief's middle must come, in m.
const REACH: f32 = 1.3;
/// In degrees a second.
const SPIN: f64 = 90.0;

/// Gold that a thief takes by walking into it. That heals them, and brings the guards.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "7b1d4c82-96e3-4f0a-b5d7-3a8c2e61f904")]
#[visit(optional)]
pub struct Loot {
    /// Guards within so many m come to look.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(30.0.into())]
    pub alarm_range: Setting<f32>,
    /// The health that it gives back.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(50.0.into())]
    pub heals: Setting<f32>,
    /// A child that turns until it is taken.
    pub model: Setting<Handle<Node>>,
    /// A Sound that is played as it is taken, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    is_taken: Live<bool>,
    #[reflect(hidden)]
    is_shown_taken: Unsent<bool>,
}

impl Loot {
    pub fn is_taken(&self) -> bool {
        *self.is_taken
    }

    fn sound_alarm(&self, tick: &mut Tick) {
        let here = tick.pose().position;
        let is_near =
            |&guard: &Handle<Node>| (nodes::pose(tick.graph(), guard).position - here).norm() < *self.alarm_range;
        let guards: Vec<Handle<Node>> = tick.all::<Guard>().map(|(node, _)| node).filter(is_near).collect();
        for &guard in &guards {
            tick.with_script(guard, |guard: &mut Guard, _| guard.alert(here));
        }
        tick.hud().message(if guards.is_empty() { "Gold!" } else { "Gold! The guards are coming" });
    }
}

impl ScriptTrait for Loot {}

impl Part for Loot {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let here = tick.pose().position;
        let is_near = |&thief: &Handle<Node>| (nodes::centre(tick.graph(), thief) - here).norm() < REACH;
        let Some(thief) = thieves(tick).map(|(node, _)| node).find(is_near).filter(|_| !self.is_taken()) else {
            return;
        };
        *self.is_taken = true;
        tick.hit(thief, Hit::new(-*self.heals, tick.node));
        Tally::with(tick, Tally::add_gold);
        self.sound_alarm(tick);
    }

    fn present(&mut self, tick: &mut Tick) {
        let is_taken = self.is_taken();
        let graph = &mut tick.scene.graph;
        if !std::mem::replace(&mut *self.is_shown_taken, is_taken) && is_taken {
            replay(graph, *self.sound, 1.6);
        }
        let Ok(model) = graph.try_get_node_mut(*self.model) else { return };
        if model.visibility() == is_taken {
            model.set_visibility(!is_taken);
        }
        if !is_taken {
            model.set_rotation(Angles::from_yaw((tick.time * SPIN % 360.0) as f32).rotation());
        }
    }

    fn check(&self, check: &mut Check) {
        check.optional_child("model", *self.model);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.circle(gizmos.pose().position, UP, REACH);
        gizmos.circle(gizmos.pose().position, UP, *self.alarm_range);
    }
}
