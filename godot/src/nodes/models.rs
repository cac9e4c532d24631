//! The resources that one dungeon after another can share: a kit's meshes and textures, and the
//! shaders and scripts. Each is made when it is first used.

use std::collections::HashMap;
use std::sync::Arc;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ImageTexture, Script, Shader};
use godot::obj::IndexEnum;
use godot::prelude::*;
use undercroft::kit::{Mesh, Texture};

use super::materials::{image, textures};
use crate::convert::{clockwise, color, vector};

/// Meshes and textures are known by their addresses, which hold for as long as the kit is kept.
#[derive(Default)]
pub struct Models {
    meshes: HashMap<usize, Gd<ArrayMesh>>,
    textures: HashMap<usize, Gd<ImageTexture>>,
    shaders: HashMap<String, Gd<Shader>>,
    scripts: HashMap<&'static str, Gd<Script>>,
}

impl Models {
    /// Call this before using another kit.
    pub fn forget_kit(&mut self) {
        self.meshes.clear();
        self.textures.clear();
    }

    /// `of_kit` must be the kit's own, and not a copy.
    pub fn mesh(&mut self, of_kit: &Mesh) -> Gd<ArrayMesh> {
        let address = std::ptr::from_ref(of_kit).addr();
        self.meshes.entry(address).or_insert_with(|| mesh(of_kit)).clone()
    }

    pub fn texture(&mut self, from: &Arc<Texture>) -> Gd<ImageTexture> {
        let make = || {
            let (mut image, mut texture) =
                (image(from.width, from.height, &from.rgba), ImageTexture::new_gd());
            image.generate_mipmaps();
            texture.set_image(&image);
            texture
        };
        self.textures.entry(Arc::as_ptr(from).addr()).or_insert_with(make).clone()
    }

    pub fn shader(&mut self, code: String) -> Gd<Shader> {
        let make = |code: &String| {
            let mut shader = Shader::new_gd();
            shader.set_code(code);
            shader
        };
        self.shaders.entry(code).or_insert_with_key(make).clone()
    }

    pub fn script(&mut self, source: &'static str) -> Gd<Script> {
        self.scripts.entry(source).or_insert_with(|| super::compile(source)).clone()
    }
}

/// A mesh with no material.
pub fn mesh(from: &Mesh) -> Gd<ArrayMesh> {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    let mut set = |array: ArrayType, value: Variant| arrays.set(array.to_index(), &value);
    for (array, vectors) in
        [(ArrayType::VERTEX, &from.positions), (ArrayType::NORMAL, &from.normals)]
    {
        set(array, packed(vectors.iter().map(|&at| vector(at))));
    }
    for (array, set_number) in [(ArrayType::TEX_UV, 0), (ArrayType::TEX_UV2, 1)] {
        let uvs = from.uv_set(set_number);
        if !uvs.is_empty() && textures(&from.material).any(|(.., used)| used == set_number) {
            set(array, packed(uvs.iter().map(|uv| Vector2::new(uv.x, uv.y))));
        }
    }
    if !from.colors.is_empty() {
        // Vertices come in runs of one colour, and the conversion is slow.
        let runs = from.colors.chunk_by(|a, b| a == b);
        let each = runs.flat_map(|run| {
            std::iter::repeat_n(color(run[0].truncate()).with_alpha(run[0].w), run.len())
        });
        set(ArrayType::COLOR, packed(each));
    }
    let indices = from.indices.as_chunks().0.iter().flat_map(|&triangle| clockwise(triangle));
    set(ArrayType::INDEX, packed(indices.map(|index| index as i32)));
    let mut mesh = ArrayMesh::new_gd();
    if !from.indices.is_empty() {
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    }
    mesh
}

fn packed<T: godot::meta::PackedElement + Clone>(items: impl Iterator<Item = T>) -> Variant {
    PackedArray::from(&Vec::from_iter(items)[..]).to_variant()
}
