/* What one class needs: which methods to weave, which twins to add, which lambdas to rewrite, and which rules it
 * breaks. A survey reads code but does no dataflow. It lives in the job's class arena, and all of it may unwind. */
#ifndef WEFT_ANALYSIS_SURVEY_SURVEY_H
#define WEFT_ANALYSIS_SURVEY_SURVEY_H

#include "analysis/survey/callees.h"
#include "analysis/survey/findings.h"
#include "analysis/survey/overrides.h"
#include "analysis/survey/refusals.h"
#include "analysis/survey/subjects.h"

/* Surveys a class, and reports every rule that it breaks. False if there is nothing to weave, which most classes
 * show from their pool alone; their `methods` stay null unless the survey is `thorough`. */
bool survey_class(struct survey *survey, struct hierarchy *hierarchy, const struct class_summary *summary,
                  struct class_file *file, bool thorough);

/* javac 8 and ecj name a lambda's body as the method that encloses such a class, and reflection then looks for it. */
bool survey_has_local_class(const struct survey *survey);

#endif
