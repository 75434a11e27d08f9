import { z } from 'zod';
import { AgentText, Line, type Choice } from '#protocol';
import { clip } from './markdown.js';

export type Question = Omit<Choice, 'id'>;

export const AUTO_ACCEPT_MS = 10_000;
const MOST_OPTIONS = 100;

function line(length: number): z.ZodType<string> {
  return AgentText.transform((text) => clip(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), length)).catch('');
}

const Id = z.union([Line, z.number().transform(String)]).catch('');
const Flag = z.literal(true).optional().catch(undefined);

const Option = z.object({ id: Id, label: line(500), detail: line(500), default: Flag, stop: Flag });

const Request = z.object({
  title: line(1000),
  options: z.array(z.unknown()),
  recommended: Id,
  multi: Flag,
  autoAcceptMs: z.int().min(0).max(86_400_000).catch(AUTO_ACCEPT_MS),
  file: line(1000),
});

/** Whether a path, as written, stays under the folder that it is relative to. Links are the worker's to check. */
export function staysInside(path: string): boolean {
  return path !== '' && !/^[/~]/.test(path) && !path.split('/').includes('..');
}

function optionsOf(written: unknown[], multi: boolean): Question['options'] {
  const ids = new Set<string>();
  return written.slice(0, MOST_OPTIONS).flatMap((raw, index) => {
    const option = Option.safeParse(typeof raw === 'string' ? { label: raw } : raw).data;
    if (!option?.label) return [];
    let id = option.id && !ids.has(option.id) ? option.id : `opt:${index}`;
    while (ids.has(id)) id += '+';
    ids.add(id);
    const { label, detail, stop } = option;
    return { id, label, detail: detail || undefined, default: multi ? option.default : undefined, stop };
  });
}

/** Reads the JSON value of an `await-choices` block. Null where it has no usable option. */
export function toQuestion(value: unknown): Question | null {
  const request = Request.safeParse(value).data;
  const options = optionsOf(request?.options ?? [], !!request?.multi);
  if (!request || options.length === 0) return null;

  const { title, recommended: wanted, multi, autoAcceptMs, file } = request;
  const recommended =
    options.find(({ id }) => id === wanted) ?? options.find(({ label }) => label === wanted) ?? options[0]!;
  return {
    title: title || 'Which option?',
    body: '',
    options,
    recommended: multi ? undefined : recommended.id,
    multi,
    autoAcceptMs,
    file: staysInside(file) ? file : undefined,
  };
}

export function pickedIds({ picked }: { picked: string | string[] }): string[] {
  return [picked].flat();
}

export function automaticPick({ multi, options, recommended }: Question): string | string[] {
  return multi ? options.filter((option) => option.default).map(({ id }) => id) : recommended!;
}
