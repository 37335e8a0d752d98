//! The colours that everything is made in, one material file each.

use crate::{studio::Studio, Outcome};
use fyrox::{
    asset::ResourceData,
    core::{algebra::Vector3, color::Color},
    material::{Material, MaterialResource},
    resource::texture::Texture,
};

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Paint {
    Grass,
    Paving,
    Road,
    Stone,
    Course,
    Clay,
    Wood,
    White,
    Ink,
    Steel,
    Glass,
    Orange,
    Yellow,
    Red,
    Blue,
    Teal,
    Leaf,
    Hill,
    Glow,
    Water,
    Murk,
    Violet,
    Window,
}

#[derive(Clone, Copy)]
enum Finish {
    Plain,
    /// With the metre grid.
    Grid,
    Lit,
    /// With its opacity.
    Clear(u8),
}

const PAINTS: [(Paint, [u8; 3], Finish); 23] = [
    (Paint::Grass, [116, 158, 96], Finish::Grid),
    (Paint::Paving, [206, 198, 182], Finish::Grid),
    (Paint::Road, [78, 82, 94], Finish::Plain),
    (Paint::Stone, [158, 166, 180], Finish::Grid),
    (Paint::Course, [72, 156, 176], Finish::Grid),
    (Paint::Clay, [214, 122, 88], Finish::Grid),
    (Paint::Wood, [196, 146, 86], Finish::Plain),
    (Paint::White, [236, 238, 240], Finish::Plain),
    (Paint::Ink, [36, 40, 52], Finish::Plain),
    (Paint::Steel, [122, 130, 146], Finish::Plain),
    (Paint::Glass, [48, 84, 120], Finish::Plain),
    (Paint::Orange, [250, 128, 32], Finish::Plain),
    (Paint::Yellow, [250, 200, 56], Finish::Plain),
    (Paint::Red, [220, 56, 52], Finish::Plain),
    (Paint::Blue, [52, 116, 220], Finish::Plain),
    (Paint::Teal, [40, 176, 164], Finish::Plain),
    (Paint::Leaf, [58, 122, 82], Finish::Plain),
    (Paint::Hill, [120, 156, 150], Finish::Plain),
    (Paint::Glow, [120, 235, 255], Finish::Lit),
    (Paint::Water, [30, 130, 200], Finish::Clear(150)),
    (Paint::Murk, [14, 84, 140], Finish::Clear(140)),
    (Paint::Violet, [146, 104, 214], Finish::Grid),
    (Paint::Window, [70, 120, 165], Finish::Clear(95)),
];

impl Paint {
    fn path(self) -> String {
        format!("data/materials/{self:?}.material").to_lowercase()
    }

    pub fn material(self, studio: &Studio) -> Outcome<MaterialResource> {
        studio.load(&self.path())
    }
}

pub fn write(studio: &Studio) -> Outcome {
    for (paint, [red, green, blue], finish) in PAINTS {
        studio.write(&paint.path(), |file| {
            let mut material = Material::standard();
            material.set_property("diffuseColor", Color::opaque(red, green, blue));
            match finish {
                Finish::Plain => {}
                Finish::Clear(opacity) => {
                    material.set_property("diffuseColor", Color::from_rgba(red, green, blue, opacity))
                }
                Finish::Grid => material.bind("diffuseTexture", studio.load::<Texture>("data/textures/grid.png")?),
                Finish::Lit => {
                    material.bind("emissionTexture", studio.load::<Texture>("data/textures/grid.png")?);
                    material.set_property("emissionStrength", Vector3::repeat(1.2_f32));
                }
            }
            material.save(file)
        })?;
    }
    Ok(())
}
