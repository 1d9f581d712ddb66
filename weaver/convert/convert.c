#include "weaver/convert/convert.h"

#include "analysis/hierarchy/kilim_members.h"
#include "weaver/convert/fold.h"
#include "weaver/convert/handler_order.h"
#include "weaver/convert/lambdas.h"
#include "weaver/convert/leftovers.h"
#include "weaver/convert/rebuild.h"
#include "weaver/members/serial_version.h"

static void find_shims(struct unweaver *unweaver)
{
    const struct class_file *file = unweaver->file;
    for (size_t i = 0; i < file->methods.count; i++)
        if (is_kilims_shim(file, &file->methods.items[i]))
            *LIST_ADD(&unweaver->job->class_arena, unweaver->shims) = file->methods.items[i];
}

/* Objects that users have stored were written by the class as Kilim wove it. */
static void keep_serial_version(const struct unweaver *unweaver)
{
    struct class_file *file = unweaver->file;
    struct hierarchy *hierarchy = unweaver->hierarchy;
    struct survey survey = {.job = file->job, .hierarchy = hierarchy, .file = file, .node = hierarchy->focus};
    pin_serial_version(&survey);
}

static void restore_code(struct unweaver *unweaver, struct member *plain, const struct member *twin)
{
    struct flow flow;
    arena_reset(&unweaver->job->method_arena);
    flow_read(&flow, &unweaver->types, unweaver->file, twin);
    restore_handler_order(&flow);
    fold_twin(unweaver, &flow);
    rebuild_code(unweaver, &flow, plain);
}

struct slice convert_to_unwoven(struct hierarchy *hierarchy, const struct class_summary *summary, struct slice bytes)
{
    struct class_file file;
    struct unweaver unweaver = {.job = hierarchy->job, .hierarchy = hierarchy, .file = &file};
    class_file_read(&file, hierarchy->job, bytes);
    hierarchy_scan(hierarchy, hierarchy_focus(hierarchy, summary->unwoven));
    type_table_init(&unweaver.types, &file.pool);
    bootstraps_read(&unweaver.bootstraps, &file);
    find_shims(&unweaver);

    keep_serial_version(&unweaver);
    const struct member **twins = kilim_members_remove(&file);
    for (size_t i = 0; i < file.methods.count; i++)
        if (twins[i])
            restore_code(&unweaver, &file.methods.items[i], twins[i]);
    unweave_lambdas(&unweaver);
    blank_leftovers(&unweaver);
    return class_file_write(&file);
}
