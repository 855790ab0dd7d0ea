// Every image and sampler. The structs and constants that the host shares come before each shader by themselves;
// host/render/src/layout.rs declares them.

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 2) uniform sampler samplers[SHADOW_SAMPLER + 1];
layout(set = 0, binding = 2) uniform samplerShadow shadow_samplers[SHADOW_SAMPLER + 1];
