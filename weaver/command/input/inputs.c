#include "weaver/command/input/inputs.h"

#include <libdeflate.h>
#include <stdlib.h>

#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/folder.h"
#include "analysis/input/limits.h"
#include "support/hash.h"
#include "weaver/command/input/many_jars.h"

struct input_step {
    struct inputs *inputs;
    struct input *input;
};

static bool is_class_file(const struct input *input)
{
    return input->status.kind == FILE_REGULAR && slice_ends_with(slice_of(input->path), SLICE(".class"));
}

static void open_input(struct job *job, void *context)
{
    const struct input_step *step = context;
    struct input *input = step->input;
    struct slice path = slice_of(input->path);
    input->origin = (struct origin){.path = input->path, .is_input = true, .is_stored = true};
    if (input->error)
        file_fail_errno(job, *input->path ? input->path : "''", "read the input", input->error);
    if (input->status.kind == FILE_FOLDER)
        return;
    if (input->status.kind != FILE_REGULAR)
        file_fail(job, input->path, "the input is not a class file, a folder or a jar");
    if (is_class_file(input)) {
        input->container.path = arena_text(&job->lasting_arena, path_folder(path));
        return;
    }
    struct container *container = &input->container;
    if (!container_may_be_jar(job, container) && !slice_starts_with(container->mapping, SLICE("PK")))
        file_fail(job, input->path, "the input is not a class file, a folder or a jar");
    container_open_jar(job, &job->lasting_arena, container, container->mapping);
}

static bool is_repeat(const struct inputs *inputs, const struct input *input)
{
    if (is_class_file(input))
        return false; /* class files come by the thousand, and a repeated one is only shadowed */
    for (const struct input *other = inputs->items; other != input; other++)
        if (file_is_same(&other->status, &input->status))
            return !inputs->to_jars || slice_equals(path_name(slice_of(other->path)), path_name(slice_of(input->path)));
    return false;
}

void inputs_open(struct job *job, struct inputs *inputs, argument_list paths, struct console *console,
                 unsigned most_threads)
{
    container_list jars = {0};
    inputs->items = ARENA_NEW(&job->lasting_arena, struct input, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        struct input *input = &inputs->items[inputs->count++];
        *input = (struct input){.path = paths.items[i], .container.path = paths.items[i]};
        input->error = platform_status(input->path, &input->status);
        if (!input->error && is_repeat(inputs, input))
            inputs->count--;
        else if (input->status.kind == FILE_REGULAR && !is_class_file(input))
            *LIST_ADD(&job->class_arena, jars) = &input->container;
    }
    many_jars_prepare(job, jars, console, most_threads);
    for (size_t i = 0; i < inputs->count; i++)
        job_try(job, open_input, &(struct input_step){inputs, &inputs->items[i]});
    if (job->error_count > 0)
        job_unwind(job);
}

static void add_module(struct job *job, struct input *input, struct slice path)
{
    struct input_module module = {.root = layout_prefix(path_folder(path)).root, .origin = input->origin};
    for (size_t i = 0; i < input->modules.count; i++)
        if (slice_equals(input->modules.items[i].root, module.root))
            return;
    if (container_read_module(job, &job->lasting_arena, &input->container, path, &module.origin))
        *LIST_ADD(&job->lasting_arena, input->modules) = module;
}

static void add_file(struct job *job, struct inputs *inputs, struct input *input, struct slice path)
{
    if (slice_equals(path_name(path), SLICE(MODULE_INFO)))
        add_module(job, input, path);
    else if (layout_is_class_file(path))
        *LIST_ADD(&job->lasting_arena, inputs->classes) = (struct input_class){.input = input, .path = path};
    else if (layout_is_library(path))
        *LIST_ADD(&job->lasting_arena, input->libraries) = path;
    else if (input->container.is_jar && layout_is_signature(path))
        input->is_signed = true;
}

