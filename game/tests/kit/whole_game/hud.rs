use super::{starts::join, *};
use fyrox::gui::{text::TextBuilder, widget::WidgetBuilder};
use pawnkit::script::{Anchor, StockPanel};

fn hero() -> (Rig, Handle<Node>) {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    let hero = rig.spawn("first_person", [0.0; 3]);
    rig.run(0.1);
    (rig, hero)
}

/// The middle and the size of the widget with these words, as it is drawn.
fn drawn(rig: &mut Rig, words: &str) -> Option<(Vec2, Vec2)> {
    rig.draw(1.0);
    let widgets = rig.engine().user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
    let mut texts = widgets.filter(|it| it.cast::<fyrox::gui::text::Text>().is_some_and(|text| text.text() == words));
    texts.next().map(|text| (text.screen_bounds().center(), text.screen_bounds().size))
}

#[test]
fn entries_are_changed_timed_and_cleared_by_name() {
    let (mut rig, _) = hero();
    rig.with_tick(|tick| {
        tick.hud().counter("Coins", 3);
        tick.hud().counter("coins", 4);
        tick.hud().bar("Fuel", 0.25).lasting(1.0);
        tick.hud().bar("Odd", f32::NAN);
        tick.hud().prompt("Hop", Action::JUMP);
        tick.hud().message("<b>100%</b> {done}");
    });
    let hud = rig.run(0.95).hud();
    for words in ["Coins 4", "Fuel (25%)", "Odd (0%)", "[Space] Hop", "<b>100%</b> {done}"] {
        assert!(hud.contains(words), "{words}: {hud}");
    }
    assert!(!hud.contains("Coins 3") && !rig.run(0.05).hud().contains("Fuel"));
    rig.with_tick(|tick| tick.hud().clear("Coins"));
    assert!(!rig.hud().contains("Coins") && !rig.run(2.0).hud().contains("done") && rig.hud().contains("Hop"));
    rig.with_tick(|tick| tick.hud().clear_all());
    assert!(!rig.hud().contains("Hop"));
}

#[test]
fn an_entry_for_one_player_is_not_shown_to_another() {
    let (mut rig, hero) = hero();
    let other = join(&mut rig, 0);
    let player = rig.player();
    rig.with_tick(|tick| {
        [(hero, "By pawn"), (player, "By controller"), (other, "Not ours")]
            .map(|(to, words)| _ = tick.hud_for(to).message(words))
    });
    assert_eq!(
        ["By pawn", "By controller", "Not ours"].map(|words| rig.hud_of(1).contains(words)),
        [true, true, false]
    );
    assert!(rig.hud_of(2).contains("Not ours") && !rig.hud_of(2).contains("By pawn"));
}

#[test]
fn the_kits_hints_and_readouts_are_hidden_one_by_one_or_by_the_panel() {
    let (mut rig, hero) = hero();
    spawn_under(&mut rig, "health", hero);
    let shown =
        |rig: &mut Rig| ["Jump", "Sprint", "Speed", "Weapon", "Health"].map(|label| rig.tick().hud().contains(label));
    assert_eq!(shown(&mut rig), [true; 5]);
    rig.with_tick(|tick| ["jump", "Speed", "Health"].map(|label| _ = tick.hud().hide(label)));
    assert_eq!(shown(&mut rig), [false, true, false, true, false]);
    rig.with_tick(|tick| {
        tick.hud().unhide("Speed");
        tick.hud().show_panel(StockPanel::Hints, false);
    });
    assert_eq!(shown(&mut rig), [false, false, true, true, false]);
    rig.with_tick(|tick| tick.hud().show_panel(StockPanel::Hints, true));
    assert_eq!(shown(&mut rig), [false, true, true, true, false]);
}

#[test]
fn a_readout_and_a_notice_can_be_taken_back() {
    let (mut rig, hero) = hero();
    rig.pawn_mut(hero).show("Laps", 2.0, "");
    rig.with_tick(|tick| tick.report("No key"));
    assert!(rig.hud().contains("Laps") && rig.hud().contains("No key"));
    rig.pawn_mut(hero).clear_readout("Laps");
    rig.with_tick(|tick| tick.withdraw("No key"));
    assert!(!rig.hud().contains("Laps") && !rig.hud().contains("No key"));
}

