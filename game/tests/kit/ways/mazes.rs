use super::*;
use pawnkit::math::Random;

const CELLS: usize = 7;
const WIDTH: f32 = 3.0;

type Wall = [Vec2; 2];

/// A perfect maze, with a few more walls taken out so that there is a choice of ways.
fn maze(seed: u64) -> Vec<Wall> {
    let mut random = Random::seeded(seed);
    let corner = |x: usize, z: usize| Vec2::new(x as f32, z as f32) * WIDTH;
    let mut inner: Vec<(f32, [usize; 2], Wall)> = Vec::new();
    for (along, across) in (0..CELLS).flat_map(|along| (1..CELLS).map(move |across| (along, across))) {
        let (by_x, by_z) = (across + along * CELLS, along + across * CELLS);
        inner.push((random.signed(), [by_x - 1, by_x], [corner(across, along), corner(across, along + 1)]));
        inner.push((random.signed(), [by_z - CELLS, by_z], [corner(along, across), corner(along + 1, across)]));
    }
    inner.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut rooms: Vec<usize> = (0..CELLS * CELLS).collect();
    inner.retain(|(chance, cells, _)| {
        let [one, other] = cells.map(|cell| rooms[cell]);
        rooms.iter_mut().filter(|room| **room == one).for_each(|room| *room = other);
        one == other && *chance < 0.9
    });
    let rim = [corner(0, 0), corner(0, CELLS), corner(CELLS, CELLS), corner(CELLS, 0), corner(0, 0)];
    inner.into_iter().map(|(.., wall)| wall).chain(rim.windows(2).map(|ends| [ends[0], ends[1]])).collect()
}

/// For a point, among walls with no thickness: by lines of sight between their ends.
fn shortest(walls: &[Wall], from: Vec2, to: Vec2) -> f32 {
    let round_end = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|step| Vec2::from(step) * 0.01);
    let ends = walls.iter().flatten().flat_map(|end| round_end.map(|step| end + step));
    let mut open: Vec<(Vec2, f32)> = ends.chain([to]).map(|point| (point, f32::MAX)).chain([(from, 0.0)]).collect();
    let straddles = |[a, b]: Wall, [c, d]: Wall| (b - a).perp(&(c - a)) * (b - a).perp(&(d - a)) <= 0.0;
    loop {
        open.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (here, so_far) = open.pop().unwrap();
        if here == to {
            return so_far;
        }
        for (point, best) in &mut open {
            let (line, by_here) = ([here, *point], so_far + (*point - here).norm());
            if by_here < *best && !walls.iter().any(|&wall| straddles(wall, line) && straddles(line, wall)) {
                *best = by_here;
            }
        }
    }
}

#[test]
fn it_gets_through_a_maze_within_15_percent_of_the_shortest() {
    for (seed, mut site) in (0..).zip(sites().chain(sites())) {
        let walls = maze(seed);
        let turn = Angles::from_yaw(if seed < 4 { 0.0 } else { 23.0 * seed as f32 }).rotation();
        let placed = |point: Vec2| turn * Vec3::new(point.x, 0.0, point.y);
        for wall in &walls {
            let [from, to] = wall.map(placed);
            site.wall([from.x, from.z], [to.x, to.z]);
        }
        let [from, to] = [0.5, CELLS as f32 - 0.5].map(|cells| Vec2::repeat(cells * WIDTH));
        let walker = site.walker(placed(from), placed(to));

        let least = shortest(&walls, from, to);
        assert_in!((length(&site.trail(walker, least / SPEED * 1.5 + 2.0)) + REACH) / least, 1.0..1.15);
    }
}
