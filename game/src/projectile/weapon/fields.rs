//! The script's fields and state, and what other scripts can ask of it.

use super::{ammunition::Magazine, cadence::Cadence, recoil::Recoil};
use fyrox::resource::model::ModelResource;
use pawnkit::{math::Random, motion::flight::Path, prelude::*};

/// Fires projectile prefabs from this node when its pawn's `fire` action is held, or a script pulls the trigger.
///
/// ```
/// use pawnkit::{control::Command, prelude::*, projectile::Weapon, script::EventKind, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// rig.spawn("fixed_camera", [0.0, 20.0, 0.0]);
/// let guard = rig.start().spawn("first_person", [0.0; 3]);
/// let gun = rig.find("Weapon");
///
/// let mark = Vec3::new(3.0, 0.0, 10.0);
/// let mut command = Command::default();
/// command.aim = Some(mark);
/// rig.pawn_mut(guard).send(command);
/// rig.script_mut::<Weapon>(gun).pull_trigger();
/// let hit = rig.run(0.5).events(EventKind::Hit).remove(0);
/// assert!((hit.position - mark).norm() < 0.1);
/// ```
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
    /// The most that a shot is aimed away from where this node points, in degrees. Lower it for a gun that must turn.
    #[reflect(min_value = 0.0, max_value = 180.0)]
    #[default(180.0.into())]
    pub max_aim_angle: Setting<f32>,
    /// The child that is seen. It kicks, and draws back so as not to poke into a wall.
    pub model: Setting<Handle<Node>>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub selected: u32,
    pub cadence: Cadence,
    pub lock: Handle<Node>,
    /// The numbers of its spread. `None` until it has taken a seed.
    pub scatter: Option<Random>,
    pub recoil: Recoil,
    #[visit(skip)]
    pub magazine: Magazine,
    /// Only its memory outlasts a tick.
    #[visit(skip)]
    pub arc: Path,
}

impl Weapon {
    /// Fires as soon as it is ready, as a press of `fire` would.
    pub fn pull_trigger(&mut self) {
        self.live.cadence.press();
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

    /// The name of the selected projectile, once a tick has read its prefab.
    pub fn round_name(&self) -> Option<&str> {
        self.live.magazine.get(self.selected_prefab()?).map(|ammunition| ammunition.name.as_str())
    }

    pub(super) fn selected_prefab(&self) -> Option<&ModelResource> {
        self.projectiles.get(self.selected())?.as_ref()
    }
}
