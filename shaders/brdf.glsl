// How a metallic-roughness surface answers light. Radiance is scaled so that 1 makes white paper white.

struct Point {
    vec3 position;
    // Zero for a speck of smoke, which takes light from all sides.
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    // The share that it mirrors head-on.
    vec3 specular;
    float roughness;
};

Point make_point(vec3 position, vec3 normal, vec3 to_eye, vec3 albedo, float metallic, float roughness) {
    return Point(position, normal, to_eye, albedo * (1 - metallic), mix(vec3(0.04), albedo, metallic), roughness);
}

// Lambert's diffuse, and GGX microfacets with height-correlated masking and Schlick's Fresnel term.
vec3 reflect_light(Point point, vec3 to_light) {
#ifdef SCATTERS
    return point.diffuse * 0.5;
#else
    vec3 halfway = normalize(to_light + point.to_eye);
    float light_cosine = clamp(dot(point.normal, to_light), 0, 1);
    float eye_cosine = clamp(dot(point.normal, point.to_eye), 1e-3, 1);
    float half_cosine = clamp(dot(point.normal, halfway), 0, 1);

    float width = max(point.roughness * point.roughness, 0.004);
    float lobe = width / (half_cosine * half_cosine * (width * width - 1) + 1);
    float masking = 0.5 / mix(2 * light_cosine * eye_cosine, light_cosine + eye_cosine, width);
    float slant = 1 - clamp(dot(to_light, halfway), 0, 1);
    float grazing = slant * slant * slant * slant * slant;
    vec3 fresnel = mix(point.specular, vec3(1), grazing);
    return (point.diffuse * (0.96 - 0.96 * grazing) + fresnel * (lobe * lobe * masking)) * light_cosine;
#endif
}

// For light from all round: `mirrored` is what comes along the reflection, and `soft` the mean over the hemisphere. It uses
// Karis's fit of the split sum, and after Fdez-Aguera gives back what bounces between facets, so that no light is lost.
vec3 reflect_surroundings(Point point, vec3 mirrored, vec3 soft) {
    float eye_cosine = clamp(dot(point.normal, point.to_eye), 0, 1);
    vec4 fit = point.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    vec2 sum = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * eye_cosine)) * fit.x + fit.y) + fit.zw;
    vec3 once = max(point.specular * sum.x + sum.y, 0);
    float lost = 1 - sum.x - sum.y;
    vec3 mean_fresnel = point.specular + (1 - point.specular) / 21;
    vec3 again = once * mean_fresnel * lost / (1 - mean_fresnel * lost);
    return once * mirrored + (again + point.diffuse * (1 - once - again)) * soft;
}
