/* Reads lib/modules, the image that holds the classes of JDK 9 and later. Numbers are in the machine's byte order.
 *
 *     header | redirects | location offsets | locations | strings | resources
 *
 * The first two tables are a perfect hash from "/java.base/java/util/List.class" to a location: a list of attributes
 * that spell the name again and say where the resource lies. "/packages/java.util" lists that package's modules. */
#ifndef WEFT_ANALYSIS_INPUT_JIMAGE_H
#define WEFT_ANALYSIS_INPUT_JIMAGE_H

#include "support/job.h"

struct jimage {
    const char *path; /* for messages */
    uint32_t table_length;
    struct slice redirects, offsets, locations, strings, resources;
};

/* The result borrows the path and the bytes. Here and below, a corrupt image unwinds. */
struct jimage jimage_open(struct job *job, const char *path, struct slice bytes);

/* Reads a file such as "java/util/List.class" from a module. The bytes are in the image or the job's class arena. */
bool jimage_read(struct job *job, const struct jimage *image, struct slice module, struct slice path,
                 struct slice *bytes);

/* The same from whichever module holds the file, whose name is then a slice of the image. */
bool jimage_find(struct job *job, const struct jimage *image, struct slice path, struct slice *module,
                 struct slice *bytes);

#endif
