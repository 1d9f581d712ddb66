#include "analysis/hierarchy/compilers.h"

#include "analysis/classfile/debug_tables.h"
#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"

#define DEFAULT_IMPLS "$DefaultImpls"
#define SUPER_ACCESSOR "$$super$"
#define INLINE_MARK "$i$f$"

/* The `k` of a kotlin.Metadata annotation, for a class that stands for nothing in the source. */
enum { KOTLIN_SYNTHETIC_CLASS = 3 };

/* Each is compared with the others. A real lambda class has a handful. */
enum { MAX_LAMBDA_METHODS = 1024 };

/* What follows the last `part` of the text; the start is null if there is none. */
static struct slice after_last(struct slice text, struct slice part)
{
    for (size_t end = text.size; end >= part.size; end--)
        if (text.at[end - 1] == part.at[part.size - 1] && slice_ends_with(slice_cut(text, 0, end), part))
            return slice_cut(text, end, text.size);
    return (struct slice){0};
}

static bool contains(struct slice text, struct slice part)
{
    return after_last(text, part).at != NULL;
}

static void read_kotlin_metadata(const struct class_file *file, const struct attribute *annotations,
                                 struct compiler *compiler)
{
    const struct pool *pool = &file->pool;
    struct reader reader = attribute_reader(annotations, file->job);
    for (unsigned count = read_u2(&reader); count > 0; count--) {
        bool is_metadata = slice_equals(pool_utf8(pool, read_u2(&reader)), SLICE("Lkotlin/Metadata;"));
        if (is_metadata)
            compiler->language = LANGUAGE_KOTLIN;
        for (unsigned elements = read_u2(&reader); elements > 0; elements--) {
            unsigned name = read_u2(&reader);
            struct reader value = reader;
            annotation_skip_element(&reader);
            if (is_metadata && slice_equals(pool_utf8(pool, name), SLICE("k")) && read_u1(&value) == 'I')
                compiler->is_lambda_class =
                    file->interfaces.size > 0 && file->methods.count <= MAX_LAMBDA_METHODS &&
                    load_u4(pool_entry(pool, read_u2(&value), CONSTANT_INTEGER)) == KOTLIN_SYNTHETIC_CLASS;
        }
    }
    compiler->is_default_impls =
        compiler->language == LANGUAGE_KOTLIN && slice_ends_with(file->name, SLICE(DEFAULT_IMPLS));
}

/* The JVM does not check annotations, so those of other classes are left unread. */
static bool names_kotlin_metadata(const struct pool *pool)
{
    for (unsigned i = 1; i < pool->count; i++)
        if (pool_tag(pool, i) == CONSTANT_UTF8 && slice_equals(pool_utf8(pool, i), SLICE("Lkotlin/Metadata;")))
            return true;
    return false;
}

struct compiler compiler_of(const struct class_file *file)
{
    struct compiler compiler = {.language = LANGUAGE_JAVA};
    for (size_t i = 0; i < file->attributes.count; i++) {
        struct slice name = pool_utf8(&file->pool, file->attributes.items[i].name);
        if (slice_starts_with(name, SLICE("Scala")) || slice_equals(name, SLICE("TASTY")))
            compiler.language = LANGUAGE_SCALA;
        else if (slice_equals(name, SLICE("RuntimeVisibleAnnotations")) && names_kotlin_metadata(&file->pool))
            read_kotlin_metadata(file, &file->attributes.items[i], &compiler);
    }
    return compiler;
}

bool compiler_made_body(enum language language, unsigned access, struct slice name)
{
    if (language == LANGUAGE_SCALA && (access & ACC_STATIC) && contains(name, SLICE("$anonfun$")))
        return true;
    return (access & ACC_PRIVATE) && ((access & ACC_SYNTHETIC) || contains(name, SLICE("$lambda")));
}

/* What is left without the digits at its end. */
static struct slice without_number(struct slice name)
{
    while (name.size > 0 && name.at[name.size - 1] >= '0' && name.at[name.size - 1] <= '9')
        name.size--;
    return name;
}

