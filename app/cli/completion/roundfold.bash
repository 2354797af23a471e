# shellcheck shell=bash
# Completes roundfold's commands, flags and values, or else the names of files.
_roundfold() {
  local line=${COMP_LINE:0:COMP_POINT} candidate
  # Bash replaces only what follows a word's last colon or equals sign.
  local word=${line##*[[:space:]]}
  local kept=${word%"$2"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("${candidate#"$kept"}")
  done < <("${1/#\~/$HOME}" completion --line "$line" 2>/dev/null)
}
complete -o default -F _roundfold roundfold
