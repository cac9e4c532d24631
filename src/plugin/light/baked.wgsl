#define_import_path undercroft::baked

struct Baked {
    voxels_from_world: mat4x4<f32>,
    intensity: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> baked: Baked;
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var voxels: texture_3d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var voxels_sampler: sampler;

// The light on a surface at `position` that faces along `axis`, the way that `normal` leans.
fn light_along(position: vec4<f32>, normal: vec3<f32>, axis: i32) -> vec3<f32> {
    let within = (baked.voxels_from_world * position).xyz;
    // The six sides are blocks of the texture: signs along its height, and axes along its depth.
    let whole = vec3<f32>(textureDimensions(voxels));
    let size = whole / vec3(1.0, 2.0, 3.0);
    let block = vec3(0.0, f32(normal[axis] < 0.0), f32(axis));
    let voxel = min(max((within + 0.5) * size, vec3(0.5)), size - 0.5);
    let light = textureSampleLevel(voxels, voxels_sampler, (voxel + block * size) / whole, 0.0);
    // Only a part of a large map is baked.
    return light.rgb * select(0.0, baked.intensity, all(abs(within.xz) <= vec2(0.5)));
}

// The light on a surface that faces any way.
fn light_on(position: vec4<f32>, normal: vec3<f32>) -> vec3<f32> {
    let sides = mat3x3(
        light_along(position, normal, 0),
        light_along(position, normal, 1),
        light_along(position, normal, 2),
    );
    return sides * (normal * normal);
}
