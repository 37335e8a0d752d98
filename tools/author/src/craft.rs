//! The models of the quadcopter, the plane, the boat, the truck and the turret.

use crate::{
    model::{at, Model},
    palette::Paint::{self, *},
};

/// Where the quadcopter's rotors are, in order around it.
pub const ROTOR_PLACES: [[f32; 3]; 4] =
    [[0.22, 0.05, 0.22], [-0.22, 0.05, 0.22], [-0.22, 0.05, -0.22], [0.22, 0.05, -0.22]];

fn model(build: impl FnOnce(&mut Model)) -> Model {
    let mut model = Model::default();
    build(&mut model);
    model
}

pub fn quadcopter() -> Model {
    model(|it| {
        let shell = [
            [-0.15, 0.03, 0.02, -0.02, 0.02],
            [-0.08, 0.06, 0.045, -0.03, 0.05],
            [0.08, 0.06, 0.04, -0.03, 0.05],
            [0.16, 0.03, 0.02, -0.02, 0.01],
        ];
        it.hull(Teal, [0.0; 3], &shell).block(Yellow, [0.0, -0.05, 0.0], [0.07, 0.04, 0.15]);
        it.ball(Ink, [0.0, 0.0, 0.15], 0.028).ball(Glow, [0.0, 0.0, 0.172], 0.013);
        it.bar(Ink, [0.0, 0.03, -0.12], [0.0, 0.11, -0.17], 0.006).ball(Red, [0.0, 0.11, -0.17], 0.012);
        for [x, y, z] in ROTOR_PLACES {
            it.bar(Ink, [x * 0.15, 0.0, z * 0.2], [x, 0.0, z], 0.022).bar(
                Ink,
                [x, 0.0, z],
                [x * 1.05, -0.1, z * 1.05],
                0.012,
            );
            it.drum(if z > 0.0 { Orange } else { White }, [x, y - 0.03, z], 0.026, 0.045);
        }
    })
}

/// Two blades along Z, of this length, that turn about Y.
pub fn blades(paint: Paint, pitch: f32, length: f32) -> Model {
    model(|it| {
        let ribs = [[0.0, 0.05, 0.05, 0.0, 0.04], [0.4, 0.12, 0.12, 0.0, 0.03], [1.0, 0.05, 0.05, 0.0, 0.02]];
        for yaw in [0.0, 180.0] {
            let turn = at([0.0; 3], 0.0, pitch, 0.0) * at([0.0; 3], yaw, 0.0, 14.0);
            it.hull(paint, turn, &ribs.map(|rib| rib.map(|part| part * length)));
        }
    })
}

pub fn fuselage() -> Model {
    model(|it| {
        let ribs = [
            [-4.5, 0.05, 0.05, 1.3, 1.5],
            [-1.2, 0.36, 0.3, 0.68, 1.5],
            [-0.7, 0.44, 0.44, 0.6, 1.36],
            [0.9, 0.44, 0.44, 0.6, 1.36],
            [2.0, 0.36, 0.32, 0.72, 1.3],
            [2.3, 0.2, 0.2, 0.85, 1.2],
        ];
        it.hull(White, [0.0; 3], &ribs).block(Ink, [0.0, 1.365, 0.0], [0.66, 0.02, 1.1]);
        it.block(Orange, [0.0, 1.1, 0.1], [0.9, 0.12, 1.6]).block(
            Ink,
            at([0.0, 1.5, -0.62], 0.0, 10.0, 0.0),
            [0.36, 0.4, 0.1],
        );
        it.turned(Orange, at([0.0, 1.02, 2.3], 0.0, -90.0, 0.0), 10, &[[0.16, 0.0], [0.12, 0.2], [0.0, 0.36]]);
        it.bar(Steel, [0.0, 0.75, 1.6], [0.0, 0.28, 1.7], 0.06);
        for side in [1.0, -1.0] {
            it.bar(Steel, [side * 0.9, 0.78, -0.2], [side * 1.2, 0.28, -0.45], 0.07);
        }
    })
}

