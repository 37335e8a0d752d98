use crate::{heap, support::*};
use pawnkit::projectile::{Projectile, ShotPool};

/// The allocations in the kit's part of each of 100 ticks, fewest first.
fn counts(rig: &mut Rig, before_tick: fn(&mut Rig)) -> [u64; 100] {
    rig.forget_events().draw(1.0);
    rig.watch(3.0, before_tick);
    let mut counts = [0; 100].map(|_| {
        before_tick(rig);
        let mut not_ours = heap::calls();
        rig.tick_around(|engine_part| {
            let before = heap::calls();
            engine_part();
            not_ours += heap::calls() - before;
        });
        heap::calls() - not_ours
    });
    counts.sort_unstable();
    counts
}

#[test]
fn bouncing_pooled_shots_allocate_nothing() {
    let (mut rig, mut ball) = (Rig::at(60.0), Projectile::default());
    rig.add(Block::floor(500.0));
    (*ball.should_bounce, *ball.bounciness, *ball.friction) = (true, 1.0, 0.0);
    let node = ShotPool::find_or_add(rig.graph_mut());
    let pool = rig.script_mut::<ShotPool>(node);
    let kind = pool.kind("ball", &ball);
    (0..2000).for_each(|index| pool.launch(kind, UP * (0.5 + index as f32 / 1000.0), LEFT, Handle::NONE));

    let counts = counts(&mut rig, |_| {});

    // The engine's queue of moved nodes, here the sounds of the bounces, grows by a block now and then.
    assert!(counts[75] == 0 && counts[99] <= 1, "{counts:?}");
}

#[test]
fn looking_for_changes_in_the_ways_allocates_nothing() {
    let mut rig = Rig::at(60.0);
    rig.add(Block::floor(500.0));
    rig.spawn("fixed_camera", [0.0, 50.0, 0.0]);
    for (place, prefab) in (0..).zip(["door", "ladder", "jump_pad"]) {
        rig.spawn(prefab, [10.0 * place as f32, 0.0, 0.0]);
    }
    rig.add(Block::new([0.0, 0.5, 9.0], [1.0; 3]).weighing(500.0));
    rig.run(5.0);
    let unwatched = counts(&mut rig, |_| {});

    let watched = counts(&mut rig, |rig| _ = rig.with_tick(|tick| tick.ways_version()));

    // Six of these ticks look.
    assert_eq!(watched[96], unwatched[96], "{watched:?}");
}

#[test]
fn a_moving_pawn_allocates_nothing_of_its_own() {
    for name in MOVING_PAWNS {
        let mut rig = Rig::at(60.0);
        rig.add(Block::floor(500.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);

        let counts = counts(rig.hold(Key::W).hold(Key::A), |_| {});

        // The engine makes one when it is told where a body is.
        assert!(counts[60] <= u64::from(rig.graph()[pawn].is_rigid_body()), "{name}: {counts:?}");
    }
}
