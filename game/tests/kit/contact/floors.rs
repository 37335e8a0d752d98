//! A floor of many pieces is as smooth as a floor of one.

use super::scenery::*;
use crate::support::*;
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderShape, GeometrySource, InteractionGroups},
    mesh::{
        buffer::{VertexAttributeUsage, VertexWriteTrait},
        Mesh,
    },
    terrain::TerrainBuilder,
};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Floor {
    Triangles(f32),
    Tiles { side: f32, is_mesh: bool },
}

impl Floor {
    fn build(self, rig: &mut Rig, friction: f32) {
        match self {
            Self::Triangles(cell) => _ = Hills { width: 24.0, cell, height: 0.0 }.build(rig, friction),
            Self::Tiles { side, is_mesh } => {
                let half = (12.0 / side) as i32;
                for (x, z) in (-half..=half).flat_map(|x| (-half..=half).map(move |z| (x as f32, z as f32))) {
                    let tile = Block::new([x * side, -0.25, z * side], [side, 0.5, side]);
                    rig.add(tile.as_mesh(is_mesh).with_friction(friction));
                }
            }
        }
    }
}

fn floor() -> impl Strategy<Value = Floor> {
    let tiles = (1.5_f32..4.0, any::<bool>()).prop_map(|(side, is_mesh)| Floor::Tiles { side, is_mesh });
    prop_oneof![(0.25_f32..4.0).prop_map(Floor::Triangles), tiles]
}

fn tilt(rig: &Rig, node: Handle<Node>) -> f32 {
    (rig.pose(node).rotation * UP).angle(&UP).to_degrees()
}

#[test]
fn a_crate_slides_as_far_as_friction_says() {
    let heading = || prop_oneof![Just(0.0), -180.0_f32..180.0];
    let cases = (floor(), heading(), heading(), vector(1.0), 0.1_f32..0.7, 3.0_f32..9.0, tick_rate());
    let slide = |(floor, heading, yaw, place, friction, distance, rate): (Floor, f32, f32, Vec3, f32, f32, f32)| {
        let mut rig = Rig::at(rate);
        floor.build(&mut rig, friction);
        let (way, speed) =
            (Angles::from_yaw(heading).rotation() * FORWARD, (2.0 * friction * GRAVITY * distance).sqrt());
        let block = Block::new(level(place) + UP * 0.3, [0.9, 0.6, 0.8]).turned(Angles::from_yaw(yaw));
        let node = rig.add(block.weighing(5.0).with_friction(friction));
        body(rig.run(0.5), node).set_lin_vel(way * speed);

        rig.watch(speed / (friction * GRAVITY) + 0.3, |rig| assert_in!(tilt(rig, node), 0.0..1.5));

        assert_near!(level(rig.position(node) - place), way * distance, distance * 0.02);
        Ok(())
    };
    seeded(40).run(&cases, slide).unwrap();
}

#[test]
fn a_ball_or_a_barrel_rolls_straight_and_never_hops() {
    let roll = |(floor, heading, is_barrel, rate): (Floor, f32, bool, f32)| {
        let velocity = Angles::from_yaw(heading).rotation() * FORWARD * 8.0;
        let mut rig = Rig::at(rate);
        floor.build(&mut rig, 0.7);
        let block = Block::new(UP * 0.25 - velocity, [0.5; 3]).turned(Angles::new(heading, 0.0, 90.0));
        let node = rig.add(block.weighing(1.0).moving(velocity));
        let shape = if is_barrel { ColliderShape::cylinder(0.4, 0.25) } else { ColliderShape::ball(0.25) };
        collider(&mut rig, node).set_shape(shape);
        body(&mut rig, node).set_ang_vel(UP.cross(&velocity) / 0.25);
        let mut hop = 0.0_f32;

        rig.watch(2.0, |rig| hop = hop.max(rig.position(node).y - 0.25));

        // The engine's barrels hop by some centimetres on one box too.
        assert_in!(hop, 0.0..if is_barrel { 0.03 } else { 0.001 });
        assert_near!(rig.velocity(node), velocity, if is_barrel { 0.8 } else { 0.08 });
        Ok(())
    };
    seeded(20).run(&(floor(), -180.0_f32..180.0, any::<bool>(), tick_rate()), roll).unwrap();
}

#[test]
fn a_skimming_drone_goes_where_it_does_on_one_box() {
    let skim = |(floor, heading, rate): (Floor, f32, f32)| {
        let ends = [None, Some(floor)].map(|floor| {
            let mut rig = Rig::at(rate);
            match floor {
                Some(floor) => floor.build(&mut rig, 0.1),
                None => _ = rig.add(Block::floor(40.0).with_friction(0.1)),
            }
            let turned = Angles::from_yaw(heading);
            let drone = rig.spawn("drone", Pose::new(turned.rotation() * Vec3::new(0.0, 0.45, -9.0), turned));
            rig.hold(Key::ControlLeft).hold(Key::W).run(2.0).pose(drone)
        });
        assert!((ends[0].position - ends[0].rotation * FORWARD * -9.0).norm() > 8.0, "it has hardly moved");
        assert_near!(ends[1].position, ends[0].position, 0.25);
        assert_near!(wrap_degrees(ends[1].angles().yaw - heading), 0.0, 1.0);
        Ok(())
    };
    seeded(16).run(&(floor(), -180.0_f32..180.0, tick_rate()), skim).unwrap();
}

