#include "weaver/protocol/lock_methods.h"

#include "analysis/hierarchy/convention.h"

#define LOCK LOCKS_PACKAGE "Lock"
#define STAMPED LOCKS_PACKAGE "StampedLock"
#define CONDITION LOCKS_PACKAGE "Condition"
#define TIMEOUT "JLjava/util/concurrent/TimeUnit;"

#define ROUTED(owner, name, parameters, result, effect, is_interruptible)                                              \
    {                                                                                                                  \
        MEMBER_REF(CONSTANT_METHOD, owner, name, "(" parameters ")" result), effect, is_interruptible, true,           \
            MEMBER_REF(CONSTANT_METHOD, THIRD_PROTOCOL_CLASS, name, "(L" owner ";" parameters ")" result)              \
    }

/* A stamp belongs to no thread, so the runtime need not see it returned. */
#define RETURNS_STAMP(name)                                                                                            \
    {                                                                                                                  \
        MEMBER_REF(CONSTANT_METHOD, STAMPED, name, "(J)V"), .effect = LOCK_RELEASES                                    \
    }

static const struct lock_method METHODS[] = {
    ROUTED(LOCK, "lock", "", "V", LOCK_TAKES, false),
    ROUTED(LOCK, "lockInterruptibly", "", "V", LOCK_TAKES, true),
    ROUTED(LOCK, "tryLock", "", "Z", LOCK_TRIES, false),
    ROUTED(LOCK, "tryLock", TIMEOUT, "Z", LOCK_TRIES, true),
    ROUTED(LOCK, "unlock", "", "V", LOCK_RELEASES, false),
    ROUTED(STAMPED, "writeLock", "", "J", LOCK_TAKES, false),
    ROUTED(STAMPED, "writeLockInterruptibly", "", "J", LOCK_TAKES, true),
    ROUTED(STAMPED, "readLock", "", "J", LOCK_TAKES, false),
    ROUTED(STAMPED, "readLockInterruptibly", "", "J", LOCK_TAKES, true),
    RETURNS_STAMP("unlock"),
    RETURNS_STAMP("unlockRead"),
    RETURNS_STAMP("unlockWrite"),
    ROUTED(CONDITION, "await", "", "V", LOCK_WAITS, true),
    ROUTED(CONDITION, "await", TIMEOUT, "Z", LOCK_WAITS, true),
    ROUTED(CONDITION, "awaitNanos", "J", "J", LOCK_WAITS, true),
    ROUTED(CONDITION, "awaitUninterruptibly", "", "V", LOCK_WAITS, false),
};

/* kilim.ReentrantLock belongs to the task already. The JDK's are known by name, which spares opening the JDK. */
static bool is_thread_lock(struct hierarchy *hierarchy, struct slice class_name)
{
    if (slice_starts_with(class_name, SLICE("java/")))
        return slice_starts_with(class_name, SLICE(LOCKS_PACKAGE)) && slice_ends_with(class_name, SLICE("Lock"));
    if (class_name.size == 0 || class_name.at[0] == '[' || slice_equals(class_name, SLICE("kilim/ReentrantLock")))
        return false;
    struct class_node *node = hierarchy_find(hierarchy, class_name);
    hierarchy_link(hierarchy, node);
    return class_implements(node, SLICE(LOCK));
}

const struct lock_method *lock_method_at(struct hierarchy *hierarchy, const struct pool *pool, unsigned index)
{
    if (pool_tag(pool, index) != CONSTANT_METHOD && pool_tag(pool, index) != CONSTANT_INTERFACE_METHOD)
        return NULL;
    const uint8_t *name_and_type = pool_entry(pool, load_u2(pool->entries[index] + 3), CONSTANT_NAME_AND_TYPE);
    struct slice name = pool_utf8(pool, load_u2(name_and_type));
    for (const struct lock_method *method = METHODS; method < METHODS + sizeof METHODS / sizeof *METHODS; method++) {
        const struct member_ref *original = &method->original;
        if (!slice_equals(name, original->name))
            continue;
        struct member_ref callee = pool_member(pool, index);
        if (slice_equals(callee.descriptor, original->descriptor) &&
            (slice_equals(callee.owner, original->owner) ||
             (slice_equals(original->owner, SLICE(LOCK)) && is_thread_lock(hierarchy, callee.owner))))
            return method;
    }
    return NULL;
}

bool is_method_of_lock(struct hierarchy *hierarchy, const struct class_file *file, const struct member *method)
{
    struct slice name = pool_utf8(&file->pool, method->name);
    for (const struct lock_method *known = METHODS; known < METHODS + sizeof METHODS / sizeof *METHODS; known++)
        if (slice_equals(known->original.owner, SLICE(LOCK)) && slice_equals(known->original.name, name) &&
            slice_equals(known->original.descriptor, pool_utf8(&file->pool, method->descriptor)))
            return is_thread_lock(hierarchy, file->name);
    return false;
}
