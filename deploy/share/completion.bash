# Bash completion for shadercast. Commands and options are read from the program's own help.
# shellcheck shell=bash

_shadercast_choices() {
    local program=$1 previous=$2 current=$3 help
    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
        echo --help --version
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $current == -* ]]; then
        grep -oE -- '--[a-z][a-z._-]*[a-z]\b' <<<"$help"
    elif [[ $previous == --* ]]; then
        grep -oP -- "\Q$previous\E \K\w+(\|\w+)+" <<<"$help" | tr '|' '\n' | grep -v '[A-Z]'
        grep -oP -- "\Q$previous\E NAME +\K\w+(, \w+)+(?= or )" <<<"$help" | tr -d ,
    fi
}

_shadercast() {
    mapfile -t COMPREPLY < <(compgen -W "$(_shadercast_choices "$1" "$3" "$2")" -- "$2" | sort -u)
}

# File names are offered when nothing else matches.
complete -o default -F _shadercast shadercast
