//! A second machine reproduces a shot from a small record and the elapsed time.
//!
//! `cargo run --example late_copy`

use pawnkit::{
    prelude::*,
    projectile::{Projectile, ShotRecord},
    Block, Rig,
};

const DELAY: f32 = 0.25;

/// A machine with its own tick rate, a floor and a ball.
fn machine(rate: f32, ball_at: [f32; 3]) -> (Rig, Handle<Node>) {
    let mut rig = Rig::at(rate);
    rig.add(Block::floor(200.0));
    let ball = rig.spawn("ball", ball_at);
    (rig, ball)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut sender, shot) = machine(60.0, [0.0, 1.5, 0.0]);
    sender.set(shot, "velocity = [0, 3.5, 19.7], should_bounce = true").run(DELAY);
    let message = serde_json::to_string(&sender.script::<Projectile>(shot).record())?;
    println!("{} bytes arrive {DELAY} s late: {message}\n", message.len());

    let (mut receiver, copy) = machine(144.0, [0.0; 3]);
    let record: ShotRecord = serde_json::from_str(&message)?;
    receiver.script_mut::<Projectile>(copy).resume(&record, DELAY);

    for _ in 0..10 {
        let (real, copied) = (sender.run(0.25).position(shot), receiver.run(0.25).position(copy));
        let apart = (real - copied).norm();
        println!("{:.2} s: {:5.2} m out, {:.2} m up, and {:.1} mm apart", sender.time(), real.z, real.y, apart * 1e3);
        assert!(apart < 0.01, "the copy has left the path");
    }
    Ok(())
}
