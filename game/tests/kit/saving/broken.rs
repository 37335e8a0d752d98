use super::{
    assets::{hum_samples, town, wav, MODEL},
    *,
};
use pawnkit::pawns::Drone;

fn is_told_of(rig: &Rig, file: &str) -> bool {
    rig.notices()
        .iter()
        .any(|notice| notice.starts_with(file) && notice.ends_with("The game goes on with the old one."))
}

#[test]
fn a_file_that_is_cut_short_or_garbled_is_told_of_until_it_is_mended() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| {
        rig.spawn("drone", [0.0, 10.0, 0.0]);
        rig.spawn("crate", [9.0, 0.0, 0.0]);
    });
    let mut rig = studio.play(LEVEL);
    let resources = rig.engine().resource_manager.clone();
    let _grid = block_on(resources.request_untyped("data/textures/grid.png")).unwrap();
    let files = [DRONE, LEVEL, "data/materials/wood.material", "data/sounds/rotor.wav", "data/textures/grid.png"];
    for file in files {
        let whole = studio.read(file);
        let cuts = [0, 3, 30, whole.len() / 3, whole.len() / 2, whole.len() - 30].map(|length| &whole[..length]);
        for damaged in cuts.into_iter().chain([&b"<<<<<<< HEAD\n\xFF\0"[..]]) {
            println!("{file} with {} bytes", damaged.len());
            let (nodes, hum) = (rig.tick().graph().node_count(), hum_samples(&rig));

            studio.write(file, damaged);
            play_until(&mut rig, |rig| is_told_of(rig, file));

            assert_eq!((rig.graph().node_count(), hum_samples(&rig), rig.notices().len()), (nodes, hum, 1));
            assert!(resources.state().iter().all(|asset| !asset.is_failed_to_load()));
            studio.write(file, &whole);
            play_until(&mut rig, |rig| rig.notices().is_empty());
        }
    }
}

#[test]
fn the_message_outlasts_other_notices_and_the_old_prefab_still_spawns() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    rig.spawn("drone", [0.0; 3]);
    let whole = studio.read(DRONE);
    rig.tick();

    studio.write(DRONE, &whole[..2000]);
    play_until_told(&mut rig, DRONE);

    assert!(rig.hud().contains(DRONE) && rig.run(30.0).hud().contains(DRONE));
    let second = rig.spawn("drone", [9.0; 3]);
    assert_eq!(*rig.tick().script::<Drone>(second).max_forward, 20.0);
    studio.write(DRONE, whole);
    play_until(&mut rig, |rig| !rig.hud().contains(DRONE));
}

#[test]
fn a_prefab_with_an_unknown_script_wrong_handles_or_itself_in_it_is_refused() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    let drone = rig.spawn("drone", [0.0; 3]);
    let text = String::from_utf8(studio.read(DRONE)).unwrap();
    let nodes = rig.tick().graph().node_count();
    let damages: [(&dyn Fn(), &str); 3] = [
        (&|| studio.write(DRONE, text.replace("17b3c4e9", "00000000")), "is not in this game"),
        (&|| studio.write(DRONE, text.replacen("Root[Index<u32:0>", "Root[Index<u32:77>", 1)), "damaged"),
        (&|| studio.edit(DRONE, |rig, root| _ = add_instance(rig, DRONE, root)), "instance of itself"),
    ];
    for (damage, cause) in damages {
        damage();
        play_until_told(&mut rig, cause);

        assert!(rig.graph()[drone].has_script::<Drone>() && rig.graph().node_count() == nodes);
        studio.write(DRONE, &text);
        play_until(&mut rig, |rig| rig.notices().is_empty());
    }
}

#[test]
fn a_set_up_fault_that_a_save_brings_is_told_of_until_it_is_mended() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    let drone = rig.spawn("drone", [0.0; 3]);
    rig.tick();

    studio.set(DRONE, "max_lift = 2");
    play_until_told(&mut rig, "`max_lift` (2) is not above gravity");
    studio.set(DRONE, "max_tilt = 5");
    play_until(&mut rig, |rig| *rig.script::<Drone>(drone).max_tilt == 5.0);
    assert_eq!(rig.notices().len(), 1);

    studio.set(DRONE, "max_lift = 25");
    play_until(&mut rig, |rig| rig.notices().is_empty());
}

#[test]
fn a_buffer_that_is_cut_short_keeps_the_old_model_and_its_collision() {
    let studio = Studio::new();
    studio.export(MODEL, &[("floor", 0.0)], 0.0);
    studio.add_meta(MODEL);
    for mut rig in [town(&studio), studio.play(MODEL)] {
        studio.export_height(MODEL, 0.0);
        play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(0.0));

        studio.write("data/models/town.bin", [0; 20]);
        play_until(&mut rig, |rig| is_told_of(rig, MODEL));
        assert_eq!(ground_at(&rig, 0.0), Some(0.0));

        studio.export_height(MODEL, -1.0);
        play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(-1.0) && rig.notices().is_empty());
    }
}

#[test]
fn a_sound_of_no_length_is_refused() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    rig.spawn("drone", [0.0; 3]);
    let hum = hum_samples(rig.tick());

    studio.write("data/sounds/rotor.wav", wav(0));
    play_until(&mut rig, |rig| is_told_of(rig, "data/sounds/rotor.wav"));

    assert_eq!(hum_samples(rig.run(0.1)), hum);
}

#[test]
fn files_that_were_missing_at_the_start_take_effect_when_they_are_put_back() {
    for lost in ["data/sounds/rotor.wav", DRONE] {
        let studio = Studio::new();
        studio.create(LEVEL, |rig| _ = rig.spawn("drone", [0.0; 3]));
        let bytes = studio.read(lost);
        fs::remove_file(studio.path(lost)).unwrap();
        let mut rig = studio.play(LEVEL);
        play_until_told(&mut rig, "is missing");

        studio.write(lost, bytes);

        play_until(&mut rig, |rig| rig.notices().is_empty() && hum_samples(rig) > 0);
    }
}

#[test]
fn a_file_that_is_removed_stays_in_the_game_and_one_that_is_moved_is_followed() {
    const MOVED: &str = "data/flying/drone.rgs";
    let studio = Studio::new();
    studio.create(LEVEL, |rig| _ = rig.spawn("drone", [0.0; 3]));
    let mut rig = studio.play(LEVEL);
    let (drone, hum) = (rig.tick().possessed(), hum_samples(&rig));

    [LEVEL, "data/sounds/rotor.wav"].into_iter().for_each(|file| fs::remove_file(studio.path(file)).unwrap());
    fs::rename(studio.path("data/pawns"), studio.path("data/flying")).unwrap();
    studio.set(MOVED, "max_tilt = 5");

    play_until(&mut rig, |rig| *rig.script::<Drone>(drone).max_tilt == 5.0);
    assert_eq!((hum_samples(&rig), rig.notices()), (hum, &[][..]));
}
