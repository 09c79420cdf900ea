// The shutter is the share of a frame's time for which it was exposed, beyond the key's own blur.
uniform int shutter_count; // that are tried, from 0 to 1
const int SHUTTER_SAMPLES = 32; // each way, over the window

float shutter_of(float index)
{
    return index / float(shutter_count - 1);
}
