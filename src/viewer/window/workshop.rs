use bevy::prelude::*;
pub fn plugin(_: &mut App) {}
pub fn section(_: InMut<bevy_egui::egui::Ui>) {}
