#import bevy_pbr::{
    clustered_forward,
    forward_io::VertexOutput,
    mesh_view_bindings::{lights, view},
    mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT,
    shadows::fetch_directional_shadow,
}
#import bevy_render::maths::PI
#ifdef BAKED_LIGHT
#import undercroft::baked::light_along
#endif
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::{light_probe, mesh_view_bindings}
#endif

// How much of the ambient light a rough `StandardMaterial` gives back.
const AMBIENT_SHARE: f32 = 0.45;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture_sampler: sampler;

// A box faces one way, so one of a voxel's six sides does for it.
fn axis_of(normal: vec3<f32>) -> i32 {
    let lean = abs(normal);
    return select(select(2, 0, lean.x > lean.z), 1, lean.y > max(lean.x, lean.z));
}

#ifdef IRRADIANCE_VOLUME
// Bevy blends three sides in every volume in reach. A box stands in one, so a single sample does.
fn volume_light(position: vec4<f32>, normal: vec3<f32>, cluster: u32) -> vec3<f32> {
    var nearby = clustered_forward::unpack_clusterable_object_index_ranges(cluster);
    var volumes = light_probe::light_probe_iterator_new(position.xyz, true, &nearby);
    let volume = light_probe::light_probe_iterator_next(&volumes);
#ifdef MULTIPLE_LIGHT_PROBES_IN_ARRAY
    let voxels = mesh_view_bindings::irradiance_volumes[max(volume.texture_index, 0)];
#else
    let voxels = mesh_view_bindings::irradiance_volume;
#endif
    let whole = vec3<f32>(textureDimensions(voxels));
    let size = whole / vec3(1.0, 2.0, 3.0);
    let voxel = clamp(((volume.light_from_world * position).xyz + 0.5) * size, vec3(0.5), size - 0.5);

    // The six sides are blocks of the texture: signs along its height, and axes along its depth.
    let axis = axis_of(normal);
    let block = vec3(0.0, f32(normal[axis] < 0.0), f32(axis));
    let at = (voxel + block * size) / whole;
    let light = textureSampleLevel(voxels, mesh_view_bindings::irradiance_volume_sampler, at, 0.0);
    return select(vec3(0.0), light.rgb * volume.intensity, volume.texture_index >= 0);
}
#endif

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_vertex_output(in, true, false);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    let depth = (view.view_from_world * in.world_position).z;

    var light = lights.ambient_color.rgb * AMBIENT_SHARE;
    for (var i = 0u; i < lights.n_directional_lights; i++) {
        let sun = &lights.directional_lights[i];
        var share = saturate(dot(surface.N, (*sun).direction_to_light)) / PI;
#ifndef LEAN
        if ((*sun).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            share *= fetch_directional_shadow(i, in.world_position, surface.N, depth, in.position.xy);
        }
#endif
        light += (*sun).color.rgb * share;
    }
#ifdef BAKED_LIGHT
    light += light_along(in.world_position, surface.N, axis_of(surface.N));
#else ifdef IRRADIANCE_VOLUME
    let cluster =
        clustered_forward::view_fragment_cluster_index(in.position.xy, depth, surface.is_orthographic);
    light += volume_light(in.world_position, surface.N, cluster);
#endif

    let color = textureSample(picture, picture_sampler, in.uv);
    return main_pass_post_lighting_processing(surface, vec4(color.rgb * light * view.exposure, color.a));
}
