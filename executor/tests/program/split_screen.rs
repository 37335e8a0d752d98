//! Several players in a real window.

use crate::{
    desktop::{wait_for, Desktop},
    support::*,
    window::{play, RECORDING},
};
use base64::{prelude::BASE64_STANDARD, Engine};
use serde_json::json;

/// A ball of 1 m that glows magenta.
fn ball() -> String {
    let point = |around: usize, down: usize| {
        let [yaw, pitch] = [around, down].map(|step| (step as f32 * 7.5).to_radians());
        [yaw.cos() * pitch.sin(), pitch.cos(), yaw.sin() * pitch.sin()]
    };
    let facets = (0..48).flat_map(|around| (0..24).map(move |down| (around, down)));
    let corners = facets.flat_map(|(a, d)| [(a, d), (a + 1, d), (a, d + 1), (a + 1, d), (a + 1, d + 1), (a, d + 1)]);
    let bytes: Vec<u8> = corners.flat_map(|(around, down)| point(around, down)).flat_map(f32::to_le_bytes).collect();
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": bytes.len(), "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes))}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": bytes.len() / 12, "type": "VEC3"}],
        "materials": [{"emissiveFactor": [1, 0, 1], "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "nodes": [{"mesh": 0}],
    })
    .to_string()
}

/// The length of each stretch of magenta along the picture's rows or its columns.
fn stretches(picture: &[u8], line_of: fn(usize) -> usize) -> Vec<usize> {
    let mut has_ball = [false; 800];
    for (index, pixel) in picture.chunks(3).enumerate() {
        has_ball[line_of(index)] |= pixel[0].min(pixel[2]) > 150 && pixel[1] < 90;
    }
    has_ball.split(|has| !has).map(<[bool]>::len).filter(|&length| length > 0).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_ball_is_round_in_a_half_and_in_a_quarter_of_the_window() {
    for (players, columns) in [(2, 1), (4, 2)] {
        let (desktop, scratch) = (Desktop::new(), Scratch::new());
        let mut playtest = format!("level = 'ball.gltf'\nseconds = 600\nscreen = [640, 480]\nplayers = {players}\n");
        for (x, z, yaw) in [(0, -3, 0), (0, 3, 180), (-3, 0, 90), (3, 0, -90)] {
            playtest += &format!(
                "[[spawn]]\nprefab = 'data/pawns/travel.rgs'\nposition = [{x}, 0, {z}]\nyaw = {yaw}\npitch = 0\n"
            );
        }
        scratch.write("ball.gltf", ball());
        scratch.write("ball.toml", playtest);
        let _game = desktop.launch(scratch.executor(&["--playtest", "ball.toml"]));

        let (widths, heights) = wait_for("a ball in each view", || {
            let picture = desktop.picture();
            let found = (stretches(&picture, |index| index % 800), stretches(&picture, |index| index / 800));
            (found.0.len() == columns && found.1.len() == 2).then_some(found)
        });
        // From 3 m it fills asin(1/3) to each side, of the 37.5° that are half of a view's 240 pixels.
        let expected = 240.0 * (1.0f32 / 3.0).asin().tan() / 37.5f32.to_radians().tan();
        for size in widths.iter().chain(&heights) {
            assert!((*size as f32 - expected).abs() <= 2.0, "{widths:?} by {heights:?}, not {expected}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_second_player_joins_at_the_keyboard_and_the_recording_keeps_both() {
    let (desktop, scratch) = (Desktop::new(), Scratch::new());
    let level = project().join("data/pawns/floater.rgs");
    let game = desktop.launch(scratch.executor(&[level.to_str().unwrap(), "--record", RECORDING]));
    desktop.xdotool("getactivewindow windowsize --sync 320 240");
    for input in ["key BackSpace", "keydown i", "keydown s"] {
        play(&desktop, &scratch, input, 1.0);
    }
    drop(game);

    let lines = lines(&scratch.trace_of(RECORDING));
    let last = lines.last().unwrap();
    let speed_of =
        |place: usize| number(&last["nodes"][last["players"][place]["possessed"].as_str().unwrap()]["velocity"][2]);
    assert!(speed_of(0) < -3.0 && speed_of(1) > 3.0, "{last}");
    assert_eq!(events(&lines, "join").count(), 1);
}
