#include "base/platform.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t mutexes[] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

double platform_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

long platform_process_id(void)
{
    return getpid();
}

void platform_lock(platform_mutex mutex)
{
    pthread_mutex_lock(&mutexes[mutex]);
}

void platform_unlock(platform_mutex mutex)
{
    pthread_mutex_unlock(&mutexes[mutex]);
}

typedef struct share {
    void (*work)(void *user, int part);
    void *user;
    int part;
    bool has_thread;
    pthread_t thread;
} share;

static void *do_share(void *given)
{
    const share *share = given;
    share->work(share->user, share->part);
    return NULL;
}

void platform_share_work(void (*work)(void *user, int part), void *user)
{
    share shares[PLATFORM_PARTS];
    for (int i = PLATFORM_PARTS - 1; i >= 0; i--) {
        shares[i] = (share){work, user, i};
        shares[i].has_thread =
            i > 0 && pthread_create(&shares[i].thread, NULL, do_share, &shares[i]) == 0;
        if (!shares[i].has_thread)
            work(user, i);
    }
    for (int i = 0; i < PLATFORM_PARTS; i++)
        if (shares[i].has_thread)
            pthread_join(shares[i].thread, NULL);
}

platform_function platform_loaded_function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
    if (!handle)
        return NULL;
    void *symbol = dlsym(handle, name);
    dlclose(handle);
    platform_function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

char *platform_read_file(const char *path, size_t limit, size_t *size)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || (size_t)facts.st_size > limit)
        return NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    *size = (size_t)facts.st_size;
    char *bytes = calloc(*size + 1, 1);
    if (bytes && fread(bytes, 1, *size, file) != *size) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static void make_parent_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static bool write_and_rename(char *pattern, const char *path, const void *bytes, size_t size)
{
    int descriptor = mkstemp(pattern);
    if (descriptor < 0)
        return false;
    bool written = write(descriptor, bytes, size) == (ssize_t)size;
    if (close(descriptor) == 0 && written && rename(pattern, path) == 0)
        return true;
    unlink(pattern);
    return false;
}

bool platform_replace_file(const char *folder, const char *name, const void *bytes, size_t size)
{
    text path = {0}, pattern = {0};
    text_append(&path, "%s/%s", folder, name);
    text_append(&pattern, "%s/.%s.XXXXXX", folder, name);
    bool replaced = false;
    if (!path.failed && !pattern.failed) {
        make_parent_folders(path.chars);
        replaced = write_and_rename(pattern.chars, path.chars, bytes, size);
    }
    text_free(&path);
    text_free(&pattern);
    return replaced;
}
