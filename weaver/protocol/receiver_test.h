/* The method that a virtual call asks about its receiver. Weft's runtime has it. For Kilim's, the class that answers is
 * copied into the woven class's package; the build compiles it from Receivers.java. */
#ifndef WEFT_WEAVER_PROTOCOL_RECEIVER_TEST_H
#define WEFT_WEAVER_PROTOCOL_RECEIVER_TEST_H

#include "analysis/survey/survey.h"
#include "weaver/generated/generated.h"

/* Its index in the surveyed class's pool. May add to `generated`, and may unwind. */
unsigned receiver_test_add(const struct survey *survey, struct generated_cache *cache,
                           struct generated_classes *generated);

#endif
