export const DANGER_WORDS = [
  'delete',
  'remove',
  'destroy',
  'erase',
  'drop',
  'terminate',
  'revoke',
  'reset',
  'logout',
  'log out',
  'sign out',
  'close account',
  'cancel subscription',
  'purchase',
  'buy',
  'pay',
  'payment',
  'place order',
  'confirm order',
  'deploy',
  'publish',
  'send money',
  'send funds',
  'transfer',
  'withdraw',
  'refund',
];

function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** Its words, each with a space on both sides. A soft hyphen or its like does not end a word. */
function spaced(text: string): string {
  const plain = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
  return ` ${plain.match(/[\p{L}\p{M}\p{N}]+/gu)?.join(' ') ?? ''} `;
}

/** The first destructive word that one of the texts holds whole. */
export function dangerIn(texts: string[], moreWords: string[]): string | undefined {
  const read = texts.flatMap((text) => [spaced(text), spaced(decoded(text))]);
  return [...DANGER_WORDS, ...moreWords].find((word) => {
    const wanted = spaced(word);
    return wanted.trim() !== '' && read.some((text) => text.includes(wanted));
  });
}
