use super::Area;
use crate::{
    model::{at, Model},
    palette::Paint,
    prefab::pivot,
    Outcome,
};
use pawnkit::{control::Autopilot, motion::Wind, prelude::*};

pub const CENTRE: Vec3 = Vec3::new(0.0, 0.0, 15.0);
pub const RADIUS: f32 = 70.0;
const HALF_WIDTH: f32 = 7.0;
const SEGMENTS: u32 = 120;
const HILL_HEIGHT: f32 = 4.0;
/// Where the hill, the ramp and the wind are, in degrees to the left around the loop.
const HILL: f32 = 90.0;
const RAMP: f32 = 200.0;
const WINDY: f32 = 290.0;

/// On the road, `outward` metres from its middle, facing the way that the patrol goes.
fn on_road(degrees: f32, outward: f32) -> Pose {
    let from_top = (wrap_degrees(degrees - HILL) / 33.0).clamp(-1.0, 1.0);
    let height = 0.03 + HILL_HEIGHT * (1.0 + (from_top * std::f32::consts::PI).cos()) / 2.0;
    let position = CENTRE + Angles::from_yaw(degrees).rotation() * FORWARD * (RADIUS + outward) + UP * height;
    Pose::new(position, Angles::from_yaw(degrees + 90.0))
}

pub fn build(area: &mut Area) -> Outcome {
    let (mut road, mut lines) = (Model::default(), Model::default());
    for segment in 0..SEGMENTS {
        let ends = [segment, segment + 1].map(|end| end as f32 * 360.0 / SEGMENTS as f32);
        let strip = |inner: f32, outer: f32| {
            [(0, inner), (0, outer), (1, outer), (1, inner)].map(|(end, outward)| on_road(ends[end], outward).position)
        };
        road.face(Paint::Road, &strip(-HALF_WIDTH, HALF_WIDTH));
        for side in [-1.0_f32, 1.0] {
            let foot = |degrees: f32| {
                level(on_road(degrees, side * (HALF_WIDTH + 0.6 + 2.2 * on_road(degrees, 0.0).position.y)).position)
                    - UP * 0.01
            };
            let mut bank = [
                on_road(ends[0], side * HALF_WIDTH).position,
                foot(ends[0]),
                foot(ends[1]),
                on_road(ends[1], side * HALF_WIDTH).position,
            ];
            if side < 0.0 {
                bank.reverse();
            }
            road.face(Paint::Grass, &bank);
            let edge = side * (HALF_WIDTH - 0.4);
            lines.face(
                if segment % 2 == 0 { Paint::White } else { Paint::Red },
                &strip(edge - 0.3, edge + 0.3).map(|corner| corner + UP * 0.02),
            );
        }
        if segment % 2 == 0 {
            lines.face(Paint::White, &strip(-0.1, 0.1).map(|corner| corner + UP * 0.02));
        }
    }
    area.solid("Loop", [0.0; 3], &road)?;

    area.marking("Road markings", &lines)?;
    area.solid(
        "Ramp",
        on_road(RAMP, 3.6),
        Model::default().hull(
            Paint::Clay,
            [0.0; 3],
            &[[-8.0, 2.4, 2.4, -0.05, -0.01], [0.0, 2.4, 2.4, -0.05, 1.3], [3.0, 2.4, 2.4, -0.05, -0.01]],
        ),
    )?;
    area.sign("DRIVE", Paint::Blue, [9.5, 0.0, 70.0].into(), 1.3, 3.0)?;
    area.sign("FLY", Paint::Orange, [-8.0, 0.0, 42.0].into(), 1.2, 3.0)?;

    let mut rings = Model::default();
    let ring_places = [[0.0, 9.0, 30.0], [0.0, 12.0, 46.0], [-14.0, 15.0, 58.0]];
    for (place, yaw) in ring_places.into_iter().zip([0.0, -15.0, -75.0]) {
        rings.hoop(Paint::Orange, at(place, yaw, -90.0, 0.0), 3.2, 0.25);
    }
    area.solid("Rings", [0.0; 3], &rings)?;
    windy_stretch(area)?;

    let lap = (0..18).map(|stop| on_road(20.0 * (stop + 1) as f32, -3.0).position);
    patrol(area, "cruiser", "Patrol cruiser", on_road(0.0, -3.0), 10.0, lap)?;
    let circuit = (0..8).map(|stop| level(on_road(45.0 * stop as f32 + 20.0, -12.0).position) + UP * 13.0);
    patrol(
        area,
        "drone",
        "Patrol drone",
        Pose { position: level(on_road(-25.0, -12.0).position) + UP * 13.0, ..on_road(0.0, 0.0) },
        9.0,
        circuit,
    )
}

fn windy_stretch(area: &mut Area) -> Outcome {
    let middle = on_road(WINDY, 0.0);
    let node = area.instance("parts/wind", "Wind", Pose { position: middle.position + UP * 10.0, ..middle })?;
    let wind = area.level.script_of::<Wind>(node)?;
    (*wind.everywhere, *wind.size, *wind.velocity, *wind.gust_speed) =
        (false, Vec3::new(50.0, 24.0, 56.0), LEFT * 5.0, 3.0);
    area.level.sound(node, "Wind sound", "wind", 1.2, true)?;
    for (index, (along, outward)) in
        [(-14.0, 9.0), (-7.0, -9.0), (0.0, 9.0), (7.0, -9.0), (14.0, 9.0)].into_iter().enumerate()
    {
        area.instance(
            "props/windsock",
            &format!("Windsock {}", index + 1),
            level(on_road(WINDY + along, outward).position),
        )?;
    }
    area.sign("WIND", Paint::Blue, on_road(WINDY - 22.0, 11.5), 1.3, 3.0)
}

fn patrol(
    area: &mut Area,
    prefab: &str,
    name: &str,
    start: Pose,
    speed: f32,
    stops: impl Iterator<Item = Vec3>,
) -> Outcome {
    let node = area.instance(&format!("pawns/{prefab}"), name, start)?;
    let pawn = area.level.scene.graph[node].try_get_script_component_mut::<Pawn>().ok_or("the prefab is not a pawn")?;
    *pawn.title = name.to_owned();
    let route = area.instance("parts/autopilot", &format!("{name} route"), [0.0; 3])?;
    let pilot = area.level.script_of::<Autopilot>(route)?;
    (*pilot.pawn, *pilot.cruise_speed) = (node, speed);
    for (index, stop) in stops.enumerate() {
        area.level.add(route, &format!("Waypoint {}", index + 1), stop, pivot());
    }
    Ok(())
}
