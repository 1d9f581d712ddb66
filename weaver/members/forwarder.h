/* Forwarders: twins that only call their plain form. */
#ifndef WEFT_WEAVER_MEMBERS_FORWARDER_H
#define WEFT_WEAVER_MEMBERS_FORWARDER_H

#include "analysis/classfile/types.h"
#include "analysis/survey/survey.h"

/* May unwind. */
void add_forwarder(struct survey *survey, struct type_table *types, const struct forwarder *forwarder);

#endif
