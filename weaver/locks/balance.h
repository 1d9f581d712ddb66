/* Shows that a method leaves every lock as it found it, whether it returns or throws.
 *
 * It follows every path, and counts takings less releases for each lock. A tryLock forks the path, and a later test of
 * its result follows suit. Two calls are on one lock if their receivers are the same value, or are reached from the
 * same value or static field by the same fields, readLock() and writeLock(). Reaching a lock, and a call on it that
 * cannot be interrupted, are taken not to throw. */
#ifndef WEFT_WEAVER_LOCKS_BALANCE_H
#define WEFT_WEAVER_LOCKS_BALANCE_H

#include "analysis/classfile/class_file.h"
#include "analysis/classfile/types.h"
#include "analysis/hierarchy/hierarchy.h"

/* False when in doubt, as for code that has no frames or cannot be analysed. The method must have code. May unwind. */
bool locks_are_balanced(struct hierarchy *hierarchy, struct type_table *types, const struct class_file *file,
                        const struct member *method);

#endif
