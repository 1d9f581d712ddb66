#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/job.h"

/* Under AddressSanitizer every object gets a chunk of its own, so that overruns are seen. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHUNK_PER_OBJECT 1
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define CHUNK_PER_OBJECT 1
#endif
#ifndef CHUNK_PER_OBJECT
#define CHUNK_PER_OBJECT 0
#endif

enum { FIRST_CHUNK = 64 << 10, LARGEST_CHUNK = 1 << 20 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t size;
    alignas(ARENA_ALIGNMENT) char bytes[];
};

static struct arena_chunk *chunk_new(struct arena *arena, size_t size, struct arena_chunk *older)
{
    struct arena_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        job_out_of_memory(arena->job);
    chunk->older = older;
    chunk->size = size;
    return chunk;
}

static void *alloc_from_new_chunk(struct arena *arena, size_t bytes)
{
    struct arena_chunk *current = arena->chunks;
    size_t size = current && current->size >= FIRST_CHUNK ? current->size * 2 : FIRST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (CHUNK_PER_OBJECT || bytes > size)
        size = bytes;
    if (current && size == bytes) { /* the current chunk's free room stays in use */
        current->older = chunk_new(arena, size, current->older);
        return current->older->bytes;
    }
    arena->chunks = chunk_new(arena, size, current);
    arena->next = arena->chunks->bytes + bytes;
    arena->end = arena->chunks->bytes + size;
    return arena->chunks->bytes;
}

_Noreturn void arena_refuse(struct arena *arena)
{
    job_out_of_memory(arena->job);
}

void *arena_alloc_elsewhere(struct arena *arena, size_t bytes)
{
    size_t spare = CHUNK_PER_OBJECT ? 0 : ARENA_ALIGNMENT - 1;
    return alloc_from_new_chunk(arena, (bytes + spare) & ~spare);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc_raw(arena, count, size);
    return count == 0 ? copy : memcpy(copy, items, count * size);
}

struct slice arena_join(struct arena *arena, const struct slice *parts, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    char *joined = arena_alloc_raw(arena, size, 1);
    for (size_t i = 0, at = 0; i < count; at += parts[i++].size)
        if (parts[i].size > 0)
            memcpy(joined + at, parts[i].at, parts[i].size);
    return (struct slice){joined, size};
}

char *arena_text(struct arena *arena, struct slice text)
{
    char *copy = arena_alloc_raw(arena, text.size + 1, 1);
    if (text.size > 0)
        memcpy(copy, text.at, text.size);
    copy[text.size] = '\0';
    return copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    char usual[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    if (length < 0)
        job_out_of_memory(arena->job);
    char *text = arena_alloc_raw(arena, (size_t)length + 1, 1);
    if ((size_t)length < sizeof usual)
        return memcpy(text, usual, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(struct arena *arena, const void *items, size_t *capacity, size_t size)
{
    size_t larger = *capacity == 0 ? 8 : *capacity * 2;
    void *moved = arena_alloc(arena, larger, size);
    if (*capacity > 0)
        memcpy(moved, items, *capacity * size);
    *capacity = larger;
    return moved;
}

static void chunks_free(struct arena_chunk *chunk)
{
    while (chunk) {
        struct arena_chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(struct arena *arena)
{
    struct arena_chunk *kept = arena->chunks;
    if (CHUNK_PER_OBJECT || !kept || kept->size > LARGEST_CHUNK) {
        arena_release(arena);
        return;
    }
    chunks_free(kept->older);
    kept->older = NULL;
    arena->next = kept->bytes;
    arena->end = kept->bytes + kept->size;
}

void arena_release(struct arena *arena)
{
    chunks_free(arena->chunks);
    *arena = (struct arena){.job = arena->job};
}
