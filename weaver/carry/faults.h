/* Tells the user which saves cannot go on, why, and through remedies.h what to do. One message covers all the versions
 * and copies that have one fault. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_FAULTS_H
#define WEFT_WEAVER_CARRY_FAULTS_H

#include "weaver/carry/check.h"

void faults_report(struct check *check, const struct lineage *lineage);

#endif
