// A `StandardMaterial`, with the baked light added as an irradiance volume would add it.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::view,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT,
}
#import undercroft::baked::light_on
#ifdef LEAN
#import undercroft::lean::{plain_surface, shade}
#endif

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
#ifdef PLAIN_SURFACE
    var surface = plain_surface(in, is_front);
#else
    var surface = pbr_input_from_standard_material(in, is_front);
#endif
    surface.material.base_color = alpha_discard(surface.material, surface.material.base_color);
    var color = surface.material.base_color;
    if (surface.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        let matt = color.rgb * (1.0 - surface.material.metallic) * surface.diffuse_occlusion;
        let torchlight = matt * light_on(in.world_position, surface.N) * view.exposure;
#ifdef LEAN
        color = shade(surface) + vec4(torchlight, 0.0);
#else
        color = apply_pbr_lighting(surface) + vec4(torchlight, 0.0);
#endif
    }
    return main_pass_post_lighting_processing(surface, color);
}
