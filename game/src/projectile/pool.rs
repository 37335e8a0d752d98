use super::{
    effects::Effects,
    payload::{passes, Striker},
    shot::News,
    sprites::Sprites,
    world::World,
    Flight, Payload, Projectile, Shot, Weapon,
};
use crate::{
    math::is_finite,
    prelude::*,
    script::{EventKind, Frame, Subject},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

/// Beyond this, in m, a shot is out of the world.
const WORLD_RADIUS: f32 = 100_000.0;

/// Flies and draws thousands of shots that have no node, and the sparks and sounds of all shots.
/// A level gets one when it first needs one. Pooled shots do not home.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "7d25b0e8-69f4-4a1c-83b7-c4f1e6a92d05")]
#[visit(optional)]
pub struct ShotPool {
    /// How many shots can be in the air. When it is full, a new one replaces the oldest.
    #[reflect(min_value = 1.0, max_value = 1000000.0)]
    #[default(16384.into())]
    pub capacity: Setting<u32>,
    #[reflect(hidden)]
    live: Live<State>,
}

/// A kind of shot that a [`ShotPool`] knows.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
pub struct ShotKind(u32);

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    designs: Vec<Design>,
    /// Oldest first.
    shots: Vec<Pooled>,
    /// How many at the front have been replaced.
    replaced: u32,
    effects: Effects,
    mesh: Handle<Node>,
    #[visit(skip)]
    news: Vec<((ShotKind, Handle<Node>), Report)>,
    #[visit(skip)]
    sprites: Sprites,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct Design {
    name: String,
    flight: Flight,
    payload: Payload,
    lifetime: f32,
    kilograms: f32,
    ends_when_stopped: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Pooled {
    shot: Shot,
    kind: ShotKind,
    shooter: Handle<Node>,
    age: f32,
}

/// What happened to a pooled shot. It is acted on once all have flown.
#[derive(Debug)]
enum Report {
    Flight(News),
    /// Its life ended here, and its burst passes through this.
    End(Vec3, Filter),
}

pub(super) fn is_in_world(position: Vec3, kill_height: f32) -> bool {
    position.y >= kill_height && position.amax() < WORLD_RADIUS
}

impl ShotPool {
    /// The node of the scene's pool, which is added if there is none. It searches the scene, so keep the handle.
    pub fn find_or_add(graph: &mut Graph) -> Handle<Node> {
        let found = graph.pair_iter().find(|(_, node)| node.has_script::<Self>() && node.is_globally_enabled());
        found.map(|(node, _)| node).unwrap_or_else(|| {
            PivotBuilder::new(BaseBuilder::new().with_name("Shot Pool").with_script(Self::default()))
                .build(graph)
                .to_base()
        })
    }

    /// The kind for shots that fly like `projectile`. `name` is what a trace calls them.
    pub fn kind(&mut self, name: &str, projectile: &Projectile) -> ShotKind {
        let (flight, designs) = (projectile.flight(), &mut self.live.designs);
        let life = (*projectile.lifetime, *projectile.mass, *projectile.remove_when_stopped);
        let known = designs.iter().position(|design| {
            (design.name.as_str(), design.flight, (design.lifetime, design.kilograms, design.ends_when_stopped))
                == (name, flight, life)
                && design.payload.is_same(&projectile.payload)
        });
        ShotKind(known.unwrap_or_else(|| {
            let payload = projectile.payload.clone();
            designs.push(Design {
                name: name.to_owned(),
                flight,
                payload,
                lifetime: life.0,
                kilograms: life.1,
                ends_when_stopped: life.2,
            });
            designs.len() - 1
        }) as u32)
    }

    /// Adds a shot. `shooter` may be unset.
    pub fn launch(&mut self, kind: ShotKind, position: Vec3, velocity: Vec3, shooter: Handle<Node>) {
        let (capacity, state) = (self.capacity.max(1) as usize, &mut *self.live);
        let Some(design) = state.designs.get(kind.0 as usize).filter(|_| is_finite(position)) else { return };
        state.shots.push(Pooled { shot: Shot::launched(&design.flight, position, velocity), kind, shooter, age: 0.0 });
        state.replaced = state.shots.len().saturating_sub(capacity) as u32;
        if state.replaced as usize >= capacity {
            state.drop_replaced();
        }
    }

    /// The shots in it, oldest first.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = &Shot> {
        self.live.shots.iter().skip(self.live.replaced as usize).map(|pooled| &pooled.shot)
    }

    /// Has the shots of one kind fly on as another.
    pub(crate) fn change_kind(&mut self, old: ShotKind, new: ShotKind) {
        self.live.shots.iter_mut().filter(|pooled| pooled.kind == old).for_each(|pooled| pooled.kind = new);
    }

    /// Removes every shot.
    pub fn clear(&mut self) {
        self.live.shots.clear();
        self.live.replaced = 0;
    }

    /// Runs `action` on the scene's pool.
    pub(super) fn with<R>(tick: &mut Tick, action: impl FnOnce(&mut Self, &mut Tick) -> R) -> Option<R> {
        let known = tick.all::<Self>().next().map(|(node, _)| node);
        let node = known.unwrap_or_else(|| {
            let node = Self::find_or_add(&mut tick.scene.graph);
            tick.notice_scripts(node);
            node
        });
        tick.with_script(node, action)
    }

    pub(super) fn effects(&mut self) -> &mut Effects {
        &mut self.live.effects
    }
}

impl State {
    fn drop_replaced(&mut self) {
        let replaced = std::mem::take(&mut self.replaced) as usize;
        self.shots.drain(..replaced.min(self.shots.len()));
    }
}

impl ScriptTrait for ShotPool {}

impl Part for ShotPool {
    const PHASE: Phase = Phase::Projectiles;

    fn start(&mut self, tick: &mut Tick) {
        self.live.effects.start(&mut tick.scene.graph, tick.node);
        if !tick.graph().is_valid_handle(self.live.mesh) {
            self.live.mesh = Sprites::new_mesh(&mut tick.scene.graph);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.live.drop_replaced();
        let State { designs, shots, effects, news, .. } = &mut *self.live;
        let (dt, kill_height, mut world) = (tick.dt, tick.kill_height(), World::of(tick, Filter::default()));
        shots.retain_mut(|pooled| {
            let Pooled { shot, kind, shooter, age } = pooled;
            let (design, whose) = (&designs[kind.0 as usize], (*kind, *shooter));
            if !shot.lies_undisturbed(&design.flight, &world) {
                world.filter = passes(Handle::NONE, *shooter, design.flight.should_bounce, *age);
                shot.fly(&design.flight, &world, dt, |_, _| ZERO, |item| news.push((whose, Report::Flight(item))));
            }
            pooled.age += dt;
            let has_ended = (design.lifetime > 0.0 && pooled.age >= design.lifetime)
                || (design.ends_when_stopped && pooled.shot.is_stopped());
            if has_ended {
                let filter = passes(Handle::NONE, pooled.shooter, design.flight.should_bounce, pooled.age);
                news.push((whose, Report::End(pooled.shot.position(), filter)));
            }
            !has_ended && is_in_world(pooled.shot.position(), kill_height)
        });
        for ((kind, shooter), report) in news.drain(..) {
            let design = &designs[kind.0 as usize];
            let who = Striker {
                name: Subject::Named(&design.name),
                node: Handle::NONE,
                shooter,
                kilograms: design.kilograms,
            };
            match report {
                Report::Flight(News::Struck(strike)) => design.payload.strike(tick, effects, who, &strike),
                Report::Flight(News::Stopped(position)) => {
                    tick.record(EventKind::Stop, who.name, Handle::NONE, position, ZERO)
                }
                Report::End(position, filter) => design.payload.burst(tick, effects, who, position, filter),
            }
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.live.effects.tick(&mut tick.scene.graph, tick.dt);
    }

    fn draw(&mut self, tick: &mut Tick, Frame { eye, ago, .. }: Frame) {
        let State { designs, shots, sprites, effects, mesh, .. } = &mut *self.live;
        sprites.begin(eye.position);
        effects.draw(sprites, ago);
        for Pooled { shot, kind, age, .. } in shots.iter() {
            let design = &designs[kind.0 as usize];
            let trail_time = if shot.is_stopped() { 0.0 } else { *design.payload.trail_time };
            let tail = shot.velocity() * -trail_time.min(age - ago).max(0.0);
            sprites.add(
                shot.position() - shot.velocity() * ago.min(*age),
                tail,
                design.flight.radius * 1.5,
                *design.payload.color,
            );
        }
        for (_, weapon) in tick.all::<Weapon>() {
            for &point in weapon.arc().iter().skip(2) {
                sprites.add(point, ZERO, 0.035, Color::from_rgba(255, 255, 255, 200));
            }
        }
        sprites.write(tick.graph(), *mesh);
    }
}
