//! Which pawn a player asks for.

use super::local_player::LocalPlayer;
use crate::{
    collide::Filter,
    control::{pawn_holding, Cursor, PlayerController},
    engine::*,
    input::Action,
    math::{Vec2, Vec3},
    nodes,
    script::Tick,
};

/// How far off the line of sight a pawn may be and still be meant, as a share of its distance.
const PICK_CONE: f32 = 0.04;
/// The least that a pawn may be off the line of sight, in m.
const PICK_RADIUS: f32 = 0.6;

impl LocalPlayer {
    /// Switches pawn, or drops a new one, as this tick's presses ask.
    pub(super) fn choose_pawn(&mut self, tick: &mut Tick, controller: &mut PlayerController) {
        if !controller.may_switch() {
            return;
        }
        if let Some(pawn) = self.asked_for(tick, controller) {
            controller.take(tick, pawn);
        }
        if self.was_pressed(Action::NEXT_DROP) {
            self.dropper.choose_next();
        }
        if !self.was_pressed(Action::DROP_PAWN) {
            return;
        }
        if !tick.has_authority() {
            tick.hud().message("Only the host can drop a pawn");
            return;
        }
        let sight = self.line_of_sight(tick.graph(), controller);
        if let Some(pawn) = self.dropper.drop_at(tick, sight, controller.pawn()) {
            // It is taken in the next tick, when it has started and its keys are known.
            controller.possess(pawn);
        }
    }

    /// Through the cursor, or through the crosshair if the cursor is locked.
    fn line_of_sight(&self, graph: &Graph, controller: &PlayerController) -> (Vec3, Vec3) {
        let is_centred = controller.cursor(graph) == Cursor::Locked || self.devices.last_used_pad;
        let view = controller.outlook().steady;
        let pointer = if is_centred { Vec2::zeros() } else { self.devices.pointer_in_view() };
        (view.ray_start(pointer), view.ray(pointer))
    }

    fn asked_for(&self, tick: &Tick, controller: &PlayerController) -> Option<Handle<Node>> {
        let own = controller.pawn();
        let neighbours = || {
            let (earlier, later) =
                tick.pawns().split_at(tick.pawns().iter().position(|&pawn| pawn == own).unwrap_or(0));
            later.iter().chain(earlier).copied().filter(|&pawn| pawn != own && controller.can_choose(tick, pawn))
        };
        if self.was_pressed(Action::NEXT_PAWN) {
            neighbours().next()
        } else if self.was_pressed(Action::PREVIOUS_PAWN) {
            neighbours().next_back()
        } else if self.was_pressed(Action::POSSESS) {
            self.pointed_at(tick, controller)
        } else {
            controller.choices(tick).nth(Action::PLACES.iter().position(|&place| self.was_pressed(place))?)
        }
    }

    /// The pawn that the line of sight strikes, else the one in plain view that it passes nearest.
    fn pointed_at(&self, tick: &Tick, controller: &PlayerController) -> Option<Handle<Node>> {
        let graph = tick.graph();
        let filter = Filter::ignoring(controller.pawn());
        let (eye, sight) = self.line_of_sight(graph, controller);
        let hit = tick.solids().ray(eye, sight * controller.view().far, filter);
        let struck = hit.map(|hit| pawn_holding(graph, hit.contact.body));
        let near = controller.choices(tick).filter(|&pawn| pawn != controller.pawn()).filter_map(|pawn| {
            let offset = nodes::pose(graph, pawn).position - eye;
            let along = offset.dot(&sight);
            let aside = offset.cross(&sight).norm();
            let is_meant = along > 0.0 && aside < PICK_RADIUS.max(along * PICK_CONE);
            let is_in_view = || tick.solids().ray(eye, offset * 0.98, filter.and_ignoring(pawn)).is_none();
            (is_meant && is_in_view()).then_some((pawn, aside / along))
        });
        let nearest = || near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(pawn, _)| pawn);
        struck.filter(|&pawn| controller.can_choose(tick, pawn)).or_else(nearest)
    }
}
