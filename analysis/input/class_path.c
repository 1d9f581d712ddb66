#include "analysis/input/class_path.h"

#include <stdlib.h>

#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/attempt.h"
#include "analysis/input/folder.h"
#include "analysis/input/jdk.h"
#include "analysis/input/jimage.h"
#include "analysis/input/layout.h"
#include "analysis/input/limits.h"
#include "analysis/input/url.h"
#include "support/hash.h"

enum element_state { UNOPENED, OPEN, PASSED_OVER };

struct element {
    struct origin origin; /* first, so that a summary's origin leads back here */
    struct element *next;
    enum element_state state;
    bool is_url; /* from a manifest: a folder if its path ends with a slash, and otherwise a jar */
    struct file_status status;
    struct container container;
    struct jar *outer; /* for a nested jar */
    struct slice inner_path, nested_bytes;
    bool knows_layout;
    LIST(unsigned) releases; /* of a multi-release jar, newest first */
};

struct answer {
    UT_hash_handle hh; /* keyed by the release and the name */
    struct class_summary *summary;
};

struct class_path {
    pthread_mutex_t lock; /* guards everything */
    struct arena arena;   /* unwinds through the job that holds the lock */
    struct element *elements, **end;
    struct answer *answers;
    const char *java_home, *search_path;
    enum unwoven_use unwoven_use;
    char *const *allowed; /* to be unwoven */
    size_t allowed_count;
    bool has_jdk;
    struct element *jdk_elements; /* the jars of JDK 8, or those modules of the image that gave a class */
    struct slice image_mapping;
    struct jimage image;
};

struct class_path *class_path_new(struct job *job, const char *java_home, const char *search_path)
{
    struct class_path *path = malloc(sizeof *path);
    if (!path)
        job_out_of_memory(job);
    *path = (struct class_path){.lock = PTHREAD_MUTEX_INITIALIZER, .java_home = java_home, .search_path = search_path};
    path->end = &path->elements;
    return path;
}

void class_path_judge_unwoven(struct class_path *path, enum unwoven_use use, char *const *allowed, size_t count)
{
    path->unwoven_use = use;
    path->allowed = allowed;
    path->allowed_count = count;
}

static void close_elements(struct element *element)
{
    for (; element; element = element->next)
        container_close(&element->container);
}

void class_path_free(struct class_path *path)
{
    if (!path)
        return;
    for (struct answer *answer = path->answers; answer; answer = answer->hh.next)
        free(answer->summary);
    HASH_CLEAR(hh, path->answers);
    close_elements(path->elements);
    close_elements(path->jdk_elements);
    file_unmap(&path->image_mapping);
    arena_release(&path->arena);
    free(path);
}

void class_path_unmap(struct class_path *path)
{
    for (struct element *element = path->elements; element; element = element->next)
        file_unmap(&element->container.mapping);
}

/* Each of these inserts elements at `link`, and returns the link after them. */

static struct element **insert(struct class_path *path, struct element **link, const char *file)
{
    struct element *element = ARENA_NEW(&path->arena, struct element, 1);
    element->origin.path = element->container.path = arena_text(&path->arena, slice_of(file));
    element->origin.unwoven_use = path->unwoven_use;
    element->next = *link;
    *link = element;
    return &element->next;
}

static struct element **insert_jars(struct job *job, struct class_path *path, struct element **link, const char *folder)
{
    const char *listed = *folder ? folder : ".";
    if (file_kind_at(listed) != FILE_FOLDER)
        return link;
    folder_listing entries = folder_list(job, &job->class_arena, listed);
    for (size_t i = 0; i < entries.count; i++) {
        struct slice name = slice_of(entries.items[i].name);
        if (path_has_extension(name, ".jar") && !slice_starts_with(name, SLICE("._")))
            link = insert(path, link, path_join(&job->class_arena, folder, name));
    }
    return link;
}

static struct element **insert_manifest(struct job *job, struct class_path *path, struct element **link,
                                        const struct container *jar, bool is_url)
{
    if (jar->manifest.class_path.count == 0)
        return link;
    /* Java follows links in the class path that it is given, and none in a URL. */
    const char *real_path = is_url ? NULL : platform_resolve(&job->class_arena, jar->path);
    const char *folder = arena_text(&job->class_arena, path_folder(slice_of(real_path ? real_path : jar->path)));
    for (size_t i = 0; i < jar->manifest.class_path.count; i++) {
        struct element **added = link;
        link = insert(path, link, url_resolve(&job->class_arena, folder, jar->manifest.class_path.items[i]));
        (*added)->is_url = true;
    }
    return link;
}

