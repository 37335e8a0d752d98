//! Every sound, from sine waves and noise. A loop is one second of whole frequencies, so it joins without a click.

use crate::{pictures::scatter, studio::Studio, Outcome};
use std::f64::consts::TAU;

const RATE: u32 = 44_100;
const PEAK: f64 = 0.8;

fn tone(hertz: f64, time: f64) -> f64 {
    (TAU * hertz * time).sin()
}

/// A note with overtones that fall away by `dullness`.
fn buzz(hertz: f64, dullness: f64, time: f64) -> f64 {
    (1..=12)
        .map(|overtone| {
            tone(hertz * f64::from(overtone), time + f64::from(scatter(overtone, 1)))
                / f64::from(overtone).powf(dullness)
        })
        .sum()
}

/// Noise between two pitches, of whole frequencies.
fn hiss(low: f64, high: f64, time: f64) -> f64 {
    let part = |index: i32| {
        tone((low * (high / low).powf(f64::from(scatter(index, 2)))).round(), time + f64::from(scatter(index, 3)))
    };
    (0..96).map(part).sum::<f64>() / 7.0
}

fn fade(rate: f64, time: f64) -> f64 {
    (-rate * time).exp()
}

/// Its name, its length in seconds or `None` for a loop, and its wave.
type Recipe = (&'static str, Option<f64>, fn(f64) -> f64);

const RECIPES: [Recipe; 13] = [
    ("rotor", None, |t| {
        buzz(148.0, 1.2, t) + 0.8 * buzz(151.0, 1.3, t) + 0.35 * hiss(500.0, 4000.0, t) * (1.0 + 0.4 * tone(37.0, t))
    }),
    ("engine", None, |t| {
        buzz(62.0, 0.9, t) * (1.0 + 0.3 * tone(31.0, t)) + 0.7 * tone(31.0, t) + 0.2 * hiss(150.0, 900.0, t)
    }),
    ("hover", None, |t| tone(84.0, t) + 0.5 * tone(127.0, t) + 0.3 * tone(170.0, t) + 0.4 * hiss(200.0, 1400.0, t)),
    ("wind", None, |t| hiss(120.0, 900.0, t) * (1.0 + 0.25 * tone(1.0, t))),
    ("shot", Some(0.22), |t| {
        tone(140.0, t + 5.0 * (1.0 - fade(40.0, t)) / 40.0) * fade(24.0, t) + hiss(900.0, 7000.0, t) * fade(55.0, t)
    }),
    ("launch", Some(0.6), |t| hiss(250.0, 2600.0, t) * fade(6.0, t) + 1.6 * tone(90.0, t) * fade(22.0, t)),
    ("knock", Some(0.15), |t| {
        (tone(430.0, t) + 0.6 * tone(1130.0, t)) * fade(48.0, t) + 0.7 * hiss(1200.0, 6000.0, t) * fade(130.0, t)
    }),
    ("burst", Some(1.4), |t| {
        hiss(35.0, 320.0, t) * fade(3.5, t)
            + 0.6 * hiss(400.0, 4500.0, t) * fade(12.0, t)
            + tone(48.0, t) * fade(6.0, t)
    }),
    ("propeller", None, |t| {
        buzz(78.0, 0.8, t) + 0.7 * buzz(117.0, 1.4, t) + 0.6 * hiss(250.0, 2400.0, t) * (1.0 + 0.7 * tone(78.0, t))
    }),
    ("outboard", None, |t| {
        buzz(96.0, 1.0, t) * (1.0 + 0.5 * tone(24.0, t)) + 0.8 * hiss(300.0, 3000.0, t) * (1.0 + 0.3 * tone(3.0, t))
    }),
    ("diesel", None, |t| {
        buzz(44.0, 0.7, t) * (1.0 + 0.45 * tone(22.0, t)) + 0.5 * hiss(600.0, 2500.0, t) * tone(22.0, t).powi(8)
    }),
    ("servo", None, |t| buzz(210.0, 1.8, t) + 0.3 * tone(633.0, t) + 0.2 * hiss(900.0, 2600.0, t)),
    ("step", Some(0.12), |t| tone(110.0, t) * fade(45.0, t) + 0.5 * hiss(300.0, 2200.0, t) * fade(60.0, t)),
];

pub fn write(studio: &Studio) -> Outcome {
    for (name, seconds, wave) in RECIPES {
        studio.write(&format!("data/sounds/{name}.wav"), |file| {
            let ends = |time: f64| seconds.map_or(1.0, |seconds| (time / 0.002).min((seconds - time) / 0.03).min(1.0));
            let times =
                (0..(seconds.unwrap_or(1.0) * f64::from(RATE)) as u32).map(|index| f64::from(index) / f64::from(RATE));
            let samples: Vec<f64> = times.map(|time| wave(time) * ends(time)).collect();
            let loudest = samples.iter().fold(0.0, |loudest: f64, sample| loudest.max(sample.abs()));
            let format = hound::WavSpec {
                channels: 1,
                sample_rate: RATE,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            let mut writer = hound::WavWriter::create(file, format)?;
            for sample in samples {
                writer.write_sample((sample / loudest * PEAK * f64::from(i16::MAX)) as i16)?;
            }
            Ok(writer.finalize()?)
        })?;
    }
    Ok(())
}
