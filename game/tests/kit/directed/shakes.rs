use super::*;
use crate::own_project::OwnProject;

/// The most degrees that the view is off by in the next second, at the end of which it is back.
fn peak(rig: &mut Rig, calm: View) -> f32 {
    let mut most = 0.0_f32;
    rig.watch(1.0, |rig| most = most.max(degrees_between(rig.view().pose, calm.pose)));
    assert_eq!(rig.view(), calm);
    most
}

fn peak_of(rig: &mut Rig, jolts: &[(f32, f32)]) -> f32 {
    let calm = rig.run(0.5).view();
    rig.with_tick(|tick| jolts.iter().for_each(|&(distance, strength)| tick.shake(FORWARD * distance, strength)));
    peak(rig, calm)
}

#[test]
fn it_peaks_at_1_to_5_degrees_falls_off_to_30_m_and_adds_up_to_a_cap() {
    for (mut rig, _) in stages() {
        let near = peak_of(&mut rig, &[(0.0, 1.0)]);

        assert_in!(near, 1.0..5.0);
        assert_near!(peak_of(&mut rig, &[(15.0, 1.0)]), near / 2.0);
        assert_near!(peak_of(&mut rig, &[(0.0, 0.5); 2]), near);
        assert_eq!(peak_of(&mut rig, &[(30.0, 1.0)]), 0.0);
        assert_in!(peak_of(&mut rig, &[(0.0, 100.0); 1000]), near..5.0);
    }
}

#[test]
fn the_players_setting_scales_it_and_is_in_the_menu() {
    let project = OwnProject::with_stock_files();
    project.write("settings.toml", "shake = 0.5");
    let (mut usual, _) = stage();
    let (mut rig, _) = stage();
    rig.keep_settings_in(&project.path("settings.toml"));
    assert_near!(peak_of(&mut rig, &[(0.0, 1.0)]), peak_of(&mut usual, &[(0.0, 1.0)]) / 2.0);

    rig.tap(Key::Escape).tick().click_on("Camera shake").tick();
    (0..3).for_each(|_| _ = rig.tap(Key::ArrowLeft).tick());

    assert_eq!(peak_of(rig.tap(Key::Escape), &[(0.0, 1.0)]), 0.0);
}

#[test]
fn a_shot_that_is_fired_during_one_hits_the_same_point() {
    for name in ["first_person", "shoulder", "top_down", "drone"] {
        let [calm, shaken] = [0.0, 1.0].map(|strength| {
            let mut rig = floors().nth(1).unwrap();
            rig.add(wall([0.0, 0.0, 30.0], 0.0, 1.0));
            place_over_floor(&mut rig, if name == "drone" { name } else { "first_person" }, 0.0);
            let pawn = rig.spawn(name, [5.0, if name == "drone" { 3.0 } else { 0.0 }, 0.0]);
            rig.possess(pawn).point([600.0, 100.0]).run(1.0).with_tick(|tick| tick.shake(ZERO, strength));
            rig.run(0.03).tap(Key::MouseLeft).run(3.0).events(EventKind::Hit)[0].position
        });

        assert_eq!(calm, shaken, "{name}");
    }
}

#[test]
fn a_burst_and_a_crash_shake_the_view_and_a_run_into_a_wall_does_not() {
    let roll_after = |name: &str, start: fn(&mut Rig, Handle<Node>)| {
        let mut rig = floors().nth(1).unwrap();
        rig.add(wall([0.0, 0.0, 8.0], 0.0, 1.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);
        start(rig.run(0.5), pawn);
        let mut most = 0.0_f32;
        rig.watch(2.0, |rig| most = most.max(rig.view().pose.angles().roll.abs()));
        most
    };

    assert!(roll_after("drone", |rig, _| _ = rig.tap(Key::MouseLeft)) > 0.2);
    assert!(roll_after("car", |rig, car| rig.pawn_mut(car).launch(FORWARD * 20.0)) > 0.2);
    assert!(roll_after("third_person", |rig, _| _ = rig.hold(Key::W).hold(Key::ShiftLeft)) < 1e-3);
}

#[test]
fn one_that_makes_no_sense_is_reported() {
    let (mut rig, _) = stage();

    assert_eq!(peak_of(&mut rig, &[(f32::NAN, 1.0), (0.0, f32::INFINITY), (0.0, -1.0)]), 0.0);
    assert!(matches!(rig.notices(), [notice] if notice.contains("shake")));
}
