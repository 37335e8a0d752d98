//! Random input on hills of triangles.

use super::*;
use crate::contact::scenery::Hills;
use pawnkit::math::Random;

const KEYS: [Key; 10] =
    [Key::W, Key::W, Key::A, Key::S, Key::D, Key::Space, Key::ShiftLeft, Key::ControlLeft, Key::MouseLeft, Key::F];
const HILLS: Hills = Hills { width: 300.0, cell: 3.0, height: 1.2 };

#[test]
fn each_vehicle_survives_random_input() {
    let seconds = std::env::var("SOAK_SECONDS").map_or(20, |seconds| seconds.parse().unwrap());
    for (seed, (mut rig, name)) in
        each(["car", "cruiser", "truck", "plane", "boat", "turret", "quadcopter"]).enumerate()
    {
        HILLS.build(&mut rig, 0.7);
        if name == "boat" {
            let sea = rig.spawn("water", [0.0, -1.0, 0.0]);
            rig.set(sea, "size = [300, 3.6, 300]");
        }
        let vehicle = rig.spawn(name, [0.0, if name == "turret" { 0.0 } else { 1.0 }, 0.0]);
        let hero = rig.spawn("third_person", [0.0, 1.0, 20.0]);
        let seats: Vec<_> =
            rig.graph().pair_iter().filter(|(_, it)| it.has_script::<Seat>()).map(|(it, _)| it).collect();
        let mut random = Random::seeded(seed as u64);
        let mut pick = |count: usize| (random.unit() * count as f32) as usize % count;
        for _ in 0..seconds * 4 {
            let key = KEYS[pick(KEYS.len())];
            rig.input(if pick(2) == 0 { RawInput::Press(key) } else { RawInput::Release(key) });
            rig.mouse(pick(400) as f32 - 200.0, pick(100) as f32 - 50.0);
            if let Some(&seat) = seats.first().filter(|_| rig.pawn(hero).seat().is_none() && pick(4) == 0) {
                rig.script_mut::<Seat>(seat).take_in(hero);
            }
            rig.tick().possess(vehicle).watch(0.25, |rig| {
                for pawn in [vehicle, hero].into_iter().filter(|&pawn| rig.pawn(pawn).seat().is_none()) {
                    let place = pawnkit::nodes::centre(rig.graph(), pawn);
                    assert!(rig.velocity(pawn).norm() < 90.0, "{}", rig.velocity(pawn));
                    assert!(!HILLS.holds(place) || place.y > HILLS.under(place) - 0.1, "{place} at {} s", rig.time());
                }
                assert!(rig.view().pose.is_finite());
            });
            if [vehicle, hero].into_iter().any(|pawn| horizontal(rig.position(pawn)).amax() > 120.0) {
                [vehicle, hero].into_iter().for_each(|pawn| rig.pawn_mut(pawn).reset());
            }
        }
        assert_eq!(rig.notices(), [""; 0]);
    }
}
