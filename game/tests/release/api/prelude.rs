#[allow(unused_imports)]
use pawnkit::prelude::{
    approach, approach_vector, combine_uuids, direction, ease, level, uuid, wrap_degrees, Action, Angles, Capsule,
    Check, Color, ComponentProvider, Cursor, Editors, FieldMetadata, FieldMut, FieldRef, FieldValue, Filter,
    GameResult, Gizmos, Graph, Handle, Handling, Hint, Intent, Live, Node, Part, Pawn, Phase, Pose, Quat, Readout,
    Reflect, ReflectArray, ReflectHashMap, ReflectInheritableVariable, ReflectList, ResolvePath, SceneGraph,
    ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait, SetFieldByPathError, SetFieldError,
    Setting, SmartDefault, Tick, TypeUuidProvider, Uuid, Vec2, Vec3, Visit, VisitError, VisitResult, Visitor, FORWARD,
    LEFT, UP, ZERO,
};

/// Constants can be patterns only while `PartialEq` is derived.
fn actions_can_be_matched(action: Action) -> bool {
    const BOOST: Action = Action::named("boost");
    matches!(action, Action::JUMP | BOOST)
}

#[test]
fn the_constants_have_their_values() {
    assert_eq!([LEFT, UP, FORWARD, ZERO], [Vec3::x(), Vec3::y(), Vec3::z(), Vec3::zeros()]);
    assert_eq!(pawnkit::TICK_RATES, [30.0, 60.0, 144.0, 240.0]);
    assert_eq!(Action::named("Jump"), Action::JUMP);
}
