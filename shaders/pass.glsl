// What each pass over the scene is told.

layout(push_constant, scalar) uniform Constants {
    Pass pass;
};

#define frame pass.frame.at[0]

// Where `frame.counts` has the number of a batch's instances that a view sees.
uint instance_count_index(uint view, uint batch) {
    return VIEW_COUNT * BUCKET_COUNT + view * frame.batch_count + batch;
}
