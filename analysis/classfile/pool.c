#include "analysis/classfile/pool.h"

/* The size of each kind of entry, without the text of a UTF-8 one. */
static const uint8_t FIXED_SIZES[256] = {
    [CONSTANT_UTF8] = 3,           [CONSTANT_INTEGER] = 5,
    [CONSTANT_FLOAT] = 5,          [CONSTANT_LONG] = 9,
    [CONSTANT_DOUBLE] = 9,         [CONSTANT_CLASS] = 3,
    [CONSTANT_STRING] = 3,         [CONSTANT_FIELD] = 5,
    [CONSTANT_METHOD] = 5,         [CONSTANT_INTERFACE_METHOD] = 5,
    [CONSTANT_NAME_AND_TYPE] = 5,  [CONSTANT_METHOD_HANDLE] = 4,
    [CONSTANT_METHOD_TYPE] = 3,    [CONSTANT_DYNAMIC] = 5,
    [CONSTANT_INVOKE_DYNAMIC] = 5, [CONSTANT_MODULE] = 3,
    [CONSTANT_PACKAGE] = 3,
};

size_t pool_entry_size(const uint8_t *entry)
{
    return FIXED_SIZES[*entry] + (*entry == CONSTANT_UTF8 ? load_u2(entry + 1) : 0);
}

void pool_read(struct pool *pool, struct reader *reader)
{
    struct reader in = *reader; /* a local copy stays in registers */
    unsigned count = read_u2(&in);
    if (count == 0)
        job_fail(in.job, "the constant pool has a count of 0");
    const uint8_t **entries = arena_alloc_raw(&in.job->class_arena, count, sizeof *entries);
    size_t start = in.at;
    entries[0] = NULL;
    for (unsigned i = 1; i < count; i++) {
        const uint8_t *entry = entries[i] = reader_take(&in, 3);
        if (*entry == CONSTANT_UTF8) {
            reader_take(&in, load_u2(entry + 1));
            continue;
        }
        if (FIXED_SIZES[*entry] == 0)
            job_fail(in.job, "constant %u has the unknown tag %u", i, *entry);
        reader_take(&in, FIXED_SIZES[*entry] - 3U);
        if (*entry != CONSTANT_LONG && *entry != CONSTANT_DOUBLE)
            continue;
        if (++i == count)
            job_fail(in.job, "the constant pool ends early, in the middle of a long or double");
        entries[i] = NULL;
    }
    *pool = (struct pool){.job = in.job, .entries = entries, .bytes = reader_since(&in, start)};
    pool->count = pool->capacity = pool->read_count = count;
    *reader = in;
}

static const uint8_t *member_entry(const struct pool *pool, unsigned index)
{
    unsigned tag = pool_tag(pool, index);
    bool is_member = (tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD) || tag == CONSTANT_DYNAMIC ||
                     tag == CONSTANT_INVOKE_DYNAMIC;
    return pool_entry(pool, index, is_member ? tag : CONSTANT_METHOD);
}

unsigned pool_member_descriptor(const struct pool *pool, unsigned index)
{
    return load_u2(pool_entry(pool, load_u2(member_entry(pool, index) + 2), CONSTANT_NAME_AND_TYPE) + 2);
}

struct member_ref pool_member(const struct pool *pool, unsigned index)
{
    const uint8_t *entry = member_entry(pool, index);
    const uint8_t *name_and_type = pool_entry(pool, load_u2(entry + 2), CONSTANT_NAME_AND_TYPE);
    enum constant_tag tag = pool_tag(pool, index);
    return (struct member_ref){
        .tag = tag,
        .owner = tag <= CONSTANT_INTERFACE_METHOD ? pool_class(pool, load_u2(entry)) : SLICE(""),
        .name = pool_utf8(pool, load_u2(name_and_type)),
        .descriptor = pool_utf8(pool, load_u2(name_and_type + 2)),
    };
}
