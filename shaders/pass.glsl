// What each pass over the scene is told.

layout(push_constant, scalar) uniform Constants {
    Pass pass;
};

#define frame pass.frame.at[0]

// Where `frame.counts` has the number of a mesh's instances that a view sees.
uint instance_count_index(uint view, uint mesh, bool is_mirrored) {
    return VIEW_COUNT * BUCKET_COUNT + (view * frame.mesh_count + mesh) * 2 + uint(is_mirrored);
}
