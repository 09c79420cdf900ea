// The taps of a separable distance transform: every pixel within `radius`, and a few more across
// the `band` beyond that, where less care is needed.
uniform int radius, band;

const int BAND_TAPS = 4; // on each side

int last_tap()
{
    return radius + 1 + min(band, BAND_TAPS);
}

int offset_of(int tap)
{
    int beyond = max(abs(tap) - radius - 1, 0);
    return tap + sign(tap) * (beyond * max(band - BAND_TAPS, 0) / BAND_TAPS);
}
