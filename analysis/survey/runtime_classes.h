/* Tells the runtime's own classes from users'. */
#ifndef WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H
#define WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H

#include "analysis/survey/survey.h"

/* Whether the focus is in one of the runtime's packages, and comes from where kilim.Fiber does. May unwind. */
bool is_part_of_runtime(struct hierarchy *hierarchy);

/* Whether it is woven for Weft's runtime, and is no part of that. May unwind. */
bool is_user_of_weft_runtime(struct hierarchy *hierarchy);

/* The same, and it has the runtime. A class with nothing pausable must not come to need one that it may lack. May
 * unwind. */
bool can_call_weft_runtime(struct hierarchy *hierarchy);

/* Whether the class with this name is nested in one that has pausable methods. May unwind. */
bool lies_in_pausable_class(struct hierarchy *hierarchy, struct slice name);

#endif
