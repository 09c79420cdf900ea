// The forward-backward check. A pixel's motion, followed by the reverse flow from where it lands,
// should lead back to the pixel. One that misses is occluded, or its flow is wrong.

const float ROUND_TRIP_SCALE = 1.0; // pixels: the Cauchy scale while the flow is being estimated

const float ROUND_TRIP_PIXELS = 0.75;
const float ROUND_TRIP_SHARE = 0.05; // of the motion, since fast motion is less exact

// By how much a finished flow may miss, in its own pixels. Each counts as `pixel_size` of those in
// ROUND_TRIP_PIXELS.
float round_trip_tolerance(vec2 motion, float pixel_size)
{
    return ROUND_TRIP_PIXELS / pixel_size + ROUND_TRIP_SHARE * length(motion);
}