#[test]
fn a_marker_is_over_its_node_keeps_to_the_edge_and_goes_with_the_node() {
    let (mut rig, _) = hero();
    let goal = add_pivot(&mut rig, "goal", [4.0, 1.0, 10.0]);
    rig.with_tick(|tick| _ = tick.hud().marker("Goal", goal));
    let pixel = rig.view().project(Vec3::new(4.0, 1.4, 10.0), Vec2::new(1280.0, 720.0)).unwrap();
    assert_near!(drawn(&mut rig, "Goal").unwrap().0, pixel, 25.0);

    pawnkit::nodes::set_pose(rig.graph_mut(), goal, [-4.0, 1.0, -10.0].into());
    assert_in!(drawn(&mut rig, "Goal").unwrap().0.x, 1180.0..1280.0);
    assert_eq!(drawn(rig.remove(goal).tick(), "Goal"), None);
}

#[test]
fn entries_at_every_anchor_are_on_the_screen_and_cover_nothing() {
    use Anchor::*;
    let (mut rig, _) = hero();
    let anchors =
        [TopLeft, Top, TopRight, Left, AboveCentre, Centre, BelowCentre, Right, BottomLeft, Bottom, BottomRight];
    let names = anchors.map(|anchor| format!("{anchor:?}"));
    rig.with_tick(|tick| {
        anchors.iter().zip(&names).for_each(|(&anchor, name)| _ = tick.hud().counter(name, 1).at(anchor))
    });

    let labels = names.iter().map(String::as_str).chain(["Walk", "Speed"]);
    let boxes: Vec<_> = labels.map(|label| (label, drawn(&mut rig, label).unwrap())).collect();
    for (index, (label, (middle, size))) in boxes.iter().enumerate() {
        assert!(middle.x > 0.0 && middle.x < 1280.0 && middle.y > 0.0 && middle.y < 720.0, "{label} is at {middle}");
        for (other, (other_middle, other_size)) in &boxes[..index] {
            let gap = (middle - other_middle).abs() - (size + other_size) / 2.0;
            assert!(gap.max() > 0.0, "{label} covers {other}");
        }
    }
}

#[test]
fn a_games_own_widget_is_built_once_and_removed_with_its_entry() {
    static BUILDS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let (mut rig, _) = hero();
    rig.with_tick(|tick| {
        tick.hud().widget("Map", |ctx| {
            BUILDS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            TextBuilder::new(WidgetBuilder::new()).with_text("My map").build(ctx).to_base()
        });
    });
    rig.hold(Key::W).watch(0.5, |rig| assert!(drawn(rig, "My map").is_some()));
    assert_eq!(BUILDS.load(std::sync::atomic::Ordering::Relaxed), 1);
    rig.with_tick(|tick| tick.hud().clear("Map"));
    assert_eq!(drawn(&mut rig, "My map"), None);
}

#[test]
fn a_row_of_the_menu_is_told_to_scripts_in_one_tick() {
    let (mut rig, hero) = hero();
    listen_on(&mut rig, hero);
    // So many that the list scrolls.
    for row in ["Give up", "Map", "Quests", "Credits", "Photo"] {
        rig.with_tick(|tick| _ = tick.hud().menu_row(row));
    }
    let counts = |tick: &mut Tick| {
        let is_chosen = tick.hud().chooser_of("Give up").is_some();
        tick.hud().counter("Chosen", u8::from(is_chosen));
    };
    rig.tap(Key::Escape).tick().click_on("Give up");
    for chosen in ["Chosen 1", "Chosen 0"] {
        rig.script_mut::<Listener>(hero).once = Some(counts);
        assert!(rig.tick().hud().contains(chosen), "{}", rig.hud());
    }
}

#[test]
fn a_snapshot_keeps_the_hud_and_too_many_entries_are_refused() {
    let (mut rig, _) = hero();
    rig.with_tick(|tick| _ = tick.hud().counter("Coins", 3));
    let before = rig.snapshot();
    rig.with_tick(|tick| (0..1000).for_each(|index| _ = tick.hud().counter(&format!("Other {index}"), index)));
    assert!(rig.notices()[0].contains("256 entries") && !rig.hud().contains("Other 255"));
    let hud = rig.restore(&before).unwrap().hud();
    assert!(hud.contains("Coins 3") && !hud.contains("Other"));
}
