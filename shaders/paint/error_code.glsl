// A pixel's error is kept in 8 bits, as a logarithm.
const float COLOUR_ERROR = 12.0; // for each squared grey level
const float UNTRACKED_ERROR = 300.0;
const float ERROR_OCTAVES = 16.0;
const float ERROR_FLOOR = 8.0; // errors below this are all noise

float encode_error(float mean_error)
{
    return log2(1.0 + mean_error / ERROR_FLOOR) / ERROR_OCTAVES;
}
