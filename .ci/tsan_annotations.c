/* Tells ThreadSanitizer how GLib orders threads. GLib's locks, queues and reference counts use
 * futexes and atomics in code that is not instrumented, so without this each use looks like a race.
 * .ci/check_sanitizers has the linker send the calls of each WRAP(name) to __wrap_name. */
#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <sanitizer/tsan_interface.h>
#include <unistd.h>

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

/* Locks */

WRAP(g_mutex_lock);
void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(g_mutex_unlock);
void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(g_cond_wait);
void __wrap_g_cond_wait(GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(g_cond_wait_until);
gboolean __wrap_g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end)
{
    __tsan_release(mutex);
    gboolean was_signalled = __real_g_cond_wait_until(condition, mutex, end);
    __tsan_acquire(mutex);
    return was_signalled;
}

/* Readers release at an address of their own, so that only writers are ordered after them. */
static void *readers_of(GRWLock *lock)
{
    return &lock->i;
}

WRAP(g_rw_lock_reader_lock);
void __wrap_g_rw_lock_reader_lock(GRWLock *lock)
{
    __real_g_rw_lock_reader_lock(lock);
    __tsan_acquire(lock);
}

WRAP(g_rw_lock_reader_unlock);
void __wrap_g_rw_lock_reader_unlock(GRWLock *lock)
{
    __tsan_release(readers_of(lock));
    __real_g_rw_lock_reader_unlock(lock);
}

WRAP(g_rw_lock_writer_lock);
void __wrap_g_rw_lock_writer_lock(GRWLock *lock)
{
    __real_g_rw_lock_writer_lock(lock);
    __tsan_acquire(lock);
    __tsan_acquire(readers_of(lock));
}

WRAP(g_rw_lock_writer_unlock);
void __wrap_g_rw_lock_writer_unlock(GRWLock *lock)
{
    __tsan_release(lock);
    __real_g_rw_lock_writer_unlock(lock);
}

/* Thread pools: an item runs after its push, and before the pool's end. */

typedef struct pool_work {
    GFunc work;
    void *user;
} pool_work;

static void run_item(void *item, void *user)
{
    const pool_work *pool = user;
    __tsan_acquire(item);
    pool->work(item, pool->user);
    __tsan_release(user);
}

/* The pool_work is never freed, since a thread may outlive its pool. */
WRAP(g_thread_pool_new);
GThreadPool *__wrap_g_thread_pool_new(GFunc work, void *user, gint most, gboolean is_exclusive,
                                      GError **error)
{
    pool_work *pool = g_new(pool_work, 1);
    *pool = (pool_work){work, user};
    return __real_g_thread_pool_new(run_item, pool, most, is_exclusive, error);
}

WRAP(g_thread_pool_push);
gboolean __wrap_g_thread_pool_push(GThreadPool *pool, void *item, GError **error)
{
    __tsan_release(item);
    return __real_g_thread_pool_push(pool, item, error);
}

WRAP(g_thread_pool_free);
void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean drops_items, gboolean waits)
{
    void *work = pool->user_data;
    __real_g_thread_pool_free(pool, drops_items, waits);
    if (waits)
        __tsan_acquire(work);
}

/* Reference counts: the last owner frees after all that the others did. */

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(void *box)
{
    __tsan_acquire(box);
    clear_box(box);
}

WRAP(g_atomic_rc_box_release_full);
void __wrap_g_atomic_rc_box_release_full(void *box, GDestroyNotify clear)
{
    clear_box = clear;
    __tsan_release(box);
    __real_g_atomic_rc_box_release_full(box, acquire_and_clear);
}

/* The lock keeps another owner from leaving between the annotations and the count.
 * ThreadSanitizer cannot see it, so it hides no race. */
WRAP(g_bytes_unref);
void __wrap_g_bytes_unref(GBytes *bytes)
{
    static GMutex counting;
    static _Thread_local int depth; /* a slice unrefs its parent */
    if (!bytes)
        return;
    if (depth++ == 0)
        __real_g_mutex_lock(&counting);
    __tsan_release(bytes);
    __tsan_acquire(bytes);
    __real_g_bytes_unref(bytes);
    if (--depth == 0)
        __real_g_mutex_unlock(&counting);
}

/* Descriptors: a close() inside GLib is not seen, so the next use of the number would be taken for
 * a use of the same file. */
WRAP(g_close);
gboolean __wrap_g_close(gint file, GError **error)
{
    if (close(file) == 0)
        return TRUE;
    int cause = errno;
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause),
                        g_strerror(cause));
    errno = cause;
    return FALSE;
}
