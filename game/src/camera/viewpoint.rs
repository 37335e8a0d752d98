use super::{
    drivers::{swing_of_last_tick, widened, Blend},
    swing::Swing,
};
use crate::{
    control::{pawn_at, PlayerController, View},
    engine::*,
    math::Angles,
};

/// How one controller's view follows its pawn.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Viewpoint {
    pub controller: Handle<Node>,
    pawn: Handle<Node>,
    /// The view of the tick before, to draw between the two.
    before: Option<View>,
    blend: Option<Blend>,
}

/// What the person behind a controller adds to its view in a tick.
#[derive(Clone, Copy, Debug, SmartDefault)]
pub(crate) struct Watcher {
    /// How many times wider than the pawn's own they like their view.
    #[default(1.0)]
    pub widening: f32,
    /// The control rotation before this tick's look.
    pub looked_from: Option<Angles>,
}

impl Viewpoint {
    pub fn of(controller: Handle<Node>) -> Self {
        Self { controller, ..Self::default() }
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    /// The view `share` of the way from the tick before to the last one, which had the view `now`.
    pub fn between(&self, now: View, share: f32) -> View {
        let before = self.before.unwrap_or(now);
        before.towards(&now, share, before.pose.towards(&now.pose, share).rotation)
    }

    /// Ends a tick of `dt`. Returns the controller's new view, and the tick's mouse look.
    pub fn follow(
        &mut self,
        graph: &Graph,
        controller: &PlayerController,
        watcher: Watcher,
        dt: f32,
    ) -> Option<(View, Option<Swing>)> {
        let pawn = pawn_at(graph, controller.pawn())?;
        let target = widened(pawn.last_view()?, pawn, watcher.widening);
        self.before = controller.last_view();
        let left = std::mem::replace(&mut self.pawn, controller.pawn());
        if left != self.pawn && left.is_some() {
            self.blend = self.before.map(Blend::from);
        }
        if let Some(blend) = self.blend {
            return Some((self.blended(blend, target, *controller.blend_time, dt), None));
        }
        self.before = self.before.filter(|_| !pawn.was_teleported());
        let Some((from, before)) = watcher.looked_from.zip(self.before.as_mut()) else { return Some((target, None)) };
        let swing = swing_of_last_tick(graph, (self.pawn, pawn), from, dt);
        before.pose = swing.map_or(before.pose, |swing| swing.apply(before.pose));
        Some((target, swing))
    }

    fn blended(&mut self, mut blend: Blend, target: View, duration: f32, dt: f32) -> View {
        let was_under_way = blend.has_begun();
        let view = blend.advance(&target, duration, dt);
        self.blend = view.map(|_| blend);
        // One that is over in its first tick is a cut.
        self.before = self.before.filter(|_| was_under_way || view.is_some());
        view.unwrap_or(target)
    }
}
