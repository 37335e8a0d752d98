use super::*;

/// Two characters, one to each side of a vehicle and facing it.
fn beside(vehicle: &str, link: Link) -> (NetRig, [Handle<Node>; 2], Handle<Node>) {
    let mut net = net_with_floor(link);
    let heroes =
        [1.0, -1.0].map(|side| net.server().spawn("third_person", facing([2.0 * side, 0.0, 0.0], -90.0 * side)));
    let vehicle = net.server().spawn(vehicle, [0.0; 3]);
    net.server().set(vehicle, "'pawn.order' = 100");
    net.join(2).run(1.0);
    (net, heroes, vehicle)
}

fn holder_seen_by(net: &mut NetRig, number: usize, pawn: Handle<Node>) -> Option<u32> {
    let twin = net.twin(number, pawn);
    let controller = net.client(number).pawn(twin).controller();
    controller
        .is_some()
        .then(|| net.client(number).script::<pawnkit::control::PlayerController>(controller).player_number())?
}

#[test]
fn of_two_who_ask_for_one_car_in_the_same_tick_one_drives_and_all_agree_who() {
    for link in [Link::new(0.05, 0.0, 0.0), Link::BAD] {
        let (mut net, heroes, car) = beside("car", link);
        for number in [1, 2] {
            let twin = net.twin(number, car);
            net.client(number).possess(twin);
        }

        net.run(2.0);

        let driver = [1, 2].into_iter().find(|&number| net.possessed_by(number) == car).unwrap();
        assert_eq!(net.possessed_by(3 - driver), heroes[2 - driver]);
        assert_eq!([1, 2].map(|number| holder_seen_by(&mut net, number, car)), [Some(driver as u32); 2]);
    }
}

#[test]
fn of_two_who_get_in_in_the_same_tick_one_drives_and_the_other_rides() {
    for link in [Link::new(0.05, 0.0, 0.0), Link::BAD] {
        let (mut net, heroes, car) = beside("car", link);
        [1, 2].into_iter().for_each(|number| _ = net.client(number).tap(Key::F));

        net.run(2.0);

        let driver = [1, 2].into_iter().find(|&number| net.possessed_by(number) == car).unwrap();
        assert_eq!(net.possessed_by(3 - driver), heroes[2 - driver]);
        assert_eq!([1, 2].map(|number| holder_seen_by(&mut net, number, car)), [Some(driver as u32); 2]);
        let seats = heroes.map(|hero| net.server().pawn(hero).seat());
        assert!(seats[0].is_some() && seats[1].is_some() && seats[0] != seats[1]);
        assert_agree(&mut net, [1, 2]);
    }
}

#[test]
fn one_drives_and_one_rides_steadily_and_both_get_out() {
    let (mut net, heroes, car) = beside("car", Link::BAD);
    net.client(1).tap(Key::F);
    net.run(1.5).client(2).tap(Key::F);
    net.run(1.5).client(1).hold(Key::W).hold(Key::A);
    assert_eq!([1, 2].map(|number| net.possessed_by(number)), [car, heroes[1]]);
    let places = heroes.map(|hero| net.server().pose(car).local_point(net.server().position(hero)));

    net.watch(4.0, |net| {
        for (number, place) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
            let (twin, rider) = (net.twin(number, car), seen(net, number, heroes[place]));
            assert_near!(net.client(number).pose(twin).local_point(rider), places[place], 0.02);
        }
    });
    assert!(net.server().velocity(car).norm() > 3.0);
    net.client(1).release(Key::W).release(Key::A).hold(Key::Space);
    net.run_until(20.0, |net| net.server().velocity(car).norm() < 0.01).unwrap();
    [1, 2].into_iter().for_each(|number| _ = net.client(number).release(Key::Space).tap(Key::F));
    net.run(2.0).client(1).hold(Key::S);
    net.run(0.5).client(1).release(Key::S);

    assert_agree(net.run(3.0), [1, 2]);
    for (number, hero) in [1, 2].into_iter().zip(heroes) {
        let twin = net.twin(number, hero);
        assert_eq!((net.client(number).possessed(), net.client(number).pawn(twin).seat()), (twin, Handle::NONE));
    }
}

#[test]
fn tab_takes_the_next_free_pawn() {
    let (mut net, [hero, _], car) = beside("car", Link::FAIR);

    net.client(1).tap(Key::Tab);

    assert_eq!(net.run(1.0).possessed_by(1), car);
    assert_eq!(net.client(1).possessed(), net.twin(1, car));
    assert_eq!(holder_seen_by(&mut net, 2, hero), None);
}

#[test]
fn a_client_drives_with_a_character_that_was_seated_before_it_came_or_came_back() {
    let mut net = net_with_floor(Link::FAIR);
    let server = net.server();
    let [hero, car] = [("third_person", 3.0), ("car", 0.0)].map(|(name, x)| server.spawn(name, [x, 0.0, 0.0]));
    server.set(hero, "'pawn.auto_possess' = true").set(car, "'pawn.selectable' = false");
    let seat = server.find("DriverSeat");
    *server.script_mut::<pawnkit::parts::Seat>(seat).first_rider = hero;

    assert_eq!(net.run(0.5).join(1).possessed_by(1), car);
    assert_eq!(net.cut(1).run(6.0).rejoin(1).run(3.0).possessed_by(1), car);

    net.client(1).tap(Key::F);
    assert_eq!(net.run(1.0).possessed_by(1), hero);
}

#[test]
fn one_who_joins_is_not_given_the_body_of_a_player_who_drives() {
    let mut net = net_with_floor(Link::FAIR);
    let hero = net.server().spawn("third_person", facing([2.0, 0.0, 0.0], -90.0));
    let [car, spare] = [("car", 0.0), ("third_person", 20.0)].map(|(name, x)| net.server().spawn(name, [x, 0.0, 0.0]));
    net.server().set(hero, "'pawn.auto_possess' = true");
    net.join(1).client(1).tap(Key::F);

    net.run(1.0).join(1);

    assert_eq!([1, 2].map(|number| net.possessed_by(number)), [car, spare]);
    net.client(1).tap(Key::F);
    assert_eq!(net.run(1.0).possessed_by(1), hero);
}
