//! Finds the files that a model names. FBX and OBJ files keep paths from the artist's own machine,
//! so a file is also looked for by its name, but only ever below the kit's root.

use std::cmp::Reverse;

use crate::kit::archive::is_same_file_name;
use crate::kit::folder::{Folder, beside, confine, extension};
use crate::kit::names::Words;

const IMAGES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
/// Words in the name of one image that colours a whole kit.
const ATLAS: &str = "texture tex atlas palette colormap colorsheet gradient swatch";
/// Words that say only that a name is of a material, or of its colours.
const PLAIN: &str = "texture tex material mat mi albedo diffuse diff base color colour basecolor";
/// Words in the path of an image that is no material's colours.
const NOT_COLORS: &str = "normal nrm bump height roughness metallic metalness specular gloss ao \
                          occlusion orm emission emissive mask preview thumbnail icon screenshot \
                          render isometric";

/// The file that `reference` names in the model `from`: at that path, beside the model, or else
/// wherever in the kit is nearest.
pub(super) fn file(folder: &Folder, from: &str, reference: &str) -> Option<String> {
    let name = file_name(reference);
    let paths = [reference.trim_matches('"'), name].into_iter().filter(|path| !path.is_empty());
    let stated = paths.flat_map(|path| confine(from, path)).find(|path| exists(folder, path));
    let alike = |file: &&String| is_same_file_name(file_name(file), name);
    stated.or_else(|| nearest(listed(folder).iter().filter(alike), from, reference))
}

/// Like [`file`], but it also finds the PNG that a kit ships in place of the artist's PSD or TGA.
pub(super) fn image(folder: &Folder, from: &str, reference: &str) -> Option<String> {
    let named = file(folder, from, reference);
    if named.as_deref().is_some_and(is_image) {
        return named;
    }
    let alike = |file: &&String| is_image(file) && is_same_file_name(stem(file), stem(reference));
    nearest(listed(folder).iter().filter(alike), from, reference).or(named)
}

/// The image for a material that has none. Kits that are made for an engine bind their textures
/// there, and not in the models. It is an image named like the material, or else the kit's atlas.
pub(super) fn guess(folder: &Folder, from: &str, material: &str) -> Option<String> {
    let colors = listed(folder).iter().filter(|file| is_image(file));
    let colors = colors.filter(|file| !Words::of(file).any(NOT_COLORS));
    let wanted = subject(material);
    let is_texture = |file: &&String| Words::of(file).any(PLAIN);
    let alike = |file: &&String| !wanted.is_empty() && subject(stem(file)) == wanted;
    nearest(colors.clone().filter(is_texture).filter(alike), from, "").or_else(|| {
        // Atlases whose names differ only in a number or a letter are colour schemes.
        let atlases = colors.filter(|file| Words::of(stem(file)).any(ATLAS));
        let first = Words::of(stem(atlases.clone().next()?));
        let are_alike = atlases.clone().all(|file| Words::of(stem(file)) == first);
        nearest(atlases, from, "").filter(|_| are_alike)
    })
}

/// What a material or an image is of: `M_Brick2` and `brick2_albedo` both give "brick2".
fn subject(name: &str) -> String {
    let name = heck::AsSnakeCase(name).to_string();
    let says_little = |word: &&str| {
        ["m", "t", "d"].contains(word) || PLAIN.split(' ').any(|plain| plain == *word)
    };
    name.split('_').filter(|word| !says_little(word)).collect()
}

/// The file whose path ends most like `reference`, and then begins most like `from`.
fn nearest<'a>(
    files: impl Iterator<Item = &'a String>,
    from: &str,
    reference: &str,
) -> Option<String> {
    let reference = beside("", reference);
    let same = |(a, b): &(&str, &str)| a.eq_ignore_ascii_case(b);
    let likeness = |file: &&String| {
        let ends = file.rsplit('/').zip(reference.rsplit('/')).skip(1).take_while(same).count();
        Reverse((ends, file.split('/').zip(from.split('/')).take_while(same).count()))
    };
    files.min_by_key(likeness).cloned()
}

pub(super) fn exists(folder: &Folder, path: &str) -> bool {
    folder.open(path, u64::MAX).is_ok()
}

/// Empty for a folder that cannot be listed.
fn listed<'a>(folder: &'a Folder) -> &'a [String] {
    folder.list().unwrap_or_default()
}

pub(super) fn file_name(path: &str) -> &str {
    path.trim_matches('"').rsplit(['/', '\\']).next().unwrap_or_default()
}

fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_image(file: &str) -> bool {
    IMAGES.contains(&extension(file).as_str())
}
