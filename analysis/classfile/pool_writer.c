/* Adds to a constant pool and writes it out. A hash index over the entries' contents finds the equal ones. */
#include "analysis/classfile/pool.h"

enum { MAX_POOL_COUNT = 65535, SPARE_ENTRIES = 32 };

/* An entry without its tag, and for UTF-8 without its length. */
static struct slice contents(const uint8_t *entry)
{
    size_t header = *entry == CONSTANT_UTF8 ? 3 : 1;
    return (struct slice){(const char *)entry + header, pool_entry_size(entry) - header};
}

struct wanted_entry {
    const struct pool *pool;
    unsigned tag;
    struct slice contents;
};

static inline bool is_wanted_entry(const void *context, uint32_t index)
{
    const struct wanted_entry *wanted = context;
    const uint8_t *entry = wanted->pool->entries[index];
    return *entry == wanted->tag && slice_equals(contents(entry), wanted->contents);
}

static uint32_t *index_find(const struct pool *pool, unsigned tag, struct slice wanted)
{
    const uint8_t *bytes = (const uint8_t *)wanted.at;
    uint64_t hash = tag == CONSTANT_UTF8 || wanted.size != 4 /* most other entries are two indexes */
                        ? slice_hash(wanted, tag)
                        : ((uint64_t)tag << 32 | load_u4(bytes)) * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    return hash_index_find(&pool->index, hash, is_wanted_entry, &(struct wanted_entry){pool, tag, wanted});
}

/* Makes room for more entries, and indexes those that there are. */
static void grow(struct pool *pool)
{
    struct arena *arena = &pool->job->class_arena;
    pool->index = hash_index_new(arena, (size_t)pool->count + pool->count / 2 + SPARE_ENTRIES);
    pool->capacity = (unsigned)hash_index_room(&pool->index);
    const uint8_t **entries = ARENA_NEW(arena, const uint8_t *, pool->capacity);
    if (pool->entries)
        memcpy(entries, pool->entries, pool->count * sizeof *entries);
    pool->entries = entries;
    for (unsigned i = 1; i < pool->count; i++)
        if (entries[i])
            *index_find(pool, *entries[i], contents(entries[i])) = i;
}

static unsigned add(struct pool *pool, enum constant_tag tag, const void *bytes, size_t size)
{
    unsigned slots = tag == CONSTANT_LONG ? 2 : 1;
    if (pool->count + slots > pool->capacity)
        grow(pool);
    uint32_t *place = index_find(pool, tag, (struct slice){bytes, size});
    if (*place != 0)
        return *place;
    if (pool->count + slots > MAX_POOL_COUNT) {
        struct place input = {pool->job->input, 0};
        job_report(pool->job, SEVERITY_ERROR, input, "weaving would outgrow the constant pool's 65535 entries");
        job_report(pool->job, SEVERITY_HELP, input, "move some of this class's methods to another class");
        job_unwind(pool->job);
    }
    size_t header = tag == CONSTANT_UTF8 ? 3 : 1;
    uint8_t *entry = arena_alloc_raw(&pool->job->class_arena, header + size, 1);
    entry[0] = (uint8_t)tag;
    if (tag == CONSTANT_UTF8)
        store_u2(entry + 1, size);
    memcpy(entry + header, bytes, size);
    *place = pool->count;
    pool->entries[pool->count] = entry;
    pool->count += slots;
    return *place;
}

static unsigned add_pair(struct pool *pool, enum constant_tag tag, unsigned first, unsigned second)
{
    uint8_t bytes[4];
    store_u2(bytes, first);
    store_u2(bytes + 2, second);
    return add(pool, tag, bytes, sizeof bytes);
}

void pool_init(struct pool *pool, struct job *job)
{
    *pool = (struct pool){.job = job, .count = 1, .read_count = 1};
    grow(pool);
}

unsigned pool_add_utf8(struct pool *pool, struct slice text)
{
    if (text.size > UINT16_MAX)
        job_fail(pool->job, "weaving would make a name or descriptor longer than 65535 bytes");
    return add(pool, CONSTANT_UTF8, text.at, text.size);
}

unsigned pool_add_text(struct pool *pool, enum constant_tag tag, struct slice text)
{
    uint8_t bytes[2];
    store_u2(bytes, pool_add_utf8(pool, text));
    return add(pool, tag, bytes, sizeof bytes);
}

unsigned pool_add_integer(struct pool *pool, uint32_t value)
{
    return add_pair(pool, CONSTANT_INTEGER, value >> 16, value & 0xffff);
}

unsigned pool_add_long(struct pool *pool, uint64_t value)
{
    uint8_t bytes[8];
    store_u4(bytes, (uint32_t)(value >> 32));
    store_u4(bytes + 4, (uint32_t)value);
    return add(pool, CONSTANT_LONG, bytes, sizeof bytes);
}

unsigned pool_add_member(struct pool *pool, struct member_ref ref)
{
    unsigned owner = pool_add_text(pool, CONSTANT_CLASS, ref.owner);
    unsigned name = pool_add_utf8(pool, ref.name);
    return pool_add_member_of(pool, ref.tag, owner, name, pool_add_utf8(pool, ref.descriptor));
}

unsigned pool_add_member_of(struct pool *pool, enum constant_tag tag, unsigned owner, unsigned name,
                            unsigned descriptor)
{
    return add_pair(pool, tag, owner, add_pair(pool, CONSTANT_NAME_AND_TYPE, name, descriptor));
}

unsigned pool_add_static_member(struct pool *pool, const struct member_ref *ref)
{
    struct pool_memo *memo = &pool->memos[(uintptr_t)ref / sizeof *ref % POOL_MEMOS];
    if (memo->ref != ref)
        *memo = (struct pool_memo){ref, pool_add_member(pool, *ref)};
    return memo->index;
}

unsigned pool_add_handle(struct pool *pool, enum handle_kind kind, unsigned method)
{
    uint8_t bytes[3] = {(uint8_t)kind};
    store_u2(bytes + 1, method);
    return add(pool, CONSTANT_METHOD_HANDLE, bytes, sizeof bytes);
}

/* `field` counts the entry's two-byte fields. */
static void patch(struct pool *pool, unsigned index, size_t field, unsigned value)
{
    size_t entry = (size_t)((const char *)pool->entries[index] - pool->bytes.at);
    *LIST_ADD(&pool->job->class_arena, pool->patches) = (struct pool_patch){entry + 1 + field * 2, value};
}

void pool_redirect_bootstrap(struct pool *pool, unsigned index, unsigned bootstrap)
{
    patch(pool, index, 0, bootstrap);
}

void pool_redirect_member(struct pool *pool, unsigned index, struct slice name, struct slice descriptor)
{
    unsigned name_index = pool_add_utf8(pool, name);
    patch(pool, index, 1, add_pair(pool, CONSTANT_NAME_AND_TYPE, name_index, pool_add_utf8(pool, descriptor)));
}

bool pool_is_full(const struct pool *pool)
{
    return pool->count >= MAX_POOL_COUNT;
}

void pool_write(const struct pool *pool, struct buffer *out)
{
    buffer_u2(out, pool->count);
    size_t start = out->size;
    buffer_append(out, pool->bytes);
    for (size_t i = 0; i < pool->patches.count; i++)
        store_u2(out->bytes + start + pool->patches.items[i].offset, pool->patches.items[i].value);
    for (unsigned i = pool->read_count; i < pool->count; i++)
        if (pool->entries[i])
            buffer_append(out, (struct slice){(const char *)pool->entries[i], pool_entry_size(pool->entries[i])});
}
