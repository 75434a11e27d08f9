import type { Rules } from '#protocol';

export interface Ruling {
  effect: 'allow' | 'deny';
  rule: string;
}

/** One word that a shell passes on as it stands: no expansion, substitution, redirection or separator. */
const PLAIN_WORD = /(?:[\p{L}\p{N}_@%+=:,./-]|'[^'\p{Cc}]*'|"[^"$`\\!\p{Cc}]*")+/uy;

/** Past this, a command is left to a person. */
const MOST_LENGTH = 10_000;

function isPlainWords(text: string): boolean {
  for (let at = 0; at < text.length; at = PLAIN_WORD.lastIndex) {
    while (text[at] === ' ') at++;
    PLAIN_WORD.lastIndex = at;
    if (!PLAIN_WORD.test(text)) return false;
  }
  return true;
}

function allows(rule: string, command: string): boolean {
  if (!/(^| )\*$/.test(rule)) return command === rule;
  const opening = rule.slice(0, -1);
  return `${command} `.startsWith(opening) && isPlainWords(command);
}

/** Quotes and folders are dropped, so that `"/bin/rm"` is still `rm`. */
function looseWords(text: string): string {
  const words = text.replace(/\\\n|['"\\]/g, '').split(/[\s;&|()<>`${}]+/);
  return ` ${words.flatMap((word) => word.slice(word.lastIndexOf('/') + 1) || word || []).join(' ')} `;
}

/** People also write the wildcard as `git push*` or `git push:*`, and a denial that never matches fails open. */
function denies(rule: string, words: string): boolean {
  const stem = /^(.*[\p{L}\p{N}_-]):?\*$/u.exec(rule)?.[1];
  if (stem) return words.includes(looseWords(stem).trimEnd());
  return rule === '*' || words.includes(looseWords(rule.replace(/ \*$/, '')));
}

/** Null where no rule speaks, and a person must. A denial wins. */
export function judgeCommand({ allow, deny }: Rules, written: string): Ruling | null {
  // Other white space is part of a word to a shell.
  const command = written.replace(/^[ \n]{1,100}/, '').replace(/[ \n]{1,100}$/, '');
  const words = looseWords(command);
  const denial = deny.find((rule) => denies(rule, words));
  if (denial) return { effect: 'deny', rule: denial };
  const permit = command.length <= MOST_LENGTH && allow.find((rule) => allows(rule, command));
  return permit ? { effect: 'allow', rule: permit } : null;
}
