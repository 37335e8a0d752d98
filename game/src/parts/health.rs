use pawnkit::{
    control::{pawn_at, pawn_at_mut},
    nodes,
    prelude::*,
    script::{Damaged, Died, EventKind, Hit, Respawned, Subject},
};

const BAR: Color = Color::opaque(236, 76, 70);
const HURT: Color = Color::from_rgba(200, 20, 10, 50);
const DEAD: Color = Color::from_rgba(70, 0, 0, 120);
/// Seconds that the view is tinted for after a hit.
const FLASH: f32 = 0.15;
/// Less than any tick, in seconds, so that a wait that is over but for a rounding is over.
const ROUNDING: f64 = 1e-4;

/// Lets the pawn or prop that it is under be hurt and killed. Hits and bursts take their `damage` off it.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "e697399d-65ce-48dd-8866-f4b621a0d6f3")]
#[visit(optional)]
pub struct Health {
    /// How much it has when it is whole, in the units of a shot's `damage`.
    #[reflect(min_value = 0.001, max_value = 10000000.0)]
    #[default(100.0.into())]
    pub max: Setting<f32>,
    /// It takes no damage from a shooter whose Health has the same team. 0 is no team.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub team: Setting<u32>,
    /// Seconds until a dead pawn comes back whole, at its reset point.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(3.0.into())]
    pub respawn_time: Setting<f32>,
    /// Turn it off for a pawn that stays dead. A prop always does.
    #[default(true.into())]
    pub respawns: Setting<bool>,
    /// Whether what stays dead is disabled, and so gone. A pawn that a player has is left lying.
    #[default(true.into())]
    pub vanishes: Setting<bool>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// `None` is whole, whatever `max` is.
    current: Option<f32>,
    /// How many seconds it has been dead for.
    dead_for: Option<f64>,
    killer: Handle<Node>,
    /// How many times it has been hurt, and how many of those have been shown.
    hurts: u32,
    hurts_shown: u32,
}

#[allow(clippy::field_reassign_with_default, reason = "outside the kit, a message cannot be built in one go")]
impl Health {
    /// The node with the Health of the pawn or prop `owner`: itself, or the first under it that is its own.
    pub fn node_of(graph: &Graph, owner: Handle<Node>) -> Option<Handle<Node>> {
        graph.try_get_node(owner).ok()?;
        let mut all = graph.traverse_iter(owner).filter(|(_, node)| node.has_script::<Self>()).map(|(node, _)| node);
        all.find(|&node| node == owner || Self::owner(graph, node) == owner)
    }

    /// The Health of a pawn or prop.
    pub fn of(graph: &Graph, owner: Handle<Node>) -> Option<&Self> {
        graph.try_get_script_of(Self::node_of(graph, owner)?).ok()
    }

    /// The same, to change.
    pub fn of_mut(graph: &mut Graph, owner: Handle<Node>) -> Option<&mut Self> {
        graph.try_get_script_of_mut(Self::node_of(graph, owner)?).ok()
    }

    /// Whose the Health on `node` is: the nearest pawn or rigid body at or above it, or else its parent.
    pub fn owner(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        let is_whole = |&above: &Handle<Node>| graph[above].is_rigid_body() || pawn_at(graph, above).is_some();
        let parent = || nodes::lineage(graph, node).nth(1).filter(|&parent| parent != graph.get_root());
        nodes::lineage(graph, node).find(is_whole).or_else(parent).unwrap_or(node)
    }

    /// How much it has left.
    pub fn current(&self) -> f32 {
        self.live.current.map_or(*self.max, |current| current.min(*self.max))
    }

    /// Gives it so much, with no message. At 0 it dies in the next tick. The dead need [`Self::revive`].
    pub fn set_current(&mut self, amount: f32) {
        if !self.is_dead() && !amount.is_nan() {
            self.live.current = (amount < *self.max).then_some(amount.max(0.0));
        }
    }

    /// Whether it has died, and is not yet back.
    pub fn is_dead(&self) -> bool {
        self.live.dead_for.is_some()
    }

    /// Makes the dead whole again where they are. Call it through `tick.with_script`.
    pub fn revive(&mut self, tick: &mut Tick) {
        if !self.is_dead() {
            return;
        }
        let owner = Self::owner(tick.graph(), tick.node);
        let killer = std::mem::take(&mut *self.live).killer;
        pawn_at_mut(&mut tick.scene.graph, owner).into_iter().for_each(|pawn| pawn.set_dead(false));
        if !tick.graph()[owner].is_enabled() {
            tick.scene.graph[owner].set_enabled(true);
        }
        let mut respawned = Respawned::default();
        respawned.victim = owner;
        tell(tick, respawned, EventKind::Respawn, owner, killer);
    }

