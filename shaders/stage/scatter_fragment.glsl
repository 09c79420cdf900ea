// Each point of a scatter adds 1 through blending.

out vec4 pass_target;

void main()
{
    pass_target = vec4(1.0);
}
