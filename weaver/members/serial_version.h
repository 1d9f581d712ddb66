/* New members would change a class's default serialVersionUID, and stored objects would stop loading. So a class that
 * declares none gets the value that its unwoven form had (Java Object Serialization Specification, 4.6).
 * A class whose field of that name does not count as a version is refused. */
#ifndef WEFT_WEAVER_MEMBERS_SERIAL_VERSION_H
#define WEFT_WEAVER_MEMBERS_SERIAL_VERSION_H

#include "analysis/survey/survey.h"

/* Call it before any member changes. May unwind. */
void pin_serial_version(const struct survey *survey);

/* The one that a serialisable class declares, or else its default. It is 0 if code computes it. May unwind. */
int64_t serial_version_of(const struct class_file *file);

#endif
