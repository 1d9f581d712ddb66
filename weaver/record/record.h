/* The record of releases: the text that holds each version of each method that a save can pause in. Reading it only
 * finds where each class's lines are, so that the thread that weaves a class can parse them. A record never changes,
 * and threads share it. Every function here may unwind. */
#ifndef WEFT_WEAVER_RECORD_RECORD_H
#define WEFT_WEAVER_RECORD_RECORD_H

#include "weaver/record/chapter.h"

/* Lines in a row that speak of one class. */
struct passage {
    struct slice class; /* as a word */
    struct slice text;
    unsigned line;
};

struct record {
    const char *path;
    struct slice text;
    LIST(struct passage) passages; /* by class, and then by line */
};

/* It borrows the path and the text, and lives in the job's lasting arena. */
struct record *record_read(struct job *job, const char *path, struct slice text);

/* Parses all of it, and unwinds at a broken line. It resets the job's class arena as it goes. */
void record_validate(struct job *job, const struct record *record);

/* What it says of the class with this word for a name. That may be nothing. */
struct chapter record_chapter(struct job *job, const struct record *record, struct slice class);

/* Whether it has any line for the class with this name. */
bool record_has_class(struct job *job, const struct record *record, struct slice name);

/* Whole lines for a record. They go after the line that `after` lies in, or else where their class belongs. */
struct addition {
    struct slice class, text;
    const char *after;
};

/* The record's text with these, in the job's class arena. It sorts them. */
struct slice record_with(struct job *job, const struct record *record, struct addition *additions, size_t count);

#endif
