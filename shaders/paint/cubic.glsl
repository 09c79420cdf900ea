// Bicubic sampling with anti-ringing, which reads the key between its pixels and keeps it sharp.
#include "paint/alpha.glsl"
#include "common/cubic.glsl"

#ifndef OVERSHOOT
#define OVERSHOOT 1.0
#endif

vec2 pixel_texel, last_pixel;

// As load_nodes() and at(), for pictures of the frame's size.
void load_cubic(sampler2D any)
{
    pixel_texel = 1.0 / vec2(textureSize(any, 0));
    last_pixel = vec2(textureSize(any, 0) - 1);
}

vec4 at_pixel(sampler2D image, vec2 position)
{
    return textureLod(image, (position + 0.5) * pixel_texel, 0.0);
}

struct cubic {
    vec2 corner;
    vec4 across, down;
    vec4 sum, low, high, near_low, near_high;
};

cubic start_cubic(vec2 position)
{
    position = clamp(position, vec2(0.0), last_pixel);
    vec2 corner = floor(position), rest = position - corner;
    return cubic(corner, cubic_weights(rest.x), cubic_weights(rest.y), vec4(0.0), vec4(3e38),
                 vec4(-3e38), vec4(3e38), vec4(-3e38));
}

void add_row(inout cubic self, float weight, bool is_near, vec4 a, vec4 b, vec4 c, vec4 d)
{
    self.sum +=
        weight * (self.across.x * a + self.across.y * b + self.across.z * c + self.across.w * d);
    self.low = min(self.low, min(min(a, b), min(c, d)));
    self.high = max(self.high, max(max(a, b), max(c, d)));
    if (is_near) {
        self.near_low = min(self.near_low, min(b, c));
        self.near_high = max(self.near_high, max(b, c));
    }
}

// Clamps the sum to the taps' range. It may pass the nearest four only by as much as those differ,
// so flat colour beside a line gets no halo. With alpha it may not pass them, so clear stays clear.
vec4 bounded_sum(cubic self)
{
    vec4 room = alpha < 0 ? OVERSHOOT * min(self.near_high - self.near_low, 1e30) : vec4(0.0);
    return clamp(self.sum, max(self.low, self.near_low - room),
                 min(self.high, self.near_high + room));
}

// Paint is stored with straight alpha, and returned premultiplied.
vec4 tap_at(sampler2D image, vec2 position, bool is_paint)
{
    vec4 colour = at_pixel(image, position);
    return is_paint ? premultiplied(colour) : colour;
}

vec4 sample_cubic(sampler2D image, vec2 position, bool is_paint)
{
    cubic self = start_cubic(position);
    vec4 weights = self.down;
    // A loop of unknown length, so that llvmpipe leaves it at once where no pixel needs it.
    for (vec2 tap = self.corner - 1.0; tap.y < self.corner.y + 2.5; tap.y++, weights = weights.yzwx)
        add_row(self, weights.x, abs(tap.y - self.corner.y - 0.5) < 1.0,
                tap_at(image, tap, is_paint), tap_at(image, tap + vec2(1.0, 0.0), is_paint),
                tap_at(image, tap + vec2(2.0, 0.0), is_paint),
                tap_at(image, tap + vec2(3.0, 0.0), is_paint));
    vec4 colour = bounded_sum(self);
    if (!is_paint || alpha < 0 || coverage(self.near_low) == coverage(self.near_high))
        return colour;
    vec2 rest = clamp(position - self.corner, 0.0, 1.0);
    vec4 top = mix(tap_at(image, self.corner, true),
                   tap_at(image, self.corner + vec2(1.0, 0.0), true), rest.x);
    vec4 bottom = mix(tap_at(image, self.corner + vec2(0.0, 1.0), true),
                      tap_at(image, self.corner + 1.0, true), rest.x);
    return without_fireflies(colour, mix(top, bottom, rest.y));
}
