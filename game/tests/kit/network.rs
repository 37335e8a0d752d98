//! A server and its clients, over simulated links.

mod cheats;
mod joining;
mod levels;
mod prediction;
mod scripts;
mod seats;
mod shooting;
mod soak;
mod watching;

use crate::support::*;
use pawnkit::{math::Random, Link, NetRig};

const LINKS: [Link; 3] = [Link::GOOD, Link::FAIR, Link::BAD];

fn net_with_floor(link: Link) -> NetRig {
    println!("over {link:?}");
    let mut net = NetRig::new(Pawnkit::new().register::<Listener>(), link);
    net.server().add(Block::floor(4000.0));
    net
}

/// Each client has one of these pawns, which stand 5 m apart along x.
fn playing<const N: usize>(pawns: [&str; N], link: Link) -> (NetRig, [Handle<Node>; N]) {
    let mut net = net_with_floor(link);
    let pawns = std::array::from_fn(|place| {
        let pawn = net.server().spawn(pawns[place], [5.0 * place as f32, 0.0, 0.0]);
        net.server().set(pawn, "'pawn.order' = 0");
        pawn
    });
    net.join(N).run(1.0);
    assert!((1..=N).map(|number| net.possessed_by(number)).eq(pawns));
    (net, pawns)
}

/// Where a client draws a node of the server's.
#[track_caller]
fn seen(net: &mut NetRig, number: usize, node: Handle<Node>) -> Vec3 {
    let twin = net.twin(number, node);
    net.client(number).position(twin)
}

#[track_caller]
fn assert_agree(net: &mut NetRig, clients: impl IntoIterator<Item = usize>) {
    let pawns = net.server().with_tick(|tick| tick.pawns().to_vec());
    for number in clients {
        assert_eq!(net.client(number).with_tick(|tick| tick.pawns().len()), pawns.len(), "client {number}");
        for &pawn in &pawns {
            let off = (seen(net, number, pawn) - net.server().position(pawn)).norm();
            assert!(off < 0.01, "client {number} has {} {off} m off", net.server().graph()[pawn].name());
        }
    }
}

/// Call it in each tick: it presses and releases these keys a few times a second, and moves the mouse.
fn fidget(rig: &mut Rig, random: &mut Random, keys: &[Key]) {
    if random.unit() < 0.08 {
        let key = keys[(random.unit() * keys.len() as f32) as usize % keys.len()];
        rig.input(if random.unit() < 0.6 { RawInput::Press(key) } else { RawInput::Release(key) });
    }
    rig.input(RawInput::Motion(Vec2::new(random.signed() * 30.0, random.signed() * 5.0)));
}

const ON_FOOT: [Key; 8] = [Key::W, Key::W, Key::A, Key::S, Key::D, Key::Space, Key::ShiftLeft, Key::ControlLeft];