bool compiler_numbered_class(struct slice name)
{
    struct slice stem = without_number(name);
    return stem.size < name.size && slice_ends_with(stem, SLICE("$"));
}

bool compiler_numbered_accessor(struct slice name)
{
    return name.size > strlen("access$") && slice_equals(without_number(name), SLICE("access$"));
}

bool descriptor_is_of_table(struct slice descriptor)
{
    return slice_starts_with(descriptor, SLICE("[")) ||
           (slice_starts_with(descriptor, SLICE("Ljava/")) &&
            (slice_ends_with(descriptor, SLICE("List;")) || slice_ends_with(descriptor, SLICE("Set;")) ||
             slice_ends_with(descriptor, SLICE("Map;")) || slice_ends_with(descriptor, SLICE("/Collection;")) ||
             slice_ends_with(descriptor, SLICE("/Iterable;"))));
}

bool field_is_table(const struct class_file *file, const struct member *field)
{
    return (field->access & (ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC)) == (ACC_STATIC | ACC_FINAL) &&
           descriptor_is_of_table(pool_utf8(&file->pool, field->descriptor));
}

bool compiler_moved_code_to(const struct class_file *file)
{
    bool found = compiler_numbered_class(file->name) || (file->access & ACC_ENUM) ||
                 slice_ends_with(file->name, SLICE("$WhenMappings"));
    for (size_t i = 0; i < file->fields.count && !found; i++)
        found = field_is_table(file, &file->fields.items[i]);
    for (size_t i = 0; i < file->methods.count && !found; i++)
        found = (file->methods.items[i].access & ACC_SYNTHETIC) &&
                compiler_numbered_accessor(pool_utf8(&file->pool, file->methods.items[i].name));
    return found;
}

/* A forwarder's other calls box, unbox and check. */
static bool is_plumbing(struct member_ref callee)
{
    return slice_starts_with(callee.owner, SLICE("java/")) ||
           slice_starts_with(callee.owner, SLICE("scala/runtime/")) ||
           slice_starts_with(callee.owner, SLICE("kotlin/jvm/internal/"));
}

/* The namesake that the code calls, or else its last call; the owner is empty if there is none. */
static struct member_ref forwarded_call(const struct class_file *file, const struct code *code, struct slice name)
{
    struct member_ref last = {.owner = SLICE(""), .name = SLICE("")};
    for (struct reader reader = code_reader(code, file->job); !reader_done(&reader);) {
        struct insn insn = insn_read(&reader);
        if (!opcode_is_call(insn.op))
            continue;
        struct member_ref callee = pool_member(&file->pool, (unsigned)insn.operand);
        if (slice_equals(callee.name, name))
            return callee;
        if (!is_plumbing(callee))
            last = callee;
    }
    return last;
}

static void set_target(struct method_text *text, enum method_role role, struct slice owner, struct slice name,
                       struct slice descriptor)
{
    text->role = role;
    text->target_owner = owner;
    text->target_key = method_key(name, descriptor);
}

/* It implements the interface's method, or a bridge in front of it does. */
static void find_implemented(const struct class_file *file, const struct member *method, struct method_text *text)
{
    unsigned erased = method->descriptor;
    for (const struct member *other = file->methods.items; other < file->methods.items + file->methods.count; other++)
        if ((other->access & ACC_BRIDGE) && other->name == method->name)
            erased = other->descriptor;
    set_target(text, ROLE_LAMBDA, class_file_interface(file, 0), text->name, pool_utf8(&file->pool, erased));
}

