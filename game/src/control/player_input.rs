//! What the controller at the keyboard does with a tick's input.

use super::{pawn_at, pawn_at_mut, pawn_holding, Cursor, Pawn, PlayerController};
use crate::{
    engine::*,
    input::{Action, Devices, Intent, Layout},
    math::{Vec2, Vec3},
    nodes,
    script::Tick,
    sweep::Filter,
};

/// How far off the line of sight a pawn may be and still be meant, as a share of its distance.
const PICK_CONE: f32 = 0.04;
/// The least that a pawn may be off the line of sight, in m.
const PICK_RADIUS: f32 = 0.6;

/// The player's feel for looking.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault)]
pub(crate) struct Look {
    #[default(0.25)]
    pub degrees_per_count: f32,
    /// At full tilt, before the pawn's `look_scale`.
    #[default(400.0)]
    pub stick_degrees_per_second: f32,
    pub invert: bool,
}

impl Look {
    /// Degrees left and up for mouse counts right and down.
    pub fn of_mouse(&self, counts: Vec2, pawn: &Pawn) -> Vec2 {
        self.scaled(-counts * self.degrees_per_count, pawn)
    }

    fn scaled(&self, degrees: Vec2, pawn: &Pawn) -> Vec2 {
        Vec2::new(degrees.x, if self.invert { -degrees.y } else { degrees.y }) * *pawn.look_scale
    }
}

/// The player's devices, with the bindings for the present pawn.
pub(crate) struct Seat<'a> {
    pub devices: &'a mut Devices,
    pub layout: &'a Layout,
    pub look: Look,
}

impl Seat<'_> {
    pub fn was_pressed(&self, action: Action) -> bool {
        self.devices.was_pressed(self.layout, action)
    }
}

impl PlayerController {
    pub(crate) fn may_switch(&self) -> bool {
        *self.allow_switching && !self.live.is_suspended
    }

    pub(crate) fn is_suspended(&self) -> bool {
        self.live.is_suspended
    }

    /// After a change of pawn, what is held needs a fresh press.
    pub(crate) fn settle_switch(&mut self, devices: &mut Devices) {
        if std::mem::take(&mut self.live.has_switched) {
            devices.require_fresh_presses();
        }
    }

    /// Switches and resets as the player asks.
    pub(crate) fn obey(&mut self, tick: &mut Tick, seat: &Seat) {
        if let Some(pawn) = self.asked_for(tick, seat).filter(|_| self.may_switch()) {
            self.take(tick, pawn);
        }
        if seat.was_pressed(Action::RESET) && *self.allow_reset && !self.live.is_suspended {
            pawn_at_mut(&mut tick.scene.graph, self.pawn()).map(Pawn::reset);
        }
    }

    /// Hands the pawn the player's intent. `seat` has the bindings of the pawn after any switch.
    pub(crate) fn steer(&mut self, tick: &mut Tick, seat: &mut Seat) {
        if self.live.is_suspended {
            seat.devices.require_fresh_presses();
        }
        let Some(pawn) = pawn_at(tick.graph(), self.pawn()) else { return };
        let mut intent = Intent::default();
        if !self.live.is_suspended {
            let is_locked = self.cursor(tick.graph()) == Cursor::Locked;
            intent = seat.devices.intent(seat.layout, tick.dt);
            let axis = |more: Action, less: Action| intent.value(more) - intent.value(less);
            let stick =
                Vec2::new(axis(Action::LOOK_LEFT, Action::LOOK_RIGHT), axis(Action::LOOK_UP, Action::LOOK_DOWN));
            intent.look = seat.look.of_mouse(seat.devices.look_counts(is_locked), pawn)
                + seat.look.scaled(stick * seat.look.stick_degrees_per_second * tick.dt, pawn);
            if is_locked {
                intent.pointer = Vec2::zeros();
            }
        }
        self.drive(&mut tick.scene.graph, intent);
    }

    /// The line of sight through the cursor, or through the crosshair if the cursor is locked.
    pub(crate) fn sight(&self, graph: &Graph, devices: &Devices) -> (Vec3, Vec3) {
        let is_centred = self.cursor(graph) == Cursor::Locked || devices.last_used_pad;
        (self.view().pose.position, self.view().ray(if is_centred { Vec2::zeros() } else { devices.pointer_in_view() }))
    }

    fn asked_for(&self, tick: &Tick, seat: &Seat) -> Option<Handle<Node>> {
        let (earlier, later) =
            tick.pawns().split_at(tick.pawns().iter().position(|&pawn| pawn == self.pawn()).unwrap_or(0));
        let mut others =
            later.iter().chain(earlier).copied().filter(|&pawn| pawn != self.pawn() && self.can_choose(tick, pawn));
        if seat.was_pressed(Action::NEXT_PAWN) {
            others.next()
        } else if seat.was_pressed(Action::PREVIOUS_PAWN) {
            others.next_back()
        } else if seat.was_pressed(Action::POSSESS) {
            self.pointed_at(tick, seat.devices)
        } else {
            self.choices(tick).nth(Action::PLACES.iter().position(|&place| seat.was_pressed(place))?)
        }
    }

    /// The pawn that the line of sight strikes, else the one in plain view that it passes nearest.
    fn pointed_at(&self, tick: &Tick, devices: &Devices) -> Option<Handle<Node>> {
        let (graph, filter) = (tick.graph(), Filter::ignoring(self.pawn()));
        let (eye, sight) = self.sight(graph, devices);
        let struck =
            tick.solids().ray(eye, sight * self.view().far, filter).map(|hit| pawn_holding(graph, hit.contact.body));
        let near = self.choices(tick).filter(|&pawn| pawn != self.pawn()).filter_map(|pawn| {
            let offset = nodes::pose(graph, pawn).position - eye;
            let (along, aside) = (offset.dot(&sight), offset.cross(&sight).norm());
            let is_meant = along > 0.0 && aside < PICK_RADIUS.max(along * PICK_CONE);
            (is_meant && tick.solids().ray(eye, offset * 0.98, filter.and_ignoring(pawn)).is_none())
                .then_some((pawn, aside / along))
        });
        struck
            .filter(|&pawn| self.can_choose(tick, pawn))
            .or_else(|| near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(pawn, _)| pawn))
    }
}

impl Pawn {
    /// The point that its view turns about at once with the mouse. An eased view has none.
    pub(crate) fn pivot(&self, graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
        let follows = *self.use_controller_yaw && *self.use_controller_pitch;
        let turning = [*self.head, if follows { node } else { Handle::NONE }]
            .into_iter()
            .find(|&node| graph.is_valid_handle(node))?;
        Some(nodes::pose(graph, turning).position)
    }
}
