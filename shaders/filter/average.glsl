// A weighted average of texels. Where ALPHA names a component, colour is weighted by it too.
#ifdef ALPHA

// Keeps the colour of a region that is wholly clear.
const float LEAST_COVERAGE = 1e-6;

struct Average {
    vec4 sum, unsigned_sum;
    float alpha, coverage, unsigned_coverage;
};

Average start_average()
{
    return Average(vec4(0.0), vec4(0.0), 0.0, 0.0, 0.0);
}

void add_to_average(inout Average average, vec4 texel, float weight)
{
    float coverage = weight * max(texel[ALPHA], LEAST_COVERAGE);
    average.alpha += weight * texel[ALPHA];
    average.sum += coverage * texel;
    average.coverage += coverage;
    average.unsigned_sum += abs(coverage) * texel;
    average.unsigned_coverage += abs(coverage);
}

// Beside a clear region a kernel's negative lobes can cancel the coverage, and dividing by what is
// left would give wild colours. There the lobes count as positive.
vec4 end_average(Average average)
{
    vec4 result = 3.0 * average.coverage > average.unsigned_coverage
                      ? average.sum / average.coverage
                      : average.unsigned_sum / average.unsigned_coverage;
    result[ALPHA] = clamp(average.alpha, 0.0, 1.0);
    return result;
}

#else

struct Average {
    vec4 sum;
};

Average start_average()
{
    return Average(vec4(0.0));
}

void add_to_average(inout Average average, vec4 texel, float weight)
{
    average.sum += weight * texel;
}

vec4 end_average(Average average)
{
    return average.sum;
}

#endif
