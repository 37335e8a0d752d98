use super::{record::SHOWN, targeting::Sight, world::World, Path, Projectile, ShotPool, ShotRecord};
use crate::{
    control::{pawn_at, pawn_holding},
    math::Random,
    nodes,
    prelude::*,
    script::{mend_numbers, EventKind, Fired, Subject},
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// A press this many seconds before the weapon is ready still fires.
const PRESS_MEMORY: f32 = 0.15;
/// How far the model keeps from a wall, in m.
const MODEL_CLEARANCE: f32 = 0.06;

/// Fires projectile prefabs from this node when its pawn's `fire` action is held, or a script pulls the trigger.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "e6a1c73f-5d09-4b84-a2f6-18b4d0e9c357")]
#[visit(optional)]
pub struct Weapon {
    /// Prefabs with a Projectile script on their root. `next_weapon` steps through them.
    pub projectiles: Setting<Vec<Option<ModelResource>>>,
    /// Shots a second.
    #[reflect(min_value = 0.001, max_value = 10000.0)]
    #[default(10.0.into())]
    pub fire_rate: Setting<f32>,
    /// Whether it goes on firing while `fire` is held.
    #[default(true.into())]
    pub automatic: Setting<bool>,
    /// The most that a shot strays from the aim, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0)]
    pub spread: Setting<f32>,
    /// The share of the shooter's velocity that a shot gets.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    pub inherit_velocity: Setting<f32>,
    /// How far from the crosshair a homing shot locks on, in degrees.
    #[reflect(min_value = 0.0, max_value = 180.0)]
    #[default(15.0.into())]
    pub lock_angle: Setting<f32>,
    /// How far away it locks on, in m.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(150.0.into())]
    pub lock_range: Setting<f32>,
    /// The child that is seen. It kicks, and draws back so as not to poke into a wall.
    pub model: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    selected: u32,
    ready_in: f32,
    wanted_for: f32,
    was_firing: bool,
    lock: Handle<Node>,
    random: Random,
    kick: f32,
    model_rest: Option<Vec3>,
    #[visit(skip)]
    round: Option<Round>,
    #[visit(skip)]
    arc: Path,
}

/// What a projectile prefab holds.
#[derive(Debug)]
struct Round {
    prefab: ModelResource,
    name: String,
    projectile: Projectile,
    complaints: Vec<String>,
}

impl Round {
    fn read(prefab: Option<&ModelResource>) -> Result<Self, &'static str> {
        let prefab = prefab.ok_or("is not set. Pick a projectile prefab, or remove the entry.")?;
        let mut state = prefab.state();
        let graph = &state
            .data()
            .ok_or("could not be loaded. Put the file and its .meta back, or pick another prefab.")?
            .get_scene()
            .graph;
        let root = &graph[graph.get_root()];
        let mut projectile = root
            .try_get_script::<Projectile>()
            .ok_or("has no Projectile script on its root. Pick a projectile prefab.")?
            .clone();
        let mut complaints = mend_numbers(&mut projectile, &mut Projectile::default());
        complaints.extend(projectile.complaints().map(str::to_owned));
        Ok(Self { prefab: prefab.clone(), name: root.name_owned(), projectile, complaints })
    }

    fn speed(&self) -> f32 {
        self.projectile.launch_velocity(Quat::identity()).norm()
    }
}

impl Weapon {
    /// Fires as soon as it is ready, as a press of `fire` would.
    pub fn pull_trigger(&mut self) {
        self.live.wanted_for = PRESS_MEMORY;
    }

    /// Its place in `projectiles`.
    pub fn selected(&self) -> usize {
        self.live.selected as usize
    }

    /// Changes to the projectile at this place, counting round.
    pub fn select(&mut self, place: usize) {
        self.live.selected = (place % self.projectiles.len().max(1)) as u32;
    }

    /// The body that a homing shot would go after.
    pub fn lock(&self) -> Handle<Node> {
        self.live.lock
    }

    pub(crate) fn round_name(&self) -> Option<&str> {
        self.live.round.as_ref().map(|round| round.name.as_str())
    }

    pub(super) fn arc(&self) -> &[Vec3] {
        &self.live.arc.points
    }

    fn shooter(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        [pawn_holding(graph, node), nodes::body_of(graph, node)]
            .into_iter()
            .find(|holder| holder.is_some())
            .unwrap_or(node)
    }

    /// How many shots are due in this tick.
    fn shots_due(&mut self, is_held: bool, interval: f32, dt: f32) -> u32 {
        let state = &mut *self.live;
        state.ready_in -= dt;
        let mut due = 0;
        if state.ready_in <= 1e-6 && (is_held || state.wanted_for > 0.0) {
            // Held fire keeps its rate at any tick rate. A fresh press starts the count anew.
            state.ready_in = if is_held && state.was_firing { state.ready_in.max(-dt) } else { 0.0 };
            due = 1 + (-state.ready_in / interval) as u32;
            (state.ready_in, state.wanted_for) = (state.ready_in + due as f32 * interval, 0.0);
        }
        (state.was_firing, state.wanted_for) = (is_held, state.wanted_for - dt);
        due
    }

