/** One word of a tmux command line that stands for exactly `text`. */
export function quote(text: string): string {
  if (text.includes('\0')) throw new RangeError('tmux cannot carry a NUL character');
  const escaped = text.replace(
    /[\x01-\x1f\x7f"$\\~]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return `"${escaped}"`;
}

/** As `quote`, for an argument that tmux expands as a format. `##` would not do: it stays doubled before `[`. */
export function quoteUnexpanded(text: string): string {
  return quote(text.replaceAll('#', '#{a:35}'));
}

/** One line that tmux runs in order up to its first error, and in full even if the sender dies meanwhile. */
export function sequence(...commands: string[]): string {
  return commands.join(' ; ');
}

/** A branch that tmux takes itself, so that nothing can happen between the test and the command. */
export function branch(target: string, condition: string, then: string, otherwise?: string): string {
  const head = `if-shell -F -t ${target} ${quote(condition)} { ${then} }`;
  return otherwise === undefined ? head : `${head} { ${otherwise} }`;
}
