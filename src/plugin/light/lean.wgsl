// As much of Bevy's shading as a dungeon with only baked light needs. A software adapter runs every
// branch and loop of a shader, so it pays for lamps, shadows and textures even where there are none.

#define_import_path undercroft::lean

#import bevy_pbr::{
    ambient::ambient_light,
    forward_io::VertexOutput,
    lighting,
    lighting::LAYER_BASE,
    mesh_view_bindings::{lights, view},
    pbr_bindings,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::{calculate_diffuse_color, calculate_F0, calculate_F0_dielectric},
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT},
}

// The surface of a material that has no texture but its colour.
fn plain_surface(in: VertexOutput, is_front: bool) -> PbrInput {
    let flags = pbr_bindings::material.flags;
    let is_double_sided = (flags & STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT) != 0u;
    var surface = pbr_input_from_vertex_output(in, is_front, is_double_sided);
    surface.material.flags = flags;
    surface.material.base_color *= pbr_bindings::material.base_color;
    surface.material.emissive = pbr_bindings::material.emissive;
    surface.material.metallic = pbr_bindings::material.metallic;
    surface.material.perceptual_roughness = pbr_bindings::material.perceptual_roughness;
    surface.material.reflectance = pbr_bindings::material.reflectance;
    surface.material.alpha_cutoff = pbr_bindings::material.alpha_cutoff;
#ifdef COLOR_TEXTURE
#ifdef VERTEX_UVS_A
    surface.material.base_color *=
        textureSample(pbr_bindings::base_color_texture, pbr_bindings::base_color_sampler, in.uv);
#endif
#endif
    return surface;
}

// Its glow, and what it gives back of the ambient light and of the first directional light.
fn shade(surface: PbrInput) -> vec4<f32> {
    let material = surface.material;
    let color = material.base_color.rgb;
    let facing = max(dot(surface.N, surface.V), 0.0001);
    let matt = calculate_diffuse_color(color, material.metallic, 0.0, 0.0);

    var input: lighting::LightingInput;
    input.layers[LAYER_BASE].NdotV = facing;
    input.layers[LAYER_BASE].N = surface.N;
    input.layers[LAYER_BASE].R = reflect(-surface.V, surface.N);
    input.layers[LAYER_BASE].perceptual_roughness = material.perceptual_roughness;
    input.layers[LAYER_BASE].roughness =
        lighting::perceptualRoughnessToRoughness(material.perceptual_roughness);
    input.P = surface.world_position.xyz;
    input.V = surface.V;
    input.diffuse_color = matt;
    input.metallic = material.metallic;
    input.F0_dielectric = calculate_F0_dielectric(material.reflectance);
    input.F0_metallic = color;
    input.F_ab = lighting::F_AB(material.perceptual_roughness, facing);
    let direct = lighting::directional_light(0u, &input, true);

    let light = select(vec3(0.0), direct, lights.n_directional_lights > 0u) + ambient_light(
        surface.world_position,
        surface.N,
        surface.V,
        facing,
        matt,
        calculate_F0(color, material.metallic, material.reflectance),
        material.perceptual_roughness,
        surface.diffuse_occlusion,
    );
    let glow = material.emissive.rgb * material.base_color.a * mix(1.0, view.exposure, material.emissive.a);
    return vec4(light * view.exposure + glow, material.base_color.a);
}