    fn fire(&mut self, tick: &mut Tick, round: &Round, shooter: Handle<Node>, record: ShotRecord, carried: Vec3) {
        let (random, aim) = (&mut self.live.random, record.velocity - carried);
        let stray = direction(aim.cross(&random.direction())) * (self.spread.to_radians() * random.unit().sqrt());
        let (point, velocity) = (record.position, Quat::from_scaled_axis(stray) * aim + carried);
        let mut projectile = Handle::NONE;
        if !*round.projectile.pooled {
            projectile = round.prefab.instantiate(tick.scene);
            nodes::set_pose(&mut tick.scene.graph, projectile, Pose::new(point, Angles::facing(velocity)));
            if let Ok(script) = tick.scene.graph.try_get_script_of_mut::<Projectile>(projectile) {
                (*script.velocity, *script.initial_speed, *script.local_space) = (velocity, 0.0, false);
                *script.homing_target = self.live.lock;
                script.set_shooter(shooter);
            }
        }
        ShotPool::with(tick, |pool, _| {
            pool.effects().muzzle(&round.projectile.payload, point, carried);
            if projectile.is_none() {
                let kind = pool.kind(&round.name, &round.projectile);
                pool.launch(kind, point, velocity, shooter);
            }
        });
        self.live.kick = 0.04;
        tick.send_up(tick.node, Fired { shooter, projectile, point });
        tick.record(EventKind::Fire, Subject::Named(&round.name), shooter, point, ZERO);
    }

    fn use_round(&mut self, tick: &mut Tick, round: &Round, shooter: Handle<Node>, is_held: bool) {
        let (holder, projectile) = (pawn_at(tick.graph(), shooter), &round.projectile);
        let (is_played, holder_velocity) = (holder.is_some_and(Pawn::is_possessed), holder.map(Pawn::velocity));
        let due = self.shots_due(is_held, projectile.reload_time.max(1.0 / *self.fire_rate), tick.dt);
        if due == 0 && !is_played {
            return;
        }
        let (sight, flight) = (Sight::new(tick, shooter), projectile.flight());
        if *projectile.homing_acceleration > 0.0 {
            self.live.lock = sight.lock(tick, *self.lock_angle, *self.lock_range).unwrap_or_default();
        }
        if due == 0 && !*projectile.show_arc {
            return;
        }
        let body_velocity = nodes::dynamic_body(tick.graph(), shooter).map(|body| body.lin_vel());
        let carried = holder_velocity.or(body_velocity).unwrap_or(ZERO) * *self.inherit_velocity;
        let (position, way) = sight.aim(tick, &flight, round.speed());
        let record = ShotRecord { position, velocity: way * round.speed() + carried, flight };
        if *projectile.show_arc && is_played {
            let seconds = if *projectile.lifetime > 0.0 { projectile.lifetime.min(SHOWN) } else { SHOWN };
            record.predict_into(&mut self.live.arc, &World::frozen(tick, sight.filter), seconds);
        }
        for _ in 0..due {
            self.fire(tick, round, shooter, record, carried);
        }
    }
}

impl ScriptTrait for Weapon {}

impl Part for Weapon {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        ShotPool::with(tick, |_, _| ());
        // Its prefab may have been saved since it was read.
        self.live.round = None;
        self.live.model_rest.take_if(|_| tick.was_put_back());
    }

    fn tick(&mut self, tick: &mut Tick) {
        let shooter = Self::shooter(tick.graph(), tick.node);
        let mut is_held = false;
        if let Some(intent) = pawn_at(tick.graph(), shooter).map(Pawn::intent) {
            is_held = *self.automatic && intent.is_held(Action::FIRE);
            self.select(self.selected() + usize::from(intent.was_pressed(Action::NEXT_WEAPON)));
            if intent.was_pressed(Action::FIRE) {
                self.pull_trigger();
            }
        }
        self.live.lock = Handle::NONE;
        self.live.arc.points.clear();
        let prefab = self.projectiles.get(self.selected()).and_then(Option::as_ref);
        let known = self.live.round.take().filter(|round| Some(&round.prefab) == prefab);
        if let Some(round) = known.or_else(|| Round::read(prefab).ok()) {
            self.use_round(tick, &round, shooter, is_held);
            self.live.round = Some(round);
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        if !tick.graph().is_valid_handle(*self.model) || *self.model == tick.node {
            return;
        }
        let shooter = Self::shooter(tick.graph(), tick.node);
        if self.live.kick == 0.0 && pawn_at(tick.graph(), shooter).is_some_and(Pawn::is_resting) {
            return;
        }
        let sight = Sight::new(tick, shooter);
        let way_in = tick.pose().local_point(sight.inside) * (1.0 - sight.clearance(tick, MODEL_CLEARANCE));
        self.live.kick = approach(self.live.kick, 0.0, 0.4 * tick.dt);
        let model = &mut tick.scene.graph[*self.model];
        let rest = *self.live.model_rest.get_or_insert(**model.local_transform().position());
        // It keeps most of its place beside the view, and goes straight back.
        let position = rest + Vec3::new(way_in.x * 0.5, 0.0, way_in.z - self.live.kick);
        if **model.local_transform().position() != position {
            model.set_position(position);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(
            !self.projectiles.is_empty(),
            "`projectiles` is empty, so it fires nothing. Add a prefab from data/projectiles.",
        );
        for (index, prefab) in self.projectiles.iter().enumerate() {
            match Round::read(prefab.as_ref()) {
                Ok(round) => round
                    .complaints
                    .iter()
                    .for_each(|complaint| check.fault(format_args!("in its prefab \"{}\", {complaint}", round.name))),
                Err(problem) => check.fault(format_args!("`projectiles[{index}]` {problem}")),
            }
        }
        check.optional_child("model", *self.model);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let (muzzle, filter) = (gizmos.pose(), Filter::ignoring(Self::shooter(gizmos.graph, gizmos.node)));
        for round in self.projectiles.iter().filter_map(|prefab| Round::read(prefab.as_ref()).ok()) {
            let record = ShotRecord {
                position: muzzle.position,
                velocity: muzzle.forward() * round.speed(),
                flight: round.projectile.flight(),
            };
            gizmos.color = *round.projectile.payload.color;
            record.draw(gizmos, filter, *round.projectile.lifetime);
        }
    }
}
