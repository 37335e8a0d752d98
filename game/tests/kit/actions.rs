//! A game's own actions: their names, and the keys that they share.

use crate::support::*;
use pawnkit::{control::PlayerController, level::Project, pawns::Drone};

const DASH: Action = Action::named("dash");
const DASH_HINTS: &[Hint] = &[Hint::new("Dash", &[DASH])];
const MISSPELT_HINTS: &[Hint] = &[Hint::new("Dash", &[Action::named("Dahs")])];
const JUMP_HINTS: &[Hint] = &[Hint::new("Jump", &[Action::JUMP])];

/// A pawn that does nothing but count the ticks in which an action is held.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "9b52e7c4-1d68-4f3a-a0b9-74c6d8e2f015")]
#[visit(optional)]
struct Asker {
    #[component(include)]
    pawn: Pawn,
    asks: String,
    held_ticks: u32,
    #[reflect(hidden)]
    #[visit(skip)]
    hints: &'static [Hint],
}

impl ScriptTrait for Asker {}

impl Part for Asker {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Fixed, self.hints);
    }

    fn tick(&mut self, _: &mut Tick) {
        self.held_ticks += u32::from(self.pawn.intent().is_held(Action::named(&self.asks)));
    }
}

fn with_bindings(text: &str) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/input.toml"), text).unwrap();
    (Rig::with(Pawnkit::new().register::<Asker>().with_project(Project::at(folder.path())), 60.0), folder)
}

fn add_asker(rig: &mut Rig, asks: &str, hints: &'static [Hint]) -> Handle<Node> {
    let node = add_pivot(rig, "asker", ZERO);
    rig.graph_mut()[node].add_script(Asker { asks: asks.to_owned(), hints, ..Asker::default() });
    node
}

fn add_controller(rig: &mut Rig, fields: &str) {
    let node = add_pivot(rig, "Player", ZERO);
    rig.graph_mut()[node].add_script(PlayerController::default());
    rig.set(node, fields);
}

/// Whether the menu's list of keys marks a clash anywhere.
fn menu_marks_a_clash(rig: &mut Rig) -> bool {
    rig.tap(Key::Escape).tick().click_on("Keys").tick();
    assert!(rig.hud().contains("Back"), "{}", rig.hud());
    (0..30).any(|_| rig.tap(Key::ArrowDown).tick().hud().contains(" is also "))
}

#[test]
fn a_misspelt_action_gets_one_message_with_the_nearest_name() {
    for (asked, meant) in [("dahs", "dash"), ("Jmup", "jump"), ("next weapon", "next_weapon")] {
        let (mut rig, _folder) = with_bindings("[buttons]\ndash = 'X'");
        add_asker(&mut rig, asked, &[]);

        let wanted = format!("asks about `{}`, which is not an action. Did you mean `{meant}`?", asked.to_lowercase());
        assert!(matches!(rig.run(0.5).notices(), [notice] if notice.contains(&wanted)), "{:?}", rig.notices());
    }
}

#[test]
fn a_misspelt_hint_gets_one_message_with_the_nearest_name() {
    let (mut rig, _folder) = with_bindings("[buttons]\ndash = 'X'");
    add_asker(&mut rig, "dahs", MISSPELT_HINTS);

    let wanted = "\"asker\" has no action for \"Dash\". Did you mean `dash`? If not, declare `dahs` under [buttons]";
    assert!(matches!(rig.run(0.5).notices(), [notice] if notice.contains(wanted)), "{:?}", rig.notices());
}

#[test]
fn a_name_like_no_other_is_logged_once_but_is_no_fault() {
    let (mut rig, _folder) = with_bindings("");
    add_asker(&mut rig, "yodel", &[]);
    let log = listen_to_log();

    assert_eq!(rig.run(0.5).faults(), [""; 0]);
    assert_eq!(log("a script asks about `yodel`"), 1);
}

