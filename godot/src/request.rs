//! What a node asks for, and the work that answers it. None of this needs the main thread.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use undercroft::assembly::{Body, Options};
use undercroft::generate::{generate, theme_warnings};
use undercroft::import::{self, Imported};
use undercroft::kit::KitChoice;
use undercroft::recipe::{Recipe, Setting, Theme};
use undercroft::scene::{Scene, warnings_for_godot};
use undercroft::{Kit, Layout};

type Failure = Box<dyn Error>;

/// A node's properties. `None` leaves one to the file, the theme or the kit.
#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub theme: Option<PathBuf>,
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub size: [Option<u32>; 2],
    pub settings: Vec<(Setting, u32)>,
    pub kit: Option<PathBuf>,
    pub cell_size: Option<f32>,
    pub options: Options,
    /// The tags and models that the project has scenes for.
    pub replaced: Vec<String>,
}

/// The answer to a [`Request`].
pub struct Answer {
    pub layout: Layout,
    pub scene: Arc<Scene>,
    pub kit: LoadedKit,
    pub warnings: Vec<String>,
}

/// A kit that is kept from one dungeon to the next.
#[derive(Clone)]
pub struct LoadedKit {
    source: PathBuf,
    room_kits: Vec<String>,
    cell_size: Option<f32>,
    /// As it was opened, and then with those room kits and at that size.
    opened: Arc<Kit>,
    pub kit: Arc<Kit>,
}

impl Request {
    /// `last` is used again if it is the kit that is asked for.
    pub fn answer(&self, last: Option<LoadedKit>) -> Result<Answer, String> {
        self.try_answer(last).map_err(|error| in_properties(&error.to_string()))
    }

    fn try_answer(&self, last: Option<LoadedKit>) -> Result<Answer, Failure> {
        self.check_ranges()?;
        let Imported { layout, mut warnings, .. } = self.map()?;
        let loaded = self.load_kit(&layout, last, &mut warnings)?;
        let kit = &*loaded.kit;
        let scene = Scene::new(&layout, kit, self.options, &self.replaced)?;
        warnings.extend(kit.missing_tag_warnings(&layout));
        warnings.extend(Body::warning(kit, self.options));
        warnings.extend(warnings_for_godot(&layout, kit, self.options));
        let warnings = warnings.iter().map(|warning| in_properties(warning)).collect();
        Ok(Answer { layout, scene: scene.into(), kit: loaded, warnings })
    }

    /// The inspector keeps a number in its range, but a script does not.
    fn check_ranges(&self) -> Result<(), Failure> {
        const LENGTH: RangeInclusive<f32> = 0.01..=1000.0;
        let Options { props, markers, agent_radius, agent_height, .. } = self.options;
        let numbers = [
            ("props", Some(props), 0.0..=2.0),
            ("enemies", Some(markers.enemies), 0.0..=4.0),
            ("loot", Some(markers.loot), 0.0..=4.0),
            ("traps", Some(markers.traps), 0.0..=4.0),
            ("agent_radius", agent_radius, LENGTH),
            ("agent_height", agent_height, LENGTH),
            ("cell_size", self.cell_size, LENGTH),
        ];
        for (name, number, range) in numbers {
            if let Some(number) = number.filter(|number| !range.contains(number)) {
                let (least, most) = range.into_inner();
                return Err(
                    format!("`{name}` is {number}, but must be from {least} to {most}").into()
                );
            }
        }
        Ok(())
    }

    /// Generates or reads the dungeon.
    pub fn map(&self) -> Result<Imported, Failure> {
        let is_recipe =
            |file: &Path| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let recipe = match &self.file {
            None => Recipe::themed(self.theme.as_ref().map_or(Ok(Theme::default()), Theme::open)?),
            Some(file) if is_recipe(file) => {
                Recipe::open(file).map_err(|error| format!("{}: {error}", file.display()))?
            }
            Some(file) => {
                let mut map = import::open(file, &Default::default())?;
                if let Some(seed) = self.seed {
                    map.layout.set_dressing_seed(seed);
                }
                return Ok(map);
            }
        };
        let recipe = self.applied_to(recipe)?;
        let mut map = Imported::from(generate(&recipe)?);
        map.warnings = [recipe.warnings(), theme_warnings(&map.layout)].concat();
        Ok(map)
    }

    /// As on the command line, a property that is set overrides the file.
    fn applied_to(&self, mut recipe: Recipe) -> Result<Recipe, Failure> {
        for &(setting, value) in &self.settings {
            recipe.set(setting, Some(value))?;
        }
        let (width, height) = match self.file {
            Some(_) => (recipe.width, recipe.height),
            None => recipe.default_size(),
        };
        recipe.width = self.size[0].unwrap_or(width);
        recipe.height = self.size[1].unwrap_or(height);
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        Ok(recipe)
    }

    fn load_kit(
        &self,
        layout: &Layout,
        last: Option<LoadedKit>,
        warnings: &mut Vec<String>,
    ) -> Result<LoadedKit, Failure> {
        let KitChoice { source, warning, .. } = KitChoice::new(self.kit.as_deref(), Some(layout));
        warnings.extend(warning);
        let last = last.filter(|last| last.source == source);
        let opened = match &last {
            Some(last) => last.opened.clone(),
            None => {
                let kit = Kit::open(&source)?;
                warnings.extend_from_slice(kit.warnings());
                Arc::new(kit)
            }
        };
        let room_kits = opened.missing_room_kits(layout);
        let cell_size = self.cell_size.or_else(|| layout.saved_kit()?.cell_size_for(&opened));
        if let Some(last) =
            last.filter(|last| (&last.room_kits, last.cell_size) == (&room_kits, cell_size))
        {
            return Ok(last);
        }
        let mut kit = Kit::clone(&opened);
        for name in &room_kits {
            match room_kit(name, &source) {
                Some(found) => kit = kit.with_room_kit(name, &Kit::open(found)?),
                None => warnings.push(format!(
                    "a room asks for the kit `{name}`, and gets the usual one; put a folder of that name beside the kit's"
                )),
            }
        }
        if let Some(metres) = cell_size {
            kit = kit.with_cell_size(metres)?;
        }
        Ok(LoadedKit { source, room_kits, cell_size, opened, kit: kit.into() })
    }
}

/// Where the kit is that a room asks for by `name`: built in, or a folder beside `kit`.
fn room_kit(name: &str, kit: &Path) -> Option<PathBuf> {
    let is_plain = Path::new(name).file_name().is_some_and(|file| file == name);
    let beside = Some(kit.with_file_name(name)).filter(|folder| {
        is_plain && kit.components().count() > 1 && undercroft::files::is_folder(folder)
    });
    Kit::built_in_name(name).map(PathBuf::from).or(beside)
}

/// A message of the library's, with this node's properties in place of the command line's flags.
fn in_properties(message: &str) -> String {
    let message = message
        .replace("give `--kit FOLDER`", "set `kit`")
        .replace("--cell-size", "a `cell_size` of");
    match message.contains(" --") || message.contains("`--") {
        true => {
            message
                + ". That is a flag of the `undercroft` program, which can save a layout for `file`"
        }
        false => message,
    }
}
