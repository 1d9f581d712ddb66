/* Tells the runtime's own classes from users'. */
#ifndef WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H
#define WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H

#include "analysis/survey/survey.h"

/* Whether the focus is in one of the runtime's packages, and comes from where kilim.Fiber does. May unwind. */
bool is_part_of_runtime(struct hierarchy *hierarchy);

/* Whether it is woven for Weft's runtime, and is no part of that. May unwind. */
bool is_user_of_weft_runtime(struct hierarchy *hierarchy);

#endif
