//! The metre grid and the sky.

use crate::{studio::Studio, Outcome};
use fyrox::scene::skybox::{SkyBox, SkyBoxBuilder};
use image::{Rgb, RgbImage};
use pawnkit::math::{Angles, Vec3, UP};

/// The turn of the sun's node. It shines down its own Y axis.
pub const SUN: Angles = Angles::new(-42.0, 44.0, 0.0);
const SKY_SIZE: u32 = 512;

type Face = (&'static str, fn(f32, f32) -> [f32; 3]);

/// Each face of a cube map, with the direction of its point (u, v), both from -1 to 1.
const FACES: [Face; 6] = [
    ("left", |u, v| [1.0, -v, -u]),
    ("right", |u, v| [-1.0, -v, u]),
    ("top", |u, v| [u, 1.0, v]),
    ("bottom", |u, v| [u, -1.0, -v]),
    ("front", |u, v| [u, -v, 1.0]),
    ("back", |u, v| [-u, -v, -1.0]),
];

pub fn write(studio: &Studio) -> Outcome {
    studio.write("data/textures/grid.png", |file| {
        let shade = |x: u32, y: u32| {
            if x.min(y) < 2 || x.max(y) > 125 {
                214
            } else if x == 64 || y == 64 {
                243
            } else {
                255
            }
        };
        Ok(RgbImage::from_fn(128, 128, |x, y| Rgb([shade(x, y); 3])).save(file)?)
    })?;
    for (name, direction) in FACES {
        let across = |pixel: u32| (pixel as f32 + 0.5) / SKY_SIZE as f32 * 2.0 - 1.0;
        let pixel = |x: u32, y: u32| {
            Rgb(sky_colour(Vec3::from(direction(across(x), across(y))).normalize()).map(|part| part as u8).into())
        };
        studio.write(&format!("data/textures/sky_{name}.png"), |file| {
            Ok(RgbImage::from_fn(SKY_SIZE, SKY_SIZE, pixel).save(file)?)
        })?;
    }
    Ok(())
}

pub fn sky(studio: &Studio) -> Outcome<SkyBox> {
    let face = |name: &str| studio.load(&format!("data/textures/sky_{name}.png")).map(Some);
    let faces = SkyBoxBuilder {
        front: face("front")?,
        back: face("back")?,
        left: face("left")?,
        right: face("right")?,
        top: face("top")?,
        bottom: face("bottom")?,
    };
    faces.build().map_err(|error| format!("{error:?}").into())
}

fn sky_colour(direction: Vec3) -> Vec3 {
    let (haze, zenith, land) =
        (Vec3::new(206.0, 226.0, 240.0), Vec3::new(70.0, 134.0, 220.0), Vec3::new(150.0, 168.0, 150.0));
    if direction.y < 0.0 {
        return haze.lerp(&land, (-direction.y * 5.0).min(1.0));
    }
    let clear = haze.lerp(&zenith, direction.y.powf(0.55));
    let layer = direction.xz() / (direction.y + 0.18) * 1.6;
    let billow: f32 = (0..4)
        .map(|octave| 2.0_f32.powi(octave))
        .map(|scale| noise(layer.x * scale + 7.0 * scale, layer.y * scale) / scale)
        .sum();
    let cloud = ((billow - 1.08) * 2.6).clamp(0.0, 0.9) * (direction.y * 7.0).min(1.0);
    let to_sun = direction.dot(&(SUN.rotation() * UP)).max(0.0);
    let glare = (to_sun.powi(1500) * 2.0 + to_sun.powi(40) * 0.35).min(1.0);
    clear.lerp(&Vec3::repeat(250.0), cloud).lerp(&Vec3::new(255.0, 250.0, 232.0), glare)
}

/// A number from 0 to 1 for each whole point.
pub fn scatter(x: i32, y: i32) -> f32 {
    let mixed = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663)) as u32;
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(1_274_126_177);
    ((mixed ^ (mixed >> 16)) & 0xFFFF) as f32 / 65_535.0
}

fn noise(x: f32, y: f32) -> f32 {
    let blend = |low: f32, high: f32, at: f32| {
        let share = at - at.floor();
        low + (high - low) * share * share * (3.0 - 2.0 * share)
    };
    let row = |row: i32| blend(scatter(x.floor() as i32, row), scatter(x.floor() as i32 + 1, row), x);
    blend(row(y.floor() as i32), row(y.floor() as i32 + 1), y)
}
