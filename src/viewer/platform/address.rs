//! Reads and writes a dungeon as a URL fragment: the part after `#`, which no server sees.
//!
//! It has a recipe's keys, `kit` and the densities of props and markers, as in
//! `theme=crypt&seed=7&kit=mine&loot=2`. The recipe's tables and words are in `design`, as compressed TOML.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use percent_encoding::percent_decode_str;
use toml::{Table, Value};
use undercroft::assembly::Options;
use undercroft::recipe::{self, Generator, Recipe};
use undercroft::{Kit, Layout, import};

use crate::program::Failure;

const LAYOUT: &str = "layout=";

/// The key of each density, with its field in `options` and its maximum.
fn densities(options: &mut Options) -> [(&'static str, &mut f32, f32); 4] {
    let Options { props, markers, .. } = options;
    [
        ("props", props, 2.0),
        ("enemies", &mut markers.enemies, 4.0),
        ("loot", &mut markers.loot, 4.0),
        ("traps", &mut markers.traps, 4.0),
    ]
}

/// The address of a dungeon, which may have no recipe and no built-in kit.
pub fn write(recipe: Option<&Recipe>, kit: Option<&str>, mut options: Options) -> String {
    let table = recipe.and_then(|recipe| Table::try_from(recipe).ok()).unwrap_or_default();
    let (mut pairs, mut design) = (Vec::new(), Table::new());
    for (key, value) in table {
        match value {
            _ if key == "version" => {}
            Value::String(word) if key != "title" && key != "story" => {
                pairs.push(format!("{key}={word}"))
            }
            Value::Integer(number) => pairs.push(format!("{key}={number}")),
            tables => _ = design.insert(key, tables),
        }
    }
    pairs.extend(kit.map(|kit| format!("kit={kit}")));
    let mut defaults = Options::default();
    for ((key, density, _), (_, defaults, _)) in
        densities(&mut options).into_iter().zip(densities(&mut defaults))
    {
        pairs.extend((density != defaults).then(|| format!("{key}={density}")));
    }
    if !design.is_empty() {
        pairs.push(format!("design={}", pack(&design.to_string())));
    }
    pairs.join("&")
}

/// The recipe, the kit and the options. Keys that are left out get their defaults.
pub fn read(address: &str) -> Result<(Recipe, &'static str, Options), Failure> {
    let (mut table, mut kit, mut options) = (Table::new(), Kit::BUILT_IN[0], Options::default());
    if address.is_empty() {
        return Ok((Recipe::default(), kit, options));
    }
    for pair in address.split('&').filter(|pair| !pair.is_empty()) {
        let pair = percent_decode_str(pair).decode_utf8_lossy();
        let Some((key, value)) = pair.split_once('=') else {
            return Err(Failure::Job(format!("`{pair}` is not of the form seed=7")));
        };
        let key = &*key.to_lowercase();
        let found = densities(&mut options).into_iter().find(|&(name, ..)| name == key);
        if let Some((_, density, max)) = found {
            let number = value.parse().ok().filter(|number| (0.0..=max).contains(number));
            *density =
                number.ok_or_else(|| Failure::Job(format!("`{key}` must be from 0 to {max}")))?;
            continue;
        }
        match (key, value.parse()) {
            ("kit", _) => kit = built_in(value)?,
            ("design", _) => table.extend(design(value)?),
            (_, Ok(number)) => _ = table.insert(key.into(), Value::Integer(number)),
            (_, Err(_)) => _ = table.insert(key.into(), value.into()),
        }
    }
    // Stored links rely on this, whatever the default for a new dungeon is.
    if !table.contains_key("room") && !table.contains_key("theme") {
        table.entry("generator").or_insert(Generator::Keep.to_string().into());
    }
    Ok((Recipe::from_toml(table.to_string().as_bytes())?, kit, options))
}

/// `address` with a whole layout, for a dungeon that no recipe gives.
pub fn with_layout(address: &str, layout: &Layout) -> String {
    format!("{address}&{LAYOUT}{}", pack(&layout.to_json())).trim_start_matches('&').into()
}

/// Reverses [`with_layout`].
pub fn without_layout(address: &str) -> Result<(String, Option<Layout>), Failure> {
    let (packed, others): (Vec<_>, Vec<_>) =
        address.split('&').partition(|pair| pair.starts_with(LAYOUT));
    let read = |pair: &&str| {
        let layout = unpack(&pair[LAYOUT.len()..], import::MAX_BYTES)
            .and_then(|json| Layout::from_json(json).ok());
        layout.ok_or_else(|| Failure::Job("its `layout` is damaged or cut short".into()))
    };
    Ok((others.join("&"), packed.first().map(read).transpose()?))
}

fn built_in(name: &str) -> Result<&'static str, Failure> {
    Kit::BUILT_IN.iter().copied().find(|kit| kit.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Failure::Job(format!("`{name}` is no built-in kit; use {}", Kit::BUILT_IN.join(", ")))
    })
}

fn design(packed: &str) -> Result<Table, Failure> {
    let table = unpack(packed, recipe::MAX_BYTES).and_then(|text| text.parse().ok());
    table.ok_or_else(|| Failure::Job("its `design` is damaged or cut short".into()))
}

