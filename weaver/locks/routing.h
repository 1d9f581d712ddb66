/* Routes the calls that plain code makes of the JDK's locks through Weft's runtime, which must also see a lock that a
 * helper takes or releases for a task.
 *
 * A call becomes an invokestatic of the same length, so no offset, frame or member changes. This works on a finished
 * class, so the hashes in the table for saving are those of the code as it was compiled. */
#ifndef WEFT_WEAVER_LOCKS_ROUTING_H
#define WEFT_WEAVER_LOCKS_ROUTING_H

#include "analysis/classfile/class_file.h"
#include "analysis/hierarchy/hierarchy.h"

struct routed_class {
    struct slice bytes;         /* in the class arena; empty if nothing needs routing */
    LIST(uint64_t) method_keys; /* of the methods with a call or a reference that was routed */
};

/* Whether the pool names a method to route, and the class can call a runtime that has what stands for it. The class
 * must be the hierarchy's focus. May unwind, as may the next. */
bool locks_may_need_routing(struct hierarchy *hierarchy, const struct class_file *file);

/* Unless the class `is_woven`, a method that leaves every lock as it found it keeps its calls: see balance.h. */
struct routed_class route_locks(struct hierarchy *hierarchy, struct slice bytes, bool is_woven);

/* Whether route_locks() has changed this class. Never unwinds. */
bool locks_were_routed(const struct class_file *file);

#endif