static void list_jar(struct job *job, struct inputs *inputs, struct input *input)
{
    struct jar *jar = &input->container.jar;
    uint64_t total_size = 0;
    for (size_t i = 0; i < jar->count; i++) {
        struct jar_entry entry = jar_entry_at(job, jar, i);
        if (jar->last_namesakes && jar_find(job, jar, entry.name) != i)
            continue; /* the JVM reads the last entry of a name */
        add_file(job, inputs, input, entry.name);
        if (layout_is_class_file(entry.name) && entry.size <= (uint64_t)LIMIT_CLASS_MIB * MEBIBYTE)
            total_size += entry.size;
    }
    if (total_size > (uint64_t)LIMIT_JAR_CLASSES_MIB * MEBIBYTE)
        file_fail(job, input->path, "its classes inflate to more than the limit of %d MiB", LIMIT_JAR_CLASSES_MIB);
}

/* A sealed jar cannot add to package kilim, any more than a module can. So it is woven as the automatic module that
 * it could be, which exports every package, and its state classes go beside the classes that need them. */
static void make_automatic_module(struct job *job, const struct inputs *inputs, struct input *input)
{
    LIST(struct slice) packages = {0};
    for (size_t i = input->first_class; i < inputs->classes.count; i++) {
        struct slice path = inputs->classes.items[i].path;
        struct slice package = path_folder(slice_cut(path, layout_standard_prefix(path).whole.size, path.size));
        package.size -= package.size > 0;
        if (packages.count == 0 || !slice_equals(packages.items[packages.count - 1], package))
            *LIST_ADD(&job->lasting_arena, packages) = package;
    }
    input->origin.is_module = true;
    input->origin.exports = packages.items;
    input->origin.export_count = packages.count;
}

static void list_input(struct job *job, void *context)
{
    const struct input_step *step = context;
    struct inputs *inputs = step->inputs;
    struct input *input = step->input;
    if (input->container.is_jar) {
        list_jar(job, inputs, input);
        if (inputs->to_jars && (input->container.manifest.is_sealed || input->container.manifest.names_a_module))
            make_automatic_module(job, inputs, input);
    } else if (input->status.kind == FILE_FOLDER) {
        input->is_output = inputs->output_folder && file_is_same(inputs->output_folder, &input->status);
        file_list files =
            folder_walk(job, &job->lasting_arena, input->path, inputs->output_folder, inputs->skipped_prefix);
        for (size_t i = 0; i < files.count; i++)
            add_file(job, inputs, input, slice_of(files.items[i]));
    } else {
        add_file(job, inputs, input, path_name(slice_of(input->path)));
    }
    if (inputs->output_module.is_module && input->modules.count == 0) { /* its classes join that module */
        input->origin = inputs->output_module;
        input->origin.path = input->path;
    }
}

void inputs_list(struct job *job, struct inputs *inputs)
{
    if (inputs->output_path) {
        struct container output = {.path = inputs->output_path};
        inputs->output_module.is_input = inputs->output_module.is_stored = true;
        container_read_module(job, &job->lasting_arena, &output, SLICE(MODULE_INFO), &inputs->output_module);
    }
    for (struct input *input = inputs->items; input < inputs->items + inputs->count; input++) {
        input->first_class = inputs->classes.count;
        job_try(job, list_input, &(struct input_step){inputs, input});
        input->class_count = inputs->classes.count - input->first_class;
    }
    if (job->error_count > 0)
        job_unwind(job);
    byte_cache_open(&inputs->cache, inputs->classes.count);
}

char *input_class_describe(struct arena *arena, const struct input_class *item)
{
    return container_describe(arena, &item->input->container, item->path);
}

static struct slice read_bytes(struct job *job, const struct input_class *item)
{
    struct slice bytes;
    if (!container_read(job, &item->input->container, item->path, LIMIT_CLASS_MIB, &bytes))
        job_fail(job, "the file was removed while the weaver ran");
    return bytes;
}

struct slice input_class_bytes(struct job *job, const struct input_class *item)
{
    if (item->bytes.at)
        return item->bytes;
    struct slice bytes = read_bytes(job, item);
    if (libdeflate_crc32(0, bytes.at, bytes.size) != item->checksum)
        job_fail(job, "the file was changed while the weaver ran");
    return bytes;
}

