/* Finds the calls by which one of a Lock's methods takes or releases that same lock, as when lock() loops on
 * tryLock(). The runtime counts the call that led there, so it must not count these as well. */
#ifndef WEFT_WEAVER_LOCKS_OWN_CALLS_H
#define WEFT_WEAVER_LOCKS_OWN_CALLS_H

#include "analysis/classfile/class_file.h"
#include "analysis/classfile/types.h"
#include "analysis/hierarchy/hierarchy.h"

/* A flag for each offset in the method's code, in the method arena. Null if it is no such method, or cannot be
 * analysed. The method must have code. May unwind. */
const bool *find_own_lock_calls(struct hierarchy *hierarchy, struct type_table *types, const struct class_file *file,
                                const struct member *method);

#endif
