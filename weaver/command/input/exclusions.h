/* The patterns of -x. Once they are compiled, any thread may match. */
#ifndef WEFT_WEAVER_COMMAND_INPUT_EXCLUSIONS_H
#define WEFT_WEAVER_COMMAND_INPUT_EXCLUSIONS_H

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "weaver/command/process/argfile.h"

struct exclusion {
    const char *pattern;
    pcre2_code *code;
};

typedef LIST(struct exclusion) exclusion_list;

/* Unwinds if a pattern is malformed; release the list all the same. */
void exclusions_compile(struct job *job, exclusion_list *exclusions, argument_list patterns);
void exclusions_release(exclusion_list *exclusions);

/* Whether a pattern has a match in the path, or in the dotted name of the class whose own path is `class_path`. */
bool exclusions_match(struct job *job, const exclusion_list *exclusions, struct slice path, struct slice class_path);

#endif