static const struct origin *origin_of(const struct input_class *item)
{
    const struct input_module *innermost = NULL;
    for (size_t i = 0; i < item->input->modules.count; i++) {
        const struct input_module *module = &item->input->modules.items[i];
        if (slice_starts_with(item->path, module->root) && (!innermost || module->root.size > innermost->root.size))
            innermost = module;
    }
    return innermost ? &innermost->origin : &item->input->origin;
}

/* A class that is woven in place stays where it is. Any other goes where its name says, under a standard prefix. */
static void choose_destination(struct job *job, const struct inputs *inputs, struct input_class *item,
                               struct slice own_path)
{
    struct slice path = item->path;
    struct slice before = slice_cut(path, 0, slice_ends_with(path, own_path) ? path.size - own_path.size : 0);
    item->is_misplaced =
        before.size + own_path.size != path.size || !slice_ends_with(path, own_path) || path_name(before).size > 0;
    bool stays = !item->is_misplaced && (inputs->to_jars || item->input->is_output);
    item->prefix = stays ? layout_prefix(before) : layout_standard_prefix(path);
    item->destination =
        inputs->to_jars ? arena_text(&job->lasting_arena, path)
                        : path_join(&job->lasting_arena, arena_text(&job->class_arena, item->prefix.whole), own_path);
}

static void summarise(struct job *job, void *context)
{
    struct input_class *item = context;
    item->bytes = read_bytes(job, item);
    item->summary = summary_read(job, item->bytes, origin_of(item));
}

/* To the classes that call it, an excluded class is like one in an unwoven jar. */
static void set_apart(struct job *job, const struct inputs *inputs, struct input_class *item, struct slice bytes)
{
    struct origin *origin = arena_copy(&job->lasting_arena, item->summary->origin, 1, sizeof *origin);
    origin->path = input_class_describe(&job->lasting_arena, item);
    origin->is_input = false;
    origin->unwoven_use = inputs->unwoven_use;
    struct class_summary *summary = summary_read(job, bytes, origin);
    free(item->summary);
    item->summary = summary;
}

void inputs_read(struct job *job, struct inputs *inputs, struct input_class *item)
{
    bool is_readable = job_try(job, summarise, item);
    struct slice bytes = item->bytes;
    item->bytes = (struct slice){0};
    const char *own_path = is_readable ? layout_class_path(&job->class_arena, item->summary->name) : NULL;
    item->is_excluded =
        exclusions_match(job, inputs->exclusions, item->path, own_path ? slice_of(own_path) : item->path);
    if (own_path) {
        if (item->is_excluded && item->summary->may_pause)
            set_apart(job, inputs, item, bytes);
        if (!item->is_excluded)
            item->bytes = byte_cache_keep(&inputs->cache, bytes);
        if (!item->bytes.at)
            item->checksum = libdeflate_crc32(0, bytes.at, bytes.size);
        choose_destination(job, inputs, item, slice_of(own_path));
    } else if (item->is_excluded && !job->out_of_memory.message) {
        job_begin(job, NULL); /* what is wrong with it no longer matters */
    } else if (is_readable) {
        job_fail(job, "'%.*s' is not a legal class name", SLICE_ARGS(item->summary->name));
    }
}

struct class_key {
    UT_hash_handle hh;
    struct input_class *first, *last;
};

/* The entry for `text`, which is new if it has no class yet. */
static struct class_key *key_for(struct job *job, struct class_key **table, struct slice text)
{
    struct class_key *key;
    HASH_FIND(hh, *table, text.at, text.size, key);
    if (!key) {
        key = ARENA_NEW(&job->lasting_arena, struct class_key, 1);
        HASH_ADD_KEYPTR(hh, *table, text.at, text.size, key);
        if (!HASH_ADDED(key))
            job_out_of_memory(job);
    }
    return key;
}

