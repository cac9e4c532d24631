//! How a recipe and its theme combine. What the recipe says comes first.

use std::sync::Arc;

use super::{Generator, Recipe, Setting, Theme};

impl Recipe {
    /// The defaults of one theme.
    pub fn themed(theme: Theme) -> Self {
        let mut recipe = Self::new(theme.generator());
        recipe.theme = Some(theme);
        (recipe.width, recipe.height) = recipe.default_size();
        recipe
    }

    /// The theme's value for `setting`. A flow's rooms, links and levels are its designer's alone.
    pub(super) fn of_theme(&self, setting: Setting) -> Option<u32> {
        let applies = self.generator.settings().contains(&setting)
            && !(self.generator == Generator::Flow
                && matches!(setting, Setting::Locks | Setting::Levels));
        self.theme.as_ref().filter(|_| applies)?.rules().values[setting as usize]
    }

    /// The theme's size, unless the recipe has changed what that was chosen for.
    pub(super) fn size_of_theme(&self) -> Option<(u32, u32)> {
        let is_resized = self.get(Setting::Rooms).or(self.get(Setting::RoomTile)).is_some();
        let theme = self.theme.as_ref().filter(|theme| theme.generator() == self.generator);
        theme.filter(|_| !is_resized)?.rules().size
    }

    /// The recipes to generate from, until one fits its map: this with its theme's settings and
    /// furnishing, and then the same without what the theme needs space for.
    pub(crate) fn settled(&self) -> [Self; 2] {
        let mut whole = self.clone();
        if let Some(theme) = &self.theme {
            whole.decor = Arc::new(self.decor.over(&theme.rules().decor));
        }
        let mut modest = whole.clone();
        for &setting in self.generator.settings().iter().filter(|&&own| self.get(own).is_none()) {
            let value = self.of_theme(setting);
            whole.values[setting as usize] = value;
            modest.values[setting as usize] = match setting {
                Setting::Rooms | Setting::Loops => None,
                Setting::Locks | Setting::BossGateWidth => {
                    value.and(Some(*setting.range().start()))
                }
                _ => value,
            };
        }
        [whole, modest]
    }
}
