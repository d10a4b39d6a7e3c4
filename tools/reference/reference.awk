# Turns the public headers into Markdown. It reads them twice: to learn where each name is declared, and to write.
#
# An entry is a comment and the declarations right below it. A comment alone is prose, or a heading if it starts with
# "##" or is one line that is no sentence. Indented comment lines are code. Conditional parts are left out, and so is
# everything from a comment that starts "Not for users" to the next comment.

function put(text) {
    if (writing) print text > ("reference/" page ".md")
}

function link(name, folder) {
    return "[`" name "`](" (home[name] == page && folder == "" ? "" : folder home[name] ".md") "#" name ")"
}

# Links the names in a line of prose, and keeps Markdown from reading anything else into it.
function prose(text,    result, word) {
    while (match(text, /`[^`]*`|<[A-Za-z0-9_\/.]+>|[A-Za-z0-9]+_[A-Za-z0-9_]*|[*<]/)) {
        result = result substr(text, 1, RSTART - 1)
        word = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        if (word in home) word = link(word, "")
        else if (word in page_of) word = "[`" word "`](" page_of[word] ".md)"
        else if (word ~ /^[*<]$/) word = "\\" word
        else if (word !~ /^`/) word = "`" word "`"
        result = result word
    }
    return result text
}

function put_comment(    i, text, in_code, blank) {
    blank = 1
    for (i = 1; i <= comment_lines; i++) {
        text = comment[i]
        if (text == "") {
            blank = 1
            continue
        }
        if (in_code && text !~ /^    /) put("```")
        if (blank || in_code != (text ~ /^    /)) put("")
        if (!in_code && text ~ /^    /) put("```c")
        in_code = text ~ /^    /
        blank = 0
        put(in_code ? substr(text, 5) : text ~ /^## / ? text : prose(text))
    }
    if (in_code) put("```")
}

function put_entry(    i, title, anchors) {
    for (i = 1; i <= name_count; i++) {
        anchors = anchors "<a id=\"" names[i] "\"></a>"
        if (i <= 4) title = title (i > 1 ? ", " : "") "`" names[i] "`"
    }
    if (name_count) put("\n" anchors)
    put("\n### " (name_count ? title (name_count > 4 ? ", …" : "") : "Constants"))
    put("\n```c\n" code "```")
}

function flush() {
    if (code == "" && comment_lines == 1 && comment[1] !~ /^## |[.:]$/) comment[1] = "## " comment[1]
    if (comment_lines) hidden = comment[1] ~ /^Not for users/
    if (!hidden) {
        if (code != "") put_entry()
        put_comment()
    }
    comment_lines = name_count = 0
    code = ""
}

# Notes the name that a line at the outermost level declares.
function declare(line,    name, is_call) {
    is_call = line ~ /^LIMN_(API|INLINE) /
    if (is_call) match(line, /[a-z0-9_]+\(/)
    else if (!match(line, /^#define [A-Za-z0-9_]+|\(\*[a-z0-9_]+|^(typedef )?(struct|enum|union) [a-z0-9_]+/) &&
             !match(line, /^typedef [^;]*/)) return
    name = substr(line, RSTART, RLENGTH)
    sub(/.*[ *]/, "", name)
    sub(/\(/, "", name)
    if (hidden && !comment_lines || comment[1] ~ /^Not for users/ && comment_lines) return
    names[++name_count] = name
    home[name] = page
    if (writing && is_call) calls[page] = calls[page] link(name, "reference/") "\n"
}

FNR == 1 {
    flush()
    page = FILENAME
    sub(/.*\//, "", page)
    sub(/\.h$/, "", page)
    page_of["<limn/" page ".h>"] = page
    conditions = braces = hidden = in_body = 0
    if (writing) pages[++page_count] = page
    put("# `<limn/" page ".h>`\n\nGenerated from [the header](../../include/limn/" page ".h). [All headers](../reference.md)")
}

# The outermost condition is the include guard.
/^#if/ { conditions++; next }
/^#endif/ { conditions--; next }
conditions > 1 || /^#include|^#define LIMN_([A-Z0-9_]+_)?H$|^LIMN_(BEGIN|END)_DECLS|^ *\/\/ (clang-format|NOLINT)/ { next }
in_body { in_body = $0 != "}"; next }

!braces && /^\/\// {
    if (code != "") flush()
    comment[++comment_lines] = substr($0, 4)
    if (writing && !conditions && summary[page] !~ /\. /) summary[page] = summary[page] substr($0, 4) " "
    next
}

!braces && /^$/ { flush(); next }

{
    line = $0
    if (!braces && line !~ /^ /) {
        declare(line)
        # Continued lines move left by what is cut from the first.
        cut = match(line, /^LIMN_(API|INLINE) /) ? RLENGTH : 0
    }
    if (line !~ /^ / || substr(line, 1, cut) ~ /^ *$/) line = substr(line, cut + 1)
    if (cut && sub(/ \{$/, ";", line)) in_body = 1
    sub(/ +\\$/, " \\", line)
    code = code line "\n"
    sub(/\/\/.*/, "", line)
    braces += gsub(/\{/, "", line) - gsub(/\}/, "", line)
}

END {
    flush()
    index_page = "reference.md"
    print "# Reference\n\nThese pages are generated from the headers in `include/limn`. After changing a header, run" > index_page
    print "`cmake --build build/release --target reference`." > index_page
    for (i = 1; i <= page_count; i++) {
        page = pages[i]
        sub(/\. .*/, ".", summary[page])
        gsub(/<[^>]*>/, "`&`", summary[page])
        printf "\n## [`<limn/%s.h>`](reference/%s.md)\n\n%s\n", page, page, summary[page] > index_page
        if (calls[page] != "") printf "\n%s", calls[page] > index_page
    }
}
