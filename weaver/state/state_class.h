/* Binds the shapes of a plan to state classes, and generates those that the runtime lacks.
 *
 * They go in the woven class's own package, since a jar that is signed, sealed or a module cannot add to package kilim.
 * If their fields have exact types, a hash of those is in the name. Classes that Kilim wove share one set in package
 * kilim, so for its runtime that is where they go if they can.
 *
 * Each jar that Kilim wove has some of that set, and they may hide those of Weft's runtime. So a class that has such a
 * jar in view brings its own, and the runtime's code always does. One of an older protocol is avoided likewise. */
#ifndef WEFT_WEAVER_STATE_STATE_CLASS_H
#define WEFT_WEAVER_STATE_STATE_CLASS_H

#include "analysis/survey/survey.h"
#include "weaver/generated/generated.h"
#include "weaver/state/state_use.h"

#define LOCAL_STATE_PREFIX "$S_"

/* Those that one woven class uses, in the class arena. */
struct state_binder {
    const struct survey *survey;
    struct generated_cache *cache;
    struct generated_classes *generated; /* gets those that the class must bring with it */
    LIST(struct state_use *) uses;
};

/* Finds or makes the class for a shape. May unwind. */
struct state_use *state_bind(struct state_binder *binder, const struct shape *shape);

/* The class kilim/S_..., for `weft --state-classes`. May unwind. */
struct generated_class state_class_shared(struct generated_cache *cache, const struct hierarchy *hierarchy,
                                          const struct shape *shape);

#endif
