#include "analysis/input/jar.h"

#include <errno.h>

#include "analysis/input/file.h"
#include "analysis/input/inflate.h"

void jar_open(struct job *job, struct arena *arena, struct jar *jar, const char *path, struct slice bytes)
{
    struct jar_directory directory = jar_directory_read(job, arena, path, bytes);
    *jar = (struct jar){.path = path, .bytes = bytes, .directory = directory, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void jar_close(struct jar *jar)
{
    if (jar->zip)
        zip_discard(jar->zip);
    jar->zip = NULL;
}

char *jar_describe(struct arena *arena, const struct jar *jar, struct slice name)
{
    size_t size = strlen(jar->path);
    char *text = arena_alloc(arena, size + name.size + sizeof "!/", 1);
    memcpy(stpcpy(stpcpy(text, jar->path), "!/"), name.at, name.size);
    return text;
}

void jar_fail(struct job *job, const char *path, const char *action, zip_error_t error)
{
    /* Where libzip fails and records no cause, an allocation has failed. */
    if (zip_error_code_zip(&error) == ZIP_ER_MEMORY || zip_error_code_zip(&error) == ZIP_ER_OK)
        job_out_of_memory(job);
    if (zip_error_system_type(&error) == ZIP_ET_SYS && zip_error_code_system(&error) != 0)
        file_fail_errno(job, path, action, zip_error_code_system(&error));
    char cause[128];
    error.str = NULL; /* the original owns its text */
    snprintf(cause, sizeof cause, "%s", zip_error_strerror(&error));
    zip_error_fini(&error);
    file_fail(job, path, "cannot %s: %s", action, cause);
}

zip_t *jar_open_source(struct job *job, const struct jar *jar, zip_source_t *source, int flags)
{
    if (!source)
        job_out_of_memory(job);
    zip_error_t error;
    zip_error_init(&error);
    errno = 0;
    zip_t *zip = zip_open_from_source(source, flags, &error);
    if (!zip) {
        if (errno == ENOMEM) /* which libzip may have taken for a fault in the archive */
            zip_error_set(&error, ZIP_ER_MEMORY, 0);
        zip_source_free(source);
        jar_fail(job, jar->path, "read the jar", error);
    }
    if ((size_t)zip_get_num_entries(zip, 0) != jar->directory.count) {
        zip_discard(zip);
        file_fail(job, jar->path, "corrupt jar: its end record and its central directory disagree");
    }
    return zip;
}

struct raw_entry {
    struct jar *jar;
    size_t index;
    unsigned limit_mib;
    const char *description;
    struct packed_entry packed;
};

static void read_raw_entry(struct job *job, void *context)
{
    struct raw_entry *entry = context;
    struct jar *jar = entry->jar;
    if (!jar->zip) {
        struct slice archive = slice_cut(jar->bytes, jar->directory.base, jar->bytes.size);
        jar->zip = jar_open_source(job, jar, zip_source_buffer_create(archive.at, archive.size, 0, NULL), ZIP_RDONLY);
    }
    zip_stat_t status;
    if (zip_stat_index(jar->zip, entry->index, ZIP_FL_ENC_RAW, &status) != 0)
        jar_fail(job, entry->description, "read the entry", *zip_get_error(jar->zip));
    if (status.encryption_method != ZIP_EM_NONE)
        file_fail(job, entry->description, "the entry is encrypted");
    if (status.comp_method != ZIP_CM_STORE && status.comp_method != ZIP_CM_DEFLATE)
        file_fail(job, entry->description, "the entry has compression method %u, which Java cannot read",
                  status.comp_method);
    if (status.comp_size > jar->bytes.size)
        file_fail(job, entry->description, "corrupt entry: it is larger than the jar");
    file_check_size(job, entry->description, status.size > status.comp_size ? status.size : status.comp_size,
                    entry->limit_mib);
    char *data = arena_alloc_raw(&job->class_arena, status.comp_size, 1);

    zip_file_t *file = zip_fopen_index(jar->zip, entry->index, ZIP_FL_COMPRESSED);
    if (!file)
        jar_fail(job, entry->description, "read the entry", *zip_get_error(jar->zip));
    zip_int64_t count = zip_fread(file, data, status.comp_size);
    zip_error_t error = *zip_file_get_error(file);
    zip_fclose(file);
    if (count < 0)
        jar_fail(job, entry->description, "read the entry", error);
    if ((zip_uint64_t)count != status.comp_size)
        file_fail(job, entry->description, "corrupt entry: its data ends early");
    entry->packed =
        (struct packed_entry){{data, status.comp_size}, status.size, status.crc, status.comp_method == ZIP_CM_STORE};
}

static struct slice unpack(struct job *job, const char *description, const struct packed_entry *entry)
{
    struct slice bytes = entry->data;
    if (!entry->is_stored && !inflate_bytes(job, libdeflate_deflate_decompress, entry->size, &bytes))
        file_fail(job, description, "corrupt entry: its data does not inflate to its stated size");
    if (bytes.size != entry->size || libdeflate_crc32(0, bytes.at, bytes.size) != entry->checksum)
        file_fail(job, description, "corrupt entry: its checksum or its size is wrong");
    return bytes;
}

struct slice jar_read(struct job *job, struct jar *jar, size_t index, unsigned limit_mib)
{
    struct raw_entry entry = {.jar = jar, .index = index, .limit_mib = limit_mib};
    entry.description = jar_describe(&job->class_arena, jar, jar_entry_name(&jar->directory, index));
    if (!jar->is_read_whole && jar_entry_locate(&jar->directory, index, &entry.packed)) {
        file_check_size(job, entry.description, entry.packed.size, limit_mib);
    } else {
        pthread_mutex_lock(&jar->lock);
        bool succeeded = job_try(job, read_raw_entry, &entry);
        pthread_mutex_unlock(&jar->lock);
        if (!succeeded)
            job_unwind(job);
    }
    return unpack(job, entry.description, &entry.packed);
}
