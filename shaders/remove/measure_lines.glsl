// Surveys each row (in the output's first row) and each column (in its second) for black bars.
// Output: the mean of its black pixels outside the hole (rgb), and their share of those (a), which
// is -1 if it is all hole.
#include "remove/common.glsl"

uniform sampler2D frame, mask;

const int TAPS = 128;
const float BLACK = 24.0 * LEVEL; // bars are often at video's level of 16

vec4 shade(ivec2 line)
{
    ivec2 size = textureSize(frame, 0);
    vec4 black = vec4(0.0);
    float seen = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        ivec2 along = (2 * tap + 1) * size / (2 * TAPS);
        ivec2 pixel = line.y == 0 ? ivec2(along.x, line.x) : ivec2(line.x, along.y);
        vec3 colour = fetch_clamped(frame, pixel).rgb;
        float shows = float(!is_hole(mask, pixel));
        seen += shows;
        black += shows * float(all(lessThan(colour, vec3(BLACK)))) * vec4(colour, 1.0);
    }
    return vec4(mean_of(black), seen > 0.0 ? black.a / seen : -1.0);
}
