//! The models of the machines.

use crate::{
    model::{at, Model},
    palette::Paint::*,
};

/// Where the drone's rotors are, in order around it.
pub const ROTOR_PLACES: [[f32; 3]; 4] =
    [[0.56, 0.13, 0.56], [-0.56, 0.13, 0.56], [-0.56, 0.13, -0.56], [0.56, 0.13, -0.56]];

pub fn drone() -> Model {
    let mut model = Model::default();
    model.hull(
        White,
        [0.0; 3],
        &[
            [-0.42, 0.08, 0.06, -0.04, 0.05],
            [-0.22, 0.2, 0.15, -0.1, 0.13],
            [0.2, 0.2, 0.15, -0.1, 0.13],
            [0.46, 0.1, 0.07, -0.06, 0.02],
        ],
    );
    model.hull(
        Orange,
        [0.0; 3],
        &[
            [-0.3, 0.07, 0.05, 0.0, 0.115],
            [-0.15, 0.12, 0.08, 0.0, 0.19],
            [0.15, 0.12, 0.08, 0.0, 0.19],
            [0.33, 0.07, 0.05, 0.0, 0.09],
        ],
    );
    model.ball(Ink, [0.0, -0.14, 0.3], 0.09).ball(Glow, [0.0, -0.14, 0.37], 0.04).block(
        Red,
        [0.0, 0.0, -0.42],
        [0.12, 0.04, 0.03],
    );
    for [x, y, z] in ROTOR_PLACES {
        model.bar(Ink, [x * 0.2, 0.0, z * 0.2], [x, y - 0.09, z], 0.06).drum(Steel, [x, y - 0.07, z], 0.065, 0.12);
        model.hoop(if z > 0.0 { Orange } else { White }, [x, y, z], 0.32, 0.022);
        model.bar(Ink, [x, y - 0.09, z], [x * 1.4, y, z * 1.4], 0.02).bar(
            Ink,
            [x * 0.3, -0.08, z * 0.3],
            [x * 0.5, -0.38, z * 0.4],
            0.03,
        );
    }
    for x in [0.28, -0.28] {
        model.bar(Steel, [x, -0.38, -0.4], [x, -0.38, 0.42], 0.04);
    }
    model
}

pub fn rotor() -> Model {
    let mut model = Model::default();
    for yaw in [0.0, 180.0] {
        model.hull(
            Ink,
            at([0.0; 3], yaw, 0.0, 12.0),
            &[[0.0, 0.015, 0.015, 0.0, 0.01], [0.12, 0.042, 0.042, 0.0, 0.01], [0.29, 0.02, 0.02, 0.0, 0.008]],
        );
    }
    model.drum(Yellow, [0.0, 0.01, 0.0], 0.03, 0.04);
    model
}

pub fn car() -> Model {
    let mut model = Model::default();
    let sides = [
        [-2.1, 0.7, 0.72, 0.42, 0.86],
        [-1.85, 0.76, 0.8, 0.3, 0.95],
        [0.9, 0.76, 0.8, 0.28, 0.92],
        [1.8, 0.74, 0.74, 0.3, 0.78],
        [2.1, 0.64, 0.6, 0.36, 0.62],
    ];
    model.hull(Red, [0.0; 3], &sides);
    model.block(White, [0.0, 1.375, -0.4], [1.2, 0.04, 1.16]).block(
        White,
        at([0.0, 0.856, 1.35], 0.0, -8.8, 0.0),
        [0.34, 0.02, 0.9],
    );
    model.block(Ink, [0.0, 1.14, -1.95], [1.6, 0.04, 0.3]).block(Ink, [0.0, 0.46, 2.09], [0.8, 0.14, 0.06]).block(
        Ink,
        [0.0, 0.44, -2.08],
        [1.5, 0.14, 0.1],
    );
    for side in [1.0, -1.0] {
        model.block(Glow, [side * 0.46, 0.58, 2.08], [0.26, 0.08, 0.08]).block(
            Orange,
            [side * 0.5, 0.74, -2.1],
            [0.36, 0.1, 0.04],
        );
        model.block(Ink, [side * 0.55, 1.02, -1.92], [0.05, 0.22, 0.16]).bar(
            Red,
            [side * 0.745, 0.92, -0.4],
            [side * 0.585, 1.36, -0.4],
            0.07,
        );
        for [foot, top] in [[0.95, 0.15], [-1.55, -0.95]] {
            model.bar(Red, [side * 0.71, 0.91, foot], [side * 0.575, 1.36, top], 0.05);
        }
        model.block(Ink, at([side * 0.33, 1.0, -0.66], 0.0, 10.0, 0.0), [0.42, 0.4, 0.1]);
        for z in [1.4, -1.4] {
            model.hull(
                Red,
                [side * 0.84, 0.0, z],
                &[
                    [-0.5, 0.1, 0.1, 0.62, 0.66],
                    [-0.26, 0.12, 0.1, 0.76, 0.84],
                    [0.26, 0.12, 0.1, 0.76, 0.84],
                    [0.5, 0.1, 0.1, 0.6, 0.64],
                ],
            );
        }
    }
    model
}

