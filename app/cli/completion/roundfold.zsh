#compdef roundfold
# Completes roundfold's commands, flags and values, or else the names of files.
_roundfold() {
  local line="${words[1,CURRENT-1]} $PREFIX"
  local -a candidates=(${(f)"$(${~words[1]} completion --line "$line" 2>/dev/null)"})
  compadd -Q -a candidates || _files
}
if [[ $funcstack[1] == _roundfold ]]; then _roundfold "$@"; else compdef _roundfold roundfold; fi
