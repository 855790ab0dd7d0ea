// Morph targets and skinning, for the instances of a bucket that has them.

#include "instance.glsl"

#define deformation frame.deformations.at[deformation_index]
#define words frame.deform_words.at

vec3 vector_at(uint word) {
    return uintBitsToFloat(uvec3(words[word], words[word + 1], words[word + 2]));
}

// Morphs a vertex, and returns the transform that takes it to the world.
mat4x3 deform(uint seen, inout vec3 place, inout vec3 normal, inout vec3 tangent) {
#ifdef DEFORMED
    uint deformation_index = instance.deformation_index;
    uint vertex = gl_VertexIndex - deformation.first_vertex;
    uint first_row = deformation.first_morph_row;
    if (first_row != NONE) {
        uint end = first_row + words[first_row + vertex + 1];
        for (uint entry = first_row + words[first_row + vertex]; entry < end; entry += 10) {
            float weight = frame.morph_weights.at[deformation.first_weight + words[entry]];
            if (weight != 0) {
                place += weight * vector_at(entry + 1);
                normal += weight * vector_at(entry + 4);
                tangent += weight * vector_at(entry + 7);
            }
        }
    }
    uint first_influence = deformation.first_influence;
    if (first_influence != NONE) {
        uint influence = first_influence + 6 * vertex;
        uint first_joint = deformation.first_joint;
        mat4x3 skin = mat4x3(0);
        for (uint rank = 0; rank < 4; rank++) {
            float weight = uintBitsToFloat(words[influence + 2 + rank]);
            if (weight > 0) {
                skin += weight * frame.joints.at[first_joint + (words[influence + rank / 2] >> rank % 2 * 16 & 0xffff)];
            }
        }
        return instance.transform * mat4(skin);
    }
#endif
    return instance.transform;
}

#undef deformation
#undef words
