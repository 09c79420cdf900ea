// Gives each pixel to the object that is surest of it: that belief (x) and the object's label (y).
uniform sampler2D claims, belief;
uniform float label;

vec4 shade(ivec2 pixel)
{
    vec2 held = texelFetch(claims, pixel, 0).xy;
    float own = texelFetch(belief, pixel, 0).x;
    return vec4(own > held.x ? vec2(own, label) : held, 0.0, 0.0);
}
