//! The nodes of a square: its meshes, its collision and its loose pieces.

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    GeometryInstance3D, ImageTexture, MeshInstance3D, MultiMesh, MultiMeshInstance3D,
    PhysicsBody3D, StaticBody3D,
};
use godot::prelude::*;
use undercroft::glam::{Affine3A, Mat4, Vec3};
use undercroft::kit::Mesh;
use undercroft::layout::KeyId;
use undercroft::scene::{LoosePiece, Scene};

use super::physics::{box_shape, convex_shape, triangles_shape};
use super::{Builder, Folder, Models, image_of, join, labelled, models, named};
use crate::convert::{transform, vector};

/// The dungeon is drawn on visual layer 20 alone. Its lights leave that out, since they are
/// already baked there, and so light only what the game adds.
pub const DUNGEON_LAYER: u32 = 1 << 19;

impl Builder {
    pub(super) fn plan_squares(&mut self, scene: &Scene) {
        for (index, square) in scene.squares.iter().enumerate() {
            let level = square.level;
            self.plan(move |builder, scene, _| {
                let mut texture = ImageTexture::new_gd();
                texture.set_image(&image_of(&scene.squares[index].light));
                builder.nodes.light_maps.push(texture);
            });
            for nth in 0..square.batches.len() {
                self.plan(move |builder, scene, models| {
                    builder.add_batch(scene, index, nth, models)
                });
            }
            for nth in 0..square.merged.len() {
                self.plan(move |builder, scene, models| {
                    let mesh = &scene.squares[index].merged[nth];
                    let mut node = named::<MeshInstance3D>(&format!("merged_{nth}_in_{index}"));
                    node.set_mesh(&models::mesh(mesh));
                    builder.dress(&mut node, mesh, (index, None), models);
                    builder.add(level, Folder::Meshes, node);
                });
            }
            for nth in 0..square.collision.len() {
                self.plan(move |builder, scene, _| {
                    let shape = triangles_shape(&scene.squares[index].collision[nth]);
                    let body =
                        builder.body::<StaticBody3D>(&format!("body_{nth}_in_{index}"), shape);
                    builder.add(level, Folder::Collision, body);
                });
            }
            for nth in 0..square.loose.len() {
                self.plan(move |builder, scene, models| {
                    let node =
                        builder.loose(scene, index, &scene.squares[index].loose[nth], models);
                    builder.add(level, Folder::Things, node);
                });
            }
            self.plan(move |builder, scene, _| {
                for (name, corners) in &scene.squares[index].ramps {
                    let body = builder.body::<StaticBody3D>(name, convex_shape(corners));
                    builder.add(level, Folder::Collision, body);
                }
            });
            self.plan(move |builder, scene, _| builder.add_flames(scene, index));
        }
    }

    /// Gives `node` the material of `mesh`, as [`material`](Self::material) makes it.
    fn dress(
        &mut self,
        node: &mut GeometryInstance3D,
        mesh: &Mesh,
        how: (usize, Option<KeyId>),
        models: &mut Models,
    ) {
        node.set_material_override(&self.material(&mesh.material, how, models));
        node.set_layer_mask(DUNGEON_LAYER);
    }

    /// Adds a child to `parent` for each of a kit's `meshes`.
    pub(super) fn add_meshes(
        &mut self,
        parent: &mut Node,
        (meshes, scale): (&[Mesh], Vec3),
        how: (usize, Option<KeyId>),
        models: &mut Models,
    ) {
        for (nth, mesh) in meshes.iter().enumerate() {
            let mut node = named::<MeshInstance3D>(&format!("mesh_{nth}"));
            node.set_mesh(&models.mesh(mesh));
            node.set_scale(vector(scale));
            self.dress(&mut node, mesh, how, models);
            parent.add_child(&node);
        }
    }

    fn add_batch(&mut self, scene: &Scene, square: usize, nth: usize, models: &mut Models) {
        let batch = &scene.squares[square].batches[nth];
        let piece = scene.kit.piece(batch.piece);
        for (part, mesh) in piece.meshes.iter().enumerate() {
            let name = format!("{}_{nth}_{part}_in_{square}", piece.role);
            let mut node = copies(&name, models.mesh(mesh).upcast(), &batch.transforms);
            self.dress(&mut node, mesh, (square, None), models);
            self.add(scene.squares[square].level, Folder::Meshes, node);
        }
    }

    fn loose(
        &mut self,
        scene: &Scene,
        square: usize,
        loose: &LoosePiece,
        models: &mut Models,
    ) -> Gd<Node3D> {
        let (mut node, placed) = (labelled::<Node3D>(&loose.label), loose.placed);
        node.set_transform(transform(Affine3A::from_rotation_translation(
            placed.rotation(),
            placed.translation,
        )));
        let own = loose.replaced_for.and_then(|nth| self.nodes.style.props[nth].1.instantiate());
        // A body of the game's own would be trapped inside ours.
        if let Some(solid) = loose.solid.filter(|_| !own.as_ref().is_some_and(has_body)) {
            node.add_child(&self.body::<StaticBody3D>("body", box_shape(solid)));
        }
        match own {
            Some(own) => node.add_child(&own),
            None => {
                let meshes = (&scene.kit.piece(placed.piece).meshes[..], placed.scale);
                self.add_meshes(&mut node, meshes, (square, placed.key), models);
            }
        }
        if let Some(key) = loose.key {
            join(&mut node, "undercroft_keys");
            self.nodes.keys.insert(key, node.clone());
        }
        node
    }
}

/// One node that draws `mesh` at each of `transforms`.
pub fn copies(
    name: &str,
    mesh: Gd<godot::classes::Mesh>,
    transforms: &[Affine3A],
) -> Gd<MultiMeshInstance3D> {
    // Godot takes the first three rows of each matrix.
    let rows = |&transform: &Affine3A| {
        Mat4::from(transform).transpose().to_cols_array().into_iter().take(12)
    };
    let mut all = MultiMesh::new_gd();
    all.set_transform_format(TransformFormat::TRANSFORM_3D);
    all.set_mesh(&mesh);
    all.set_instance_count(transforms.len() as i32);
    all.set_buffer(&PackedFloat32Array::from(
        &Vec::from_iter(transforms.iter().flat_map(rows))[..],
    ));
    let mut node = named::<MultiMeshInstance3D>(name);
    node.set_multimesh(&all);
    node
}

fn has_body(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<PhysicsBody3D>().is_ok()
        || node.get_children().iter_shared().any(|child| has_body(&child))
}