pub fn car_windows() -> Model {
    let ribs = [
        [-1.55, 0.72, 0.72, 0.9, 0.94],
        [-0.95, 0.74, 0.58, 0.9, 1.36],
        [0.15, 0.74, 0.58, 0.9, 1.36],
        [0.95, 0.72, 0.72, 0.88, 0.92],
    ];
    let mut model = Model::default();
    model.hull(Window, [0.0; 3], &ribs);
    model
}

pub fn wheel() -> Model {
    let (mut model, axle) = (Model::default(), at([0.0; 3], 0.0, 0.0, 90.0));
    model
        .turned(Ink, axle, 18, &[[0.29, -0.14], [0.34, -0.1], [0.34, 0.1], [0.29, 0.14]])
        .drum(Steel, axle, 0.21, 0.29);
    for pitch in [0.0, 60.0, 120.0] {
        model.block(White, at([0.0; 3], 0.0, pitch, 0.0), [0.3, 0.05, 0.4]);
    }
    model
}

pub fn cruiser() -> Model {
    let mut model = Model::default();
    model.hull(
        Ink,
        [0.0; 3],
        &[
            [-1.1, 0.55, 0.66, 0.12, 0.34],
            [-0.9, 0.7, 0.8, 0.08, 0.36],
            [0.55, 0.7, 0.8, 0.08, 0.36],
            [1.15, 0.25, 0.36, 0.16, 0.34],
        ],
    );
    model.hull(
        Yellow,
        [0.0; 3],
        &[[-1.0, 0.62, 0.5, 0.34, 0.56], [0.45, 0.7, 0.5, 0.34, 0.62], [1.08, 0.28, 0.18, 0.34, 0.42]],
    );
    model.hull(
        Glass,
        [0.0; 3],
        &[[0.3, 0.38, 0.26, 0.56, 0.9], [0.36, 0.38, 0.26, 0.56, 0.9], [0.75, 0.26, 0.24, 0.5, 0.56]],
    );
    model.block(Ink, at([0.0, 0.74, -0.5], 0.0, 10.0, 0.0), [0.44, 0.44, 0.08]);
    for side in [1.0, -1.0] {
        let duct = at([side * 0.4, 0.9, -0.8], 0.0, -90.0, 0.0);
        model
            .turned(White, duct, 14, &[[0.27, -0.14], [0.32, -0.14], [0.32, 0.16], [0.27, 0.16], [0.27, -0.14]])
            .drum(Glow, duct, 0.1, 0.2);
        model.block(Ink, [side * 0.4, 0.9, -0.8], [0.56, 0.05, 0.04]).block(
            Ink,
            [side * 0.4, 0.85, -0.8],
            [0.05, 0.66, 0.04],
        );
    }
    model
}

pub fn floater() -> Model {
    let mut model = Model::default();
    model.ball(Teal, [0.0; 3], 0.38).hoop(White, [0.0; 3], 0.385, 0.04);
    model.drum(Ink, at([0.0, 0.12, 0.32], 0.0, -70.0, 0.0), 0.15, 0.12).ball(Glow, [0.0, 0.135, 0.36], 0.08);
    model.bar(Ink, [0.0, 0.3, -0.12], [0.0, 0.55, -0.22], 0.02).ball(Orange, [0.0, 0.56, -0.225], 0.04);
    model
}

/// A camera that looks along +Z from its origin, so it is all behind the view.
pub fn camera(body: crate::palette::Paint) -> Model {
    let (mut model, lens) = (Model::default(), at([0.0, 0.0, -0.06], 0.0, -90.0, 0.0));
    model.block(body, [0.0, 0.0, -0.32], [0.24, 0.22, 0.44]).block(Steel, [0.0, 0.125, -0.28], [0.28, 0.03, 0.54]);
    model.drum(Ink, lens, 0.09, 0.1).drum(Glow, lens, 0.045, 0.11).ball(Red, [0.08, -0.08, -0.1], 0.015);
    model
}

pub fn gimbal() -> Model {
    let mut model = Model::default();
    model.ball(Blue, [0.0; 3], 0.12).hoop(White, at([0.0; 3], 0.0, 20.0, 0.0), 0.32, 0.02).ball(
        Orange,
        [0.32, 0.0, 0.0],
        0.06,
    );
    model
}

/// A gun whose muzzle is at its origin.
pub fn gun() -> Model {
    let mut model = Model::default();
    model.hull(
        White,
        [0.0; 3],
        &[[-0.42, 0.028, 0.02, -0.05, 0.02], [-0.32, 0.032, 0.022, -0.05, 0.04], [-0.12, 0.028, 0.02, -0.035, 0.03]],
    );
    model.drum(Ink, at([0.0, 0.0, -0.08], 0.0, -90.0, 0.0), 0.016, 0.16).drum(
        Orange,
        at([0.0, 0.0, -0.02], 0.0, -90.0, 0.0),
        0.022,
        0.035,
    );
    model.drum(Steel, at([0.0, -0.05, -0.17], 0.0, -90.0, 0.0), 0.024, 0.18).block(
        Ink,
        at([0.0, -0.1, -0.36], 0.0, -15.0, 0.0),
        [0.036, 0.13, 0.05],
    );
    model.block(Glow, [0.0, 0.01, -0.24], [0.058, 0.008, 0.1]).block(Ink, [0.0, 0.045, -0.28], [0.012, 0.018, 0.08]);
    model
}
