//! Putting nodes together. A node's handle is its place in the order of adding, and instances
//! find their prefab's nodes by handle. So a new node goes last, and none is ever taken out.

use crate::{model::Model, studio::Studio, Outcome};
use fyrox::{
    resource::model::{Model as ModelFile, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Exposure, PerspectiveProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::{SoundBuilder, Status},
        Scene,
    },
};
use pawnkit::{parts::SpringArm, prelude::*};

pub struct Prefab<'a> {
    pub studio: &'a Studio,
    pub scene: Scene,
    pub root: Handle<Node>,
}

pub fn pivot() -> Node {
    PivotBuilder::new(BaseBuilder::new()).build_node()
}

/// It is switched off: the player's own camera takes its place and its lens.
pub fn camera(fov: f32) -> Node {
    // The builder's own `with_fov` has no effect.
    let lens = Projection::Perspective(PerspectiveProjection { fov: fov.to_radians(), z_near: 0.05, z_far: 2000.0 });
    let camera = CameraBuilder::new(BaseBuilder::new()).with_projection(lens);
    camera.with_exposure(Exposure::Manual(1.0)).enabled(false).build_node()
}

pub fn body(body_type: RigidBodyType) -> RigidBodyBuilder {
    RigidBodyBuilder::new(BaseBuilder::new())
        .with_body_type(body_type)
        .with_can_sleep(body_type == RigidBodyType::Dynamic)
}

/// A collider that adds nothing to its body's mass.
pub fn collider(shape: ColliderShape, friction: f32) -> ColliderBuilder {
    ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).with_friction(friction).with_density(Some(0.0))
}

pub fn cuboid([width, height, depth]: [f32; 3]) -> ColliderShape {
    ColliderShape::cuboid(width / 2.0, height / 2.0, depth / 2.0)
}

impl<'a> Prefab<'a> {
    pub fn new(studio: &'a Studio, name: &str, mut root: Node) -> Self {
        let mut scene = Scene::default();
        root.set_name(name);
        let root = scene.graph.add_node(root);
        Self { studio, scene, root }
    }

    pub fn add(&mut self, parent: Handle<Node>, name: &str, pose: impl Into<Pose>, node: Node) -> Handle<Node> {
        let handle = self.scene.graph.add_node(node);
        self.place(handle, parent, name, pose.into())
    }

    /// Adds an instance of the prefab at `data/PATH.rgs`.
    pub fn instance(
        &mut self,
        parent: Handle<Node>,
        path: &str,
        name: &str,
        pose: impl Into<Pose>,
    ) -> Outcome<Handle<Node>> {
        let handle = self.studio.load::<ModelFile>(&format!("data/{path}.rgs"))?.instantiate(&mut self.scene);
        Ok(self.place(handle, parent, name, pose.into()))
    }

    pub fn model(
        &mut self,
        parent: Handle<Node>,
        name: &str,
        pose: impl Into<Pose>,
        model: &Model,
    ) -> Outcome<Handle<Node>> {
        Ok(self.add(parent, name, pose, model.node(self.studio)?))
    }

    pub fn camera(&mut self, parent: Handle<Node>, pose: impl Into<Pose>, fov: f32) -> Handle<Node> {
        self.add(parent, "Camera", pose, camera(fov))
    }

    /// A spring arm with a camera at its end, as the pawn's head and camera.
    pub fn chase_camera(&mut self, pawn: &mut Pawn, pose: Pose, length: f32, rise: f32) {
        let mut arm = SpringArm::default();
        (*arm.length, *arm.offset) = (length, Vec2::new(0.0, rise));
        *pawn.head = self.add(self.root, "Arm", pose, pivot());
        *pawn.camera = self.camera(*pawn.head, [0.0, rise, -length], 75.0);
        self.script(*pawn.head, arm);
    }

    pub fn sound(
        &mut self,
        parent: Handle<Node>,
        name: &str,
        file: &str,
        gain: f32,
        is_loop: bool,
    ) -> Outcome<Handle<Node>> {
        let sound = SoundBuilder::new(BaseBuilder::new())
            .with_buffer(Some(self.studio.load(&format!("data/sounds/{file}.wav"))?));
        let status = if is_loop { Status::Playing } else { Status::Stopped };
        let sound =
            sound.with_looping(is_loop).with_status(status).with_gain(gain).with_radius(3.0).with_max_distance(400.0);
        Ok(self.add(parent, name, [0.0; 3], sound.build_node()))
    }

    pub fn script(&mut self, node: Handle<Node>, script: impl ScriptTrait) {
        self.scene.graph[node].add_script(script);
    }

    pub fn script_of<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Outcome<&mut T> {
        Ok(self.scene.graph[node].try_get_script_mut().ok_or("the prefab lacks its script")?)
    }

    /// Puts `script` on the root.
    pub fn finish(mut self, script: impl ScriptTrait) -> Outcome<Scene> {
        self.script(self.root, script);
        Ok(self.scene)
    }

    fn place(&mut self, node: Handle<Node>, parent: Handle<Node>, name: &str, pose: Pose) -> Handle<Node> {
        self.scene.graph.link_nodes(node, parent);
        self.scene.graph[node].set_name(name);
        self.scene.graph[node].local_transform_mut().set_position(pose.position).set_rotation(pose.rotation);
        node
    }
}
