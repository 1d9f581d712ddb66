#include "weaver/command/process/argfile.h"

#include "analysis/input/file.h"
#include "analysis/input/limits.h"
#include "support/buffer.h"

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || is_line_end(c);
}

/* Reads what follows a backslash in quotes. At the end of a line, the text goes on after the next line's indent. */
static const char *read_escape(const char *at, struct buffer *argument)
{
    static const char letters[] = "nrtf";
    if (is_line_end(*at)) {
        while (is_space(*at))
            at++;
        return at;
    }
    if (*at == '\0')
        return at;
    const char *letter = strchr(letters, *at);
    buffer_u1(argument, (uint8_t)(letter ? "\n\r\t\f"[letter - letters] : *at));
    return at + 1;
}

static const char *read_argument(const char *at, struct buffer *argument)
{
    char quote = '\0';
    while (*at && !is_line_end(*at) && (quote || !is_space(*at))) {
        char c = *at++;
        if (c == quote)
            quote = '\0';
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else if (quote && c == '\\')
            at = read_escape(at, argument);
        else
            buffer_u1(argument, (uint8_t)c);
    }
    return at;
}

void argfile_split(struct job *job, const char *path, struct slice text, argument_list *arguments)
{
    if (memchr(text.at, '\0', text.size))
        file_fail(job, path, "the argument file has zero bytes in it, as UTF-16 has: save it as UTF-8");
    for (const char *at = arena_text(&job->class_arena, text_without_mark(text)); *at;) {
        if (is_space(*at)) {
            at++;
        } else if (*at == '#') {
            at += strcspn(at, "\r\n");
        } else {
            struct buffer argument = {.arena = &job->class_arena};
            at = read_argument(at, &argument);
            char *copy = arena_text(&job->lasting_arena, buffer_slice(&argument));
            *LIST_ADD(&job->lasting_arena, *arguments) = copy;
        }
    }
}

static void expand_file(struct job *job, const char *path, argument_list *arguments)
{
    struct slice text;
    if (!file_read(job, path, LIMIT_TEXT_MIB, &text))
        file_fail(job, path, "the argument file does not exist, or is not a regular file");
    argfile_split(job, path, text, arguments);
}

argument_list argfile_expand(struct job *job, int count, char **arguments)
{
    argument_list expanded = {0};
    for (int i = 0; i < count; i++) {
        char *argument = arguments[i];
        bool is_marked = i > 0 && argument[0] == '@' && argument[1] != '\0';
        if (!is_marked || argument[1] == '@')
            *LIST_ADD(&job->lasting_arena, expanded) = argument + is_marked;
        else
            expand_file(job, platform_path(&job->class_arena, argument + 1), &expanded);
    }
    return expanded;
}
