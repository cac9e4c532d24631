//! Tests that link Bevy: the plugin with no renderer, then real pictures and the real window.

mod assets;
mod detail;
mod editing;
mod game;
mod levels;
mod markers;
mod plugin;
mod rules;

#[cfg(feature = "avian")]
mod physics;
#[cfg(feature = "avian")]
mod playthrough;

#[cfg(all(feature = "viewer", target_os = "linux"))]
mod building;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod choosing;
#[cfg(feature = "viewer")]
mod light;
#[cfg(feature = "viewer")]
mod pixels;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod places;
#[cfg(feature = "viewer")]
mod render;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod saving;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod screen;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
