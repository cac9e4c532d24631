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
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::irradiance_volume::irradiance_volume_light
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var surface = pbr_input_from_vertex_output(in, true, false);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    let depth = (view.view_from_world * in.world_position).z;

    var light = lights.ambient_color.rgb;
    for (var i = 0u; i < lights.n_directional_lights; i++) {
        let sun = &lights.directional_lights[i];
        var share = saturate(dot(surface.N, (*sun).direction_to_light)) / PI;
        if ((*sun).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            share *= fetch_directional_shadow(i, in.world_position, surface.N, depth, in.position.xy);
        }
        light += (*sun).color.rgb * share;
    }
#ifdef IRRADIANCE_VOLUME
    let cluster =
        clustered_forward::view_fragment_cluster_index(in.position.xy, depth, surface.is_orthographic);
    var nearby = clustered_forward::unpack_clusterable_object_index_ranges(cluster);
    light += irradiance_volume_light(in.world_position.xyz, surface.N, &nearby);
#endif

    let color = textureSample(picture, picture_sampler, in.uv);
    return main_pass_post_lighting_processing(surface, vec4(color.rgb * light * view.exposure, color.a));
}
