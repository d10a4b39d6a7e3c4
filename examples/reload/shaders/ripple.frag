// Edit this while example-reload runs, and save. Try a mistake, too.
layout(set = 3, binding = RIPPLE_SLOT) uniform Ripple {
    ripple wave;
};

layout(location = 0) out vec4 color;

void main() {
    float reach = distance(gl_FragCoord.xy, wave.center) / wave.wavelength;
    float height = 0.5 + 0.5 * sin(6.2832 * (reach - wave.time));
    color = vec4(mix(vec3(0.03, 0.08, 0.2), vec3(0.3, 0.8, 1.0), height / (1.0 + 0.3 * reach)), 1.0);
}
