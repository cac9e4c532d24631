//! Collision shapes and bodies.

use godot::classes::{
    BoxShape3D, CollisionObject3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    Shape3D,
};
use godot::obj::NewAlloc;
use godot::prelude::*;
use undercroft::glam::Vec3;
use undercroft::kit::Bounds;

use super::{Builder, named};
use crate::convert::{clockwise, vector};

impl Builder {
    /// A body on the dungeon's collision layer. It looks for no others, which would cost time.
    pub(super) fn body<T>(&self, name: &str, shape: Gd<CollisionShape3D>) -> Gd<T>
    where
        T: NewAlloc + Inherits<Node> + Inherits<CollisionObject3D>,
    {
        let mut body = named::<T>(name);
        let object = body.upcast_mut::<CollisionObject3D>();
        object.set_collision_layer(self.nodes.style.collision_layer);
        object.set_collision_mask(0);
        object.add_child(&shape);
        body
    }
}

pub fn box_shape(bounds: Bounds) -> Gd<CollisionShape3D> {
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(vector(bounds.size()));
    let mut node = holding(shape.upcast());
    node.set_position(vector(bounds.center()));
    node
}

pub fn convex_shape(corners: &[Vec3]) -> Gd<CollisionShape3D> {
    let mut shape = ConvexPolygonShape3D::new_gd();
    shape.set_points(&corners.iter().map(|&corner| vector(corner)).collect());
    holding(shape.upcast())
}

pub fn triangles_shape(triangles: &[[Vec3; 3]]) -> Gd<CollisionShape3D> {
    let corners =
        Vec::from_iter(triangles.iter().flat_map(|&corners| clockwise(corners).map(vector)));
    let mut shape = ConcavePolygonShape3D::new_gd();
    shape.set_faces(&PackedVector3Array::from(&corners[..]));
    holding(shape.upcast())
}

fn holding(shape: Gd<Shape3D>) -> Gd<CollisionShape3D> {
    let mut node = named::<CollisionShape3D>("shape");
    node.set_shape(&shape);
    node
}
