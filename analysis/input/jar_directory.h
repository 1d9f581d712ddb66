/* The outline of a jar: where the archive starts, and the names in its central directory. libzip tells neither the
 * first, nor the second without building every entry, and of two entries with one name it finds the first where the
 * JVM finds the last. Entries are numbered as libzip numbers them. */
#ifndef WEFT_ANALYSIS_INPUT_JAR_DIRECTORY_H
#define WEFT_ANALYSIS_INPUT_JAR_DIRECTORY_H

#include "support/job.h"

#define JAR_NO_ENTRY SIZE_MAX

struct jar_directory {
    size_t base;          /* the position in the file that the archive's offsets count from */
    size_t script_size;   /* what precedes the first entry; not less than `base` */
    struct slice entries; /* from `base` up to the records */
    struct slice records;
    size_t count;
    uint32_t *record_offsets;
    uint32_t *table; /* open addressing by name; an index plus one, or 0 */
    size_t table_mask;
};

/* Whether the bytes end as a zip archive does. */
bool jar_directory_is_present(struct slice bytes);

/* The result points into `bytes` and `arena`. Unwinds, naming `path`, if the directory is missing or corrupt. */
struct jar_directory jar_directory_read(struct job *job, struct arena *arena, const char *path, struct slice bytes);

struct slice jar_entry_name(const struct jar_directory *directory, size_t index);

/* The size that the entry claims to inflate to; UINT32_MAX stands for anything larger. */
uint32_t jar_entry_size(const struct jar_directory *directory, size_t index);

bool jar_entry_is_stored(const struct jar_directory *directory, size_t index);

/* An entry as it lies in a jar. */
struct packed_entry {
    struct slice data;
    size_t size; /* once inflated */
    uint32_t checksum;
    bool is_stored;
};

/* Points at an entry's data, if the entry is of the ordinary kind: stored or deflated, in the clear, in bounds and
 * with no ZIP64 field. Any other is for libzip to judge. */
bool jar_entry_locate(const struct jar_directory *directory, size_t index, struct packed_entry *entry);

/* The last entry with this name, or JAR_NO_ENTRY. */
size_t jar_entry_find(const struct jar_directory *directory, struct slice name);

#endif
