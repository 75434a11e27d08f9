import { FORTY_LINES, textOfSize } from '../support/prompts.js';

export const tagOf = (number) => `prompt-${number}:`;
export const replyOf = (number) => `reply-${number}.`;

/** Every prompt number in a text. Two pastes that ran together give two. */
export const numbersIn = (text) => [...text.matchAll(/prompt-(\d+):/g)].map((match) => Number(match[1]));

export function textOf({ number, workMs, shape, bytes }) {
  const head = `${tagOf(number)} [[work:${workMs}]][[say:${replyOf(number)}]]`;
  if (shape === 'large') return `${head}\n${textOfSize(bytes)}`;
  return shape === 'lines' ? `${head}\n${FORTY_LINES}` : head;
}
