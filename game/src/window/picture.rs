//! What each level of quality asks of the renderer.

use crate::ui::Quality;
use fyrox::{
    graphics_gl::server::GlGraphicsServer,
    renderer::{QualitySettings, Renderer, ShadowMapPrecision},
};

pub(super) fn picture_quality(quality: Quality, renderer: &Renderer) -> QualitySettings {
    let mut settings = match quality {
        Quality::Auto if is_software(renderer) => QualitySettings::low(),
        Quality::Low => QualitySettings::low(),
        Quality::Medium => QualitySettings::medium(),
        Quality::Auto | Quality::High => QualitySettings::high(),
    };
    settings.fxaa |= quality != Quality::Low;
    // The engine's ambient occlusion draws stripes on far slopes.
    settings.use_ssao = false;
    // With half the bits, or the engine's smallest map, lit faces shadow themselves in spots.
    settings.csm_settings.precision = ShadowMapPrecision::Full;
    settings.csm_settings.size = settings.csm_settings.size.max(1024);
    settings
}

fn is_software(renderer: &Renderer) -> bool {
    use glow::HasContext;
    let Some(server) = renderer.graphics_server().as_any().downcast_ref::<GlGraphicsServer>() else { return false };
    // SAFETY: the renderer's context is current on this thread, and RENDERER is a string in every OpenGL.
    let name = unsafe { server.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"].iter().any(|known| name.contains(known))
}