pub fn windscreen(place: [f32; 3], half_width: f32) -> Model {
    model(|it| {
        _ = it.hull(
            Window,
            place,
            &[[0.0, half_width, half_width * 0.7, 0.0, 0.42], [0.5, half_width, half_width * 0.9, 0.0, 0.02]],
        )
    })
}

/// Its span is along X. The last `flap` m of its chord are left out.
pub fn wing(span: f32, chord: f32, flap: f32) -> Model {
    model(|it| {
        let panel = |it: &mut Model, paint: Paint, x: f32, half: f32| {
            let (back, front, thick) = (flap - 0.7 * chord, 0.3 * chord, 0.05 * chord);
            let ribs = [[back, 0.3], [0.0, 1.0], [0.22 * chord, 0.7], [front, 0.1]];
            it.hull(paint, [x, 0.0, 0.0], &ribs.map(|[z, share]| [z, half, half, -0.5 * thick * share, thick * share]));
        };
        panel(it, White, 0.0, span * 0.38);
        [1.0, -1.0].into_iter().for_each(|side| panel(it, Orange, side * span * 0.44, span * 0.06));
    })
}

/// Behind its hinge.
pub fn flap(span: f32, chord: f32) -> Model {
    let half = span / 2.0;
    model(|it| _ = it.hull(Blue, [0.0; 3], &[[-chord, half, half, 0.0, 0.005], [0.0, half, half, -0.012, 0.024]]))
}

pub fn wheel(radius: f32, width: f32) -> Model {
    model(|it| {
        let (axle, half) = (at([0.0; 3], 0.0, 0.0, 90.0), width / 2.0);
        it.turned(
            Ink,
            axle,
            16,
            &[[radius * 0.85, -half], [radius, -half * 0.7], [radius, half * 0.7], [radius * 0.85, half]],
        );
        it.drum(Steel, axle, radius * 0.55, width + 0.02).block(
            Yellow,
            [0.0; 3],
            [width + 0.04, radius * 0.2, radius * 0.9],
        );
    })
}

pub fn boat() -> Model {
    model(|it| {
        let ribs = |low: f32, high: f32, flare: f32| {
            [[-2.0, 0.8, 0.0], [0.6, 0.85, 0.0], [1.5, 0.55, 0.1], [2.15, 0.04, 0.26]]
                .map(|[z, half, rise]| [z, half * (flare - 0.22), half * flare, low + rise, high + rise * 0.4])
        };
        it.hull(Blue, [0.0; 3], &ribs(0.0, 0.36, 0.92));
        it.hull(
            White,
            [0.0; 3],
            &[[0.5, 0.78, 0.85, 0.36, 0.72], [1.5, 0.5, 0.6, 0.4, 0.74], [2.25, 0.03, 0.04, 0.46, 0.76]],
        );
        it.block(Wood, [0.0, 0.37, -0.7], [1.4, 0.02, 2.5]).block(White, [0.0, 0.53, -1.95], [1.6, 0.34, 0.1]);
        it.hoop(Ink, at([0.36, 0.85, 0.38], 0.0, 60.0, 0.0), 0.14, 0.02).ball(Glow, [0.0, 0.79, 2.1], 0.04);
        for side in [1.0, -1.0] {
            it.block(White, at([side * 0.78, 0.53, -0.72], side * 1.0, 0.0, side * -8.0), [0.09, 0.36, 2.5]);
            it.block(Red, at([side * 0.36, 0.72, -0.56], 0.0, 10.0, 0.0), [0.46, 0.6, 0.1]);
        }
    })
}

/// Its screw is at its origin.
pub fn outboard() -> Model {
    model(|it| {
        it.block(Steel, [0.0, 0.35, 0.0], [0.06, 0.8, 0.16]).drum(Steel, at([0.0; 3], 0.0, -90.0, 0.0), 0.05, 0.3);
        it.hull(
            Ink,
            [0.0; 3],
            &[[-0.26, 0.12, 0.09, 0.75, 1.05], [0.0, 0.17, 0.14, 0.7, 1.15], [0.2, 0.14, 0.11, 0.72, 1.1]],
        );
        it.block(Orange, [0.0, 0.9, -0.02], [0.33, 0.05, 0.3]);
    })
}

