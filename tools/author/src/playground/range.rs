use super::Area;
use crate::{model::at, palette::Paint, Outcome};
use pawnkit::{playground::Mover, prelude::*};

pub fn build(area: &mut Area) -> Outcome {
    area.sign("SHOOT", Paint::Red, at([-17.5, 0.0, 15.5], -40.0, 0.0, 0.0), 1.0, 3.0)?;
    area.block("Counter", Paint::Stone, [-29.0, 0.5, 15.0], [12.0, 1.0, 0.6])?;
    area.block("Backstop", Paint::Clay, [-26.0, 2.5, 37.5], [24.0, 5.0, 1.0])?;
    area.block("Side wall", Paint::Clay, [-37.5, 1.5, 28.0], [1.0, 3.0, 18.0])?;
    let targets = [
        (-18.0, 26.0, 0.0),
        (-22.0, 29.0, 0.0),
        (-27.0, 24.0, 0.0),
        (-33.0, 27.0, 0.0),
        (-17.0, 32.0, -12.0),
        (-34.0, 35.0, 14.0),
    ];
    for (index, (x, z, travel)) in targets.into_iter().enumerate() {
        let target = area.instance("props/target", &format!("Target {}", index + 1), [x, 0.0, z])?;
        if travel != 0.0 {
            let mut mover = Mover::default();
            (*mover.travel, *mover.travel_time, *mover.wait_time) = (LEFT * travel, 4.0, 0.3);
            area.level.script(target, mover);
        }
    }
    let stack = (0..3).flat_map(|row| (0..3 - row).map(move |place| (row as f32, place as f32)));
    for (index, (row, place)) in stack.enumerate() {
        area.instance(
            "props/crate",
            &format!("Range crate {}", index + 1),
            [-23.5 + 0.9 * place + 0.45 * row, 0.4 + 0.8 * row, 21.5],
        )?;
    }
    Ok(())
}
