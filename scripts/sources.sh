# shellcheck shell=bash
# The project's files, for scripts that run in its root.

# sources PATHSPEC...: one file a line, committed or not, without those ignored or deleted.
sources() {
    local file
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
}

# Tables in *.def files are laid out by hand.
format_c() {
    sources '*.c' '*.h' | xargs clang-format "$@"
}

# Debian's own, by path: a version manager may put others first.
format_python() {
    sources '*.py' | xargs /usr/bin/black --quiet --line-length 110 --skip-magic-trailing-comma "$@"
}
