import { z } from 'zod';
import { HostError } from './code-host.js';
import { run, type Exit, type RunOptions } from './github-cli.js';

const GH_NOT_LOGGED_IN = 4;

/** What GitHub says, under any status, when the same request may succeed later. */
const TRY_LATER =
  /rate limit|abuse detection|submitted too quickly|something went wrong|in time\b|base branch was modified|merge already in progress/i;

const Fault = z.object({
  message: z.string(),
  type: z.string().optional(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
});
type Fault = z.infer<typeof Fault>;

const Body = z.object({
  data: z.unknown().optional(),
  errors: z.array(Fault).optional(),
  message: z.string().optional(),
});

export interface Operation<Data> {
  query: string;
  data: z.ZodType<Data>;
  /** Fields that a login may be refused without spoiling the rest of the answer. */
  optional?: string[];
}

export interface Answer<Data> {
  data: Data;
  /** The optional fields that were refused. */
  unread: string[];
}

/** GitHub let this login ask, and the state of the repository or the pull request rules it out. */
export class Unprocessable extends HostError {
  constructor(message: string) {
    super(message, false);
  }
}

/** Every value travels as JSON on stdin, where gh gives no text a meaning and no length is too long. */
export async function ask<Data>(
  host: string,
  operation: Operation<Data>,
  variables: object,
  options: RunOptions,
): Promise<Answer<Data>> {
  const args = ['api', 'graphql', `--hostname=${host}`, '--preview=merge-info', '--include', '--input=-'];
  const exit = await run('gh', args, options, JSON.stringify({ query: operation.query, variables }));
  return readAnswer(host, operation, exit);
}

function readAnswer<Data>(host: string, operation: Operation<Data>, exit: Exit): Answer<Data> {
  const [, status, headers = '', text = ''] = /^HTTP\/\S+ (\d+)(.*?)\r?\n\r?\n(.*)$/s.exec(exit.stdout) ?? [];
  if (exit.code === GH_NOT_LOGGED_IN || status === '401') {
    throw new HostError(`gh is not logged in to ${host}. Run \`gh auth login\` on the machine.`, false);
  }
  if (!status) throw new HostError(`gh did not reach ${host}: ${exit.stderr.trim()}`, true);

  const body = Body.safeParse(parseJson(text)).data;
  if (status !== '200') {
    const message = body?.message ?? body?.errors?.[0]?.message ?? 'no reason given';
    const isPassing =
      /^(?:5..|408|429)$/.test(status) ||
      /^(?:retry-after:|x-ratelimit-remaining: 0\s*$)/im.test(headers) ||
      TRY_LATER.test(message);
    throw new HostError(`GitHub answered ${status}: ${message}`, isPassing);
  }

  const faults = body?.errors ?? [];
  const isIn = (field: string, fault: Fault): boolean => fault.path?.includes(field) === true;
  const unread = (operation.optional ?? []).filter((field) => faults.some((fault) => isIn(field, fault)));
  const fatal = faults.filter((fault) => isPassing(fault) || !unread.some((field) => isIn(field, fault)));
  if (fatal.length > 0) throw errorFor(fatal);

  const parsed = operation.data.safeParse(body?.data);
  if (!parsed.success) throw new HostError(`The answer from ${host} cannot be read.`, true);
  return { data: parsed.data, unread };
}

function isPassing({ type = '', message }: Fault): boolean {
  return /^(?:RATE_LIMIT|SERVICE_UNAVAILABLE|INTERNAL)/.test(type) || TRY_LATER.test(message);
}

function errorFor(faults: Fault[]): HostError {
  const message = `GitHub says: ${[...new Set(faults.map((fault) => fault.message))].join('; ')}`;
  if (faults.some(isPassing)) return new HostError(message, true);
  return faults.every(({ type }) => type === 'UNPROCESSABLE')
    ? new Unprocessable(message)
    : new HostError(message, false);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // A gateway's error page, or an answer that was cut off.
  }
}
