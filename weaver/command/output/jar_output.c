#include "weaver/command/output/jar_output.h"

#include "analysis/input/limits.h"
#include "weaver/command/output/leftovers.h"
#include "weaver/command/output/writing.h"

static struct slice own_name(const struct input *input)
{
    return path_name(slice_of(input->path));
}

/* Where case is ignored, one jar's name in the folder may be that of another input. */
static void spare_other_inputs(struct job *job, const struct inputs *inputs, const char *folder)
{
    for (const struct input *input = inputs->items; input < inputs->items + inputs->count; input++) {
        struct file_status old;
        if (platform_link_status(path_join(&job->class_arena, folder, own_name(input)), &old) != 0 ||
            file_is_same(&old, &input->status))
            continue;
        for (const struct input *other = inputs->items; other < inputs->items + inputs->count; other++)
            if (file_is_same(&old, &other->status))
                job_fail(job, "'%s' and '%s' would get the same name in '%s'", other->path, input->path, folder);
    }
}

struct jar_target jar_output_target(struct job *job, const struct inputs *inputs, const char *path)
{
    for (const struct input *input = inputs->items; input < inputs->items + inputs->count; input++) {
        if (!input->container.is_jar)
            job_fail(job, "-o takes jars, and '%s' is not one: use -d for classes and folders", input->path);
        for (const struct input *other = inputs->items; other < input; other++)
            if (slice_equals(own_name(other), own_name(input)))
                job_fail(job, "'%s' and '%s' would get the same name in '%s'", other->path, input->path, path);
    }
    struct slice name = path_name(slice_of(path));
    struct slice folder = path_folder(slice_of(path));
    enum file_kind kind = file_kind_at(path);
    bool exists = kind != FILE_ABSENT;
    if (kind == FILE_FOLDER)
        spare_other_inputs(job, inputs, path);
    if (exists ? kind == FILE_FOLDER : name.size == 0)
        return (struct jar_target){path, NULL};
    if (inputs->count == 1)
        return (struct jar_target){folder.size == 0 ? "." : arena_text(&job->lasting_arena, folder), name.at};
    if (exists || path_has_extension(name, ".jar"))
        job_fail(job, "with several jars -o names a folder, and '%s' is the name of a file", path);
    return (struct jar_target){path, NULL};
}

struct jar_edit jar_output_edit(struct job *job, struct libdeflate_compressor **deflater, struct input *input,
                                const char *name, struct slice bytes)
{
    struct jar *jar = &input->container.jar;
    struct jar_edit edit = {.index = jar_find(job, jar, slice_of(name)), .name = name};
    bool stored = edit.index != JAR_NO_ENTRY && jar_entry_at(job, jar, edit.index).is_stored;
    edit.contents = jar_pack(job, deflater, bytes, stored);
    return edit;
}

static void remove_entry(struct job *job, struct jar *jar, const char *name, jar_edit_list *edits)
{
    size_t last = jar_find(job, jar, slice_of(name));
    for (size_t i = jar->last_namesakes ? 0 : last; last != JAR_NO_ENTRY && i <= last; i++)
        if (slice_equals(jar_entry_at(job, jar, i).name, slice_of(name)))
            *LIST_ADD(&job->class_arena, *edits) = (struct jar_edit){.index = i, .name = name, .deletes = true};
}

static size_t count_under(file_list paths, struct slice folder)
{
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        count += slice_starts_with(slice_of(paths.items[i]), folder);
    return count;
}

void jar_output_withdraw(struct job *job, struct input *input, jar_edit_list *edits, file_list obsolete,
                         file_list needed, bool knows_all_needs)
{
    struct arena *arena = &job->class_arena;
    struct jar *jar = &input->container.jar;
    file_list names = {0};
    for (size_t i = 0; i < jar->count; i++)
        *LIST_ADD(arena, names) = jar_entry_at(job, jar, i).name.at;
    for (size_t i = 0; i < obsolete.count; i++)
        remove_entry(job, jar, obsolete.items[i], edits);
    if (obsolete.count > 0) { /* they all lie in a folder kilim/, which may have an entry too */
        struct slice folder = path_folder(slice_of(obsolete.items[0]));
        if (count_under(names, folder) == count_under(obsolete, folder) + 1 && count_under(needed, folder) == 0)
            remove_entry(job, jar, arena_text(arena, folder), edits);
    }
    if (!knows_all_needs)
        return;
    for (size_t i = 0; i < edits->count; i++)
        *LIST_ADD(arena, needed) = edits->items[i].name;
    file_list leftovers = leftovers_find(job, &input->container, names, needed);
    for (size_t i = 0; i < leftovers.count; i++)
        remove_entry(job, jar, leftovers.items[i], edits);
}

