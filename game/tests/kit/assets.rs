//! The stock files themselves.

use std::path::Path;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data");

#[test]
fn a_looping_sound_joins_as_smoothly_as_it_runs() {
    for name in ["rotor", "engine", "hover", "wind"] {
        let mut reader = hound::WavReader::open(format!("{DATA}/sounds/{name}.wav")).unwrap();
        let samples: Vec<i32> = reader.samples().map(Result::unwrap).collect();
        // A click is a sharper bend in the wave than any that it has elsewhere.
        let sharpest = |wave: &[i32]| wave.windows(3).map(|three| (three[0] - 2 * three[1] + three[2]).abs()).max();
        let join = [&samples[samples.len() - 2..], &samples[..2]].concat();
        assert!(sharpest(&join) <= sharpest(&samples), "{name} clicks");
    }
}

#[test]
fn the_data_folder_is_under_15_mb_and_every_asset_has_its_meta_file() {
    let entries = walkdir::WalkDir::new(DATA).into_iter().map(Result::unwrap);
    let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
    assert_in!(files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>(), 1..15_000_000);

    let is_asset =
        |path: &&Path| !["meta", "toml", "registry"].iter().any(|ending| path.extension().unwrap() == *ending);
    for asset in files.iter().map(|file| file.path()).filter(is_asset) {
        assert!(Path::new(&format!("{}.meta", asset.display())).is_file(), "{}", asset.display());
    }
}