/// Compresses text, and encodes it as URL-safe Base64.
pub fn pack(text: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
    BASE64_URL_SAFE_NO_PAD.encode(packed.expect("memory can be written to"))
}

/// Reverses [`pack`]. `None` if the data is damaged, or unpacks to more than `limit` bytes.
pub fn unpack(packed: &str, limit: u64) -> Option<String> {
    let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?, String::new());
    ZlibDecoder::new(&bytes[..]).take(limit + 1).read_to_string(&mut text).ok()?;
    (text.len() as u64 <= limit).then_some(text)
}

#[cfg(test)]
mod tests {
    use bevy::utils::default;
    use strum::VariantArray;
    use undercroft::recipe::Theme;

    use super::*;

    #[test]
    fn a_link_holds_a_whole_layout_and_one_that_is_cut_short_says_so() {
        let link = with_layout("kit=mine", &Layout::blank());
        assert_eq!(without_layout(&link).ok(), Some(("kit=mine".into(), Some(Layout::blank()))));
        assert!(without_layout(&link[..link.len() - 40]).is_err());
        assert_eq!(without_layout("seed=3").ok(), Some(("seed=3".into(), None)));
    }

    #[test]
    fn the_links_of_version_2_give_what_they_gave() {
        for line in include_str!("../../../tests/fixtures/v2/links.txt").lines() {
            let [link, kit, recipe] = Vec::from_iter(line.splitn(3, ' '))[..] else {
                panic!("a line is a link, a kit and a recipe: {line}");
            };
            let recipe = Recipe::from_toml(recipe.replace(';', "\n").as_bytes()).unwrap();
            assert_eq!(read(link).unwrap(), (recipe, kit, default()), "{link}");
        }
    }

    #[test]
    fn the_densities_that_are_not_the_usual_ones_are_in_the_address() {
        let mut options = Options::default();
        (options.props, options.markers.loot) = (0.3, 4.0);
        let address = write(None, Some("mine"), options);
        assert_eq!(address, "kit=mine&props=0.3&loot=4");
        assert_eq!(read(&address).unwrap().2, options);
    }

    #[test]
    fn every_recipe_and_kit_comes_back_from_its_address() {
        let presets = Recipe::PRESETS.iter().filter_map(|(name, _)| Recipe::preset(name));
        let own =
            Theme::BUILT_IN.iter().map(|(_, text)| text.replace("secrets = ", "secrets = 1 #"));
        let texts = Theme::BUILT_IN.iter().map(|(_, text)| text.to_string()).chain(own);
        let themes = texts.map(|text| Recipe::themed(Theme::from_toml(text.as_bytes()).unwrap()));
        let recipes =
            Generator::VARIANTS.iter().copied().map(Recipe::new).chain(presets).chain(themes);
        for (mut recipe, &kit) in recipes.zip(Kit::BUILT_IN.iter().cycle()) {
            for seed in [0, 7, u64::MAX] {
                recipe.seed = seed;
                for &setting in recipe.generator.settings().iter().take(seed as usize % 8) {
                    recipe.set(setting, Some(*setting.range().end())).unwrap();
                }
                let address = write(Some(&recipe), Some(kit), default());
                let is_safe =
                    |letter: char| letter.is_ascii_alphanumeric() || "=&-_".contains(letter);
                assert!(address.chars().all(is_safe));
                assert_eq!(read(&address).unwrap(), (recipe.clone(), kit, default()), "{address}");
            }
        }
    }

    #[test]
    fn keys_that_are_left_out_get_their_defaults() {
        let mut keep = Recipe::new(Generator::Keep);
        assert_eq!(read("").unwrap(), (Recipe::default(), "stone", default()));
        assert_eq!(read("theme=crypt").unwrap().0, Recipe::themed(Theme::named("crypt").unwrap()));
        keep.seed = 7;
        for address in ["Kit=Mine&Generator=Keep&SEED=7", "kit=mine&&seed%3D7&"] {
            assert_eq!(read(address).unwrap(), (keep.clone(), "mine", default()));
        }
    }

    #[test]
    fn a_bad_address_names_its_fault() {
        let flow = write(Recipe::preset("hub").as_ref(), None, default());
        let huge = format!("design={}", pack(&" ".repeat(2 * recipe::MAX_BYTES as usize)));
        for (address, cause) in [
            ("top", "`top` is not of the form"),
            ("seed=-1", "seed"),
            ("sead=1", "sead"),
            ("generator=maze", "maze"),
            ("kit=../mine", "no built-in kit"),
            ("locks=many", "locks"),
            ("props=2.5", "`props` must be from 0 to 2"),
            ("loot=NaN", "loot"),
            ("seed=1%0Alocks%3D2", "seed"),
            (&huge, "damaged"),
        ] {
            let failure = read(address).expect_err(address);
            assert!(failure.message().contains(cause), "{failure:?}");
        }
        let whole = flow.find("design=").unwrap()..flow.len();
        assert!(whole.into_iter().skip(1).all(|end| read(&flow[..end]).is_err()));
    }
}