static void drop_signature(struct job *job, struct libdeflate_compressor **deflater, struct input *input,
                           jar_edit_list *edits)
{
    struct jar *jar = &input->container.jar;
    for (size_t i = 0; i < jar->count; i++)
        if (layout_is_signature(jar_entry_at(job, jar, i).name))
            *LIST_ADD(&job->class_arena, *edits) = (struct jar_edit){.index = i, .deletes = true};
    if (jar->manifest != JAR_NO_ENTRY) {
        struct slice text =
            manifest_without_digests(&job->class_arena, jar_read(job, jar, jar->manifest, LIMIT_TEXT_MIB));
        struct jar_edit edit =
            jar_output_edit(job, deflater, input, jar_entry_at(job, jar, jar->manifest).name.at, text);
        *LIST_ADD(&job->class_arena, *edits) = edit;
    }
    struct place place = {input->path, 0};
    job_report(job, SEVERITY_WARNING, place, "weaving voids the jar's signature, so the woven jar has none");
    job_report(job, SEVERITY_HELP, place, "sign the woven jar with jarsigner, if it needs a signature");
}

struct staged_jar {
    struct input *input;
    jar_edit_list edits;
    struct destination destination;
    platform_file file;
    const char *path;
    struct slice old_bytes, new_bytes;
};

static void write_jar(struct job *job, void *context)
{
    struct staged_jar *staged = context;
    const struct destination *destination = &staged->destination;
    jar_write(job, &staged->input->container.jar, staged->edits.items, staged->edits.count, staged->file,
              destination->path);
    /* The input is about to be replaced, so no power cut may take the new jar too. */
    int error = file_is_same(&destination->status, &staged->input->status) ? platform_flush(staged->file) : 0;
    if (error)
        file_fail_errno(job, destination->path, "write the jar", error);
}

static void map_both(struct job *job, void *context)
{
    struct staged_jar *staged = context;
    staged->old_bytes = file_map(job, staged->destination.path);
    staged->new_bytes = file_map(job, staged->path);
}

static bool is_up_to_date(struct job *job, struct staged_jar *staged)
{
    bool mapped = job_try(job, map_both, staged);
    bool is_same = slice_equals(staged->old_bytes, staged->new_bytes);
    file_unmap(&staged->old_bytes);
    file_unmap(&staged->new_bytes);
    if (!mapped)
        job_unwind(job);
    return is_same;
}

void jar_output_put(struct job *job, struct libdeflate_compressor **deflater, struct staging *staging,
                    struct jar_target target, struct input *input, jar_edit_list edits, bool force)
{
    if (edits.count > 0 && input->is_signed)
        drop_signature(job, deflater, input, &edits);
    const char *name = target.name ? target.name : own_name(input).at;
    const char *followed = target.name ? path_join(&job->class_arena, target.folder, slice_of(name)) : input->path;
    struct staged_jar staged = {
        .input = input, .edits = edits, .destination = staging_look(job, staging, name, followed)};
    bool may_stay = staged.destination.exists && !force;
    if (may_stay && edits.count == 0 && file_is_same(&staged.destination.status, &input->status))
        return;

    unsigned mode = FILE_MODE | (input->status.permissions & 0111); /* a jar behind a launch script stays executable */
    staged.file = staging_create(job, staging, &staged.destination, mode);
    bool written = job_try(job, write_jar, &staged);
    file_evict(input->container.mapping);
    int error = platform_close(staged.file);
    if (error && written)
        file_fail_errno(job, staged.destination.path, "write the jar", error);
    if (!written)
        job_unwind(job);
    staged.path = staging_path(&job->class_arena, staging, name);
    if (!may_stay || !is_up_to_date(job, &staged))
        staging_add(job, staging, &staged.destination, CHANGE_WRITE);
}