static bool destination_is_taken(struct job *job, struct inputs *inputs, struct input_class *item)
{
    struct class_key *key = key_for(job, &inputs->by_destination, slice_of(item->destination));
    if (!key->first)
        key->first = item;
    return key->first != item;
}

static void index_class(struct job *job, struct inputs *inputs, struct input_class *item)
{
    struct class_key *key = key_for(job, &inputs->by_name, item->summary->name);
    if (!key->first) {
        key->first = key->last = item;
        return;
    }
    if (!inputs->to_jars) {
        destination_is_taken(job, inputs, key->first);
        item->is_shadowed = destination_is_taken(job, inputs, item);
    }
    if (!item->is_shadowed)
        key->last = key->last->next_namesake = item;
}

static void note_release(struct job *job, struct inputs *inputs, const struct input_class *item)
{
    struct input_release *release = inputs->releases.items;
    size_t count = inputs->releases.count;
    for (; count > 0 && release->number != item->prefix.release; count--)
        release++;
    if (count == 0 && inputs->releases.count == LIMIT_RELEASES)
        file_fail(job, item->input->path, "it has classes for more than the limit of %d releases", LIMIT_RELEASES);
    if (count == 0)
        release = LIST_ADD(&job->lasting_arena, inputs->releases);
    release->number = item->prefix.release;
    release->may_pause |= item->summary->may_pause || inputs_find(inputs, item->summary->name, 0)->summary->may_pause;
}

/* A package's folder cannot be woven in place: its classes would go to shop/shop/, and the unwoven ones would run. */
static void refuse_package_folder(struct job *job, const struct input_class *item)
{
    if (!item->destination || !item->is_misplaced || !item->input->is_output || item->is_shadowed || item->is_excluded)
        return;
    struct arena *arena = &job->class_arena;
    const char *folder = platform_resolve(arena, item->input->path);
    if (!folder)
        return;
    struct slice root = slice_of(path_join(arena, folder, item->path));
    struct slice own_path = slice_of(arena_format(arena, "/%s", item->destination));
    if (own_path.size <= item->path.size + 1 || !slice_ends_with(root, own_path))
        return;
    root.size -= own_path.size;
    file_fail(job, item->input->path, "this is a package's folder: give -d the folder above the packages, '%.*s/'",
              SLICE_ARGS(root));
}

void inputs_index(struct job *job, struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        file_evict(inputs->items[i].container.mapping);
    for (const struct input *input = inputs->items; input < inputs->items + inputs->count; input++)
        for (int misplaced = 0; misplaced <= 1; misplaced++) /* a stray copy must not win over the class itself */
            for (size_t i = 0; i < input->class_count; i++) {
                struct input_class *item = &inputs->classes.items[input->first_class + i];
                if (item->destination && item->is_misplaced == misplaced)
                    index_class(job, inputs, item);
            }
    for (size_t i = 0; i < inputs->classes.count; i++) {
        const struct input_class *item = &inputs->classes.items[i];
        refuse_package_folder(job, item);
        if (item->destination && item->prefix.release != 0)
            note_release(job, inputs, item);
    }
}

struct input_class *inputs_find(const struct inputs *inputs, struct slice name, unsigned release)
{
    struct class_key *key;
    HASH_FIND(hh, inputs->by_name, name.at, name.size, key);
    if (!key)
        return NULL;
    struct input_class *best = key->first;
    for (struct input_class *item = best->next_namesake; item; item = item->next_namesake) {
        unsigned offered = item->prefix.release;
        unsigned held = best->prefix.release;
        if (held > release ? offered < held : item->input == best->input && offered > held && offered <= release)
            best = item;
    }
    return best;
}

void inputs_release(struct inputs *inputs)
{
    HASH_CLEAR(hh, inputs->by_name);
    HASH_CLEAR(hh, inputs->by_destination);
    for (size_t i = 0; i < inputs->classes.count; i++)
        free(inputs->classes.items[i].summary);
    for (size_t i = 0; i < inputs->count; i++)
        container_close(&inputs->items[i].container);
    byte_cache_close(&inputs->cache);
}
