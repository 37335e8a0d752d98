//! With the level, gravity and up turned together, a character does the same.

use crate::support::*;
use fyrox::core::algebra::Quaternion;
use pawnkit::motion::{CharacterInput, CharacterMovement, CharacterState, Stride, Surroundings, Up};
use proptest::prelude::*;

/// Turned and upright runs differ by rounding alone: by less than this in m, and this in degrees.
const SAME_PLACE: f32 = 0.005;
const SAME_HEADING: f32 = 0.05;

/// A box of the upright level.
#[derive(Clone, Copy, Default)]
struct Piece {
    pose: Pose,
    size: Vec3,
    velocity: Vec3,
    /// In degrees a second.
    spin: f32,
}

fn piece(centre: [f32; 3], size: [f32; 3]) -> Piece {
    Piece { pose: centre.into(), size: size.into(), ..Piece::default() }
}

fn floor() -> Piece {
    piece([0.0, -0.5, 0.0], [40.0, 1.0, 40.0])
}

/// It rises towards +Z from z = 2.
fn ramp(degrees: f32) -> Piece {
    let angles = Angles::new(0.0, degrees, 0.0);
    let centre = FORWARD * 2.0 + angles.rotation() * Vec3::new(0.0, -0.5, 9.0);
    Piece { pose: Pose::new(centre, angles), size: Vec3::new(20.0, 1.0, 20.0), ..Piece::default() }
}

/// Its face goes through z = 4.
fn slanted_wall(yaw: f32) -> Piece {
    let angles = Angles::from_yaw(yaw);
    let centre = Vec3::new(0.0, 2.0, 4.0) + angles.rotation() * FORWARD * 0.5;
    Piece { pose: Pose::new(centre, angles), size: Vec3::new(20.0, 6.0, 1.0), ..Piece::default() }
}

/// Two seconds of play from the origin.
#[derive(Default)]
struct Course {
    pieces: Vec<Piece>,
    direction: Vec3,
    /// Half a second in.
    jumps: bool,
    /// For the first second.
    crouches: bool,
}

/// In the upright level's frame.
#[derive(Debug)]
struct Outcome {
    end: Vec3,
    highest: f32,
    yaw: f32,
    velocity: Vec3,
    is_grounded: bool,
    is_crouched: bool,
}

fn build(rig: &mut Rig, piece: &Piece, turn: Quat, is_mesh: bool) {
    let is_moving = piece.velocity != ZERO || piece.spin != 0.0;
    let block = Block::new(turn * piece.pose.position, piece.size).as_mesh(is_mesh);
    let node = rig.add(if is_moving { block.moving(turn * piece.velocity) } else { block });
    body(rig, node).set_ang_vel(turn * UP * piece.spin.to_radians());
    rig.graph_mut()[node].set_rotation(turn * piece.pose.rotation);
    rig.graph_mut().update_hierarchical_data_for_descendants(node);
}

/// The rig only moves the platforms. The character has no node.
fn play(course: &Course, turn: Quat, is_mesh: bool, rate: f32) -> Outcome {
    let mut rig = Rig::at(rate);
    rig.spawn("travel", [500.0; 3]);
    *rig.graph_mut().physics.gravity = turn * UP * -GRAVITY;
    course.pieces.iter().for_each(|piece| build(&mut rig, piece, turn, is_mesh));
    rig.start();
    let dt = rig.dt();
    let movement = CharacterMovement::default();
    let mut state = CharacterState::new(Pose { position: ZERO, rotation: turn }, Up::along(turn * UP).unwrap());
    let mut highest = f32::MIN;
    for number in 0..2 * rate as u32 {
        let stride = Stride {
            direction: turn * course.direction,
            jump: course.jumps && number == rate as u32 / 2,
            crouch: course.crouches && number < rate as u32,
            sprint: false,
        };
        let time = f64::from(rig.time() + dt);
        let input = CharacterInput::new(stride, state.ground.pose.rotation);
        movement.advance(&mut state, input, &Surroundings::new(rig.graph(), rig.solids()).at_time(time), dt);
        rig.tick();
        let around = Surroundings::new(rig.graph(), rig.solids()).at_time(time);
        movement.ground.follow_physics(&mut state.ground, &around, dt);
        highest = highest.max((turn.inverse() * state.ground.pose.position).y);
    }
    Outcome {
        end: turn.inverse() * state.ground.pose.position,
        highest,
        yaw: Angles::of(turn.inverse() * state.ground.pose.rotation).yaw,
        velocity: turn.inverse() * state.velocity(),
        is_grounded: state.ground.is_grounded(),
        is_crouched: state.ground.lowered_by() > 0.0,
    }
}

