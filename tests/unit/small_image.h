/* A JDK image of a few hundred bytes, for the image reader's suite and as the seed of its fuzzer.
 * Module "m" holds p/q/Plain.class, whose bytes are "plain", and p/q/Packed.class, which inflates to "packed". */
#ifndef WEFT_TESTS_UNIT_SMALL_IMAGE_H
#define WEFT_TESTS_UNIT_SMALL_IMAGE_H

#include <libdeflate.h>

#include "support/buffer.h"

enum { SMALL_IMAGE_TABLE = 13 }; /* the three names fall in different buckets of this many */

struct small_image {
    uint32_t redirects[SMALL_IMAGE_TABLE], offsets[SMALL_IMAGE_TABLE];
    struct buffer locations, strings, resources;
};

static inline void small_image_words(struct buffer *out, const uint32_t *words, size_t count)
{
    buffer_append(out, (struct slice){(const char *)words, count * sizeof *words});
}

static inline uint32_t small_image_string(struct small_image *image, const char *text)
{
    uint32_t offset = (uint32_t)image->strings.size;
    buffer_append(&image->strings, (struct slice){text, strlen(text) + 1});
    return offset;
}

/* Adds a location for the resource from `start` to the end of the resources. `inflated` is 0 if it is stored. */
static inline void small_image_add(struct small_image *image, const char *name, const char *const parts[4],
                                   size_t start, size_t inflated)
{
    uint32_t hash = 0x01000193;
    for (; *name; name++)
        hash = (hash * 0x01000193) ^ (uint8_t)*name;
    uint32_t bucket = (hash & INT32_MAX) % SMALL_IMAGE_TABLE;
    image->redirects[bucket] = ~bucket;
    image->offsets[bucket] = (uint32_t)image->locations.size;
    size_t stored = image->resources.size - start;
    /* The last attribute is of a kind that the reader does not know. */
    size_t values[] = {0, 0, 0, 0, start, inflated ? stored : 0, inflated ? inflated : stored, 1};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        buffer_u1(&image->locations, (i + 1) << 3 | 1);
        buffer_u2(&image->locations, i < 4 ? small_image_string(image, parts[i]) : values[i]);
    }
    buffer_u1(&image->locations, 0);
}

static inline struct slice small_image(struct arena *arena)
{
    struct small_image image = {.locations.arena = arena, .strings.arena = arena, .resources.arena = arena};
    small_image_string(&image, "");
    small_image_words(&image.resources,
                      (uint32_t[]){1, small_image_string(&image, "other"), 0, small_image_string(&image, "m")}, 4);
    small_image_add(&image, "/packages/p.q", (const char *[]){"packages", "", "p.q", ""}, 0, 0);

    size_t start = image.resources.size;
    buffer_append(&image.resources, SLICE("plain"));
    small_image_add(&image, "/m/p/q/Plain.class", (const char *[]){"m", "p/q", "Plain", "class"}, start, 0);

    start = image.resources.size;
    char packed[64];
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size_t size = libdeflate_zlib_compress(deflater, "packed", strlen("packed"), packed, sizeof packed);
    libdeflate_free_compressor(deflater);
    small_image_words(&image.resources, (uint32_t[]){0xcafefafa, 0, 0, 0, 0, small_image_string(&image, "zip"), 0}, 7);
    buffer_u1(&image.resources, 1);
    buffer_append(&image.resources, (struct slice){packed, size});
    small_image_add(&image, "/m/p/q/Packed.class", (const char *[]){"m", "p/q", "Packed", "class"}, start,
                    strlen("packed"));

    struct buffer out = {.arena = arena};
    const uint32_t header[] = {
        0xcafedada, 0x10001, 0, 3, SMALL_IMAGE_TABLE, (uint32_t)image.locations.size, (uint32_t)image.strings.size};
    small_image_words(&out, header, sizeof header / sizeof *header);
    small_image_words(&out, image.redirects, SMALL_IMAGE_TABLE);
    small_image_words(&out, image.offsets, SMALL_IMAGE_TABLE);
    buffer_append(&out, buffer_slice(&image.locations));
    buffer_append(&out, buffer_slice(&image.strings));
    buffer_append(&out, buffer_slice(&image.resources));
    return buffer_slice(&out);
}

#endif
