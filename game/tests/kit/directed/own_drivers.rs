use super::*;
use pawnkit::view::Shot;

/// Tips the view to one side.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "47c0e9b2-1d58-4a36-8f74-b2e6a05d39c8")]
#[visit(optional)]
struct Tilt {
    degrees: f32,
}

impl ScriptTrait for Tilt {}

impl Part for Tilt {
    const PHASE: Phase = Phase::Parts;

    fn drive_view(&mut self, _: &mut Tick, shot: &mut Shot) {
        shot.view.pose.rotation *= Angles::new(0.0, 0.0, self.degrees).rotation();
    }
}

fn tilted(path: &str, degrees: f32) -> Rig {
    let mut rig = Rig::with(Pawnkit::new().register::<Tilt>(), 60.0);
    rig.add(Block::floor(200.0));
    rig.spawn("shoulder", [0.0; 3]);
    let node = rig.find(path);
    rig.graph_mut()[node].add_script(Tilt { degrees });
    rig
}

#[test]
fn a_games_own_driver_comes_after_the_spring_arm_and_does_not_pile_up() {
    for path in ["shoulder", "shoulder/Camera"] {
        assert_near!(tilted(path, 10.0).hold(Key::W).run(1.0).view().pose.angles().roll, 10.0, 1e-3);
    }
}

#[test]
fn one_that_makes_nan_is_reported_and_left_out() {
    let mut rig = tilted("shoulder", f32::NAN);
    let node = rig.start().find("shoulder");
    rig.script_mut::<Tilt>(node).degrees = f32::NAN;

    assert!(rig.run(0.2).view().pose.is_finite());
    assert!(rig.notices().iter().any(|notice| notice.contains("Tilt") && notice.contains("cannot be drawn")));
}