/// Any at all, and now and then one that puts it on a wall or the ceiling.
fn rotation() -> impl Strategy<Value = Quat> {
    let any =
        [-1.0_f32..1.0, -1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(|parts| Quat::new_normalize(Quaternion::from(parts)));
    let square = proptest::sample::select(vec![[90.0, 0.0], [0.0, 90.0], [0.0, 180.0]]);
    prop_oneof![5 => any, 1 => square.prop_map(|[pitch, roll]| Angles::new(0.0, pitch, roll).rotation())]
}

/// Plays it upright and turned, on boxes and on meshes. Both must be as `expect` says, and alike.
fn holds_turned(course: Course, expect: impl Fn(&Outcome)) {
    let check = |(turn, rate): (Quat, f32)| {
        for is_mesh in [false, true] {
            let upright = play(&course, Quat::identity(), is_mesh, rate);
            let turned = play(&course, turn, is_mesh, rate);
            println!("{turn:?} at {rate}, mesh: {is_mesh}\n{upright:?}\n{turned:?}");
            expect(&upright);
            expect(&turned);
            assert_near!(turned.end, upright.end, SAME_PLACE);
            assert_near!(turned.highest, upright.highest, SAME_PLACE);
            assert_near!(turned.yaw, upright.yaw, SAME_HEADING);
            assert_eq!(turned.is_grounded, upright.is_grounded);
        }
        Ok(())
    };
    seeded(6).run(&(rotation(), proptest::sample::select(&TICK_RATES[..])), check).unwrap();
}

fn walking_into(pieces: impl IntoIterator<Item = Piece>) -> Course {
    Course { pieces: [floor()].into_iter().chain(pieces).collect(), direction: FORWARD, ..Course::default() }
}

#[test]
fn it_climbs_stairs_and_comes_down_a_step() {
    let stair = |count: f32| piece([0.0, 0.1 * count, 4.5 + 0.25 * count], [8.0, 0.2 * count, 5.0 - 0.5 * count]);
    let landing = piece([0.0, 0.2, 12.0], [8.0, 0.4, 10.0]);
    holds_turned(walking_into([1.0, 2.0, 3.0, 4.0].map(stair).into_iter().chain([landing])), |outcome| {
        assert_near!(outcome.highest, 0.8, 0.005);
        assert_near!(outcome.end.y, 0.4, 0.005);
        assert!(outcome.is_grounded && outcome.end.z > 11.0);
    });
}

#[test]
fn a_step_that_is_too_high_stops_it() {
    holds_turned(walking_into([piece([0.0, 0.25, 5.0], [8.0, 0.5, 4.0])]), |outcome| {
        assert_near!(outcome.end, FORWARD * 2.7, 0.005);
        assert_near!(outcome.velocity, ZERO, 0.01);
    });
}

#[test]
fn it_walks_up_a_slope_at_its_horizontal_speed() {
    holds_turned(walking_into([ramp(30.0)]), |outcome| {
        let (sine, cosine) = 30.0_f32.to_radians().sin_cos();
        assert_near!(outcome.velocity, Vec3::new(0.0, 6.0 * sine / cosine, 6.0), 0.01);
        // The round foot touches the slope ahead of its lowest point.
        assert_near!(outcome.end.y, (outcome.end.z - 2.0) * sine / cosine + 0.3 * (1.0 / cosine - 1.0), 0.005);
    });
}

#[test]
fn a_slope_that_is_too_steep_is_a_wall() {
    holds_turned(walking_into([ramp(60.0)]), |outcome| {
        assert_near!(outcome.end, FORWARD * (2.0 - 0.3 * 30.0_f32.to_radians().tan()), 0.005);
    });
}

#[test]
fn it_slides_into_a_corner_and_stays_there() {
    let course = Course { direction: Vec3::new(0.3, 0.0, 1.0), ..walking_into([50.0, -50.0].map(slanted_wall)) };
    holds_turned(course, |outcome| {
        assert_near!(outcome.end, FORWARD * (4.0 - 0.3 / 50.0_f32.to_radians().cos()), 0.005);
    });
}

#[test]
fn it_jumps_as_high_and_lands() {
    holds_turned(Course { jumps: true, ..walking_into([]) }, |outcome| {
        assert_near!(outcome.highest, 4.2 * 4.2 / (2.0 * GRAVITY));
        assert_near!(outcome.end.y, 0.0, 0.001);
    });
}

#[test]
fn a_roof_ends_its_jump() {
    holds_turned(Course { jumps: true, ..walking_into([piece([0.0, 2.7, 0.0], [40.0, 1.0, 40.0])]) }, |outcome| {
        assert_near!(outcome.highest, 0.4, 0.005);
    });
}

#[test]
fn it_cannot_stand_up_in_a_tunnel() {
    holds_turned(Course { crouches: true, ..walking_into([piece([0.0, 1.9, 6.0], [8.0, 1.0, 10.0])]) }, |outcome| {
        assert!(outcome.is_crouched);
        assert_near!(outcome.velocity.z, 6.0 * 0.45, 0.01);
    });
}

#[test]
fn it_rides_a_lift_that_also_goes_sideways() {
    let velocity = Vec3::new(2.0, 1.0, 0.0);
    holds_turned(Course { pieces: vec![Piece { velocity, ..floor() }], ..Course::default() }, |outcome| {
        assert_near!(outcome.end, velocity * 2.0, 0.005);
        assert_near!(outcome.velocity, velocity, 0.01);
    });
}

#[test]
fn it_keeps_a_ferrys_speed_through_a_jump() {
    let ferry = Piece { velocity: LEFT * 3.0, ..floor() };
    holds_turned(Course { pieces: vec![ferry], jumps: true, ..Course::default() }, |outcome| {
        assert_near!(outcome.highest, 4.2 * 4.2 / (2.0 * GRAVITY));
        assert_near!(outcome.end, LEFT * 6.0, 0.005);
    });
}

#[test]
fn a_turntable_takes_it_round_and_turns_it() {
    let turntable = Piece { spin: 45.0, ..piece([0.0, -0.5, -3.0], [12.0, 1.0, 12.0]) };
    holds_turned(Course { pieces: vec![turntable], ..Course::default() }, |outcome| {
        assert_near!(outcome.end, Vec3::new(3.0, 0.0, -3.0), 0.01);
        assert_near!(outcome.yaw, 90.0, 0.2);
    });
}

#[test]
fn a_wall_that_moves_pushes_it_along_and_does_not_spoil_its_jump() {
    let pusher = Piece { velocity: FORWARD * 2.0, ..piece([0.0, 3.0, -1.0], [8.0, 5.8, 1.0]) };
    holds_turned(Course { pieces: vec![floor(), pusher], jumps: true, ..Course::default() }, |outcome| {
        assert_near!(outcome.highest, 4.2 * 4.2 / (2.0 * GRAVITY));
        assert_near!(outcome.end, FORWARD * 3.8, 0.005);
    });
}

#[test]
fn it_gets_out_of_a_wall_that_it_starts_partly_in() {
    let course = Course { pieces: vec![floor(), piece([0.0, 1.5, -1.1], [8.0, 3.0, 2.0])], ..Course::default() };
    holds_turned(course, |outcome| assert_near!(outcome.end, FORWARD * 0.2, 0.005));
}

#[test]
fn a_vector_with_no_direction_is_no_up() {
    for vector in [ZERO, Vec3::repeat(f32::NAN), UP * f32::INFINITY] {
        assert_eq!(Up::along(vector), None);
    }
    assert_eq!(Up::along(UP * 9.81), Some(Up::Y));
}
