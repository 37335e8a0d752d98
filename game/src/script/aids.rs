/// What checks and gizmos have beyond the scene. In play they have nothing, which is `()`.
pub(crate) trait Aids {
    #[cfg(feature = "ai")]
    fn scout(&self) -> Option<&crate::navigation::Scout> {
        None
    }
}

impl Aids for () {}
