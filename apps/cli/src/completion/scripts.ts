// Each script hands the words so far to `muster complete`, and falls back on file names. None evaluates a word.
export const SCRIPTS = {
  bash: `_muster() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    "$1" complete -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null
  )
}
complete -o default -F _muster muster
`,
  zsh: `_muster() {
  local -a found=(\${(f)"$("$words[1]" complete -- "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _muster muster
`,
  fish: `function __muster
  set -l words (commandline -opc)
  set -l last (commandline -ct)
  $words[1] complete -- $words[2..] "$last" 2>/dev/null | string match '*'; or __fish_complete_path "$last"
end
complete -c muster -e
complete -c muster -f -a '(__muster)'
`,
};
