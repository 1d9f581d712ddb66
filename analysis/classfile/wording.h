/* Names as a Java programmer writes them, for diagnostics. Results are UTF-8 with no control characters, and live in
 * the job's class arena. */
#ifndef WEFT_ANALYSIS_CLASSFILE_WORDING_H
#define WEFT_ANALYSIS_CLASSFILE_WORDING_H

#include "support/job.h"

/* Any name from a class file. */
const char *wording_text(struct job *job, struct slice text);

/* "shop.Cart" */
const char *wording_full_class(struct job *job, struct slice name);

/* "Cart" */
const char *wording_class(struct job *job, struct slice name);

/* "Cart.add(String, int[])" */
const char *wording_method(struct job *job, struct slice owner, struct slice name, struct slice descriptor);

#endif