    fn take(&mut self, tick: &mut Tick, owner: Handle<Node>, hit: Hit) {
        if hit.damage.is_nan() {
            let name = nodes::name(tick.graph(), owner);
            return tick.report(format!("Health of \"{name}\": a hit of NaN damage was left out. Give it a number."));
        }
        let before = self.current();
        if hit.damage < 0.0 || !self.is_ally(tick.graph(), owner, hit.shooter) {
            self.set_current(before - hit.damage);
        }
        if self.current() == before {
            return;
        }
        self.live.hurts += u32::from(self.current() < before);
        self.live.killer = hit.shooter;
        let mut damaged = Damaged::default();
        damaged.victim = owner;
        damaged.cause = hit.shooter;
        damaged.amount = before - self.current();
        damaged.left = self.current();
        tell(tick, damaged, EventKind::Damage, owner, hit.shooter);
        self.die_if_spent(tick, owner);
    }

    /// A running script cannot be found in its node, so its own owner is asked about apart.
    fn is_ally(&self, graph: &Graph, owner: Handle<Node>, shooter: Handle<Node>) -> bool {
        *self.team != 0 && (shooter == owner || Self::of(graph, shooter).is_some_and(|other| *other.team == *self.team))
    }

    fn die_if_spent(&mut self, tick: &mut Tick, owner: Handle<Node>) {
        if self.current() > 0.0 || self.is_dead() {
            return;
        }
        self.live.dead_for = Some(0.0);
        pawn_at_mut(&mut tick.scene.graph, owner).into_iter().for_each(|pawn| pawn.set_dead(true));
        let mut died = Died::default();
        died.victim = owner;
        died.cause = self.live.killer;
        tell(tick, died, EventKind::Death, owner, self.live.killer);
    }

    fn comes_back(&self, graph: &Graph, owner: Handle<Node>) -> bool {
        *self.respawns && pawn_at(graph, owner).is_some()
    }
}

fn tell(tick: &mut Tick, message: impl ScriptMessagePayload, kind: EventKind, owner: Handle<Node>, by: Handle<Node>) {
    tick.send(message);
    tick.record(kind, Subject::Node(owner), by, nodes::pose(tick.graph(), owner).position, ZERO);
}

impl ScriptTrait for Health {}

impl Part for Health {
    const PHASE: Phase = Phase::Controllers;

    fn tick(&mut self, tick: &mut Tick) {
        let Some(before) = self.live.dead_for else { return };
        let dead_for = *self.live.dead_for.insert(before + f64::from(tick.dt));
        let owner = Self::owner(tick.graph(), tick.node);
        if !self.comes_back(tick.graph(), owner) {
            // Not in the tick after its death, so that its own scripts hear of that.
            if before > 0.0 && *self.vanishes && !pawn_at(tick.graph(), owner).is_some_and(Pawn::is_possessed) {
                tick.scene.graph[owner].set_enabled(false);
            }
        } else if dead_for + ROUNDING >= f64::from(*self.respawn_time) && tick.has_authority() {
            self.revive(tick);
            pawn_at_mut(&mut tick.scene.graph, owner).into_iter().for_each(Pawn::reset);
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let owner = Self::owner(tick.graph(), tick.node);
        self.die_if_spent(tick, owner);
        for place in 0.. {
            let Some(hit) = tick.hits_on(owner).nth(place).filter(|_| !self.is_dead()) else { break };
            self.take(tick, owner, hit);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let hurts = self.live.hurts;
        let was_hurt = std::mem::replace(&mut self.live.hurts_shown, hurts) < hurts;
        let owner = Self::owner(tick.graph(), tick.node);
        if !pawn_at(tick.graph(), owner).is_some_and(|pawn| tick.is_here(pawn.controller())) {
            return;
        }
        // Longer than a tick, so that it is not made afresh in each.
        let moment = 1.5 * tick.dt;
        tick.hud_for(owner).bar("Health", self.current() / *self.max).color(BAR).lasting(moment);
        if was_hurt {
            tick.hud_for(owner).tint("Hurt", HURT).lasting(FLASH);
        }
        let Some(dead_for) = self.live.dead_for else { return };
        let wait = (f64::from(*self.respawn_time) - dead_for).ceil();
        let words = if *self.respawns { format!("You died. Back in {wait}") } else { "You died".to_owned() };
        tick.hud_for(owner).tint("Dead", DEAD).lasting(0.0);
        tick.hud_for(owner).message("Dead").label(&words).lasting(0.0);
    }

    fn check(&self, check: &mut Check) {
        let graph = check.graph;
        let owner = Self::owner(graph, check.node);
        let can_be_hit = pawn_at(graph, owner).is_some() || graph.traverse_iter(owner).any(|(_, it)| it.is_collider());
        check.require(
            can_be_hit,
            "it is under no pawn and nothing solid, so nothing can hurt it. Make it a child of a pawn or a Rigid Body.",
        );
        let is_another = |other: Handle<Node>| other != check.node && Self::owner(graph, other) == owner;
        let is_alone = !graph.traverse_iter(owner).any(|(other, node)| node.has_script::<Self>() && is_another(other));
        check.require(is_alone, format_args!("\"{}\" has another Health too. Remove one.", nodes::name(graph, owner)));
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let mut outline = nodes::outline(gizmos.graph, Self::owner(gizmos.graph, gizmos.node));
        outline.radius += 0.05;
        gizmos.color = BAR;
        gizmos.capsule(outline);
    }
}
