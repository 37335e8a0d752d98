use crate::{
    lettering,
    model::Model,
    palette::Paint,
    prefab::{body, collider, cuboid, Prefab},
    Outcome,
};
use fyrox::scene::rigidbody::RigidBodyType;
use pawnkit::{level::StaticCollision, prelude::*};

/// One part of a level, under a node of its own.
pub struct Area<'a, 'b> {
    pub level: &'a mut Prefab<'b>,
    pub group: Handle<Node>,
}

impl Area<'_, '_> {
    pub fn instance(&mut self, path: &str, name: &str, pose: impl Into<Pose>) -> Outcome<Handle<Node>> {
        self.level.instance(self.group, path, name, pose)
    }

    /// A body with a box for its collider and its mesh.
    pub fn block_of(
        &mut self,
        body_type: RigidBodyType,
        name: &str,
        paint: Paint,
        pose: impl Into<Pose>,
        size: [f32; 3],
    ) -> Outcome<Handle<Node>> {
        let node = self.level.add(self.group, name, pose, body(body_type).build_node());
        self.level.add(node, "Collider", [0.0; 3], collider(cuboid(size), 0.7).build_node());
        self.level.model(node, "Mesh", [0.0; 3], Model::default().block(paint, [0.0; 3], size))?;
        Ok(node)
    }

    pub fn block(&mut self, name: &str, paint: Paint, pose: impl Into<Pose>, size: [f32; 3]) -> Outcome<Handle<Node>> {
        self.block_of(RigidBodyType::Static, name, paint, pose, size)
    }

    /// A model that is only seen.
    pub fn decoration(&mut self, name: &str, pose: impl Into<Pose>, model: &Model) -> Outcome<Handle<Node>> {
        self.level.model(self.group, name, pose, model)
    }

    /// Paint on the ground, which casts no shadow.
    pub fn marking(&mut self, name: &str, model: &Model) -> Outcome {
        let node = self.decoration(name, [0.0; 3], model)?;
        self.level.scene.graph[node].set_cast_shadows(false);
        Ok(())
    }

    /// A model that is solid as it is drawn.
    pub fn solid(&mut self, name: &str, pose: impl Into<Pose>, model: &Model) -> Outcome {
        let node = self.decoration(name, pose, model)?;
        self.level.script(node, StaticCollision::default());
        Ok(())
    }

    /// A board on two posts with letters on both sides. Its lower edge is `clearance` above `pose`.
    pub fn sign(&mut self, text: &str, paint: Paint, pose: Pose, letters: f32, clearance: f32) -> Outcome {
        let (mut board, mut words) = (Model::default(), Model::default());
        let (width, height) = (lettering::width(text, letters) + letters * 1.4, letters * 1.9);
        let middle = clearance + height / 2.0;
        board.block(paint, [0.0, middle, 0.0], [width, height, 0.16]);
        for side in [1.0, -1.0] {
            board.block(
                Paint::Ink,
                [side * (width / 2.0 + 0.08), (clearance + height) / 2.0, 0.0],
                [0.16, clearance + height, 0.2],
            );
            lettering::write(
                &mut words,
                Paint::White,
                Pose::new([0.0, middle, side * -0.12], Angles::from_yaw(90.0 - 90.0 * side)),
                text,
                letters,
            );
        }
        self.solid(&format!("Sign {text}"), pose, &board)?;
        self.decoration(&format!("Letters {text}"), pose, &words).map(drop)
    }
}
