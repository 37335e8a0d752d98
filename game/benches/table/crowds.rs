//! Whole stock prefabs, by the whole tick.

use crate::{
    heap,
    measure::{cost, row, RATE},
    peer, scenes,
};
use pawnkit::{nodes, prelude::*, Block, Pawnkit, Rig};

/// From so high, in m, a camera that looks down sees 50 of the starts.
const OVER_FIFTY: f32 = 28.0;

struct Crowd {
    whole: f64,
    engine: f64,
    megabytes: f64,
}

/// Those that move are watched from above, and those that rest are behind the camera.
fn crowd(prefab: &str, count: usize, moves: bool) -> Crowd {
    let walks = prefab == "third_person";
    let mut rig = Rig::with(Pawnkit::new(), RATE);
    let over = Pose::new([150.0, OVER_FIFTY, 16.0], Angles::new(0.0, -85.0, 0.0));
    rig.spawn("fixed_camera", if moves { over } else { Pose::new([0.0, 2.0, -40.0], Angles::from_yaw(180.0)) });
    for slab in if walks && moves { scenes::course(count) } else { vec![scenes::floor()] } {
        rig.add(Block::new(slab.pose.position, slab.size).turned(slab.pose.angles()));
    }
    let before = heap::held();
    let height = if prefab == "drone" { 3.0 } else { 0.0 };
    let pawns: Vec<Handle<Node>> =
        (0..count).map(|index| rig.spawn(prefab, scenes::start(index) + UP * height)).collect();
    // From now on ticks are smoothed, as in a window.
    rig.draw(1.0);
    let cost = cost(rig.run(if moves { 0.0 } else { 3.0 }), |rig| {
        for (index, &pawn) in pawns.iter().enumerate().filter(|_| moves) {
            let way = if walks { scenes::heading(index, rig.time()) } else { Vec3::new(0.2, 0.0, 1.0) };
            rig.pawn_mut(pawn).drive(Intent::moving(way));
        }
    });
    Crowd { whole: cost.kit + cost.engine, engine: cost.engine, megabytes: (heap::held() - before) as f64 / 1e6 }
}

/// Built in code, as a prefab's body never sleeps in this engine.
fn sleeping_crates(count: usize) -> f64 {
    let mut rig = scenes::rig(Pawnkit::new(), &[scenes::floor()]);
    let block = |index: usize| Block::new(scenes::start(index) + UP * 0.4, [0.8; 3]).weighing(5.0);
    let crates: Vec<Handle<Node>> = (0..count).map(|index| rig.add(block(index))).collect();
    rig.run(3.0).draw(1.0);
    assert!(crates.iter().all(|&node| nodes::dynamic_body(rig.graph(), node).is_some_and(|body| body.is_sleeping())));
    let cost = cost(&mut rig, |_| {});
    cost.kit + cost.engine
}

pub fn at_rest() {
    let characters = crowd("third_person", 1000, false);
    let crates = sleeping_crates(1000);
    row("1000 characters, at rest and unseen", characters.whole, "1000 sleeping crates", crates, "ms", Some(5.0));
    row("The engine's part of that", characters.engine, "The same", crates, "ms", None);
}

pub fn walking() {
    let ours = crowd("third_person", 1000, true);
    let theirs = peer::characters(1000);
    row("1000 characters walking, 50 in view", ours.whole, "rapier's bare controller", theirs, "ms", Some(0.7));
    row("The engine's part of that", ours.engine, "The same", theirs, "ms", None);
}

pub fn by_number() {
    let counts = [100, 1000, 10_000];
    let crowds = counts.map(|count| crowd("third_person", count, true));
    for (count, pair) in counts[1..].iter().zip(crowds.windows(2)) {
        let (work, tenth) = (format!("{count} characters walking"), (count / 10).to_string());
        row(&work, pair[1].whole, &tenth, pair[0].whole, "ms", Some(12.0));
        row(&work, pair[1].megabytes, &tenth, pair[0].megabytes, "MB", Some(12.0));
    }
    for prefab in ["car", "drone"] {
        let [resting, moving] = [false, true].map(|moves| crowd(prefab, 1000, moves).whole);
        row(&format!("1000 `{prefab}` pawns at rest"), resting, "The same ones moving", moving, "ms", None);
    }
}
