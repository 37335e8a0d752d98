use super::*;
use crate::own_project::OwnProject;

fn two_levels() -> OwnProject {
    let project = OwnProject::with_stock_files();
    for (name, x) in [("data/one.rgs", 0.0), ("data/two.rgs", 50.0)] {
        let mut designer = Rig::with(project.kit(), 60.0);
        designer.add(Block::floor(400.0));
        [0.0, 4.0].into_iter().for_each(|z| _ = designer.spawn("player_start", [x, 0.0, z]));
        project.save(&mut designer, name);
    }
    project
}

#[test]
fn a_change_of_level_takes_everyone_along() {
    let project = two_levels();
    let mut net = NetRig::new(project.kit().with_level("data/one.rgs"), Link::BAD);
    net.join(2).server().open_level("two.rgs").unwrap();

    net.run(3.0).client(2).hold(Key::W);
    net.run(1.0).client(2).release(Key::W);

    assert_agree(net.run(2.0), [1, 2]);
    let pawn = net.possessed_by(2);
    assert!(net.client(1).level().unwrap().ends_with("two.rgs"));
    assert_near!(net.server().position(pawn).x, 50.0, 0.1);
    assert!(net.server().position(pawn).z > 4.5);
    assert_eq!([EventKind::Join, EventKind::Quit].map(|kind| net.server().events(kind).len()), [2, 0]);
}

#[test]
fn a_saved_game_and_a_snapshot_take_everyone_back() {
    let project = two_levels();
    for is_saved in [true, false] {
        let mut net = NetRig::new(project.kit().with_level("data/one.rgs"), Link::FAIR);
        let pawn = net.join(2).possessed_by(1);
        let (start, snapshot) = (net.server().position(pawn), net.server().snapshot());
        net.server().save(project.path("slot.save")).unwrap();
        net.client(1).hold(Key::S);
        net.run(1.0).client(1).release(Key::S);
        assert!((net.run(1.0).server().position(pawn) - start).norm() > 3.0);

        if is_saved {
            net.server().load(project.path("slot.save")).unwrap();
        } else {
            net.server().restore(&snapshot).unwrap();
        }

        assert_agree(net.run(2.0), [1, 2]);
        assert_eq!(net.client(1).possessed(), net.twin(1, pawn));
        assert_near!(seen(&mut net, 1, pawn), start, 0.01);
    }
}

#[test]
fn a_game_that_was_saved_with_clients_is_played_alone_without_them() {
    let project = two_levels();
    let mut net = NetRig::new(project.kit().with_level("data/one.rgs").host(""), Link::GOOD);
    net.join(2).server().save(project.path("slot.save")).unwrap();
    let mut alone = Rig::with(project.kit(), 60.0);

    alone.load(project.path("slot.save")).unwrap().run(0.2);

    assert_eq!(alone.with_tick(|tick| (tick.players().count(), tick.pawns().len())), (1, 1));
}

#[test]
fn the_playground_is_played_with_no_set_up_and_no_fault() {
    let mut net = NetRig::new(Pawnkit::new().with_level("data/levels/playground.rgs").host(""), Link::FAIR);
    let mut random = Random::seeded(4);
    net.join(1);
    let mut had = std::collections::BTreeSet::new();

    for _ in 0..net.server().with_tick(|tick| tick.pawns().len()) {
        net.client(1).tap(Key::Tab);
        net.watch(0.7, |net| fidget(net.client(1), &mut random, &[Key::W, Key::A, Key::MouseLeft]));
        let pawn = net.possessed_by(1);
        assert_eq!(net.client(1).possessed(), net.twin(1, pawn));
        had.insert(pawn.index());
    }

    assert!(had.len() >= 12, "{}", had.len());
    assert_eq!(net.server().notices(), [""; 0]);
    assert_eq!(net.client(1).notices(), [""; 0]);
}

#[test]
fn a_level_outside_the_project_is_opened_only_by_a_client_that_was_started_with_it() {
    let outside = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/levels/flat.gltf");
    let project = OwnProject::with_stock_files();
    let mut net = NetRig::new(project.kit().with_level(outside), Link::GOOD);
    net.add_client(project.kit().join(""));
    net.add_client(project.kit().with_level(outside).join(""));

    net.run(2.0);

    assert!(net.client(1).notices().concat().contains("\"flat.gltf\", which is not here"));
    let pawn = net.twin(2, net.possessed_by(2));
    assert!(pawn.is_some() && net.client(2).possessed() == pawn);
}