const struct origin *class_path_add(struct job *job, struct class_path *path, const char *file)
{
    struct element **link = path->end;
    path->arena.job = job;
    path->end = insert(path, link, file);
    return &(*link)->origin;
}

void class_path_add_list(struct job *job, struct class_path *path, const char *list)
{
    path->arena.job = job;
    struct slice rest = slice_of(list);
    for (struct slice file; text_split(&rest, PLATFORM_LIST_SEPARATOR, &file);) {
        file = slice_of(platform_path(&job->class_arena, arena_text(&job->class_arena, file)));
        if (slice_equals(path_name(file), SLICE("*")))
            path->end = insert_jars(job, path, path->end, arena_text(&job->class_arena, path_folder(file)));
        else
            class_path_add(job, path, file.size == 0 ? "." : file.at);
    }
}

void class_path_add_manifest(struct job *job, struct class_path *path, const struct container *jar)
{
    path->arena.job = job;
    path->end = insert_manifest(job, path, path->end, jar, false);
}

void class_path_add_nested(struct job *job, struct class_path *path, struct container *outer, struct slice inner_path)
{
    struct element **link = path->end;
    class_path_add(job, path, container_describe(&job->class_arena, outer, inner_path));
    if (outer->is_jar) {
        (*link)->outer = &outer->jar;
        (*link)->inner_path = inner_path;
    }
}

container_list class_path_containers(struct job *job, struct class_path *path)
{
    container_list containers = {0};
    for (struct element *element = path->elements; element; element = element->next)
        if (!element->outer)
            *LIST_ADD(&job->lasting_arena, containers) = &element->container;
    return containers;
}

/* Whether an earlier element is the same file. This also ends a cycle of manifests. */
static bool is_repeat(const struct class_path *path, const struct element *element)
{
    for (const struct element *other = path->elements; other != element; other = other->next)
        if (other->state == OPEN && file_is_same(&other->status, &element->status))
            return true;
    return false;
}

static struct slice read_nested(struct job *job, struct class_path *path, const struct element *element)
{
    size_t index = jar_find(job, element->outer, element->inner_path);
    struct slice bytes = jar_read(job, element->outer, index, LIMIT_NESTED_JAR_MIB);
    return (struct slice){arena_copy(&path->arena, bytes.at, bytes.size, 1), bytes.size};
}

static enum element_state open_element(struct job *job, struct class_path *path, struct element *element)
{
    struct container *container = &element->container;
    if (element->outer) {
        if (!element->nested_bytes.at)
            element->nested_bytes = read_nested(job, path, element);
        container_open_jar(job, &path->arena, container, element->nested_bytes);
        return OPEN;
    }
    if (platform_status(container->path, &element->status) != 0 ||
        (!element->origin.is_jdk && is_repeat(path, element)))
        return PASSED_OVER;
    for (size_t i = 0; i < path->allowed_count; i++)
        if (file_is_at(path->allowed[i], &element->status))
            element->origin.unwoven_use = UNWOVEN_IS_EXPECTED;
    if (element->status.kind == FILE_FOLDER)
        return element->is_url && path_name(slice_of(container->path)).size > 0 ? PASSED_OVER : OPEN;
    if (element->status.kind != FILE_REGULAR)
        return PASSED_OVER;
    if (!container_may_be_jar(job, container))
        return PASSED_OVER; /* build tools put POMs and native libraries on class paths too */
    container_open_jar(job, &path->arena, container, container->mapping);
    if (!element->origin.is_jdk)
        insert_manifest(job, path, &element->next, container, element->is_url);
    return OPEN;
}

static void add_release(struct job *job, struct class_path *path, struct element *element, unsigned release)
{
    for (size_t i = 0; i < element->releases.count; i++)
        if (element->releases.items[i] == release)
            return;
    if (element->releases.count == LIMIT_RELEASES)
        file_fail(job, element->origin.path, "it has classes for more than the limit of %d releases", LIMIT_RELEASES);
    unsigned *at = LIST_ADD(&path->arena, element->releases);
    for (; at > element->releases.items && at[-1] < release; at--)
        *at = at[-1];
    *at = release;
}

