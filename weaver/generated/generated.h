/* Classes that the weaver makes for woven ones to use. Equal names mean equal bytes, so each is made once. */
#ifndef WEFT_WEAVER_GENERATED_GENERATED_H
#define WEFT_WEAVER_GENERATED_GENERATED_H

#include "analysis/hierarchy/hierarchy.h"

struct generated_class {
    struct slice name; /* in internal form */
    struct slice bytes;
};

/* Those that one thread has met. They last as long as its job. Start it zeroed. */
struct generated_cache {
    struct cached_class *classes;
};

/* Those that must be in place before one woven class is, in the class arena. */
struct generated_classes {
    struct generated_class *items;
    size_t count, capacity;
};

/* Whether the runtime ships the class with this name. The source is asked once. May unwind. */
bool generated_is_shipped(struct generated_cache *cache, const struct hierarchy *hierarchy, struct slice name);

/* The class with this name. If its bytes are empty, the caller makes them, in the lasting arena. May unwind. */
struct generated_class *generated_find(struct generated_cache *cache, struct job *job, struct slice name);

void generated_release(struct generated_cache *cache);

#endif