static void find_kotlin_role(struct compiler compiler, const struct class_file *file, const struct member *method,
                             const struct code *code, struct method_text *text)
{
    if (compiler.is_lambda_class && (method->access & ACC_PUBLIC) && !(method->access & ACC_STATIC)) {
        find_implemented(file, method, text);
        return;
    }
    struct member_ref callee = forwarded_call(file, code, text->name);
    bool is_accessor = (method->access & ACC_SYNTHETIC) && (method->access & ACC_STATIC);
    bool is_default = compiler.is_default_impls && slice_starts_with(callee.name, SLICE("access$"));
    bool is_delegate = slice_equals(callee.name, text->name) &&
                       (code_line_at(code, &file->pool, (unsigned)code->bytes.size - 1) == 0 ||
                        slice_ends_with(callee.owner, SLICE(DEFAULT_IMPLS)));
    if (callee.owner.size > 0 && (is_accessor || is_default || is_delegate))
        set_target(text, ROLE_FORWARDER, callee.owner, callee.name, callee.descriptor);
}

static void find_scala_role(const struct class_file *file, const struct member *method, const struct code *code,
                            struct method_text *text)
{
    if (compiler_made_body(LANGUAGE_SCALA, method->access, text->name)) {
        text->role = ROLE_PART;
    } else if (!code) { /* a class that mixes the trait in supplies the code */
        struct slice name = after_last(text->name, SLICE(SUPER_ACCESSOR));
        if (name.at)
            set_target(text, ROLE_FORWARDER, file->name, name, text->descriptor);
    } else if ((method->access & (ACC_SYNTHETIC | ACC_STATIC | ACC_VARARGS)) ||
               contains(text->name, SLICE("inline$")) || contains(text->name, SLICE("protected$"))) {
        struct member_ref callee = forwarded_call(file, code, text->name);
        if (callee.owner.size > 0)
            set_target(text, ROLE_FORWARDER, callee.owner, callee.name, callee.descriptor);
    }
}

void compiler_find_role(struct compiler compiler, const struct class_file *file, const struct member *method,
                        const struct code *code, struct method_text *text)
{
    if (code && (method->access & ACC_BRIDGE) && file->major_version >= VERSION_GENERICS) {
        struct member_ref callee = forwarded_call(file, code, text->name);
        if (slice_equals(callee.name, text->name)) {
            set_target(text, ROLE_FORWARDER, callee.owner, callee.name, callee.descriptor);
            return;
        }
    }
    if (compiler.language == LANGUAGE_JAVA || text->role == ROLE_DECLARED || slice_starts_with(text->name, SLICE("<")))
        return;
    if (compiler.language == LANGUAGE_SCALA)
        find_scala_role(file, method, code, text);
    else if (code && !compiler_made_body(LANGUAGE_KOTLIN, method->access, text->name))
        find_kotlin_role(compiler, file, method, code, text);
}

uint32_t compiler_name_hash(const struct class_file *file)
{
    return (uint32_t)slice_hash(slice_cut(file->name, class_name_package(file->name).size, file->name.size), 0);
}

bool compiler_copied_woven_class(const struct class_file *file)
{
    const struct attribute *mark = attributes_find(&file->attributes, &file->pool, SLICE(PROTOCOL_ATTRIBUTE));
    return mark && mark->bytes.size >= 2 + sizeof(uint32_t) && contains(file->name, SLICE("$$inlined$")) &&
           load_u4((const uint8_t *)mark->bytes.at + 2) != compiler_name_hash(file);
}

/* It marks the code with a variable of its own name. The name of a method for default arguments goes on from that. */
bool compiler_inlines(const struct class_file *file, const struct member *method)
{
    struct arena *arena = &file->job->method_arena;
    struct code code;
    if (!code_read(&code, file, method, arena))
        return false;
    struct local_variables variables = code_local_variables(&code, &file->pool, arena);
    for (size_t i = 0; i < variables.count; i++) {
        struct slice name = pool_utf8(&file->pool, variables.items[i].name);
        if (!slice_starts_with(name, SLICE(INLINE_MARK)))
            continue;
        struct slice own = pool_utf8(&file->pool, method->name);
        struct slice marked = slice_cut(name, strlen(INLINE_MARK), name.size);
        if (slice_starts_with(own, marked) && (own.size == marked.size || strchr("$-", own.at[marked.size])))
            return true;
    }
    return false;
}
