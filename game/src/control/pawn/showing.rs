use super::{pawn_at, Pawn, Readout};
use crate::{control::View, engine::*, math::Pose, nodes};

/// What is shown of it. None of this may feed what is simulated.
impl Pawn {
    /// Where its camera was at the end of the last tick. To aim from, use [`Self::sight`].
    pub fn eye(&self) -> Pose {
        self.display.view.map_or(self.placing.last_pose, |view| view.pose)
    }

    /// Shows a number on the HUD while it is possessed. Up to six, by label.
    pub fn show(&mut self, label: &'static str, value: f32, unit: &'static str) {
        self.set_readout(Readout { label, value, text: None, unit });
    }

    /// The same, with `text` in place of the number.
    pub fn show_as(&mut self, label: &'static str, value: f32, text: &'static str) {
        self.set_readout(Readout { label, value, text: Some(text), unit: "" });
    }

    /// Takes the number with this label off the HUD, until it is shown again.
    pub fn clear_readout(&mut self, label: &str) {
        self.display.readouts.retain(|readout| readout.label != label);
    }

    /// What it shows.
    pub fn readouts(&self) -> &[Readout] {
        &self.display.readouts
    }

    pub(crate) fn last_view(&self) -> Option<View> {
        self.display.view
    }

    pub(crate) fn set_last_view(&mut self, view: View) {
        self.display.view = Some(view);
    }

    pub(crate) fn shown_title<'a>(&'a self, node: &'a Node) -> &'a str {
        if self.title.trim().is_empty() {
            node.name()
        } else {
            &self.title
        }
    }

    fn set_readout(&mut self, readout: Readout) {
        let readouts = &mut self.display.readouts;
        match readouts.iter_mut().find(|old| old.label == readout.label) {
            Some(old) => *old = readout,
            None => drop(readouts.try_push(readout)),
        }
    }
}

impl View {
    /// What the pawn at `node` sees now: through its camera, or else from its head or its origin.
    pub fn of_pawn(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pawn = pawn_at(graph, node)?;
        let view = Self::of_camera(graph, *pawn.camera).unwrap_or_else(|| {
            let eye = if graph.is_valid_handle(*pawn.head) { *pawn.head } else { node };
            Self { pose: Pose { rotation: pawn.view_rotation(), ..nodes::pose(graph, eye) }, ..Self::default() }
        });
        view.pose.is_finite().then_some(view)
    }
}
