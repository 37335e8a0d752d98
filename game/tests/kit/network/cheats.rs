use super::*;
use pawnkit::control::{Command, PlayerController};

fn assert_undisturbed(net: &mut NetRig, number: usize) {
    assert!(net.correction(number) < 0.01);
    assert!(net.possessed_by(number).is_some());
}

#[test]
fn commands_at_twice_the_rate_gain_nothing() {
    let (mut net, pawns) = playing(["third_person"; 2], Link::GOOD);
    [1, 2].into_iter().for_each(|number| _ = net.client(number).hold(Key::W));

    net.watch(4.0, |net| {
        net.client(1).tick();
        assert_undisturbed(net, 2);
        assert!(net.server().velocity(pawns[0]).norm() < 6.01);
    });

    let [cheat, honest] = pawns.map(|pawn| net.server().position(pawn).z);
    assert!(cheat <= honest + 0.5 && honest > 20.0, "{cheat} {honest}");
}

#[test]
fn nor_do_they_fire_faster() {
    let [honest, cheat] = [false, true].map(|cheats| {
        let (mut net, _) = playing(["first_person"], Link::GOOD);
        net.client(1).hold(Key::MouseLeft);
        net.watch(4.0, |net| _ = cheats.then(|| _ = net.client(1).tick()));
        net.server().events(EventKind::Fire).len()
    });

    assert!(honest > 30 && cheat <= honest + 1, "{cheat} {honest}");
}

#[test]
fn nan_a_long_stick_and_anothers_pawn_gain_nothing() {
    let (mut net, [own, other]) = playing(["third_person"; 2], Link::GOOD);
    let (player, theirs) = (net.client(1).player(), net.twin(1, other));
    let mut stealing = Command::new(Intent::moving(FORWARD * 1e9), Angles::default());
    stealing.pawn = theirs;
    let lost = Command::new(Intent::moving([f32::NAN; 3]), Angles::new(f32::NAN, f32::INFINITY, 0.0));

    for command in [lost, stealing] {
        net.watch(1.0, |net| {
            net.client(1).script_mut::<PlayerController>(player).send(command);
            assert!(net.server().velocity(own).norm() < 6.01);
            assert_undisturbed(net, 2);
        });
    }

    assert_eq!([1, 2].map(|number| net.possessed_by(number)), [own, other]);
    assert_near!(net.server().position(other), Vec3::new(5.0, 0.0, 0.0), 0.02);
}

#[test]
fn random_cut_off_and_repeated_packets_are_noticed_by_no_one() {
    let (mut net, pawns) = playing(["third_person"; 2], Link::GOOD);
    let mut random = Random::seeded(9);
    let mut heard = std::collections::BTreeSet::new();
    net.watch(1.0, |net| heard.extend(net.overhear(1).into_iter().chain(net.overhear(2))));
    assert!(heard.len() > 100);
    let mut real = heard.into_iter();
    [1, 2].into_iter().for_each(|number| _ = net.client(number).hold(Key::W));

    net.watch(4.0, |net| {
        for start in [
            &b""[..],
            b"\0NETCODE 1.a2\0",
            b"\xFFPawnkit",
            b"\xFFPawnkit\x01",
            b"\xFFPawnkit\x02",
            b"\x15",
            b"\x26",
            b"\x85\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
            b"\x65",
            b"\xF5",
        ] {
            let length = (random.unit().powi(3) * 1500.0) as usize;
            let packet: Vec<u8> =
                start.iter().copied().chain((0..length).map(|_| (random.unit() * 256.0) as u8)).collect();
            net.inject(1, &packet);
        }
        for packet in real.by_ref().take(2) {
            net.inject(1, &packet[..(random.unit() * packet.len() as f32) as usize]).inject(1, &packet);
        }
        [1, 2].into_iter().for_each(|number| assert_undisturbed(net, number));
    });

    assert!(pawns.into_iter().all(|pawn| net.server().position(pawn).z > 20.0));
}

#[test]
fn one_who_listens_in_reads_no_name_password_or_message() {
    const WORDS: &str = "the gold is under the bridge";
    let venue = || pawnkit::script::Venue::new("").with_password("swordfish");
    let mut net = NetRig::new(Pawnkit::new().serve(venue()), Link::GOOD);
    net.server().add(Block::floor(100.0));
    net.server().spawn("third_person", [0.0; 3]);
    let number = net.add_client(Pawnkit::new().join(venue().with_name("Marguerite")));
    let (mut heard, mut letters) = (Vec::new(), 0);

    net.watch(4.0, |net| {
        heard.extend(net.overhear(number).concat());
        net.client(number).with_tick(|tick| tick.post_to_server("whisper", &WORDS));
        letters += net.server().with_tick(|tick| tick.post_from_players::<String>("whisper").count());
    });

    assert!(letters > 60 && heard.len() > letters * WORDS.len());
    for secret in [WORDS, "whisper", "swordfish", "Marguerite"] {
        assert!(!heard.windows(secret.len()).any(|bytes| bytes == secret.as_bytes()), "{secret}");
    }
}

/// `FUZZ_ROUNDS` makes it longer.
#[test]
fn damaged_messages_inside_the_encryption_hurt_only_their_own_machine() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let (mut net, [_, honest]) = playing(["first_person"; 2], Link::new(0.0, 0.0, 0.0));
    net.server().pawn_mut(honest).teleport([500.0, 0.0, 0.0].into());
    net.server().spawn("car", [0.0, 0.0, 9.0]);
    net.server().add(Block::new([3.0, 4.0, 3.0], [1.0; 3]).weighing(1.0));
    let (mut random, mut refusals) = (Random::seeded(1), 0);

    for round in 0..rounds {
        let shares = [[0.3, 0.0], [0.0, 0.2], [0.0, 0.9]][round as usize % 3];
        net.rejoin(1).tick().tamper(1, shares, round).watch(0.7, |net| {
            fidget(net.client(1), &mut random, &[Key::W, Key::MouseLeft, Key::Q, Key::Tab]);
            assert!(net.possessed_by(2) == honest && net.client(1).view().pose.is_finite());
        });
        refusals += net.client(1).notices().iter().filter(|notice| notice.contains("cannot be read")).count();
    }

    assert!(refusals > 0);
    assert_eq!(net.server().notices(), [""; 0]);
    assert_near!(seen(&mut net, 2, honest), Vec3::new(500.0, 0.0, 0.0), 0.02);
}
