use super::Going;

/// A way for a character to move. A game's own is a script on or under a character, which calls `tick.add_mode` as it
/// starts. What it keeps in a `Live` is in every snapshot.
///
/// ```
/// use pawnkit::{input::Key, motion::modes::*, prelude::*, Pawnkit, Rig};
///
/// /// Sinks slowly while jump is held.
/// #[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
/// #[type_uuid(id = "7c2e5a91-d408-4b63-9f17-e0a6b3d84c25")]
/// struct Parachute;
///
/// impl ScriptTrait for Parachute {}
///
/// impl Part for Parachute {
///     const PHASE: Phase = Phase::Pawns;
///
///     fn start(&mut self, tick: &mut Tick) {
///         tick.add_mode(self);
///     }
/// }
///
/// impl Mode for Parachute {
///     fn name(&self) -> &'static str {
///         "parachute"
///     }
///
///     fn begins(&mut self, going: &mut Going) -> bool {
///         going.input.is_held(Action::JUMP) && going.state.ground.vertical_speed() < -1.0
///     }
///
///     fn step(&mut self, going: &mut Going) -> bool {
///         going.glide(going.wish() * 4.0 + going.up() * -1.0);
///         going.input.is_held(Action::JUMP) && !going.state.ground.is_grounded()
///     }
/// }
///
/// let mut rig = Rig::with(Pawnkit::new().register::<Parachute>(), 60.0);
/// let hero = rig.spawn("third_person", [0.0, 50.0, 0.0]);
/// rig.graph_mut()[hero].add_script(Parachute);
/// assert!((rig.hold(Key::Space).run(2.0).velocity(hero).y + 1.0).abs() < 0.01);
/// ```
pub trait Mode {
    /// What a trace and `ModeChanged` call it, in up to 20 bytes.
    fn name(&self) -> &'static str;

    /// Whether it takes over now. It is asked in each tick, unless it or a mode before it is under way.
    fn begins(&mut self, going: &mut Going) -> bool;

    /// Moves the character for one tick, by [`Going::walk`] or [`Going::glide`], and says whether it goes on in the
    /// next. A launch, a teleport or a mode before it can end it too.
    fn step(&mut self, going: &mut Going) -> bool;
}
