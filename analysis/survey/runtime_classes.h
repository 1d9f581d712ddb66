/* Tells the runtime's own classes from users'. */
#ifndef WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H
#define WEFT_ANALYSIS_SURVEY_RUNTIME_CLASSES_H

#include "analysis/survey/survey.h"

/* Whether the surveyed class is in one of the runtime's packages, and comes from where kilim.Fiber does. May unwind. */
bool is_part_of_runtime(const struct survey *survey);

#endif
