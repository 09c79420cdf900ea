/* Program binaries on disk: a file for each driver and shader text, a header and then the binary.
 */
#include "base/hash.h"
#include "base/platform.h"
#include "gpu/program/program.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_FORMAT_VERSION 1
#define MAX_ENTRY_BYTES ((size_t)64 << 20)

typedef struct entry_header {
    uint32_t format_version, binary_format;
    uint64_t key;
    uint64_t checksum; /* drivers trust a binary, and may crash on a damaged one */
} entry_header;

static bool is_enabled(const gpu *gpu)
{
    return gpu->features.program_binary && gpu->cache_dir.chars && !gpu->cache_dir.failed;
}

static uint64_t entry_key(const gpu *gpu, uint64_t text_hash, char name[NAME_CAPACITY])
{
    uint64_t key =
        hash_string(hash_string(text_hash, gpu->device.renderer), gpu->device.gl_version);
    snprintf(name, NAME_CAPACITY, "%016" PRIx64 ".program", key);
    return key;
}

static bool load_entry(const char *entry, size_t size, uint64_t key, GLuint program_name)
{
    entry_header header;
    if (size <= sizeof header)
        return false;
    memcpy(&header, entry, sizeof header);
    const char *binary = entry + sizeof header;
    size -= sizeof header;
    if (header.format_version != CACHE_FORMAT_VERSION || header.key != key ||
        header.checksum != hash_bytes(HASH_START, binary, size))
        return false;
    glProgramBinary(program_name, header.binary_format, binary, (GLsizei)size);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_name, GL_LINK_STATUS, &linked);
    return glGetError() == GL_NO_ERROR && linked;
}

bool program_cache_load(const gpu *gpu, uint64_t text_hash, GLuint program_name)
{
    if (!is_enabled(gpu))
        return false;
    char name[NAME_CAPACITY];
    uint64_t key = entry_key(gpu, text_hash, name);
    text path = {0};
    text_append(&path, "%s/%s", gpu->cache_dir.chars, name);
    size_t size = 0;
    char *entry = path.failed ? NULL : platform_read_file(path.chars, MAX_ENTRY_BYTES, &size);
    bool loaded = entry && load_entry(entry, size, key, program_name);
    free(entry);
    text_free(&path);
    return loaded;
}

void program_cache_store(const gpu *gpu, uint64_t text_hash, GLuint program_name)
{
    if (!is_enabled(gpu))
        return;
    GLint size = 0;
    glGetProgramiv(program_name, GL_PROGRAM_BINARY_LENGTH, &size);
    char *entry = size > 0 ? malloc(sizeof(entry_header) + (size_t)size) : NULL;
    if (!entry)
        return;
    char name[NAME_CAPACITY];
    entry_header header = {CACHE_FORMAT_VERSION, .key = entry_key(gpu, text_hash, name)};
    char *binary = entry + sizeof header;
    glGetProgramBinary(program_name, size, &size, &header.binary_format, binary);
    if (glGetError() == GL_NO_ERROR) {
        header.checksum = hash_bytes(HASH_START, binary, (size_t)size);
        memcpy(entry, &header, sizeof header);
        platform_replace_file(gpu->cache_dir.chars, name, entry, sizeof header + (size_t)size);
    }
    free(entry);
}