static void list_releases(struct job *job, struct class_path *path, struct element *element)
{
    struct jar *jar = &element->container.jar;
    for (size_t i = 0; element->container.manifest.is_multi_release && i < jar->count; i++) {
        struct class_prefix prefix = layout_standard_prefix(jar_entry_at(job, jar, i).name);
        if (prefix.release != 0 && prefix.root.size == 0)
            add_release(job, path, element, prefix.release);
    }
}

static struct slice path_in_release(struct job *job, unsigned release, const char *file)
{
    return slice_of(release == 0 ? file : arena_format(&job->class_arena, VERSIONS_FOLDER "%u/%s", release, file));
}

static void learn_module(struct job *job, struct class_path *path, struct element *element)
{
    for (size_t i = 0; i <= element->releases.count && !element->knows_layout; i++) {
        struct slice file =
            path_in_release(job, i < element->releases.count ? element->releases.items[i] : 0, MODULE_INFO);
        element->knows_layout = container_read_module(job, &path->arena, &element->container, file, &element->origin);
    }
    element->knows_layout = true;
}

struct search {
    struct class_path *path;
    struct slice name;
    unsigned release;
    const char *file; /* the class's own path */
    struct element *element;
    struct slice bytes;
    const struct class_summary *summary;
};

static bool read_in_release(struct job *job, struct search *search, struct element *element, unsigned release)
{
    struct slice file = path_in_release(job, release, search->file);
    if (!container_read(job, &element->container, file, LIMIT_CLASS_MIB, &search->bytes))
        return false;
    learn_module(job, search->path, element);
    search->element = element;
    job->input = container_describe(&job->class_arena, &element->container, file);
    return true;
}

static bool search_element(struct job *job, struct search *search, struct element *element)
{
    if (element->state == UNOPENED) {
        enum element_state state = open_element(job, search->path, element);
        list_releases(job, search->path, element);
        element->state = state;
    }
    if (element->state != OPEN)
        return false;
    const unsigned *releases = element->releases.items;
    for (size_t i = 0; i < element->releases.count; i++)
        if (releases[i] <= search->release && read_in_release(job, search, element, releases[i]))
            return true;
    if (read_in_release(job, search, element, 0))
        return true;
    /* Code that names a class which only a later release has can run only on that release. */
    for (size_t i = element->releases.count; i-- > 0;)
        if (releases[i] > search->release && read_in_release(job, search, element, releases[i]))
            return true;
    return false;
}

static bool search_elements(struct job *job, struct search *search, struct element *element)
{
    while (element && !search_element(job, search, element))
        element = element->next;
    return element != NULL;
}

static void open_jdk(struct job *job, struct class_path *path)
{
    struct jdk_files files = jdk_locate(job, &path->arena, path->java_home, path->search_path);
    if (files.image) {
        if (!path->image_mapping.at)
            path->image_mapping = file_map(job, files.image);
        path->image = jimage_open(job, files.image, path->image_mapping);
    } else {
        struct element *first = NULL;
        struct element **link = insert(path, &first, path_join(&job->class_arena, files.library, SLICE("rt.jar")));
        link = insert_jars(job, path, link, files.library);
        insert_jars(job, path, link, path_join(&job->class_arena, files.library, SLICE("ext")));
        for (struct element *element = first; element; element = element->next)
            element->origin.is_jdk = true;
        path->jdk_elements = first;
    }
    path->has_jdk = true;
}

static struct element *jdk_module(struct job *job, struct class_path *path, struct slice name)
{
    struct element **link = &path->jdk_elements;
    while (*link && !slice_equals(slice_of((*link)->origin.path), name))
        link = &(*link)->next;
    if (!*link)
        insert(path, link, arena_text(&job->class_arena, name));
    struct element *module = *link;
    if (module->knows_layout)
        return module; /* other threads read its origin without the lock */
    struct slice bytes;
    if (jimage_read(job, &path->image, name, SLICE(MODULE_INFO), &bytes))
        summary_read_module(job, bytes, &path->arena, &module->origin);
    module->origin.is_jdk = module->knows_layout = true;
    return module;
}

