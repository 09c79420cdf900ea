// The flow back to the previous frame, and (second output) the one onward from it.
uniform sampler2D both;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 flows = texelFetch(both, pixel, 0);
    second = flows.zwzw;
    return flows.xyxy;
}
