use crate::{
    heap,
    measure::{cost, medians, row, timed_tick, Cost},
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
    row("The driving of 100 cars", scripts, "rapier's vehicle controller", theirs, "ms", Some(1.0));
    row(
        "The same with cameras, wheel models and the collider index",
        whole,
        "The same, without those",
        theirs,
        "ms",
        None,
    );
}

/// The cost and the megabytes of so many stock pawns.
fn crowd(prefab: &str, count: usize, moves: bool) -> (Cost, f64) {
    let mut rig = scenes::rig(
        Pawnkit::new(),
        &if prefab == "third_person" { scenes::course(count) } else { vec![scenes::floor()] },
    );
    let (before, height) = (heap::held(), if prefab == "drone" { 3.0 } else { 0.0 });
    let pawns: Vec<Handle<Node>> =
        (0..count).map(|index| rig.spawn(prefab, scenes::start(index) + UP * height)).collect();
    let cost = cost(rig.run(if moves { 0.0 } else { 3.0 }), |rig| {
        for (index, &pawn) in pawns.iter().enumerate().filter(|_| moves) {
            let way =
                if prefab == "third_person" { scenes::heading(index, rig.time()) } else { Vec3::new(0.2, 0.0, 1.0) };
            rig.pawn_mut(pawn).drive(Intent::moving(way));
        }
    });
    (cost, (heap::held() - before) as f64 / 1e6)
}

pub fn compare_rest_and_scale() {
    for prefab in ["third_person", "car", "drone"] {
        let (work, moving) = (format!("1000 `{prefab}` pawns"), crowd(prefab, 1000, true));
        row(
            &format!("{work} at rest"),
            crowd(prefab, 1000, false).0.kit,
            "The same ones moving",
            moving.0.kit,
            "ms",
            Some(0.2),
        );
        if prefab == "third_person" {
            let (fewer, more) = (crowd(prefab, 100, true), crowd(prefab, 10_000, true));
            for (count, larger, smaller) in [(1000, moving, fewer), (10_000, more, moving)] {
                let (work, tenth) = (format!("{count} `{prefab}` pawns"), (count / 10).to_string());
                row(&work, larger.0.kit, &tenth, smaller.0.kit, "ms", Some(12.0));
                row(&work, larger.1, &tenth, smaller.1, "MB", Some(12.0));
            }
        }
    }
}