#[test]
fn a_declared_action_and_one_that_only_scripts_give_are_no_mistakes() {
    let (mut rig, _folder) = with_bindings("[buttons]\ndash = []");
    let askers = ["dash2", "dash2", "dash3"].map(|asks| add_asker(&mut rig, asks, &[]));
    assert_eq!(rig.start().possessed(), askers[0]);

    rig.pawn_mut(askers[1]).drive(*Intent::default().press(Action::named("dash2")));
    rig.run(0.2);
    rig.script_mut::<Asker>(askers[0]).asks = "dash".to_owned();

    assert_eq!(rig.run(0.2).faults(), [""; 0]);
    assert_eq!(askers.map(|asker| rig.script::<Asker>(asker).held_ticks), [0, 1, 0]);
}

#[test]
fn long_names_that_begin_alike_are_different_actions() {
    let names = ["a_very_long_name_of_an_action_1", "a_very_long_name_of_an_action_2"];
    let (mut rig, _folder) = with_bindings(&format!("[buttons]\n{} = 'X'\n{} = 'Z'", names[0], names[1]));
    let asker = add_asker(&mut rig, names[0], &[]);

    rig.tap(Key::Z).tick().tap(Key::X).tick().tick();

    assert_eq!(rig.script::<Asker>(asker).held_ticks, 1);
    assert_eq!(rig.faults(), [""; 0]);
}

#[test]
fn an_intent_is_small_and_is_stored_without_names() {
    let intent = *Intent::moving(FORWARD).press(DASH).hold(Action::JUMP, 0.25);
    let stored = serde_json::to_string(&intent).unwrap();

    assert_eq!(serde_json::from_str::<Intent>(&stored).unwrap(), intent);
    assert!(!stored.contains("dash") && size_of::<Intent>() <= 512);
}

#[test]
fn a_key_that_the_controller_does_not_answer_to_is_free() {
    let cases = [("E", "allow_switching"), ("Tab", "allow_switching"), ("G", "allow_switching"), ("R", "allow_reset")];
    for (key, field) in cases {
        for is_allowed in [false, true] {
            let (mut rig, _folder) = with_bindings(&format!("[buttons]\ndash = '{key}'"));
            add_asker(&mut rig, "dash", DASH_HINTS);
            add_controller(&mut rig, &format!("{field} = {is_allowed}"));

            assert_eq!(rig.faults().len(), usize::from(is_allowed), "{key}: {:?}", rig.notices());
            assert_eq!(menu_marks_a_clash(&mut rig), is_allowed, "{key}");
        }
    }
}

#[test]
fn an_action_that_another_pawn_hints_does_not_clash_on_this_one() {
    for has_dasher in [false, true] {
        let (mut rig, _folder) = with_bindings("[buttons]\ndash = 'Space'");
        add_asker(&mut rig, "jump", JUMP_HINTS);
        if has_dasher {
            add_asker(&mut rig, "dash", DASH_HINTS);
        }

        assert_eq!(rig.faults().is_empty(), has_dasher, "{:?}", rig.notices());
        assert_eq!(menu_marks_a_clash(&mut rig), !has_dasher);
    }
}

#[test]
fn the_fire_key_is_free_on_a_stock_pawn_with_no_weapon() {
    for is_armed in [false, true] {
        let (mut rig, _folder) = with_bindings("[buttons]\nphoto = 'MouseLeft'");
        let drone = add_pivot(&mut rig, "drone", ZERO);
        rig.graph_mut()[drone].add_script(Drone::default());
        if is_armed {
            rig.graph_mut()[drone].add_script(pawnkit::projectile::Weapon::default());
        }

        assert_eq!(rig.faults().iter().any(|fault| fault.contains("both `fire` and `photo`")), is_armed);
    }
}

#[test]
fn a_pawn_has_its_stock_pad_layout_unless_the_project_names_the_action() {
    for (text, throttle) in [("", 1.0), ("[actions]\nmove_forward = ['W', 'LeftStickUp']", 0.0)] {
        let (mut rig, _folder) = with_bindings(text);
        let asker = add_asker(&mut rig, "jump", &[]);

        rig.set(asker, "bindings = 'Car'").input(RawInput::Analog(Key::PadRightTrigger, 1.0)).tick();

        assert_eq!(rig.pawn(asker).intent().movement.z, throttle);
    }
}
