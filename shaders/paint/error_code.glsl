// A pixel's error is stored in 8 bits, as a logarithm. It is the squared difference in colour, plus
// a penalty if the pixel is not tracked.
const float COLOUR_ERROR = 12.0; // for each squared grey level
const float UNTRACKED_ERROR = 300.0;
const float ERROR_OCTAVES = 16.0;
const float ERROR_FLOOR = 8.0; // errors below this are all noise

float encode_error(float mean_error)
{
    return log2(1.0 + mean_error / ERROR_FLOOR) / ERROR_OCTAVES;
}

float decode_error(float code)
{
    return ERROR_FLOOR * (exp2(code * ERROR_OCTAVES) - 1.0);
}

// A tracked pixel that matches so badly counts as untracked too.
bool is_untracked(float code)
{
    return code >= encode_error(UNTRACKED_ERROR);
}
