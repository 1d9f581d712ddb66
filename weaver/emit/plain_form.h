/* The code that a plain form is left with once its own has moved to the twin. It calls the twin on a fiber whose pauses
 * block the thread. On Kilim's runtime, which has no such fiber, it throws. */
#ifndef WEFT_WEAVER_EMIT_PLAIN_FORM_H
#define WEFT_WEAVER_EMIT_PLAIN_FORM_H

#include "weaver/context/class_weaver.h"

/* May unwind. */
void replace_plain_form(struct class_weaver *weaver, struct member *method);

#endif
