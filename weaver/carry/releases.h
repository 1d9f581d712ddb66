/* Checks a class against the record of releases, and gives it the table that carries their saves.
 *
 * The check reads only the record and the class's description, which a woven class keeps in its attribute WeftSaves.
 * So such a class can be checked again, and recorded, without its source. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_RELEASES_H
#define WEFT_WEAVER_CARRY_RELEASES_H

#include "weaver/carry/verdict.h"
#include "weaver/context/class_weaver.h"

/* For a class that is being woven with a description. Call it when description_finish() may be called. */
void releases_attach(struct class_weaver *weaver, const struct record *record, struct verdict *verdict);

/* For any other class. True if it has changed the file. */
bool releases_update(const struct survey *survey, const struct record *record, struct verdict *verdict);

#endif
