import { Refusal, type Choice } from '#protocol';

type Option = Choice['options'][number];

function plain(text: string): string {
  return text.trim().toLowerCase().replaceAll('’', "'").replaceAll(/\s+/g, ' ');
}

/** By id, by whole label, or by the opening words of exactly one label. It never guesses between two. */
export function pickOption({ options }: Choice, wanted: string): Option {
  const words = plain(wanted);
  const opens = (label: string): boolean =>
    label.startsWith(words) && !/[\p{L}\p{N}]/u.test(label[words.length] ?? '');
  const matches = [
    options.filter((option) => option.id === wanted),
    options.filter((option) => plain(option.label) === words),
    options.filter((option) => words !== '' && opens(plain(option.label))),
  ].find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0]!;

  throw new Refusal(
    'E_OPTION_UNKNOWN',
    matches ? 'That answer fits more than one option.' : 'That answer is not one of the options.',
    `Give an id or a label: ${options.map((option) => `${option.id} (${option.label})`).join(', ')}.`,
  );
}

/** A list for a checklist, in the order of its options, and else one id. */
export function pickOptions(choice: Choice, wanted: string | string[]): string | string[] {
  const picked = [wanted].flat().map((each) => pickOption(choice, each));
  if (choice.multi) return choice.options.filter((option) => picked.includes(option)).map(({ id }) => id);
  if (picked.length === 1) return picked[0]!.id;
  throw new Refusal('E_OPTION_UNKNOWN', 'This choice takes exactly one option.', 'Give one id or label.');
}
