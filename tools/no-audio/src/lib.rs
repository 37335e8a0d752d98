//! As much of `tinyaudio` as the engine names. It is only ever type-checked.

pub struct OutputDevice;

pub struct OutputDeviceParameters {
    pub sample_rate: usize,
    pub channels_count: usize,
    pub channel_sample_count: usize,
}

pub fn run_output_device(
    _: OutputDeviceParameters,
    _: impl FnMut(&mut [f32]) + Send + 'static,
) -> Result<OutputDevice, Box<dyn std::error::Error>> {
    Err("this build has no sound".into())
}
