/* Makes summaries from class files. */
#ifndef WEFT_ANALYSIS_HIERARCHY_SUMMARY_READER_H
#define WEFT_ANALYSIS_HIERARCHY_SUMMARY_READER_H

#include "analysis/hierarchy/summary.h"

/* Reads a class file. The result is one block that does not point into `bytes`: free() it.
 * Uses the job's class arena as scratch. Unwinds, naming `job->input`, if the class is malformed. */
struct class_summary *summary_read(struct job *job, struct slice bytes, const struct origin *origin);

/* Reads a module-info.class into `origin`, with the names in `arena`. Unwinds if it is malformed. */
void summary_read_module(struct job *job, struct slice bytes, struct arena *arena, struct origin *origin);

#endif
