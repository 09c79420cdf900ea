// The nearest-neighbour field (NNF) on its way through a frame. What z and w hold depends on the
// stage. The budget is the guide error that a node may reach before it is searched again.
//
//                        xy                          z        w
//   advect.glsl          a point of the source       budget   1 if held by the tracker, else 0
//   resolve_matches.glsl an offset, in nodes         budget   the origin, as below
//   smooth_offsets.glsl  an offset, in nodes         budget   1 beside a seam, else 0

const float ORIGIN_TRACKED = -1.0, ORIGIN_ADVECTED = 0.0, ORIGIN_SEARCHED = 1.0;

// Open levels are a count, stored as a share of this. The most opens every level.
const float ALL_LEVELS = 255.0;

bool is_held(vec4 start)
{
    return start.w > 0.5;
}

bool was_tracked(vec4 resolved)
{
    return resolved.w == ORIGIN_TRACKED;
}

bool was_searched(vec4 resolved)
{
    return resolved.w == ORIGIN_SEARCHED;
}

// Between 0 and 1 if the finished NNF is sampled linearly.
float near_seam(vec4 smoothed)
{
    return smoothed.w;
}
