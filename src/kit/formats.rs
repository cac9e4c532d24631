//! Picks the model files of a folder. Downloads often hold each model in several formats.

use std::collections::BTreeSet;

use super::library::Library;
use super::limits::MAX_MODELS;
use super::read::Format;
use super::{KitError, ModelId};

impl Library<'_> {
    /// Reads and returns the model files among `listed`, but for those that repeat what an earlier
    /// [`Format`] has. If that is half of a format's files, the rest go too: they are the parts
    /// that its exporter split off, or the same models under other names.
    pub fn read_models<'l>(&mut self, listed: &'l [String]) -> Result<Vec<&'l str>, KitError> {
        let (mut used, mut known) = (Vec::new(), BTreeSet::new());
        for format in Format::ALL {
            let all = listed.iter().map(String::as_str);
            let all: Vec<_> = all.filter(|file| Format::of(file) == Some(format)).collect();
            let mut new = all.clone();
            new.retain(|file| !known.contains(&key(ModelId::new(file, None).name())));
            if new.len() * 2 <= all.len() {
                continue;
            }
            if used.len() + new.len() > MAX_MODELS {
                let problem = format!("it holds over {MAX_MODELS} models; give one kit's folder");
                return Err(KitError::file(&self.folder.path, problem));
            }
            self.read(new.iter().copied())?;
            let mut names = Vec::new();
            for file in new {
                // A file that cannot be read hides no other: the FBX stands in for a Draco glTF.
                if let Some(Ok(model)) = (!self.is_export(file)).then(|| self.model(file, None)) {
                    let solid = model.nodes().iter().filter(|node| !node.meshes.is_empty());
                    let nodes: Vec<_> = solid.map(|node| key(&node.name)).collect();
                    let repeated = nodes.iter().filter(|&node| known.contains(node)).count();
                    // One file that holds the whole kit again.
                    if repeated > 1 && repeated * 2 > nodes.len() {
                        continue;
                    }
                    names.extend(nodes.into_iter().chain([key(model.id.name())]));
                }
                used.push(file);
            }
            known.extend(names);
        }
        Ok(used)
    }
}

/// A name without its case and punctuation, which exporters change.
fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
