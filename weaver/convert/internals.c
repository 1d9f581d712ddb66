#include "weaver/convert/internals.h"

#include "analysis/classfile/code.h"
#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/resolution.h"

/* Each name has a space on both sides. */
struct internals {
    const char *owner, *names;
};

static const struct internals FRAME_PROTOCOL[] = {
    {FIBER, " pc curState down up upEx getCallee setCallee getState setState wrongPC "},
    {STATE, " self "},
    {0},
};

/* A summary lists no fields, so these cannot be looked up. */
static const struct internals MISSING_FIELDS[] = {
    {TASK, " timer running "},
    {"kilim/AffineScheduler", " count index exes timerService "},
    {FIBER, " NOT_PAUSING__HAS_STATE NOT_PAUSING__NO_STATE PAUSING__HAS_STATE PAUSING__NO_STATE "},
    {"kilim/RingQueue", " elements icons iprod maxSize size "},
    {"kilim/http/HttpRequest", " iread queryStringRange uriFragmentRange versionRange valueRanges CR LF "},
    {"kilim/http/HttpResponse", " byteCache gmtdf CRLF FIELD_SEP F_DATE F_SERVER PROTOCOL "},
    {"kilim/timerservice/Timer", " onQueue onHeap index "},
    {"kilim/timerservice/TimerService", " defaultExec "},
    {0},
};

/* Those of Kilim's jar. The others, and WeavingClassLoader, are for weft-tools.jar, which need not be in view. */
static const char RUNTIME_PACKAGES[] = " kilim/ kilim/concurrent/ kilim/http/ kilim/mirrors/ kilim/nio/ kilim/plugins/ "
                                       "kilim/support/ kilim/timerservice/ ";

static bool has_word(struct job *job, const char *words, struct slice word)
{
    return strstr(words, arena_format(&job->class_arena, " %.*s ", SLICE_ARGS(word))) != NULL;
}

static bool is_listed(struct job *job, const struct internals *list, struct member_ref ref)
{
    for (; list->owner; list++)
        if (slice_equals(ref.owner, slice_of(list->owner)))
            return has_word(job, list->names, ref.name);
    return false;
}

static bool is_kilims_class(struct job *job, struct slice name)
{
    return slice_starts_with(name, SLICE("kilim/")) && has_word(job, RUNTIME_PACKAGES, class_name_package(name)) &&
           !slice_starts_with(name, SLICE("kilim/WeavingClassLoader"));
}

/* The class itself or its nearest superclass that is one of the runtime's, or null. */
static struct class_node *runtime_part(struct hierarchy *hierarchy, struct slice name)
{
    struct class_node *node = hierarchy_find_scanned(hierarchy, name);
    for (unsigned depth = 0; node && !is_kilims_class(hierarchy->job, node->name); depth++)
        node = node->summary && depth < MAX_HIERARCHY_DEPTH
                   ? hierarchy_find_scanned(hierarchy, node->summary->super_name)
                   : NULL;
    return node;
}

static bool declares_field(const struct class_file *file, struct slice name)
{
    for (size_t i = 0; i < file->fields.count; i++)
        if (slice_equals(pool_utf8(&file->pool, file->fields.items[i].name), name))
            return true;
    return false;
}

static bool is_missing_method(struct hierarchy *hierarchy, struct member_ref ref)
{
    if (descriptor_is_twin(ref.descriptor)) {
        struct slice plain = descriptor_to_plain(&hierarchy->job->class_arena, ref.descriptor);
        if (resolve_call(hierarchy, ref.owner, method_key(ref.name, plain)).kind != CALLEE_PLAIN)
            return false;
    }
    return callee_is_absent(resolve_declaration(hierarchy, ref.owner, method_key(ref.name, ref.descriptor)));
}

