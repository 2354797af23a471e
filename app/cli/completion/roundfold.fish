# Completes roundfold's commands, flags and values, beside the names of files.
function __roundfold_candidates
    set -l program (commandline --current-process --tokenize)[1]
    $program completion --line (commandline --current-process --cut-at-cursor) 2>/dev/null
end
complete --command roundfold --arguments '(__roundfold_candidates)'
