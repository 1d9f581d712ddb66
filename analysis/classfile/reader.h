/* Reads big-endian numbers from a slice, and unwinds at its end. reader_take() holds the only bounds check. */
#ifndef WEFT_ANALYSIS_CLASSFILE_READER_H
#define WEFT_ANALYSIS_CLASSFILE_READER_H

#include "support/job.h"

struct reader {
    struct job *job;
    const char *what; /* for the message: "the class file" */
    struct slice bytes;
    size_t at;
};

static inline unsigned load_u2(const uint8_t *at)
{
    return (unsigned)at[0] << 8 | at[1];
}

static inline uint32_t load_u4(const uint8_t *at)
{
    return (uint32_t)load_u2(at) << 16 | load_u2(at + 2);
}

static inline const uint8_t *reader_take(struct reader *reader, size_t count)
{
    if (count > reader->bytes.size - reader->at)
        job_fail(reader->job, "%s ends early, at byte %zu", reader->what, reader->bytes.size);
    reader->at += count;
    return (const uint8_t *)reader->bytes.at + (reader->at - count);
}

static inline unsigned read_u1(struct reader *reader)
{
    return *reader_take(reader, 1);
}

static inline unsigned read_u2(struct reader *reader)
{
    return load_u2(reader_take(reader, 2));
}

static inline uint32_t read_u4(struct reader *reader)
{
    return load_u4(reader_take(reader, 4));
}

static inline struct slice read_slice(struct reader *reader, size_t count)
{
    return (struct slice){(const char *)reader_take(reader, count), count};
}

/* What has been read since position `start`. */
static inline struct slice reader_since(const struct reader *reader, size_t start)
{
    return slice_cut(reader->bytes, start, reader->at);
}

static inline bool reader_done(const struct reader *reader)
{
    return reader->at == reader->bytes.size;
}

#endif
