#include "analysis/input/jar_directory.h"

#include "analysis/input/file.h"

/* Sizes and field offsets from PKWARE's APPNOTE, sections 4.3.7 to 4.3.16. */
enum { LOCAL_SIZE = 30, LOCAL_NAME_SIZE = 26, LOCAL_EXTRA_SIZE = 28 };
enum { RECORD_SIZE = 46, RECORD_FLAGS = 8, RECORD_METHOD = 10, RECORD_CHECKSUM = 16, RECORD_DATA_SIZE = 20 };
enum {
    RECORD_INFLATED_SIZE = 24,
    RECORD_NAME_SIZE = 28,
    RECORD_EXTRA_SIZE = 30,
    RECORD_COMMENT_SIZE = 32,
    RECORD_OFFSET = 42
};
enum { END_SIZE = 22, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16, END_COMMENT_SIZE = 20 };
enum { END64_SIZE = 56, END64_DIRECTORY_SIZE = 40, END64_DIRECTORY_OFFSET = 48, LOCATOR_SIZE = 20 };
enum { FLAG_ENCRYPTED = 1, METHOD_STORED = 0, METHOD_DEFLATED = 8 };

static inline uint64_t little_endian(const char *at, size_t size)
{
    uint8_t bytes[8] = {0};
    memcpy(bytes, at, size);
    return (uint64_t)bytes[7] << 56 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[4] << 32 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[1] << 8 | bytes[0];
}

static bool has_signature(const char *at, const char *signature)
{
    return memcmp(at, signature, 4) == 0;
}

/* Fills `base` and `records` if the end record at `end` describes a directory that lies just before it. */
static bool read_end_record(struct slice bytes, size_t end, struct jar_directory *directory)
{
    if (little_endian(bytes.at + end + END_COMMENT_SIZE, 2) > bytes.size - end - END_SIZE)
        return false;
    uint64_t size = little_endian(bytes.at + end + END_DIRECTORY_SIZE, 4);
    uint64_t offset = little_endian(bytes.at + end + END_DIRECTORY_OFFSET, 4);
    if (end >= END64_SIZE + LOCATOR_SIZE && has_signature(bytes.at + end - LOCATOR_SIZE, "PK\6\7") &&
        has_signature(bytes.at + end - LOCATOR_SIZE - END64_SIZE, "PK\6\6")) {
        end -= END64_SIZE + LOCATOR_SIZE;
        size = little_endian(bytes.at + end + END64_DIRECTORY_SIZE, 8);
        offset = little_endian(bytes.at + end + END64_DIRECTORY_OFFSET, 8);
    }
    if (size > end || size > UINT32_MAX || offset > end - size)
        return false;
    directory->records = slice_cut(bytes, end - size, end);
    directory->base = end - size - offset;
    directory->entries = slice_cut(bytes, directory->base, end - size);
    return size == 0 || has_signature(directory->records.at, "PK\1\2");
}

static bool find_directory(struct slice bytes, struct jar_directory *directory)
{
    for (size_t tail = END_SIZE; tail <= bytes.size && tail <= END_SIZE + UINT16_MAX; tail++) {
        size_t end = bytes.size - tail;
        if (!has_signature(bytes.at + end, "PK\5\6") || !read_end_record(bytes, end, directory))
            continue;
        /* In a truncated jar, the last end record may be that of a jar stored in it. A script is not an entry. */
        if (directory->base == 0 || !has_signature(bytes.at, "PK\3\4"))
            return true;
    }
    return false;
}

bool jar_directory_is_present(struct slice bytes)
{
    struct jar_directory directory;
    return find_directory(bytes, &directory);
}

static size_t record_size(const char *record)
{
    return RECORD_SIZE + little_endian(record + RECORD_NAME_SIZE, 2) + little_endian(record + RECORD_EXTRA_SIZE, 2) +
           little_endian(record + RECORD_COMMENT_SIZE, 2);
}

