use super::*;
use fyrox::{
    material::{Material, MaterialProperty, MaterialResourceBinding},
    resource::texture::Texture,
    scene::{mesh::Mesh, sound::Sound},
};
use pawnkit::level::StaticCollision;
use std::io::Cursor;

pub const MODEL: &str = "data/models/town.gltf";

pub fn png(side: u32, colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(side, side, colour.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn wav(samples: u32) -> Vec<u8> {
    let format =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format).unwrap();
    (0..samples).for_each(|sample| writer.write_sample((sample % 100) as i16).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

pub fn hum_samples(rig: &Rig) -> usize {
    let sound: &Sound = rig.graph()[rig.find("RotorSound")].cast().unwrap();
    sound.buffer().unwrap().state().data_ref().map_or(0, |buffer| buffer.samples().len())
}

/// A level that holds the model, made solid.
pub fn town(studio: &Studio) -> Rig {
    studio.add_meta(MODEL);
    studio.create(LEVEL, |rig| {
        rig.spawn("third_person", [0.0; 3]);
        let model = rig.spawn(MODEL, [0.0; 3]);
        rig.graph_mut()[model].add_script(StaticCollision::default());
    });
    studio.play(LEVEL)
}

#[test]
fn a_texture_a_material_and_the_sky_change_where_they_are_used() {
    let studio = Studio::new();
    let mut rig = studio.play("data/levels/playground.rgs");
    let resources = rig.engine().resource_manager.clone();
    let (grid, red) = (
        resources.find::<Texture>("data/textures/grid.png"),
        resources.find::<Material>("data/materials/red.material"),
    );
    let colour = || match red.data_ref().binding_ref("properties") {
        Some(MaterialResourceBinding::PropertyGroup(group)) => match group.property_ref("diffuseColor") {
            Some(MaterialProperty::Color(colour)) => *colour,
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    };

    studio.write("data/textures/grid.png", png(4, [1, 2, 3, 255]));
    let text = String::from_utf8(studio.read("data/materials/red.material")).unwrap();
    studio.write("data/materials/red.material", text.replace("R<u8:220>", "R<u8:7>"));
    for side in ["front", "back", "left", "right", "top", "bottom"] {
        studio.write(format!("data/textures/sky_{side}.png"), png(8, [9, 8, 7, 255]));
    }

    play_until(&mut rig, |rig| {
        let sky = rig.scene_mut().skybox_ref().unwrap().cubemap().unwrap();
        let has_sky = sky.data_ref().data().chunks(4).all(|pixel| pixel == [9, 8, 7, 255]);
        has_sky && grid.data_ref().data().starts_with(&[1, 2, 3, 255]) && colour().r == 7
    });
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_sound_that_is_playing_goes_on_as_the_new_one() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    rig.spawn("drone", [0.0; 3]);
    rig.run(0.5);

    studio.write("data/sounds/rotor.wav", wav(2000));
    play_until(&mut rig, |rig| hum_samples(rig) == 2000);

    let sound = rig.run(0.2).find("RotorSound");
    assert_eq!(rig.graph()[sound].cast::<Sound>().unwrap().status(), fyrox::scene::sound::Status::Playing);
    assert_eq!(rig.graph()[sound].parent(), rig.possessed());
}

#[test]
fn a_model_in_a_level_changes_with_its_collision_and_play_goes_on() {
    let studio = Studio::new();
    studio.export(MODEL, &[("floor", 0.0), ("annex", 30.0)], 0.0);
    let mut rig = town(&studio);
    let load = rig.add(Block::new([5.0, 0.5, 0.0], [1.0; 3]).weighing(1.0));
    let walker = rig.run(5.0).possessed();

    studio.export_height(MODEL, -1.0);
    play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(-1.0));
    assert_near!(rig.run(2.0).position(walker).y, -1.0, 0.02);
    assert_near!(rig.position(load).y, -0.5, 0.02);

    studio.write(MODEL, gltf_of(MODEL, &[("wing", -30.0), ("floor", 5.0)]).to_string());
    play_until(&mut rig, |rig| has_node(rig, "wing"));
    assert_eq!([-30.0, -8.0, 13.0, 30.0].map(|x| ground_at(&rig, x)), [Some(-1.0), None, Some(-1.0), None]);
    assert_near!(rig.run(1.0).position(load).y, -0.5, 0.02);
    assert_eq!((rig.possessed(), rig.notices()), (walker, &[][..]));
}

#[test]
fn a_trimesh_collider_follows_the_model_that_it_is_made_from() {
    use fyrox::scene::collider::{Collider, ColliderShape, GeometrySource};
    let studio = Studio::new();
    studio.export(MODEL, &[("floor", 0.0)], 0.0);
    let mut rig = studio.rig();
    rig.spawn(MODEL, [0.0; 3]);
    let shape = ColliderShape::trimesh(vec![GeometrySource(rig.find("floor"))]);
    let holder = rig.add(Block::new([0.0; 3], [1.0; 3]));
    let collider = rig.graph()[holder].children().iter().copied().find(|&child| rig.graph()[child].is_collider());
    rig.graph_mut()[collider.unwrap()].cast_mut::<Collider>().unwrap().set_shape(shape);
    let load = rig.add(Block::new([5.0, 0.6, 0.0], [1.0; 3]).weighing(1.0));
    assert_near!(rig.run(2.0).position(load).y, 0.5, 0.02);

    studio.export_height(MODEL, -1.0);
    play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(-1.0));

    assert_near!(rig.run(2.0).position(load).y, -0.5, 0.02);
}

#[test]
fn a_picture_beside_a_gltf_changes_it_unless_it_is_cut_short() {
    const PICTURE: &str = "data/models/maps/old stone.png";
    let studio = Studio::new();
    let mut gltf = gltf_of(MODEL, &[("floor", 0.0)]);
    gltf["images"] = json!([{"uri": "maps/old%20stone.png"}]);
    gltf["textures"] = json!([{"source": 0}]);
    gltf["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
    studio.export_height(MODEL, 0.0);
    studio.write(MODEL, gltf.to_string());
    studio.write(PICTURE, png(4, [10, 10, 10, 255]));
    let mut rig = town(&studio);
    let red = |rig: &Rig| {
        let mesh: &Mesh =
            rig.graph().linear_iter().filter(|node| node.name() == "floor").find_map(|node| node.cast())?;
        let texture = mesh.surfaces()[0].material().data_ref().texture("diffuseTexture")?;
        let first = texture.data_ref().data()[0];
        Some(first)
    };
    rig.tick();

    studio.write(PICTURE, &png(4, [200, 10, 10, 255])[..40]);
    play_until_told(&mut rig, "old stone.png: it cannot be loaded");
    assert_eq!(red(&rig), Some(10));

    studio.write(PICTURE, png(4, [200, 10, 10, 255]));
    play_until(&mut rig, |rig| red(rig) == Some(200) && rig.notices().is_empty());
}

#[test]
fn a_mesh_with_a_material_of_its_own_keeps_that_and_takes_the_new_shape() {
    let studio = Studio::new();
    studio.export(MODEL, &[("floor", 0.0)], 0.0);
    let mut rig = town(&studio);
    let is_floor = |node: &&Node| node.is_mesh() && node.name() == "floor";
    let floor = rig.tick().graph().linear_iter().find(is_floor).unwrap().handle();
    let paint = fyrox::material::MaterialResource::new_embedded(Material::standard());
    rig.graph_mut()[floor].cast_mut::<Mesh>().unwrap().surfaces_mut()[0].set_material(paint.clone());

    for height in [-1.0, -2.0] {
        studio.export_height(MODEL, height);
        play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(height));

        assert!(*rig.graph()[floor].cast::<Mesh>().unwrap().surfaces()[0].material() == paint);
        assert_eq!(rig.graph()[floor].local_bounding_box().max.y, height);
    }
}

#[test]
fn a_character_walks_on_in_its_own_model_when_that_is_saved() {
    use fyrox::scene::animation::AnimationPlayer;
    use pawnkit::pawns::Character;
    const FIGURE: &str = "data/models/figure.gltf";
    let studio = Studio::new();
    let export = |clips: &[&str]| {
        let mut gltf = gltf_of(FIGURE, &[("limb", 0.0)]);
        // Of the buffer's numbers, the fifth is 0 and the sixth is 10.
        let times = json!({"bufferView": 0, "byteOffset": 16, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [10]});
        let places = json!({"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"});
        gltf["accessors"].as_array_mut().unwrap().extend([times, places]);
        let clip = |name: &&str| {
            let channel = json!({"sampler": 0, "target": {"node": 0, "path": "scale"}});
            json!({"name": name, "samplers": [{"input": 1, "output": 2}], "channels": [channel]})
        };
        gltf["animations"] = clips.iter().map(clip).collect();
        studio.write(FIGURE, gltf.to_string());
    };
    studio.export_height(FIGURE, 0.0);
    export(&["Walk"]);
    let mut rig = studio.rig();
    rig.add(Block::floor(2000.0));
    let walker = rig.spawn("third_person", [0.0; 3]);
    let (stock, figure) = (*rig.script::<Character>(walker).body, add_instance(&mut rig, FIGURE, walker));
    rig.graph_mut()[stock].set_enabled(false);
    *rig.script_mut::<Character>(walker).body = figure;
    let clips = |rig: &Rig| {
        let player = rig.graph().traverse_iter(figure).find_map(|(_, node)| node.cast::<AnimationPlayer>());
        player.unwrap().animations().alive_count()
    };
    rig.hold(Key::W).run(1.0);

    export(&["Idle", "Walk"]);
    play_until(&mut rig, |rig| clips(rig) == 2);

    let length = |rig: &Rig| rig.graph()[rig.find("limb")].local_transform().scale().z;
    // The clip stretches it by 20 in 10 s. A busy system can tell of one save twice, which starts the clip again.
    play_until(&mut rig, |rig| {
        let before = length(rig.run(0.5));
        (length(rig.run(1.0)) - before - 2.0).abs() < 0.04
    });
    assert_eq!(rig.graph().traverse_iter(figure).filter(|(_, node)| node.name() == "Gait").count(), 1);
}
