#ifndef SYNTH_SOURCE_H
#define SYNTH_SOURCE_H

#include "synth/pyramid.h"

struct synth_source {
    synth_example example;
    feature_layout layout;
    pyramid features, excluded;
};

#endif
