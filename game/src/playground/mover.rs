use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use pawnkit::{math::smoothstep, prelude::*, script::Runs};

/// Takes a kinematic body to and fro, with a wait at each end, and turns it: a lift, a ferry or a turntable.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "3f6b8a15-e92c-4d47-a1b0-7c58d4e2f963")]
#[visit(optional)]
pub struct Mover {
    /// From where it is placed to the far end, in m, in the world's frame.
    #[reflect(min_value = -10000.0, max_value = 10000.0)]
    pub travel: Setting<Vec3>,
    /// Seconds from one end to the other.
    #[reflect(min_value = 0.1, max_value = 3600.0)]
    #[default(3.0.into())]
    pub travel_time: Setting<f32>,
    /// Seconds that it waits at each end.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(1.5.into())]
    pub wait_time: Setting<f32>,
    /// Degrees a second that it turns to the left.
    #[reflect(min_value = -3600.0, max_value = 3600.0)]
    pub spin: Setting<f32>,
    /// Whether it stands still until a switch or a script starts it.
    pub starts_stopped: Setting<bool>,
    #[reflect(hidden)]
    home: Live<Option<Vec3>>,
    /// `None` until anything has started or stopped it.
    #[reflect(hidden)]
    is_running: Live<Option<bool>>,
    /// The seconds for which it has been stopped.
    #[reflect(hidden)]
    delay: Live<f64>,
}

impl Mover {
    /// Whether it is on its round, which has its waits.
    pub fn is_running(&self) -> bool {
        self.is_running.unwrap_or(!*self.starts_stopped)
    }

    /// Stops it where it is, or has it go on from there.
    pub fn set_running(&mut self, is_running: bool) {
        *self.is_running = Some(is_running);
    }

    /// How far it is towards the far end at a time, from 0 to 1.
    fn share_at(&self, time: f64) -> f32 {
        let leg = f64::from(*self.travel_time + *self.wait_time);
        let along = smoothstep(((time % leg) as f32 - *self.wait_time) / *self.travel_time);
        let is_outward = ((time / leg) as u64).is_multiple_of(2);
        if is_outward {
            along
        } else {
            1.0 - along
        }
    }
}

impl ScriptTrait for Mover {}

impl Part for Mover {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::OnServer;

    fn tick(&mut self, tick: &mut Tick) {
        let position = tick.pose().position;
        if !self.is_running() {
            *self.delay += f64::from(tick.dt);
        }
        let share = self.share_at((tick.time - *self.delay).max(0.0));
        let goal = *self.home.get_or_insert(position) + *self.travel * share;
        // By velocity, so that physics carries what lies on it.
        if let Ok(body) = tick.scene.graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            body.set_lin_vel((goal - position) / tick.dt);
            body.set_ang_vel(if self.is_running() { UP * self.spin.to_radians() } else { ZERO });
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        tick.switched().into_iter().for_each(|is_on| self.set_running(is_on));
    }

    fn check(&self, check: &mut Check) {
        let body = check.graph.try_get_of_type::<RigidBody>(check.node);
        let is_fine = body.is_ok_and(|body| body.body_type() == RigidBodyType::KinematicVelocityBased);
        check.require(
            is_fine,
            "it cannot move this node. Put it on a Rigid Body whose Body Type is Kinematic Velocity Based.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.arrow(gizmos.pose().position, *self.travel);
    }
}
