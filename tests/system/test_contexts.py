"""Other ways to get a context: a hidden freeglut window, and plain GL 3.3."""

import os
import subprocess

import numpy

from support import PROGRAM, STILL, InFolder, read, write_still

# Keeps a thread inside its lock after a broadcast, as a busy machine now and then does.
SLOW_UNLOCK = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

int pthread_cond_broadcast(pthread_cond_t *condition)
{
    int (*real)(pthread_cond_t *) = dlsym(RTLD_NEXT, "pthread_cond_broadcast");
    int result = real(condition);
    usleep(300);
    return result;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex)
{
    if (mutex->__data.__lock)
        _exit(77);
    return 0;
}
"""


class ContextTest(InFolder):
    def setUp(self):
        super().setUp()
        write_still()

    def under_xvfb(self, *words, status=0, **environment):
        done = subprocess.run(["xvfb-run", "-a", PROGRAM, *STILL, *words], text=True, check=False,
                              env={**os.environ, **environment}, timeout=120,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def assert_follows_the_guide(self):
        """The style is the source's negative, so the result is near the target's."""
        distance = numpy.abs(255.0 - read("target.png") - read("output.png")).mean()
        by_chance = numpy.abs(255.0 - read("target.png")[:, :56] - read("style.png")).mean()
        self.assertLess(distance, by_chance / 3)

    def test_a_window_when_asked_for(self):
        self.under_xvfb("-context", "glut")
        self.assert_follows_the_guide()

    def test_a_window_where_egl_has_nothing(self):
        no_egl = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
        self.assertIn("EGL found no", self.under_xvfb("-context", "egl", status=1, **no_egl))
        self.under_xvfb(**no_egl)
        self.assert_follows_the_guide()

    def test_a_driver_older_than_3_3_is_refused(self):
        said = self.under_xvfb(status=1, MESA_GL_VERSION_OVERRIDE="2.1",
                               __EGL_VENDOR_LIBRARY_FILENAMES="none.json")
        self.assertRegex(said, "OpenGL 3.3.*Install")
        self.assertFalse(os.path.exists("output.png"))

    def test_gl_3_3_without_extensions(self):
        plain = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330",
                 "FRAGSYNTH_PLAIN_GL33": "1"}
        self.fragsynth(*STILL, **plain)
        self.assert_follows_the_guide()
        refused = self.fragsynth(*STILL, "-stage", "compute", status=1, **plain)
        self.assertIn("compute", refused.stderr)

    def test_the_driver_frees_no_fence_that_is_locked(self):
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", "slow.so"], input=SLOW_UNLOCK,
                       text=True, check=True)
        self.fragsynth(*STILL, "-preset", "best", LD_PRELOAD=os.path.abspath("slow.so"))
        self.assert_follows_the_guide()
