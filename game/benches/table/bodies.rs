use crate::{
    measure::{cost, medians, row, timed_tick},
    peer, scenes,
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use pawnkit::{
    control::PlayerController,
    motion::{CharacterMovement, Stride},
    parts::SpringArm,
    pawns::{Car, FixedCamera},
    prelude::*,
    Pawnkit,
};
use std::time::Instant;

/// The character's movement and nothing else, as the peer has no camera, model or collider either.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "6a1f0d57-83b2-4c9e-a7d4-2e5b9c03f816")]
struct Walker {
    number: usize,
    movement: CharacterMovement,
}

impl ScriptTrait for Walker {}

impl Part for Walker {
    const PHASE: Phase = Phase::Pawns;

    fn tick(&mut self, tick: &mut Tick) {
        let stride = Stride { direction: scenes::heading(self.number, tick.time as f32), ..Stride::default() };
        self.movement.step(tick, stride, Quat::identity());
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.movement.after_physics(tick);
    }
}

/// Notes when it runs. Within a phase, scripts happen to run in the order that they were registered in.
macro_rules! clock {
    ($name:ident, $id:literal) => {
        #[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
        #[type_uuid(id = $id)]
        struct $name {
            #[reflect(hidden)]
            #[visit(skip)]
            ran_at: Option<Instant>,
        }

        impl ScriptTrait for $name {}

        impl Part for $name {
            const PHASE: Phase = Phase::Pawns;

            fn tick(&mut self, _: &mut Tick) {
                self.ran_at = Some(Instant::now());
            }
        }
    };
}

clock!(Before, "b3e87c21-5f04-4a6d-9c18-7d2a60e4f95b");
clock!(After, "48d2a9f6-c1e7-4b35-80fa-e69b137c5d02");

pub fn compare_characters() {
    let mut rig = scenes::rig(Pawnkit::new().register::<Walker>(), &scenes::course(1000));
    for number in 0..1000 {
        let node = PivotBuilder::new(BaseBuilder::new().with_script(Walker { number, ..Walker::default() }))
            .build(rig.graph_mut());
        pawnkit::nodes::set_pose(rig.graph_mut(), node.to_base(), scenes::start(number).into());
    }
    let ours = cost(&mut rig, |_| {}).kit;
    row(
        "The movement of 1000 characters",
        ours,
        "rapier's character controller",
        peer::characters(1000),
        "ms",
        Some(1.0),
    );
}

pub fn compare_cars() {
    let kit = Pawnkit::default().register::<Before>().register::<Car>().register::<After>();
    let mut rig = scenes::rig(
        kit.register::<PlayerController>().register::<FixedCamera>().register::<SpringArm>(),
        &[scenes::floor()],
    );
    let clocks = PivotBuilder::new(BaseBuilder::new().with_script(Before::default()).with_script(After::default()));
    let clocks = clocks.build(rig.graph_mut()).to_base();
    let cars: Vec<Handle<Node>> = (0..100).map(|index| rig.spawn("car", scenes::start(index))).collect();
    // Both sides take turns tick by tick, as these times are short beside a machine's changes of pace.
    let mut peer = peer::cars(100);
    let [scripts, whole, theirs] = medians(|| {
        cars.iter().for_each(|&car| rig.pawn_mut(car).drive(Intent::moving([0.2, 0.0, 1.0])));
        let [whole, ..] = timed_tick(&mut rig);
        let (from, to) = (rig.script::<Before>(clocks).ran_at, rig.script::<After>(clocks).ran_at);
        [from.zip(to).map_or(f64::NAN, |(from, to)| (to - from).as_secs_f64() * 1e3), whole, peer()]
    });
    row("The driving of 100 cars", scripts, "rapier's vehicle controller", theirs, "ms", Some(1.5));
    row(
        "The same with cameras, wheel models and the collider index",
        whole,
        "The same, without those",
        theirs,
        "ms",
        None,
    );
}
