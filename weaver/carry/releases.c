#include "weaver/carry/releases.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/carry/carried.h"
#include "weaver/carry/orders.h"
#include "weaver/describe/description.h"

#define DESCRIPTION_ATTRIBUTE "WeftSaves"

static struct check check_new(const struct survey *survey, const struct record *record)
{
    struct job *job = survey->job;
    struct buffer class = {.arena = &job->class_arena};
    struct neighbours neighbours = {survey->hierarchy, .own.summary = survey->summary};
    words_add_name(&class, recorded_class_name(&neighbours));
    return (struct check){job,
                          &job->class_arena,
                          survey->hierarchy,
                          survey->summary,
                          record,
                          buffer_slice(&class),
                          .then = record_chapter(job, record, buffer_slice(&class))};
}

/* The pool index of a static field that the class declares or mentions, or 0. */
static unsigned find_field(struct class_file *file, struct slice owner, struct slice name)
{
    struct pool *pool = &file->pool;
    for (size_t i = 0; i < file->fields.count && slice_equals(owner, file->name); i++) {
        const struct member *field = &file->fields.items[i];
        if ((field->access & ACC_STATIC) && slice_equals(pool_utf8(pool, field->name), name))
            return pool_add_member_of(pool, CONSTANT_FIELD, file->this_class, field->name, field->descriptor);
    }
    for (size_t i = 0; i < file->methods.count; i++) {
        struct code code;
        if (!code_read(&code, file, &file->methods.items[i], &file->job->method_arena))
            continue;
        for (struct reader reader = code_reader(&code, file->job); !reader_done(&reader);) {
            struct insn insn = insn_read(&reader);
            if (insn.op == OP_GETSTATIC && slice_equals(pool_member(pool, (unsigned)insn.operand).name, name) &&
                slice_equals(pool_member(pool, (unsigned)insn.operand).owner, owner))
                return (unsigned)insn.operand;
        }
    }
    return 0;
}

/* A save may name a static field that today's code no longer has in hand at any pause. */
static void keep_statics(const struct check *check, struct class_weaver *weaver, const struct version *version,
                         const struct version *last)
{
    struct references *references = &weaver->tables->references;
    for (uint32_t i = 0; i < version->mark_count; i++) {
        if (last && i < last->mark_count && last->marks[i].key == version->marks[i].key)
            continue;
        for (struct slice rest = version->marks[i].options, word; option_take(&rest, SLICE("static="), &word);) {
            struct member_words parts = words_split_member(word);
            struct slice owner = words_decode(check->arena, parts.owner);
            struct slice name = words_decode(check->arena, parts.name);
            unsigned field = references_have_static(references, SLICE_JOIN(check->arena, owner, SLICE("."), name))
                                 ? 0
                                 : find_field(weaver->file, owner, name);
            if (field && field_type_is_reference(pool_member(weaver->pool, field).descriptor))
                references_keep_static(references, field);
        }
    }
}

static bool ignores(const void *context, struct slice name)
{
    return orders_ignore(context, name);
}

void releases_attach(struct class_weaver *weaver, const struct record *record, struct verdict *verdict)
{
    struct check check = check_new(weaver->survey, record);
    for (size_t i = 0; i < check.then.methods.count; i++) {
        const struct version *versions = check.then.methods.items[i].versions.items;
        for (size_t j = 0; j < check.then.methods.items[i].versions.count; j++)
            keep_statics(&check, weaver, &versions[j], j > 0 ? &versions[j - 1] : NULL);
    }
    struct slice description = description_finish(weaver->description, ignores, &check.then);
    attributes_add(&weaver->file->attributes, weaver->pool, SLICE(DESCRIPTION_ATTRIBUTE), description);
    tables_add_constant(weaver->file, CARRIED_NAME, verdict_reach(&check, weaver->file, description, verdict));
}

/* Takes the parts of the table out of the class, and joins them. */
static struct slice take_table(struct class_file *file)
{
    struct buffer text = {.arena = &file->job->class_arena};
    size_t kept = 0;
    for (size_t i = 0; i < file->fields.count; i++) {
        const struct member *field = &file->fields.items[i];
        const struct attribute *value = attributes_find(&field->attributes, &file->pool, SLICE("ConstantValue"));
        if (value && value->bytes.size == 2 &&
            slice_starts_with(pool_utf8(&file->pool, field->name), SLICE(CARRIED_NAME)))
            buffer_append(&text, pool_text(&file->pool, load_u2((const uint8_t *)value->bytes.at), CONSTANT_STRING));
        else
            file->fields.items[kept++] = *field;
    }
    file->fields.count = kept;
    return buffer_slice(&text);
}

bool releases_update(const struct survey *survey, const struct record *record, struct verdict *verdict)
{
    static const char LOST[] = "it was woven without --saves: compile it again";
    struct class_file *file = survey->file;
    struct check check = check_new(survey, record);
    const struct attribute *description = attributes_find(&file->attributes, &file->pool, SLICE(DESCRIPTION_ATTRIBUTE));
    if (!description && survey->summary->woven_for != RUNTIME_NONE) {
        if (orders_ignore(&check.then, SLICE("*")) || (survey->summary->access & ACC_SYNTHETIC) ||
            is_part_of_runtime(survey->hierarchy))
            return false;
        verdict->obstacle = LOST;
        if (check.then.methods.count > 0)
            job_report(check.job, SEVERITY_ERROR, summary_place(check.job, check.summary, 0),
                       "'%s' cannot be checked against %s, since %s", wording_full_class(check.job, file->name),
                       record->path, LOST);
        return false;
    }
    struct slice table = verdict_reach(&check, file, description ? description->bytes : SLICE(""), verdict);
    if (!description || check.job->error_count > 0 || slice_equals(table, take_table(file)))
        return false;
    tables_add_constant(file, CARRIED_NAME, table);
    return true;
}
