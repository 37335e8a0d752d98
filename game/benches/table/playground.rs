use crate::measure::{cost, milliseconds, row, RATE};
use pawnkit::{input::Key, Pawnkit, Rig};

pub fn report() {
    let mut opened = None;
    let opening = milliseconds(|| {
        opened.insert(Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), RATE)).tick().draw(1.0);
    });
    let Some(mut rig) = opened else { return };
    let cost = cost(rig.tap(Key::Digit4).tick().hold(Key::W).hold(Key::MouseLeft), |rig| _ = rig.mouse(10.0, 0.0));
    row("The playground, walking and firing", cost.kit, "The whole tick", cost.kit + cost.engine, "ms", None);
    println!("\nThe playground opens in {opening:.0} ms, without a window. Allocations a tick: {}.", cost.allocations);
}