static bool search_jdk(struct job *job, struct search *search)
{
    struct class_path *path = search->path;
    if (!path->has_jdk)
        open_jdk(job, path);
    if (!path->image.path)
        return search_elements(job, search, path->jdk_elements);
    struct slice module;
    if (!jimage_find(job, &path->image, slice_of(search->file), &module, &search->bytes))
        return false;
    job->input = arena_format(&job->class_arena, "%s!/%.*s/%s", path->image.path, SLICE_ARGS(module), search->file);
    search->element = jdk_module(job, path, module);
    return true;
}

static struct class_summary *load(struct job *job, struct search *search)
{
    search->file = layout_class_path(&job->class_arena, search->name);
    if (!search->file)
        return NULL;
    bool only_in_jdk = slice_starts_with(search->name, SLICE("java/"));
    bool never_in_jdk = slice_starts_with(search->name, SLICE("kilim/"));
    if ((only_in_jdk || !search_elements(job, search, search->path->elements)) &&
        (never_in_jdk || !search_jdk(job, search)))
        return NULL;
    struct class_summary *summary = summary_read(job, search->bytes, &search->element->origin);
    if (slice_equals(summary->name, search->name))
        return summary;
    free(summary); /* another class in its place, which the JVM would refuse too */
    return NULL;
}

static void find_answer(struct job *job, void *context)
{
    struct search *search = context;
    struct class_path *path = search->path;
    const char *key = arena_format(&job->class_arena, "%u %.*s", search->release, SLICE_ARGS(search->name));
    struct answer *answer;
    HASH_FIND_STR(path->answers, key, answer);
    if (!answer) {
        key = arena_text(&path->arena, slice_of(key));
        answer = ARENA_NEW(&path->arena, struct answer, 1);
        answer->summary = load(job, search);
        HASH_ADD_KEYPTR(hh, path->answers, key, strlen(key), answer);
        if (!HASH_ADDED(answer)) {
            free(answer->summary);
            job_out_of_memory(job);
        }
    }
    search->summary = answer->summary;
}

static void run_locked(struct job *job, void (*step)(struct job *job, void *context), struct search *search)
{
    const char *input = job->input;
    pthread_mutex_lock(&search->path->lock);
    search->path->arena.job = job;
    bool succeeded = job_try(job, step, search);
    pthread_mutex_unlock(&search->path->lock);
    job->input = input;
    if (!succeeded)
        job_unwind(job);
}

const struct class_summary *class_path_find(struct job *job, struct class_path *path, struct slice name,
                                            unsigned release)
{
    struct search search = {.path = path, .name = name, .release = release};
    run_locked(job, find_answer, &search);
    return search.summary;
}

static void search_own_element(struct job *job, void *context)
{
    struct search *search = context;
    if (!search->file || !search_element(job, search, search->element))
        search->element = NULL;
}

bool class_path_holds_beside(struct job *job, struct class_path *path, const struct class_summary *neighbour,
                             struct slice name)
{
    struct search search = {.path = path, .element = (struct element *)neighbour->origin};
    search.file = layout_class_path(&job->class_arena, name);
    run_locked(job, search_own_element, &search);
    return search.element != NULL;
}

struct reading {
    struct search search;
    struct class_summary *summary;
};

static void read_from_element(struct job *job, void *context)
{
    struct reading *reading = context;
    struct search *search = &reading->search;
    search->path->arena.job = job;
    if (search_element(job, search, search->element))
        reading->summary = summary_read(job, search->bytes, &search->element->origin);
}

void class_path_visit_all(struct job *job, struct class_path *path, struct slice name,
                          void (*visit)(void *context, const struct class_summary *summary), void *context)
{
    const char *file = layout_class_path(&job->class_arena, name);
    for (struct element *element = path->elements; file && element; element = element->next) {
        struct reading reading = {.search = {.path = path, .file = file, .element = element}};
        attempt_for(job, read_from_element, &reading);
        if (reading.summary)
            visit(context, reading.summary);
        free(reading.summary);
    }
}

bool class_path_found_in(const struct class_summary *summary, const struct file_status *file)
{
    return file_is_same(&((const struct element *)summary->origin)->status, file);
}
