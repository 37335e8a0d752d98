//! Puts each player's picture in its part of the window. It is a render pass, and no widget, so that every
//! interface is drawn over it, a game's own too.

use crate::{camera::Viewport, engine::*};
use fyrox::{
    core::{math::Rect, sstorage::ImmutableString},
    engine::GraphicsContext,
    graphics::error::FrameworkError,
    renderer::{
        cache::shader::{binding, property, PropertyGroup, RenderMaterial},
        make_viewport_matrix, RenderPassStatistics, SceneRenderPass, SceneRenderPassContext,
    },
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::Scene,
};
use std::{
    any::TypeId,
    cell::RefCell,
    rc::Rc,
    sync::{Arc, Mutex, Weak},
};

/// The engine covers the window with a scene's own picture, unless that goes to a texture. This is its size.
const UNSEEN_PICTURE: u32 = 17;

#[derive(Default)]
struct Plan {
    scene: Handle<Scene>,
    parts: Vec<(Handle<Node>, Viewport)>,
}

/// It has no pass until there is a second player.
#[derive(Default)]
pub(crate) struct SplitScreen(Option<Arc<Mutex<Plan>>>);

/// It does nothing once a hot reload has dropped its plan.
struct Pass(Weak<Mutex<Plan>>);

impl SplitScreen {
    /// Call it before each frame, with the camera of each view.
    pub fn arrange(
        &mut self,
        graphics: &mut GraphicsContext,
        (handle, scene): (Handle<Scene>, &mut Scene),
        views: impl Iterator<Item = (Handle<Node>, Viewport)>,
    ) {
        let GraphicsContext::Initialized(graphics) = graphics else { return };
        let mut parts = views.filter(|(_, viewport)| !viewport.is_whole()).peekable();
        let is_split = parts.peek().is_some();
        divert_own_picture(scene, is_split);
        if is_split && self.0.is_none() {
            let pass = Pass(Arc::downgrade(self.0.insert(Arc::default())));
            graphics.renderer.add_render_pass(Rc::new(RefCell::new(pass)));
        }
        if let Some(mut plan) = self.0.as_ref().and_then(|plan| plan.lock().ok()) {
            plan.scene = handle;
            plan.parts.clear();
            plan.parts.extend(parts);
        }
    }
}

fn divert_own_picture(scene: &mut Scene, is_split: bool) {
    let target = &mut scene.rendering_options.get_value_mut_silent().render_target;
    let is_unseen = |picture: &TextureResource| {
        picture.data_ref().kind().rectangle_size().is_some_and(|size| size.x == UNSEEN_PICTURE)
    };
    match target {
        None if is_split => *target = Some(TextureResource::new_render_target(UNSEEN_PICTURE, UNSEEN_PICTURE)),
        Some(picture) if !is_split && is_unseen(picture) => *target = None,
        _ => {}
    }
}

impl Pass {
    /// From the window's bottom left corner, as OpenGL counts.
    fn place_of(&self, scene: Handle<Scene>, camera: Handle<Node>) -> Option<Rect<i32>> {
        let plan = self.0.upgrade()?;
        let plan = plan.lock().ok().filter(|plan| plan.scene == scene)?;
        let &(_, viewport) = plan.parts.iter().find(|(own, _)| *own == camera)?;
        let [corner, size] = [viewport.corner(), viewport.size()];
        Some(Rect::new(corner.x as i32, (viewport.window.y - corner.y - size.y) as i32, size.x as i32, size.y as i32))
    }
}

impl SceneRenderPass for Pass {
    fn on_ldr_render(&mut self, ctx: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let mut statistics = RenderPassStatistics::default();
        let Some(place) = self.place_of(ctx.scene_handle, ctx.observer.handle) else { return Ok(statistics) };
        let resources = ctx.renderer_resources;
        let matrix = make_viewport_matrix(place);
        let properties = PropertyGroup::from([property("worldViewProjection", &matrix)]);
        let picture = (&ctx.framebuffer.color_attachments()[0].texture, &resources.nearest_clamp_sampler);
        statistics += resources.shaders.blit.run_pass(
            1,
            &ImmutableString::new("Primary"),
            &ctx.server.back_buffer(),
            &resources.quad,
            place,
            &RenderMaterial::from([binding("diffuseTexture", picture), binding("properties", &properties)]),
            ctx.uniform_buffer_cache,
            Default::default(),
            None,
        )?;
        Ok(statistics)
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
