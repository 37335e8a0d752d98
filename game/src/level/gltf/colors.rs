/// glTF's colours are linear, and those of the engine and its colour picker are sRGB.
pub(super) fn to_srgb(linear: f32) -> u8 {
    to_byte(if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 })
}

pub(super) fn to_byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
