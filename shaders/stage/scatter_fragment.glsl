// Each point of a scatter adds its value through blending, or replaces those of earlier points.

flat in float pass_value;
out vec4 pass_target;

void main()
{
    pass_target = vec4(pass_value);
}
