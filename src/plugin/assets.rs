//! Kits and layouts as Bevy assets, so that a game loads them from its own `assets/`.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use bevy::asset::io::Reader;
use bevy::asset::{
    AssetLoader, AssetPath, AsyncReadExt, LoadContext, UntypedAssetId, VisitAssetDependencies,
};
use bevy::prelude::*;

use crate::generate::generate;
use crate::{Kit, Layout, Recipe, import};

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<Kit>()
        .register_asset_loader(KitLoader)
        .init_asset::<Layout>()
        .register_asset_loader(LayoutLoader);
}

/// What `#[derive(Asset, TypePath)]` writes. It is here so that the core need not know Bevy.
macro_rules! asset {
    ($name:ident) => {
        impl Asset for $name {}

        impl VisitAssetDependencies for $name {
            fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
        }

        impl TypePath for $name {
            fn type_path() -> &'static str {
                concat!("undercroft::", stringify!($name))
            }

            fn short_type_path() -> &'static str {
                stringify!($name)
            }
        }
    };
}
asset!(Kit);
asset!(Layout);

/// Loads a manifest and its models. It claims no extension, since a game has other TOML files:
/// the type of the handle chooses it.
#[derive(TypePath)]
struct KitLoader;

impl AssetLoader for KitLoader {
    type Asset = Kit;
    type Settings = ();
    type Error = BevyError;

    /// The asset server reads asynchronously and the kit reader does not. So the reader runs on
    /// the files fetched so far, and runs again once those that it missed have been fetched.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Kit> {
        let manifest = context.path().path().to_string_lossy().replace('\\', "/");
        let mut files = BTreeMap::from([(manifest.clone(), Ok(read_all(reader).await?))]);
        loop {
            let missed = Mutex::new(BTreeSet::new());
            let kit = Kit::from_files(&manifest, |path| {
                let fetched: Option<&Result<Vec<u8>, String>> = files.get(path);
                fetched
                    .cloned()
                    .unwrap_or_else(|| {
                        missed
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .insert(path.to_owned());
                        Err(String::new())
                    })
                    .map_err(io::Error::other)
            });
            let missed = missed.into_inner().unwrap_or_else(PoisonError::into_inner);
            if missed.is_empty() {
                return Ok(kit?);
            }
            for path in missed {
                let source = context.path().source().clone_owned();
                let bytes = context
                    .read_asset_bytes(
                        AssetPath::from_path_buf(PathBuf::from(&path)).with_source(source),
                    )
                    .await;
                files.insert(path, bytes.map_err(|error| error.to_string()));
            }
        }
    }
}

/// Loads a saved layout, any map that [`import`] reads, or a recipe.
#[derive(TypePath)]
struct LayoutLoader;

impl AssetLoader for LayoutLoader {
    type Asset = Layout;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Layout> {
        let (path, bytes) = (context.path().path(), read_all(reader).await?);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(generate(&Recipe::from_toml(&bytes)?)?);
        }
        let imported = import::read(&path.to_string_lossy(), &bytes, &default())?;
        for warning in &imported.warnings {
            warn!("{}: {warning}", path.display());
        }
        Ok(imported.layout)
    }
}

/// No kind of file has a higher limit than a map, and each reader applies its own.
async fn read_all(reader: &mut dyn Reader) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    AsyncReadExt::take(reader, import::MAX_BYTES + 1).read_to_end(&mut bytes).await?;
    crate::files::check_size(bytes.len() as u64, import::MAX_BYTES)?;
    Ok(bytes)
}
