/* The constant pool (JVMS 4.4). Entries that were read keep their indexes, so untouched methods can be copied as
 * bytes; new ones go at the end. Everything lives in the job's class arena.
 *
 * A look-up checks the index and the tag together, and unwinds if either is wrong. */
#ifndef WEFT_ANALYSIS_CLASSFILE_POOL_H
#define WEFT_ANALYSIS_CLASSFILE_POOL_H

#include "analysis/classfile/reader.h"
#include "support/buffer.h"
#include "support/hash_index.h"

enum constant_tag {
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
};

enum handle_kind {
    REF_INVOKE_VIRTUAL = 5,
    REF_INVOKE_STATIC = 6,
    REF_INVOKE_SPECIAL = 7,
    REF_NEW_INVOKE_SPECIAL = 8,
    REF_INVOKE_INTERFACE = 9,
};

/* A field or method reference, spelled out. For a dynamic constant or call site the owner is empty. */
struct member_ref {
    enum constant_tag tag;
    struct slice owner, name, descriptor;
};

/* An initialiser for a member_ref with static storage. */
#define MEMBER_REF(tag, owner, name, descriptor)                                                                       \
    {                                                                                                                  \
        tag, {owner, sizeof(owner) - 1}, {name, sizeof(name) - 1},                                                     \
        {                                                                                                              \
            descriptor, sizeof(descriptor) - 1                                                                         \
        }                                                                                                              \
    }

enum { POOL_MEMOS = 32 };

struct pool_memo {
    const struct member_ref *ref;
    unsigned index;
};

struct pool_patch {
    size_t offset; /* in the bytes that were read */
    unsigned value;
};

struct pool {
    struct job *job;
    const uint8_t **entries; /* each points at its tag; null at 0 and after a long or double */
    unsigned count, capacity;
    unsigned read_count; /* the entries below this index came from `bytes` */
    struct slice bytes;
    /* For pool_writer.c. */
    struct hash_index index;
    struct pool_memo memos[POOL_MEMOS]; /* by the address of the reference */
    LIST(struct pool_patch) patches;
};

/* Reading */

void pool_read(struct pool *pool, struct reader *reader);

/* The size of the entry at `entry`, tag included. */
size_t pool_entry_size(const uint8_t *entry);

/* The tag at `index`, or 0 if there is no entry. Never unwinds. */
static inline unsigned pool_tag(const struct pool *pool, unsigned index)
{
    return index < pool->count && pool->entries[index] ? *pool->entries[index] : 0;
}

/* The bytes after the tag. */
static inline const uint8_t *pool_entry(const struct pool *pool, unsigned index, enum constant_tag tag)
{
    if (pool_tag(pool, index) != tag)
        job_fail(pool->job, "constant %u is missing or of the wrong kind", index);
    return pool->entries[index] + 1;
}

static inline struct slice pool_utf8(const struct pool *pool, unsigned index)
{
    const uint8_t *entry = pool_entry(pool, index, CONSTANT_UTF8);
    return (struct slice){(const char *)entry + 2, load_u2(entry)};
}

/* The text of a class, string, method type, module or package. */
static inline struct slice pool_text(const struct pool *pool, unsigned index, enum constant_tag tag)
{
    return pool_utf8(pool, load_u2(pool_entry(pool, index, tag)));
}

static inline struct slice pool_class(const struct pool *pool, unsigned index)
{
    return pool_text(pool, index, CONSTANT_CLASS);
}

/* A field, a method, a dynamic constant or a call site. */
struct member_ref pool_member(const struct pool *pool, unsigned index);

/* The index of that member's descriptor. */
unsigned pool_member_descriptor(const struct pool *pool, unsigned index);

/* Writing. Each pool_add function returns an equal entry if there is one, and unwinds if the pool is full. */

void pool_init(struct pool *pool, struct job *job);
unsigned pool_add_utf8(struct pool *pool, struct slice text);
unsigned pool_add_text(struct pool *pool, enum constant_tag tag, struct slice text);
unsigned pool_add_integer(struct pool *pool, uint32_t value);
unsigned pool_add_long(struct pool *pool, uint64_t value);
unsigned pool_add_member(struct pool *pool, struct member_ref ref);

/* The same from the indexes of a class and of two texts. */
unsigned pool_add_member_of(struct pool *pool, enum constant_tag tag, unsigned owner, unsigned name,
                            unsigned descriptor);
unsigned pool_add_handle(struct pool *pool, enum handle_kind kind, unsigned method);

/* pool_add_member() for a reference with static storage, which is remembered by its address. */
unsigned pool_add_static_member(struct pool *pool, const struct member_ref *ref);

/* These two change an entry that was read, but only as it is written: look-ups go on seeing the old one.
 * A call site or dynamic constant gets another bootstrap method; any member gets another name and descriptor. */
void pool_redirect_bootstrap(struct pool *pool, unsigned index, unsigned bootstrap);
void pool_redirect_member(struct pool *pool, unsigned index, struct slice name, struct slice descriptor);

bool pool_is_full(const struct pool *pool);
void pool_write(const struct pool *pool, struct buffer *out);

#endif
