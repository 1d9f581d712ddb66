/* Makes each pausable lambda implement its interface's twin. Only the constant pool changes: the call site gets a new
 * bootstrap entry, with the Fiber added to every descriptor and a companion among the interfaces. */
#ifndef WEFT_WEAVER_LAMBDA_LAMBDA_H
#define WEFT_WEAVER_LAMBDA_LAMBDA_H

#include "weaver/context/class_weaver.h"

/* Points each pausable lambda at a twin. May unwind. */
void rewrite_lambdas(struct class_weaver *weaver);

#endif
