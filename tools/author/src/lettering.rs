//! Capital letters, drawn as strokes on a grid two wide and four high.

use crate::{model::Model, palette::Paint};
use pawnkit::math::{Pose, Vec2, Vec3};

/// Each stroke is a run of points, and each point two digits: across, then up.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "0003142320 0222",
        'B' => "00041423122110 0010 0212",
        'C' => "2414030110 1020",
        'D' => "000414232110 0010",
        'E' => "24040020 0212",
        'F' => "240400 0212",
        'G' => "241403011020 2022 1222",
        'H' => "0004 2024 0222",
        'I' => "1014 0020 0424",
        'J' => "24211001",
        'K' => "0004 240220",
        'L' => "040020",
        'M' => "0004122420",
        'N' => "00042024",
        'O' => "10010314232110",
        'P' => "0004142312 0212",
        'R' => "0004142312 021220",
        'S' => "241403211000",
        'T' => "0424 1410",
        'U' => "0401102124",
        'V' => "041024",
        'W' => "0400122024",
        'Y' => "041224 1210",
        '0' => "0004242000",
        '4' => "040222 2420",
        '5' => "240402222000",
        '°' => "0304141303",
        _ => "",
    }
}

/// The width of a line of letters of this height.
pub fn width(text: &str, height: f32) -> f32 {
    (text.chars().count() as f32 * 3.3 - 1.3) * height / 4.0
}

/// Letters centred on `pose`, to be read by someone who faces the way that it does.
pub fn write(model: &mut Model, paint: Paint, pose: Pose, text: &str, height: f32) {
    let (unit, left) = (height / 4.0, width(text, height) / 2.0);
    for (place, letter) in text.chars().enumerate() {
        let point = |digits: &[u8]| {
            Vec2::new(f32::from(digits[0] - b'0') + place as f32 * 3.3, f32::from(digits[1] - b'0') - 2.0) * unit
        };
        for stroke in
            strokes(letter).split(' ').map(|stroke| stroke.as_bytes().chunks(2).map(point).collect::<Vec<Vec2>>())
        {
            for pair in stroke.windows(2) {
                let along = (pair[1] - pair[0]).normalize() * unit * 0.3;
                let across = Vec2::new(-along.y, along.x);
                let (from, to) = (pair[0] - along * 0.7, pair[1] + along * 0.7);
                model.face(
                    paint,
                    &[from - across, to - across, to + across, from + across]
                        .map(|flat| pose.point(Vec3::new(left - flat.x, flat.y, 0.0))),
                );
            }
        }
    }
}
