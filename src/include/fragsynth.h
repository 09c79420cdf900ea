/* fragsynth: example-based image synthesis on OpenGL 3.3. Include this header alone. */
#ifndef FRAGSYNTH_H
#define FRAGSYNTH_H

#include "fragsynth/clip.h"
#include "fragsynth/core.h"
#include "fragsynth/filter.h"
#include "fragsynth/flow.h"
#include "fragsynth/inspect.h"
#include "fragsynth/method.h"
#include "fragsynth/recipes.h"
#include "fragsynth/selftest.h"
#include "fragsynth/session.h"
#include "fragsynth/shot.h"
#include "fragsynth/synthesis.h"
#include "fragsynth/video.h"

#endif
