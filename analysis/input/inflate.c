#include "analysis/input/inflate.h"

bool inflate_bytes(struct job *job, inflate_format *format, size_t size, struct slice *bytes)
{
    char *inflated = arena_alloc_raw(&job->class_arena, size, 1);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        job_out_of_memory(job);
    enum libdeflate_result result = format(inflater, bytes->at, bytes->size, inflated, size, NULL);
    libdeflate_free_decompressor(inflater);
    *bytes = (struct slice){inflated, size};
    return result == LIBDEFLATE_SUCCESS;
}
