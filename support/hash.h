/* uthash, made to report a failed allocation where it would exit. Include this header, never <uthash.h>.
 * After a HASH_ADD, HASH_ADDED() says whether the item went in. */
#ifndef WEFT_SUPPORT_HASH_H
#define WEFT_SUPPORT_HASH_H

#include "support/slice.h"

#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(key, length, hash)                                                                               \
    ((hash) = (unsigned)slice_hash((struct slice){(const char *)(key), (length)}, 0))
#include <uthash.h>

#define HASH_ADDED(item) ((item)->hh.tbl != NULL)

#endif
