/* The table that tells the runtime where each recorded save goes on, so that it reads no file. Releases.java reads it.
 * It is the string constant $framesCarried, in the encodings of table_bits.h.
 *
 *     table    (1, version)..., 0, (1, lambda)..., 0, (1, body)..., 0
 *     version  digest of today's method (24 bits), the old hash (32 bits), 1 and the old shallow hash or else 0,
 *              (1, pause)..., 0
 *     pause    the old call, the new call, (1, a new slot, signed step to its old slot or to -1)..., 0
 *     lambda   old name, digest of its class and its descriptor (24 bits), new name, descriptor, kind of handle,
 *              count, the old position of each captured value
 *     body     the old hash of an anonymous class, and its new one (32 bits each)
 *
 * Slots are as in the stored form, and one that is not listed has stayed. The oldest version comes first. */
#ifndef WEFT_WEAVER_CARRY_CARRIED_H
#define WEFT_WEAVER_CARRY_CARRIED_H

#include "analysis/hierarchy/convention.h"
#include "weaver/carry/check.h"

#define CARRIED_NAME TABLE_NAME "Carried"

/* The table's text, which is empty if it has nothing to say. It adds to `count` the versions whose code is not today's.
 * May unwind. */
struct slice carried_table(const struct check *check, size_t *count);

#endif