/* If it is missing, the reference's owner becomes the runtime's class: javac names a subclass for what it inherits. */
static bool is_missing(struct hierarchy *hierarchy, const struct class_file *file, struct member_ref *ref)
{
    const struct class_node *part = runtime_part(hierarchy, ref->owner);
    if (!part || (!part->summary && !slice_equals(part->name, ref->owner)))
        return false;
    if (!part->summary || slice_starts_with(part->name, SLICE(STATE_CLASS_PREFIX)))
        return true;
    struct member_ref named = *ref;
    ref->owner = part->name;
    if (ref->tag != CONSTANT_FIELD)
        return is_missing_method(hierarchy, named);
    bool inherits_directly = slice_equals(named.owner, file->name) && !declares_field(file, ref->name) &&
                             slice_equals(hierarchy->focus->summary->super_name, part->name);
    return (inherits_directly || slice_equals(named.owner, part->name)) &&
           is_listed(hierarchy->job, MISSING_FIELDS, *ref);
}

/* The line of the first instruction that uses this pool entry, or 0. */
static unsigned line_of_use(const struct class_file *file, unsigned index)
{
    for (size_t i = 0; i < file->methods.count; i++) {
        struct code code;
        if (!code_read(&code, file, &file->methods.items[i], &file->job->class_arena))
            continue;
        for (struct reader reader = code_reader(&code, file->job); !reader_done(&reader);) {
            struct insn insn = insn_read(&reader);
            if (insn.op >= OP_GETSTATIC && insn.op <= OP_INVOKEINTERFACE && (unsigned)insn.operand == index)
                return code_line_at(&code, &file->pool, insn.offset);
        }
    }
    return 0;
}

static noreturn void refuse(struct job *job, struct place place)
{
    job_report(job, SEVERITY_HELP, place,
               "change its source, exclude it with -x if nothing runs it, or put Kilim's jar first on the class path "
               "to stay on its runtime");
    job_unwind(job);
}

static void check_use(struct hierarchy *hierarchy, const struct class_summary *summary, const struct class_file *file,
                      unsigned index)
{
    struct job *job = file->job;
    struct member_ref ref = pool_member(&file->pool, index);
    if (!is_listed(job, FRAME_PROTOCOL, ref) && !(summary->needs_converting && is_missing(hierarchy, file, &ref)))
        return;
    struct place place = summary_place(job, summary, line_of_use(file, index));
    const char *member =
        ref.tag == CONSTANT_FIELD
            ? arena_format(&job->class_arena, "%s.%s", wording_class(job, ref.owner), wording_text(job, ref.name))
            : wording_method(job, ref.owner, ref.name, ref.descriptor);
    job_report(job, SEVERITY_ERROR, place, "'%s' uses '%s', which Kilim's runtime has and Weft's does not",
               wording_full_class(job, file->name), member);
    refuse(job, place);
}

static void check_overrides(struct hierarchy *hierarchy, const struct class_summary *summary,
                            const struct class_file *file)
{
    struct job *job = file->job;
    const struct class_node *part = runtime_part(hierarchy, summary->super_name);
    for (size_t i = 0; part && i < summary->method_count; i++) {
        const struct method_summary *own = &summary->methods[i];
        const struct method_summary *theirs = resolve_declaration(hierarchy, part->name, own->key).declaration.method;
        if (!theirs || !(theirs->access & ACC_FINAL) || !(theirs->access & (ACC_PUBLIC | ACC_PROTECTED)) ||
            !method_is_virtual(own))
            continue;
        const struct member *method = &file->methods.items[i];
        struct place place = summary_place(job, summary, 0);
        job_report(job, SEVERITY_ERROR, place, "'%s' overrides '%s', which is final in Weft's runtime",
                   wording_full_class(job, file->name),
                   wording_method(job, part->name, pool_utf8(&file->pool, method->name),
                                  pool_utf8(&file->pool, method->descriptor)));
        refuse(job, place);
    }
}

void refuse_kilim_internals(struct hierarchy *hierarchy, const struct class_summary *summary,
                            const struct class_file *file)
{
    const struct pool *pool = &file->pool;
    if (summary->needs_converting) {
        hierarchy_focus(hierarchy, summary);
        check_overrides(hierarchy, summary, file);
    }
    for (unsigned index = 1; index < pool->count; index++) {
        unsigned tag = pool_tag(pool, index);
        if (tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD &&
            (summary->needs_converting ||
             slice_starts_with(pool_class(pool, load_u2(pool->entries[index] + 1)), SLICE("kilim/"))))
            check_use(hierarchy, summary, file, index);
    }
}
