export interface FlagUse {
  value: string;
  /** The arguments without this use of the flag. */
  without: string[];
}

/** Each use of a flag that takes a value, as `--flag value` or `--flag=value`. After `--` nothing is a flag. */
export function usesOf(flags: string[], args: string[]): FlagUse[] {
  const uses: FlagUse[] = [];
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const arg = args[at]!;
    const joined = flags.find((flag) => arg.startsWith(`${flag}=`));
    if (joined) {
      uses.push({ value: arg.slice(joined.length + 1), without: args.toSpliced(at, 1) });
    } else if (flags.includes(arg) && at + 1 < args.length) {
      uses.push({ value: args[at + 1]!, without: args.toSpliced(at, 2) });
      at += 1;
    }
  }
  return uses;
}
