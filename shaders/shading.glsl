// How a metallic-roughness surface answers light. Radiance is scaled so that 1 makes white paper white.

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    // The share that it mirrors head-on.
    vec3 specular;
    float roughness;
};

// Lambert's diffuse, and GGX microfacets with height-correlated masking and Schlick's Fresnel term.
vec3 reflect_light(Surface surface, vec3 to_light) {
    vec3 halfway = normalize(to_light + surface.to_eye);
    float light_cosine = clamp(dot(surface.normal, to_light), 0, 1);
    float eye_cosine = clamp(dot(surface.normal, surface.to_eye), 1e-3, 1);
    float half_cosine = clamp(dot(surface.normal, halfway), 0, 1);

    float width = max(surface.roughness * surface.roughness, 0.004);
    float lobe = width / (half_cosine * half_cosine * (width * width - 1) + 1);
    float masking = 0.5 / mix(2 * light_cosine * eye_cosine, light_cosine + eye_cosine, width);
    vec3 fresnel = mix(surface.specular, vec3(1), pow(1 - clamp(dot(to_light, halfway), 0, 1), 5));
    return (surface.diffuse + fresnel * (lobe * lobe * masking)) * light_cosine;
}
