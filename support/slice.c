#include "support/slice.h"

int slice_compare(struct slice a, struct slice b)
{
    size_t common = a.size < b.size ? a.size : b.size;
    int order = common == 0 ? 0 : memcmp(a.at, b.at, common);
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 29;
}

static inline uint64_t little_endian(const uint8_t *p)
{
    return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 | (uint64_t)p[4] << 32 |
           (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 | (uint64_t)p[7] << 56;
}

uint64_t slice_hash(struct slice slice, uint64_t seed)
{
    const uint8_t *bytes = (const uint8_t *)slice.at;
    uint64_t hash = mix(seed, slice.size);
    if (slice.size < 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < slice.size; i++)
            word = word << 8 | bytes[i];
        return mix(hash, word);
    }
    for (size_t i = 0; i + 8 < slice.size; i += 8)
        hash = mix(hash, little_endian(bytes + i));
    return mix(hash, little_endian(bytes + slice.size - 8));
}
