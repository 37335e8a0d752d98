use super::*;

/// `SOAK_SECONDS=600` plays the full ten minutes.
#[test]
fn eight_clients_who_come_and_go_on_the_bad_link_end_in_agreement_with_memory_level() {
    let seconds: u32 = std::env::var("SOAK_SECONDS").map_or(60, |seconds| seconds.parse().unwrap());
    let mut net = net_with_floor(Link::BAD);
    let start = net.server().spawn("player_start", [0.0; 3]);
    net.server().set(start, "pawn = 'data/pawns/first_person.rgs'");
    [-12.0, 12.0].into_iter().for_each(|x| _ = net.server().spawn("car", [x, 0.0, 0.0]));
    [-6.0, 6.0].into_iter().for_each(|z| _ = net.server().add(Block::new([0.0, 0.5, z], [1.0; 3]).weighing(10.0)));
    net.join(8).server().forget_events();
    let keys = [&ON_FOOT[..], &[Key::MouseLeft, Key::F, Key::Q, Key::R]].concat();
    let (mut random, mut held) = (Random::seeded(11), Vec::new());

    for round in 0..seconds / 10 {
        let leaver = 1 + round as usize % 8;
        let mut play = |net: &mut NetRig| {
            (1..=8).for_each(|number| fidget(net.client(number).forget_events(), &mut random, &keys))
        };
        _ = if round % 2 == 0 { net.cut(leaver) } else { net.rejoin(leaver) };
        net.watch(6.0, &mut play).rejoin(leaver).watch(4.0, &mut play);
        held.push(crate::heap::held());
    }
    (1..=8).for_each(|number| keys.iter().for_each(|&key| _ = net.client(number).release(key)));
    let is_at_rest = |rig: &mut Rig| {
        rig.with_tick(|tick| tick.pawns().to_vec()).into_iter().all(|it| rig.velocity(it).norm() < 0.002)
    };
    net.run(6.0).run_until(120.0, |net| is_at_rest(net.server())).unwrap();

    assert_agree(net.run(2.0), 1..=8);
    assert_eq!(net.server().with_tick(|tick| (tick.players().count(), tick.pawns().len())), (8, 10));
    println!("{held:?}");
    let [middle, last] = [held.len() / 2, held.len() - 1].map(|round| held[round] as f32);
    assert!(last < 1.1 * middle.max(2e7), "{held:?}");
}