pub fn truck() -> Model {
    model(|it| {
        it.block(Ink, [0.0, 0.75, 0.0], [1.3, 0.3, 6.0]).block(Ink, [0.0, 0.8, 3.05], [2.3, 0.3, 0.2]);
        it.hull(Leaf, [0.0; 3], &[[0.6, 1.1, 1.1, 1.1, 1.8], [2.2, 1.1, 1.08, 1.1, 1.8], [3.0, 1.05, 0.9, 0.95, 1.6]]);
        it.block(Leaf, [0.0, 2.1, 0.66], [2.1, 0.7, 0.12]).block(White, [0.0, 2.46, 1.25], [2.1, 0.07, 1.4]);
        it.block(Wood, [0.0, 1.2, -1.3], [2.3, 0.16, 3.5]).block(Leaf, [0.0, 1.42, -3.0], [2.3, 0.3, 0.08]);
        it.block(Ink, [0.0, 1.28, 3.0], [1.0, 0.44, 0.04]).drum(Steel, [-1.0, 2.0, 0.48], 0.06, 1.5);
        for side in [1.0, -1.0] {
            it.block(Leaf, [side * 1.12, 1.42, -1.3], [0.08, 0.3, 3.5]).block(
                Glow,
                [side * 0.74, 1.3, 3.0],
                [0.24, 0.2, 0.06],
            );
            it.bar(Leaf, [side * 1.05, 1.8, 2.17], [side * 1.0, 2.44, 1.9], 0.08).block(
                Red,
                [side * 0.95, 1.1, -3.06],
                [0.26, 0.12, 0.04],
            );
            it.block(Ink, [side * 1.05, 1.1, 2.05], [0.44, 0.06, 1.3]);
        }
    })
}

pub fn truck_windows() -> Model {
    model(|it| {
        _ = it.hull(
            Window,
            [0.0; 3],
            &[[0.72, 1.05, 1.0, 1.8, 2.43], [1.9, 1.05, 1.0, 1.8, 2.43], [2.18, 1.05, 1.05, 1.8, 1.82]],
        )
    })
}

pub fn turret_foot() -> Model {
    model(|it| _ = it.turned(Steel, [0.0; 3], 12, &[[0.7, 0.0], [0.62, 0.12], [0.22, 0.2], [0.2, 0.45]]))
}

/// With the gunner's chair.
pub fn turret_mount() -> Model {
    model(|it| {
        it.drum(Ink, [0.0, 0.5, 0.0], 0.3, 0.1).bar(Ink, [0.0, 0.5, 0.0], [0.0, 0.5, -0.95], 0.1);
        it.block(Red, [0.0, 0.55, -0.85], [0.44, 0.08, 0.42]).block(
            Red,
            at([0.0, 0.8, -1.16], 0.0, 10.0, 0.0),
            [0.4, 0.45, 0.07],
        );
        for side in [1.0, -1.0] {
            it.hull(
                Orange,
                [side * 0.24, 0.0, 0.0],
                &[[-0.22, 0.03, 0.03, 0.55, 0.8], [0.0, 0.03, 0.03, 0.55, 1.2], [0.22, 0.03, 0.03, 0.55, 0.9]],
            );
            it.block(Orange, at([side * 0.48, 1.0, 0.26], side * 20.0, 12.0, 0.0), [0.46, 0.7, 0.04]);
        }
    })
}

pub fn turret_barrel() -> Model {
    model(|it| {
        let along = |z: f32| at([0.0, 0.0, z], 0.0, -90.0, 0.0);
        it.hull(
            White,
            [0.0; 3],
            &[[-0.4, 0.12, 0.09, -0.1, 0.1], [0.0, 0.18, 0.14, -0.14, 0.14], [0.5, 0.1, 0.08, -0.09, 0.09]],
        );
        it.drum(Ink, along(0.9), 0.045, 0.9).drum(Orange, along(1.33), 0.07, 0.14).block(
            Glow,
            [0.0, 0.15, 0.0],
            [0.04, 0.02, 0.3],
        );
    })
}
