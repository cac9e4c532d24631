#import bevy_pbr::forward_io::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> color: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return vec4(color.rgb, smoothstep(0.0, 1.0, 1.0 - length(in.uv * 2.0 - 1.0)));
}
