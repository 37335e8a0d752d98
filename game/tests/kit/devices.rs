//! Mice, touchpads and gamepads as they really behave.
