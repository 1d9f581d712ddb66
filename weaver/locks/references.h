/* Points method references such as lock::unlock at the runtime. Only constants and bootstrap entries change, and the
 * code of the lambda deserialiser if one of them is serializable. */
#ifndef WEFT_WEAVER_LOCKS_REFERENCES_H
#define WEFT_WEAVER_LOCKS_REFERENCES_H

#include "analysis/classfile/class_file.h"
#include "analysis/classfile/types.h"
#include "analysis/hierarchy/hierarchy.h"

/* Returns, by pool index, which call sites it has changed. The array is in the class arena. May unwind. */
const bool *route_lock_references(struct hierarchy *hierarchy, struct type_table *types, struct class_file *file);

#endif
