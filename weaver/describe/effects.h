/* Which calls of the JDK, and of compilers' own libraries, can be made at any time and any number of times. */
#ifndef WEFT_WEAVER_DESCRIBE_EFFECTS_H
#define WEFT_WEAVER_DESCRIBE_EFFECTS_H

#include "analysis/classfile/pool.h"

/* Whether it only gives its one argument or its receiver in another form, as boxing does. */
bool call_only_converts(struct member_ref callee);

bool call_has_no_effect(struct member_ref callee);

#endif
