//! The script's fields and state, and what other scripts can ask of it.

use super::{
    kinds::{Course, Kinds},
    shots::{PooledShot, PooledShots},
    sprites::Sprites,
    Effects, ShotKind,
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use pawnkit::{
    math::is_finite,
    motion::flight::{Shot, ShotEvent, Volley},
    prelude::*,
    projectile::Projectile,
};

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
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub kinds: Kinds,
    pub shots: PooledShots,
    /// Empty between ticks.
    #[visit(skip)]
    pub reports: Vec<Report>,
    #[visit(skip)]
    pub volley: Volley<Report>,
    /// Made anew in each tick.
    #[visit(skip)]
    pub courses: Vec<Course>,
    pub effects: Effects,
    pub sprites: Sprites,
}

/// What happened to a pooled shot. It is acted on once all have flown.
#[derive(Debug)]
pub(super) struct Report {
    pub kind: ShotKind,
    pub shooter: Handle<Node>,
    pub outcome: Outcome,
}

#[derive(Debug)]
pub(super) enum Outcome {
    Flew(ShotEvent),
    Ended { position: Vec3, age: f32 },
}

/// Finding the pool.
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

    /// The pool itself, for another script in its tick. That needs no search.
    pub fn in_level<'a>(tick: &'a mut Tick) -> Option<&'a mut Self> {
        let known = tick.all::<Self>().next().map(|(node, _)| node);
        let node = known.unwrap_or_else(|| {
            let node = Self::find_or_add(&mut tick.scene.graph);
            tick.notice_scripts(node);
            node
        });
        tick.scene.graph.try_get_script_of_mut(node).ok()
    }

    /// The level's sparks and sounds. `None` if nothing is shown or heard.
    pub fn effects<'a>(tick: &'a mut Tick) -> Option<&'a mut Effects> {
        let pool = tick.is_presented().then(|| Self::in_level(tick))??;
        Some(&mut pool.live.effects)
    }
}

/// Its shots.
impl ShotPool {
    /// The kind for shots that fly like `projectile`. `name` is what a trace calls them.
    pub fn kind(&mut self, name: &str, projectile: &Projectile) -> ShotKind {
        self.live.kinds.find_or_add(name, projectile)
    }

    /// Adds a shot. `shooter` may be unset.
    pub fn launch(&mut self, kind: ShotKind, position: Vec3, velocity: Vec3, shooter: Handle<Node>) {
        let Some(settings) = self.live.kinds.get(kind).filter(|_| is_finite(position)) else { return };
        let shot = Shot::launched(&settings.flight, position, velocity);
        self.live.shots.add(PooledShot { shot, kind, shooter, age: 0.0 }, self.capacity.max(1) as usize);
    }

    /// The shots in it, oldest first.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = &Shot> {
        self.live.shots.all().iter().map(|pooled| &pooled.shot)
    }

    /// Has the shots of one kind fly on as another. If this pool does not know `new`, it returns false instead.
    pub fn change_kind(&mut self, old: ShotKind, new: ShotKind) -> bool {
        let is_known = self.live.kinds.get(new).is_some();
        for pooled in self.live.shots.all_mut().iter_mut().filter(|pooled| is_known && pooled.kind == old) {
            pooled.kind = new;
        }
        is_known
    }

    /// Removes every shot.
    pub fn clear(&mut self) {
        self.live.shots.all_mut().clear();
    }
}