static uint32_t *table_slot(const struct jar_directory *directory, struct slice name)
{
    for (size_t i = slice_hash(name, 0);; i++) {
        uint32_t *slot = &directory->table[i & directory->table_mask];
        if (*slot == 0 || slice_equals(jar_entry_name(directory, *slot - 1), name))
            return slot;
    }
}

struct jar_directory jar_directory_read(struct job *job, struct arena *arena, const char *path, struct slice bytes)
{
    struct jar_directory directory = {0};
    if (!find_directory(bytes, &directory))
        file_fail(job, path, "not a jar, or a truncated one: it has no central directory");
    struct slice records = directory.records;
    uint64_t first_entry = directory.entries.size;
    for (size_t at = 0; at < records.size; at += record_size(records.at + at), directory.count++) {
        const char *record = records.at + at;
        if (records.size - at < RECORD_SIZE || !has_signature(record, "PK\1\2") ||
            record_size(record) > records.size - at)
            file_fail(job, path, "corrupt jar: its central directory is damaged at entry %zu", directory.count + 1);
        if (little_endian(record + RECORD_OFFSET, 4) < first_entry)
            first_entry = little_endian(record + RECORD_OFFSET, 4);
    }
    directory.script_size = directory.base + first_entry;

    while (directory.table_mask < directory.count * 2)
        directory.table_mask = directory.table_mask * 2 + 1;
    directory.table = ARENA_NEW(arena, uint32_t, directory.table_mask + 1);
    directory.record_offsets = arena_alloc_raw(arena, directory.count, sizeof(uint32_t));
    for (size_t index = 0, at = 0; index < directory.count; index++, at += record_size(records.at + at)) {
        directory.record_offsets[index] = (uint32_t)at;
        *table_slot(&directory, jar_entry_name(&directory, index)) = (uint32_t)index + 1;
    }
    return directory;
}

struct slice jar_entry_name(const struct jar_directory *directory, size_t index)
{
    const char *record = directory->records.at + directory->record_offsets[index];
    return (struct slice){record + RECORD_SIZE, little_endian(record + RECORD_NAME_SIZE, 2)};
}

uint32_t jar_entry_size(const struct jar_directory *directory, size_t index)
{
    return (uint32_t)little_endian(directory->records.at + directory->record_offsets[index] + RECORD_INFLATED_SIZE, 4);
}

bool jar_entry_is_stored(const struct jar_directory *directory, size_t index)
{
    return little_endian(directory->records.at + directory->record_offsets[index] + RECORD_METHOD, 2) == METHOD_STORED;
}

bool jar_entry_locate(const struct jar_directory *directory, size_t index, struct packed_entry *entry)
{
    const char *record = directory->records.at + directory->record_offsets[index];
    struct slice entries = directory->entries;
    uint64_t method = little_endian(record + RECORD_METHOD, 2);
    uint64_t start = little_endian(record + RECORD_OFFSET, 4);
    uint64_t data_size = little_endian(record + RECORD_DATA_SIZE, 4);
    uint32_t size = jar_entry_size(directory, index);
    if ((little_endian(record + RECORD_FLAGS, 2) & FLAG_ENCRYPTED) ||
        (method != METHOD_STORED && method != METHOD_DEFLATED))
        return false;
    if (start == UINT32_MAX || data_size == UINT32_MAX || size == UINT32_MAX || start + LOCAL_SIZE > entries.size)
        return false;
    const char *local = entries.at + start;
    start += LOCAL_SIZE + little_endian(local + LOCAL_NAME_SIZE, 2) + little_endian(local + LOCAL_EXTRA_SIZE, 2);
    if (start + data_size > entries.size)
        return false;
    uint32_t checksum = (uint32_t)little_endian(record + RECORD_CHECKSUM, 4);
    *entry =
        (struct packed_entry){slice_cut(entries, start, start + data_size), size, checksum, method == METHOD_STORED};
    return true;
}

size_t jar_entry_find(const struct jar_directory *directory, struct slice name)
{
    uint32_t found = *table_slot(directory, name);
    return found == 0 ? JAR_NO_ENTRY : found - 1;
}
