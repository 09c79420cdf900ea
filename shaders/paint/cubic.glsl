// Samples a picture between its pixels with little loss of sharpness.
#include "paint/alpha.glsl"
#include "paint/cubic_weights.glsl"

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
    vec4 sum, low, high;
};

cubic start_cubic(vec2 position)
{
    position = clamp(position, vec2(0.0), last_pixel);
    vec2 corner = floor(position), rest = position - corner;
    return cubic(corner, cubic_weights(rest.x), cubic_weights(rest.y), vec4(0.0), vec4(3e38), vec4(-3e38));
}

// The result stays within the taps' range, or flat colours would get halos; with alpha, within the
// nearest four's, so that clear stays clear.
void add_row(inout cubic self, float weight, bool is_near, vec4 a, vec4 b, vec4 c, vec4 d)
{
    self.sum += weight * (self.across.x * a + self.across.y * b + self.across.z * c + self.across.w * d);
    if (alpha < 0 || is_near) {
        self.low = min(self.low, min(b, c));
        self.high = max(self.high, max(b, c));
    }
    if (alpha < 0) {
        self.low = min(self.low, min(a, d));
        self.high = max(self.high, max(a, d));
    }
}

// Paint has straight alpha, and is given with it multiplied in.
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
        add_row(self, weights.x, abs(tap.y - self.corner.y - 0.5) < 1.0, tap_at(image, tap, is_paint),
                tap_at(image, tap + vec2(1.0, 0.0), is_paint), tap_at(image, tap + vec2(2.0, 0.0), is_paint),
                tap_at(image, tap + vec2(3.0, 0.0), is_paint));
    vec4 colour = clamp(self.sum, self.low, self.high);
    if (!is_paint || alpha < 0 || coverage(self.low) == coverage(self.high))
        return colour;
    vec2 rest = clamp(position - self.corner, 0.0, 1.0);
    vec4 top = mix(tap_at(image, self.corner, true), tap_at(image, self.corner + vec2(1.0, 0.0), true), rest.x);
    vec4 bottom = mix(tap_at(image, self.corner + vec2(0.0, 1.0), true), tap_at(image, self.corner + 1.0, true), rest.x);
    return without_fireflies(colour, mix(top, bottom, rest.y));
}

// On a scale of 255.
vec4 tap_of(int word)
{
    vec4 levels = vec4(ivec4(word) >> ivec4(0, 8, 16, 24) & 255);
    return alpha < 0 ? levels : 255.0 * premultiplied(levels / 255.0);
}

void add_packed_row(inout cubic self, usampler2D rows, float y, float weight, bool is_near)
{
    ivec4 words = ivec4(textureLod(rows, (self.corner + vec2(0.5, y + 0.5)) * pixel_texel, 0.0));
    add_row(self, weight, is_near, tap_of(words.x), tap_of(words.y), tap_of(words.z), tap_of(words.w));
}

// The same for paint of 8 bits from rows.glsl, in a quarter of the fetches.
vec4 sample_rows(usampler2D rows, vec2 position)
{
    cubic self = start_cubic(position);
    add_packed_row(self, rows, -1.0, self.down.x, false);
    add_packed_row(self, rows, 0.0, self.down.y, true);
    add_packed_row(self, rows, 1.0, self.down.z, true);
    add_packed_row(self, rows, 2.0, self.down.w, false);
    vec4 colour = clamp(self.sum, self.low, self.high) / 255.0;
    return alpha < 0 ? colour : min(colour, coverage(colour));
}
