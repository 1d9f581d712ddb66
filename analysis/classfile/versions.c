#include "analysis/classfile/versions.h"

#include "analysis/classfile/wording.h"

enum { VERSION_OF_RELEASE_0 = 44 };

static void note_version(struct job *job, void *context)
{
    struct place place = {job->input, 0};
    job_report(job, SEVERITY_NOTE, place, "it has class-file version %u, and this release knows those up to %d",
               *(const unsigned *)context, VERSION_NEWEST);
    job_report(job, SEVERITY_HELP, place, "upgrade Weft, or compile with '--release %d' or lower",
               VERSION_NEWEST - VERSION_OF_RELEASE_0);
}

bool version_try(struct job *job, unsigned major_version, void (*step)(struct job *job, void *context), void *context)
{
    if (job_try(job, step, context))
        return true;
    if (major_version > VERSION_NEWEST && !job->out_of_memory.message &&
        job->last_diagnostic->severity == SEVERITY_ERROR) /* it has no remedy yet */
        job_try(job, note_version, &major_version);
    return false;
}

static bool is_known_in_code(struct slice name)
{
    static const char *const KNOWN[] = {
        "LineNumberTable",
        "LocalVariableTable",
        "LocalVariableTypeTable",
        "StackMapTable",
        "RuntimeVisibleTypeAnnotations",
        "RuntimeInvisibleTypeAnnotations",
    };
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++)
        if (slice_equals(name, slice_of(KNOWN[i])))
            return true;
    return false;
}

void version_check_code(const struct class_file *file, const struct code *code)
{
    for (size_t i = 0; i < code->attributes.count && file->major_version > VERSION_NEWEST; i++) {
        struct slice name = pool_utf8(&file->pool, code->attributes.items[i].name);
        if (!is_known_in_code(name))
            job_fail(file->job, "a pausable method's code has the unknown attribute '%s'",
                     wording_text(file->job, name));
    }
}
