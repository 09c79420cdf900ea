// Linearises the variational energy of Brox et al. about the present flow: constancy of brightness
// and of its gradient under a Charbonnier penalty, plus total variation that is weaker across the
// picture's edges. Each pixel gets the equation
//     flow = M * (weighted mean of the four neighbours' flow) + c
// Output: M's xx, xy and yy (xyz), and the left neighbour's weight (w).
// Second output: c (xy), and the weights of the right (z) and upper (w) neighbours. The four
// weights sum to 1.
#include "common/fetch.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"
#include "flow/round_trip.glsl"

uniform sampler2D from, to; // grey and its derivatives
uniform sampler2D flow, reverse;
uniform sampler2D matched; // the patches' change of luma (z) and residual (w)

// Brightness and smoothness each weigh 1.
const float GRADIENT_WEIGHT = 2.0;
const float NOISE_GRADIENT = 1.0; // grey levels a pixel; flatter parts say little about motion
const float EDGE_SOFTNESS = 0.03; // a grey level
const float DATA_EPSILON = 0.2;   // pixels: errors count squared below it, and linearly above
const float SMOOTHNESS_EPSILON = 0.02; // likewise, for differences between neighbours
const float NOISE_SHARE = 0.05; // of the residual, which is added to the squared NOISE_GRADIENT

vec2 texel;
float noise;

// A constraint is dot(c.xy, change of flow) + c.z = 0. Normalised, c.z is a distance in pixels.
vec3 normalised(vec3 constraint)
{
    return constraint * inversesqrt(dot(constraint.xy, constraint.xy) + noise);
}

float charbonnier_weight(float squared_error, float epsilon)
{
    return inversesqrt(squared_error + epsilon * epsilon);
}

float link(ivec2 neighbour, vec2 motion, float contrast)
{
    vec2 change = FETCH(flow, neighbour, texel).xy - motion;
    return charbonnier_weight(dot(change, change), SMOOTHNESS_EPSILON) /
           (1.0 + EDGE_SOFTNESS * abs(contrast));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    texel = TEXEL_SIZE(flow);
    vec4 match = FETCH(matched, pixel, texel);
    noise = NOISE_GRADIENT * NOISE_GRADIENT + NOISE_SHARE * match.w;
    vec2 motion = FETCH(flow, pixel, texel).xy;
    vec3 own = FETCH(from, pixel, texel).xyz;
    vec3 left = FETCH(from, pixel + LEFT, texel).xyz;
    vec3 right = FETCH(from, pixel + RIGHT, texel).xyz;
    vec3 up = FETCH(from, pixel + UP, texel).xyz;
    vec3 down = FETCH(from, pixel + DOWN, texel).xyz;
    vec4 links = vec4(link(pixel + LEFT, motion, left.x - own.x),
                      link(pixel + RIGHT, motion, right.x - own.x),
                      link(pixel + UP, motion, up.x - own.x),
                      link(pixel + DOWN, motion, down.x - own.x));
    float total = dot(links, vec4(1.0));
    links /= total;

    vec2 position = vec2(pixel) + motion;
    vec3 other = FETCH(to, position, texel).xyz;
    vec3 change = other - own - vec3(match.z, 0.0, 0.0);
    vec3 brightness = normalised(vec3(0.5 * (own.yz + other.yz), change.x));
    vec3 along_x = normalised(vec3(0.5 * (right.yz - left.yz), change.y));
    vec3 along_y = normalised(vec3(0.5 * (down.yz - up.yz), change.z));

    vec2 miss = motion + FETCH(reverse, position, texel).xy;
    float seen = float(is_inside(position, textureSize(to, 0))) *
                 cauchy(squared(miss), ROUND_TRIP_SCALE) / total;
    float b = seen * charbonnier_weight(brightness.z * brightness.z, DATA_EPSILON);
    float g = seen * GRADIENT_WEIGHT *
              charbonnier_weight(along_x.z * along_x.z + along_y.z * along_y.z, DATA_EPSILON);
    vec3 a = b * brightness.xxy * brightness.xyy +
             g * (along_x.xxy * along_x.xyy + along_y.xxy * along_y.xyy);
    vec2 rhs = b * brightness.z * brightness.xy +
                g * (along_x.z * along_x.xy + along_y.z * along_y.xy);

    vec3 m = vec3(a.z + 1.0, -a.y, a.x + 1.0) / ((a.x + 1.0) * (a.z + 1.0) - a.y * a.y);
    second = vec4(motion - mat2(m.xy, m.yz) * (motion + rhs), links.yz);
    return vec4(m, links.x);
}
