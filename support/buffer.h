/* Bytes that grow at the end, in an arena. Numbers are big-endian, as in a class file.
 * Start one as `{.arena = ...}`. Appending unwinds when memory runs out. */
#ifndef WEFT_SUPPORT_BUFFER_H
#define WEFT_SUPPORT_BUFFER_H

#include "support/arena.h"

struct buffer {
    struct arena *arena;
    uint8_t *bytes;
    size_t size, capacity;
};

/* Makes room for `more` bytes. */
void buffer_reserve(struct buffer *buffer, size_t more);

/* Appends `count` bytes for the caller to fill. */
static inline uint8_t *buffer_extend(struct buffer *buffer, size_t count)
{
    if (!buffer->bytes || count > buffer->capacity - buffer->size)
        buffer_reserve(buffer, count);
    buffer->size += count;
    return buffer->bytes + (buffer->size - count);
}

static inline void store_u2(uint8_t *at, size_t value)
{
    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

static inline void store_u4(uint8_t *at, size_t value)
{
    store_u2(at, value >> 16);
    store_u2(at + 2, value);
}

static inline void buffer_u1(struct buffer *buffer, size_t value)
{
    *buffer_extend(buffer, 1) = (uint8_t)value;
}

static inline void buffer_u2(struct buffer *buffer, size_t value)
{
    store_u2(buffer_extend(buffer, 2), value);
}

static inline void buffer_u4(struct buffer *buffer, size_t value)
{
    store_u4(buffer_extend(buffer, 4), value);
}

static inline void buffer_append(struct buffer *buffer, struct slice bytes)
{
    if (bytes.size > 0)
        memcpy(buffer_extend(buffer, bytes.size), bytes.at, bytes.size);
}

void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

static inline struct slice buffer_slice(const struct buffer *buffer)
{
    return (struct slice){buffer->bytes ? (const char *)buffer->bytes : "", buffer->size};
}

/* The contents as terminated text, valid until the next append. */
const char *buffer_text(struct buffer *buffer);

#endif
