/* A run of bytes that someone else owns: a name, a descriptor or a whole class file. It has no terminator. */
#ifndef WEFT_SUPPORT_SLICE_H
#define WEFT_SUPPORT_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct slice {
    const char *at;
    size_t size;
};

#define SLICE(literal) ((struct slice){"" literal, sizeof(literal) - 1})
/* The two arguments that "%.*s" takes. */
#define SLICE_ARGS(slice) (int)(slice).size, (slice).at

static inline struct slice slice_of(const char *text)
{
    return (struct slice){text, strlen(text)};
}

/* The bytes from `start` up to `end`. Both must lie within the slice. */
static inline struct slice slice_cut(struct slice whole, size_t start, size_t end)
{
    return (struct slice){whole.at + start, end - start};
}

static inline bool slice_starts_with(struct slice whole, struct slice start)
{
    return whole.size >= start.size && (start.size == 0 || memcmp(whole.at, start.at, start.size) == 0);
}

static inline bool slice_ends_with(struct slice whole, struct slice end)
{
    return whole.size >= end.size &&
           (end.size == 0 || memcmp(whole.at + (whole.size - end.size), end.at, end.size) == 0);
}

static inline bool slice_equals(struct slice a, struct slice b)
{
    return a.size == b.size && slice_starts_with(a, b);
}

/* Orders by unsigned bytes, as memcmp does. */
int slice_compare(struct slice a, struct slice b);

/* A hash that is the same on every platform. Chain slices by passing one result as the next seed. */
uint64_t slice_hash(struct slice slice, uint64_t seed);

#endif
