//! Setting a game's own enums by name.

use crate::support::*;
use fyrox::{resource::model::ModelResource, scene::rigidbody::RigidBodyType};

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit)]
enum Pace {
    #[default]
    Halt,
    Walk,
    Exactly(f32),
    FlatOut,
}

/// It registers no editors, and needs every field to be read.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "3f8a6d12-b74e-4c09-95d3-e1a07c5b28f6")]
struct Mule {
    #[component(include)]
    pawn: Pawn,
    load: Setting<Option<ModelResource>>,
    #[visit(rename = "Gait")]
    pace: Setting<Pace>,
    uphill: Setting<Pace>,
    plain: Pace,
    maybe: Setting<Option<Pace>>,
}

impl ScriptTrait for Mule {}

impl Part for Mule {
    const PHASE: Phase = Phase::Pawns;

    fn tick(&mut self, tick: &mut Tick) {
        let speed = match *self.pace {
            Pace::Halt => 0.0,
            Pace::Walk => 1.0,
            Pace::Exactly(speed) => speed,
            Pace::FlatOut => 5.0,
        };
        tick.set_pose((tick.pose().position + FORWARD * speed * tick.dt).into());
    }
}

fn with_mule(mut rig: Rig) -> (Rig, Handle<Node>) {
    let mule = add_pivot(&mut rig, "mule", ZERO);
    rig.graph_mut()[mule].add_script(Mule { maybe: Some(Pace::Walk).into(), ..Mule::default() });
    (rig, mule)
}

fn kit() -> Pawnkit {
    Pawnkit::new().register::<Mule>()
}

#[test]
fn a_playtest_sets_an_enum_of_a_games_own_pawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mule.toml");
    let changes =
        "[[at]]\ntime = 1\nset = { 'mule/pace' = 'walk' }\n[[at]]\ntime = 2\nset = { 'mule/pace' = 'FlatOut' }";
    let (mut author, _) = with_mule(Rig::with(kit(), 60.0));
    let mut visitor = Visitor::new();
    author.scene_mut().save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(folder.path().join("field.rgs")).unwrap();
    std::fs::write(&path, format!("level = 'field.rgs'\nseconds = 3\n{changes}")).unwrap();

    let mut rig = Rig::playtest(kit(), path);
    rig.play_out();

    assert_near!(rig.position(rig.find("mule")).z, 1.0 + 5.0, 1e-3);
}

#[test]
fn each_field_takes_each_variant_in_any_letter_case_and_no_other_field_changes() {
    let (mut rig, mule) = with_mule(Rig::with(kit(), 60.0));
    rig.set(mule, "load = 'data/props/crate.rgs'");
    let mut expected = [Pace::Halt; 3];
    for (name, pace) in
        [("flat out", Pace::FlatOut), ("WALK", Pace::Walk), ("flat_out", Pace::FlatOut), ("Halt", Pace::Halt)]
    {
        for (place, field) in ["pace", "uphill", "plain"].into_iter().enumerate() {
            expected[place] = pace;

            let script: &Mule = rig.set(mule, &format!("{field} = '{name}'")).tick().script(mule);

            assert_eq!([*script.pace, *script.uphill, script.plain], expected);
            assert!(*script.pawn.cursor == Cursor::Locked && script.load.is_some());
        }
    }
}

#[test]
fn a_variant_with_data_can_be_left_for_one_without() {
    let (mut rig, mule) = with_mule(Rig::with(kit(), 60.0));
    *rig.script_mut::<Mule>(mule).pace = Pace::Exactly(2.0);

    assert_eq!(*rig.set(mule, "pace = 'flatout'").script::<Mule>(mule).pace, Pace::FlatOut);
}

#[test]
fn the_kits_and_the_engines_enums_are_set_the_same_way() {
    let mut rig = rig_at(60.0);
    let car = rig.spawn("car", ZERO);

    rig.set(car, "cursor = 'confined', body_type = 'kinematic position based'");

    assert_eq!(*rig.pawn(car).cursor, Cursor::Confined);
    assert_eq!(body(&mut rig, car).body_type(), RigidBodyType::KinematicPositionBased);
}

#[test]
#[should_panic(expected = "`pace` is \"Trot\". Give one of Halt, Walk, FlatOut.")]
fn a_wrong_name_lists_the_choices() {
    let (mut rig, mule) = with_mule(Rig::with(kit(), 60.0));
    rig.set(mule, "pace = 'Trot'");
}

#[test]
#[should_panic(expected = "`maybe` cannot be set from a playtest")]
fn a_field_that_only_holds_an_enum_is_refused() {
    let (mut rig, mule) = with_mule(Rig::with(kit(), 60.0));
    rig.set(mule, "maybe = 'Halt'");
}
