/* The class WeftProtocol3, which only a recent runtime has. Woven code does without it on any other. */
#ifndef WEFT_ANALYSIS_HIERARCHY_THIRD_PROTOCOL_H
#define WEFT_ANALYSIS_HIERARCHY_THIRD_PROTOCOL_H

#include "analysis/hierarchy/hierarchy.h"

/* Whether the hierarchy's focus is woven for a runtime that has the class, and is no part of it. May unwind. */
bool may_call_third_protocol(const struct hierarchy *hierarchy);

#endif
