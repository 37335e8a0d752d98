use super::{Check, Frame, Gizmos, Phase, Runs, Stage, Tick, Waymarks};
use crate::{engine::*, view::Shot};

/// A script that runs in the kit's tick order. Add one with `Pawnkit::register`.
///
/// Before it starts, a number that is NaN or outside its `min_value` and `max_value` is reported
/// and replaced by its default.
///
/// ```
/// use pawnkit::{prelude::*, Block, Pawnkit, Rig};
///
/// /// Counts the seconds that it has run.
/// #[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
/// #[type_uuid(id = "4f6d1c0a-93b7-4e25-8a1f-6b2e7d90c354")]
/// #[visit(optional)]
/// struct Stopwatch {
///     #[reflect(hidden)]
///     seconds: Live<f32>,
/// }
///
/// impl ScriptTrait for Stopwatch {}
///
/// impl Part for Stopwatch {
///     const PHASE: Phase = Phase::Parts;
///
///     fn tick(&mut self, tick: &mut Tick) {
///         *self.seconds += tick.dt;
///     }
/// }
///
/// let mut rig = Rig::with(Pawnkit::new().register::<Stopwatch>(), 60.0);
/// let floor = rig.add(Block::floor(10.0));
/// rig.graph_mut()[floor].add_script(Stopwatch::default());
/// rig.run(2.0);
/// assert!((*rig.script::<Stopwatch>(floor).seconds - 2.0).abs() < 1e-4);
/// ```
pub trait Part: ScriptTrait + Clone + Default + TypeUuidProvider {
    /// Nothing may rely on the order within a phase.
    const PHASE: Phase;

    /// Where it runs in a game over a network.
    const RUNS: Runs = Runs::AsUsual;

    /// Runs before the first tick, and again after each hot reload and each save of a prefab, model or level.
    fn start(&mut self, _tick: &mut Tick) {}

    /// Runs once a tick, before physics.
    fn tick(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::Tick);
    }

    /// Runs once a tick, after physics.
    fn after_physics(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::AfterPhysics);
    }

    /// Runs after each tick, to show it: models, cameras, sounds and readouts.
    /// A game without presentation never calls it, so nothing that is simulated may depend on it.
    fn present(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::Present);
    }

    /// Runs before the views are made, at the start and after each tick, to call `Tick::offer_view`. The same rule holds.
    fn direct(&mut self, tick: &mut Tick) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::Direct);
    }

    /// Changes a player's view, if that is through this node or one under it. The camera's own scripts come first, in
    /// their order. The same rule holds.
    fn drive_view(&mut self, _tick: &mut Tick, _shot: &mut Shot) {}

    /// Runs before each frame, for what depends on the eye or moves between ticks. The same rule holds.
    /// With several players it runs for each view, the first player's last. See [`ViewNodes`](super::ViewNodes).
    fn draw(&mut self, tick: &mut Tick, frame: Frame) {
        tick.shared.roster.skip(Self::type_uuid(), Stage::Draw(frame));
    }

    /// Reports set-up faults: at start, for `--check` and in the editor.
    fn check(&self, _check: &mut Check) {}

    /// Draws lines in the editor while the node is selected.
    fn gizmos(&self, _gizmos: &mut Gizmos) {}

    /// Tells path finding of links, gates and ground to keep off: four times a second while paths are wanted, and in
    /// the editor.
    fn mark_ways(&self, _marks: &mut Waymarks) {}

    /// Adds Inspector editors for the script's own enums and structs, if it has any.
    fn editors(_editors: &Editors) {}
}

/// Reaching other scripts.
impl Tick<'_> {
    /// Every enabled script of one kind, except the one that is running.
    pub fn all<T: Part>(&self) -> impl Iterator<Item = (Handle<Node>, &T)> {
        self.shared.roster.places_of(T::type_uuid()).iter().filter_map(|&(handle, index)| {
            let node = self.graph().try_get_node(handle).ok().filter(|node| node.is_globally_enabled())?;
            Some((handle, node.script(index)?.cast()?))
        })
    }

    /// Runs `action` on the script `T` of `node`, with a tick of that node's, so that it can use the whole scene.
    /// `None` if there is no such script, or it is the one that is running.
    pub fn with_script<T: Part, R>(
        &mut self,
        node: Handle<Node>,
        action: impl FnOnce(&mut T, &mut Tick) -> R,
    ) -> Option<R> {
        let found = self.graph().try_get_node(node).ok()?;
        let is_it = |&index: &usize| found.script(index).is_some_and(|script| script.cast::<T>().is_some());
        let index = (0..found.script_count()).find(is_it)?;
        self.with_script_at((node, index), T::type_uuid(), |script, tick| Some(action(script.cast_mut()?, tick)))?
    }

    /// Runs `action` on each enabled script of one kind in turn.
    pub(crate) fn with_each<T: Part>(&mut self, mut action: impl FnMut(&mut T, &mut Tick)) {
        for index in 0..self.shared.roster.places_of(T::type_uuid()).len() {
            let (node, _) = self.shared.roster.places_of(T::type_uuid())[index];
            if self.graph().try_get_node(node).is_ok_and(|node| node.is_globally_enabled()) {
                self.with_script(node, &mut action);
            }
        }
    }

    /// Has the next tick look at every node and collider for changes. A game that has chosen
    /// `Pawnkit::with_changes_announced` calls it after moving, disabling or reshaping a static body, or giving a node its
    /// first script. Without it, a large level may notice that only some seconds later.
    pub fn notice_changes(&mut self) {
        self.shared.look_at_all();
    }

    /// Has [`Self::all`] find the scripts of a node that was just added. Otherwise it does from the next phase on.
    pub fn notice_scripts(&mut self, node: Handle<Node>) {
        self.shared.roster.notice(&self.scene.graph, node);
    }
}