#[test]
fn a_crate_that_rests_against_a_seam_is_knocked_over_it() {
    for (mut rig, rest) in each([1.0, 4.0]) {
        Floor::Triangles(2.0).build(&mut rig, 0.2);
        let node = rig.add(Block::new([1.0, 0.4, -0.4], [0.8; 3]).weighing(5.0).with_friction(0.2));
        let knocked = body(rig.run(rest), node);
        knocked.apply_impulse(FORWARD * 20.0);
        knocked.wake_up();

        rig.watch(2.5, |rig| assert_in!(tilt(rig, node), 0.0..5.0));

        assert_near!(rig.position(node).z + 0.4, 16.0 / (2.0 * 0.2 * GRAVITY), 0.8);
    }
}

#[test]
fn a_kerb_and_a_wall_of_triangles_still_stop_a_crate() {
    for (mut rig, height) in each([0.02, 3.0]) {
        Floor::Triangles(1.0).build(&mut rig, 0.05);
        rig.add(Block::new([0.0, height / 2.0, 4.0], [10.0, height, 2.0]).as_mesh(true));
        let node = rig.add(
            Block::new([0.3, 0.1, 0.0], [1.0, 0.2, 1.0]).weighing(5.0).with_friction(0.05).moving([0.0, 0.0, 2.0]),
        );

        assert_near!(rig.run(3.0).position(node).z, 2.5, 0.05);
    }
}

#[test]
fn a_stack_on_a_mesh_is_knocked_along_whole_and_falls_asleep() {
    for mut rig in rigs() {
        Floor::Triangles(0.5).build(&mut rig, 0.0);
        let slab = |height: f32| Block::new([0.1, height, 0.0], [1.0, 0.4, 1.0]).weighing(10.0).with_friction(0.6);
        let stack = [0.2, 0.6, 1.0].map(|height| rig.add(slab(height)));
        rig.run(0.5);
        stack.iter().for_each(|&node| _ = body(&mut rig, node).set_lin_vel(FORWARD * 3.0));

        rig.run(5.0);

        for (node, height) in stack.into_iter().zip([0.2, 0.6, 1.0]) {
            assert_near!(rig.position(node), Vec3::new(0.1, height, 9.0 / (2.0 * 0.3 * GRAVITY)), 0.05);
            assert!(body(&mut rig, node).is_sleeping());
            assert_eq!(collider(&mut rig, node).solver_groups(), InteractionGroups::default());
        }
    }
}

#[test]
fn a_crate_falls_through_no_mesh_however_fast() {
    for (mut rig, speed) in each([20.0, 60.0, 300.0]) {
        Floor::Triangles(3.0).build(&mut rig, 0.7);
        let node = rig.add(Block::new([0.3, 7.7, 0.4], [0.5; 3]).weighing(5.0).moving(UP * -speed));

        rig.watch(0.6, |rig| assert!(rig.position(node).y > 0.0));
    }
}

#[test]
fn a_crate_on_a_mesh_waits_while_the_game_has_stopped_its_scene_or_its_physics() {
    let switches: [fn(&mut Rig, bool); 2] =
        [|rig, is_on| *rig.scene_mut().enabled = is_on, |rig, is_on| *rig.graph_mut().physics.enabled = is_on];
    for switch in switches {
        let mut rig = Rig::at(60.0);
        Floor::Triangles(2.0).build(&mut rig, 0.0);
        let block = Block::new([0.3, 0.4, 0.0], [0.8; 3]).weighing(5.0).with_friction(0.0);
        let node = rig.add(block.moving([0.0, 0.0, 3.0]));

        switch(rig.run(1.0), false);
        assert_near!(rig.run(1.0).position(node).z, 3.0);
        switch(&mut rig, true);
        assert_near!(rig.run(1.0).position(node).z, 6.0);
    }
}

#[test]
fn a_mesh_that_is_edited_in_play_is_solid_as_it_now_is() {
    let mut rig = Rig::at(60.0);
    let mesh = Hills { width: 20.0, cell: 2.0, height: 0.0 }.build(&mut rig, 0.7);
    let (pawn, block) = (rig.spawn("first_person", [0.0; 3]), rig.spawn("crate", [3.0, 0.4, 0.0]));

    let data = rig.run(0.5).graph()[mesh].cast::<Mesh>().unwrap().surfaces()[0].data();
    for mut vertex in data.data_ref().vertex_buffer.modify().iter_mut() {
        let place =
            fyrox::scene::mesh::buffer::VertexReadTrait::read_3_f32(&vertex, VertexAttributeUsage::Position).unwrap();
        vertex.write_3_f32(VertexAttributeUsage::Position, place - UP * 2.0).unwrap();
    }

    assert_near!(rig.run(1.5).position(pawn).y, -2.0, 0.002);
    assert_near!(rig.position(block).y, -1.6, 0.01);
}

#[test]
fn a_terrain_that_is_dug_in_play_is_solid_as_it_now_is() {
    let mut rig = Rig::at(60.0);
    let terrain = TerrainBuilder::new(BaseBuilder::new()).with_height_map_size([11, 11].into()).build(rig.graph_mut());
    static_body(&mut rig, ColliderShape::heightfield(GeometrySource(terrain.to_base())), 0.7);
    let pawn = rig.spawn("first_person", [0.0; 3]);
    assert_near!(rig.run(0.5).position(pawn).y, 0.0, 0.002);

    rig.graph_mut()[terrain].for_each_height_map_pixel(|height, _| *height = -1.5);

    assert_near!(rig.run(1.5).position(pawn).y, -1.5, 0.002);
}
