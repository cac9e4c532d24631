// A kit's material, lit by the dungeon's baked torchlight. The game's own lights add to that.
// The lines before these say which of its parts a material has.
shader_type spatial;
render_mode RENDER_MODE;

// The layers of the light's box, and the ways that a surface can face.
const vec2 TILES = vec2(6.0);
// The viewer's cool light from high on one side, which gives shape to what no flame is near.
const vec3 TO_MOON = vec3(-0.4, 0.84, 0.36);

// Colours are linear, so they have no `source_color`.
uniform vec4 base_color = vec4(1.0);
uniform vec3 emissive = vec3(0.0);
uniform float metallic = 0.0;
uniform float roughness = 1.0;

uniform mat4 dungeon_from_world = mat4(1.0);
uniform sampler2D light_map : filter_linear, repeat_disable;
uniform vec3 light_corner;
uniform vec3 light_size = vec3(1.0);
uniform float light_intensity = 0.0;
uniform vec3 ambient = vec3(0.0);
uniform vec3 moon = vec3(0.0);

#ifdef ALPHA_MASK
uniform float alpha_cutoff = 0.5;
#endif
#ifdef COLOR_UV
uniform sampler2D color_texture : source_color, COLOR_SAMPLER;
#endif
#ifdef EMISSIVE_UV
uniform sampler2D emissive_texture : source_color, EMISSIVE_SAMPLER;
#endif
#ifdef METAL_UV
uniform sampler2D metal_texture : METAL_SAMPLER;
#endif
#ifdef OCCLUSION_UV
uniform sampler2D occlusion_texture : OCCLUSION_SAMPLER;
uniform float occlusion_strength = 1.0;
#endif
#ifdef BUMP_UV
uniform sampler2D bump_texture : BUMP_SAMPLER;
uniform float bump_scale = 1.0;
#endif

// From 0 to 1 along each side of the light's box.
varying vec3 in_box;

vec3 to_linear(vec3 color) {
	return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// The Compatibility renderer gives and takes sRGB colours, and the others linear ones.
vec3 from_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return to_linear(color);
#else
	return color;
#endif
}

vec3 to_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
#else
	return color;
#endif
}

// The baked light on a surface at `place` in the box, which faces along `axis` as `lean` does.
vec3 light_along(vec3 place, float axis, float lean) {
	vec2 edge = 0.5 * TILES / vec2(textureSize(light_map, 0));
	vec2 in_tile = clamp(place.xz, edge, 1.0 - edge);
	float layer = clamp(place.y * TILES.x - 0.5, 0.0, TILES.x - 1.001);
	vec2 tile = vec2(floor(layer), 2.0 * axis + float(lean < 0.0));
	vec3 below = textureLod(light_map, (tile + in_tile) / TILES, 0.0).rgb;
	vec3 above = textureLod(light_map, (tile + vec2(1.0, 0.0) + in_tile) / TILES, 0.0).rgb;
	return mix(below * below, above * above, fract(layer)) * lean * lean;
}

// The Khronos PBR Neutral curve, which the viewer uses. It deepens the shadows, and keeps a torch
// from burning a wall out, in a project that has set no tone mapping of its own.
vec3 toned(vec3 color) {
	const float KNEE = 0.76;
	const float DESATURATION = 0.15;
	float least = min(min(min(color.r, color.g), color.b), 0.08);
	color -= least - 6.25 * least * least;
	float peak = max(max(color.r, color.g), max(color.b, KNEE));
	float new_peak = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
	float whiteness = 1.0 - 1.0 / (DESATURATION * (peak - new_peak) + 1.0);
	return mix(color * new_peak / peak, vec3(new_peak), whiteness);
}

// Bends `normal` by a normal map, with tangents found from how the surface and its UVs change.
vec3 bumped(vec3 normal, vec3 bump, vec3 position, vec2 uv) {
	vec3 across = cross(dFdy(position), normal);
	vec3 along = cross(normal, dFdx(position));
	float handedness = sign(dot(dFdx(position), across));
	vec3 tangent = (across * dFdx(uv.x) + along * dFdy(uv.x)) * handedness;
	vec3 binormal = -(across * dFdx(uv.y) + along * dFdy(uv.y)) * handedness;
	float size = sqrt(max(max(dot(tangent, tangent), dot(binormal, binormal)), 1e-24));
	return normalize((tangent * bump.x + binormal * bump.y) / size + normal * bump.z);
}

void vertex() {
	vec3 in_dungeon = (dungeon_from_world * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	in_box = (in_dungeon - light_corner) / light_size;
	// A mesh holds them in sRGB, since they have only eight bits.
	COLOR.rgb = to_linear(COLOR.rgb);
}

void fragment() {
	vec4 color = base_color * COLOR;
	vec3 glow = emissive;
	float metal = metallic;
	float exposed = 1.0;
	ROUGHNESS = roughness;
#ifdef COLOR_UV
	vec4 texel = texture(color_texture, COLOR_UV);
	color *= vec4(from_renderer(texel.rgb), texel.a);
#endif
#ifdef EMISSIVE_UV
	glow *= from_renderer(texture(emissive_texture, EMISSIVE_UV).rgb);
#endif
#ifdef METAL_UV
	vec4 finish = texture(metal_texture, METAL_UV);
	metal *= finish.b;
	ROUGHNESS *= finish.g;
#endif
#ifdef OCCLUSION_UV
	exposed = mix(1.0, texture(occlusion_texture, OCCLUSION_UV).r, occlusion_strength);
#endif
#ifdef BUMP_UV
	vec3 bump = texture(bump_texture, BUMP_UV).xyz * 2.0 - 1.0;
	NORMAL = bumped(NORMAL, bump * vec3(bump_scale, bump_scale, 1.0), VERTEX, BUMP_UV);
#endif
#ifdef ALPHA_MASK
	ALPHA_SCISSOR_THRESHOLD = alpha_cutoff;
#endif
#ifdef HAS_ALPHA
	ALPHA = color.a;
#endif
	vec3 facing = normalize((dungeon_from_world * INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz);
	vec3 baked = light_along(in_box, 0.0, facing.x)
			+ light_along(in_box, 1.0, facing.y)
			+ light_along(in_box, 2.0, facing.z);
	vec3 light = (baked * light_intensity + ambient) * exposed + moon * max(dot(facing, TO_MOON), 0.0);
	ALBEDO = to_renderer(color.rgb);
	METALLIC = metal;
	EMISSION = to_renderer(toned(color.rgb * (1.0 - metal) * light + glow));
}
