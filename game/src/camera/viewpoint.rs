//! The chain from a camera to a controller's view.

use super::{hiding::model_to_hide, mouse_look::swing_of_last_tick, swing::Swing};
use crate::{
    control::{pawn_at, Cursor, PlayerController},
    engine::*,
    math::Angles,
    nodes,
    script::{Schedule, Tick},
    view::{Blend, Shot, View, ViewOffer},
};

/// How one controller's view follows its pawn, or the camera that it is offered.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Viewpoint {
    pub controller: Handle<Node>,
    pawn: Handle<Node>,
    offer: Option<ViewOffer>,
    is_in_cutscene: bool,
    /// The view of the tick before, to draw between the two.
    before: Option<View>,
    blend: Option<Blend>,
    /// Without one, it is the controller's.
    blend_time: Option<f32>,
    /// The node that the view began at, and the model that it is inside.
    pub camera: Handle<Node>,
    pub hidden: Handle<Node>,
}

/// What the person behind a controller adds to its view in a tick.
#[derive(Clone, Copy, Debug, SmartDefault)]
pub(crate) struct Watcher {
    /// How many times wider than the pawn's own they like their view, and how many times the shake.
    #[default(1.0)]
    pub widening: f32,
    #[default(1.0)]
    pub shake: f32,
    #[default(16.0 / 9.0)]
    pub aspect: f32,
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

    /// Ends a tick of `dt`, and gives the controller its new view. Returns the tick's mouse look.
    pub fn follow(
        &mut self,
        (tick, scripts): (&mut Tick, &Schedule),
        controller: &mut PlayerController,
        watcher: Watcher,
        dt: f32,
    ) -> Option<Swing> {
        pawn_at(tick.graph(), controller.pawn())?.last_view()?;
        self.before = controller.last_view();
        self.choose_camera(tick, controller);
        let mut shot = self.first_shot(tick.graph(), watcher, dt)?;
        scripts.drive_view(tick, &mut shot);

        let pawn = pawn_at(tick.graph(), self.pawn)?;
        if watcher.widening != 1.0 && *pawn.cursor == Cursor::Locked && !shot.is_directed {
            shot.view = shot.view.widened(watcher.widening);
        }
        let was_blending = self.is_blending();
        let steady = self.blended(shot.view, self.blend_time.unwrap_or(*controller.blend_time), dt);
        let outlook = controller.outlook_mut();
        let body = if self.is_in_cutscene { steady.pose } else { nodes::pose(tick.graph(), self.pawn) };
        for &(point, strength) in &tick.shared.directions.jolts {
            outlook.shake.jolt(strength, (point - body.position).norm());
        }
        let view = outlook.shake.shaken(steady, watcher.shake, dt);
        outlook.steady = steady;
        outlook.directed = shot.is_directed.then_some(shot.view.pose);
        outlook.camera = self.offer.unwrap_or_default().camera;
        controller.set_view(Some(view));
        self.camera = shot.camera;
        self.hidden = model_to_hide(tick, pawn, view.pose.position);

        self.before = self.before.filter(|_| was_blending || !pawn.was_teleported());
        let (from, before) =
            watcher.looked_from.zip(self.before.as_mut()).filter(|_| !was_blending && !shot.is_directed)?;
        let swing = swing_of_last_tick(tick.graph(), (self.pawn, pawn), from, dt)?;
        before.pose = swing.apply(before.pose);
        Some(swing)
    }

    /// Begins a blend if that is another than in the last tick.
    fn choose_camera(&mut self, tick: &Tick, controller: &mut PlayerController) {
        let is_usable = |offer: &ViewOffer| view_through(tick.graph(), offer.camera).is_some();
        let cutscene = controller.outlook().cutscene.filter(is_usable);
        controller.outlook_mut().cutscene = cutscene;
        let offers =
            tick.shared.directions.offers.iter().filter(|(pawn, offer)| *pawn == controller.pawn() && is_usable(offer));
        let offer = cutscene.or(offers.map(|&(_, offer)| offer).max_by_key(|offer| (offer.priority, offer.since)));

        let left_pawn = std::mem::replace(&mut self.pawn, controller.pawn());
        let left = std::mem::replace(&mut self.offer, offer);
        let has_cutscene_ended = std::mem::replace(&mut self.is_in_cutscene, cutscene.is_some()) && cutscene.is_none();
        let has_other_camera = left.map(|left| left.camera) != offer.map(|offer| offer.camera);
        let has_other_pawn = left_pawn != self.pawn && cutscene.is_none();
        if left_pawn.is_some() && (has_other_camera || has_other_pawn) {
            self.blend = self.before.map(|_| Blend::leaving(controller.outlook().steady));
            let cause = if has_cutscene_ended { left } else { offer.or(left) };
            self.blend_time = cause.filter(|_| !has_other_pawn).map(|cause| cause.blend_time);
        }
    }

    fn first_shot(&self, graph: &Graph, watcher: Watcher, dt: f32) -> Option<Shot> {
        let source = self.offer.map_or(self.pawn, |offer| offer.camera);
        let view = match self.offer {
            Some(_) => view_through(graph, source)?,
            None => pawn_at(graph, source)?.last_view()?,
        };
        let camera = pawn_at(graph, source).map(|pawn| *pawn.camera).filter(|&camera| graph.is_valid_handle(camera));
        let Self { controller, pawn, .. } = *self;
        let is_directed = source != pawn;
        Some(Shot {
            controller,
            pawn,
            aspect: watcher.aspect,
            is_directed,
            ..Shot::new(view, camera.unwrap_or(source), dt)
        })
    }

    fn blended(&mut self, target: View, duration: f32, dt: f32) -> View {
        let Some(mut blend) = self.blend else { return target };
        let was_under_way = blend.has_begun();
        let view = blend.advance(&target, duration, dt);
        self.blend = view.map(|_| blend);
        // One that is over in its first tick is a cut.
        self.before = self.before.filter(|_| was_under_way || view.is_some());
        view.unwrap_or(target)
    }
}

/// A pawn or a Camera node.
fn view_through(graph: &Graph, node: Handle<Node>) -> Option<View> {
    let view = View::of_pawn(graph, node).or_else(|| View::of_camera(graph, node));
    view.filter(|view| nodes::is_live(graph, node) && view.is_usable())
}
