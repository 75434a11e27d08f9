export type Step =
  | { type: 'say'; text: string }
  | { type: 'work'; ms: number }
  | { type: 'ask'; command: string }
  | { type: 'action'; label: string }
  | { type: 'notice'; message: string }
  | { type: 'fail'; message: string }
  | { type: 'exit'; code: number }
  | { type: 'limit'; when: string; menu: boolean }
  | { type: 'usage'; inputTokens: number; outputTokens: number; costUsd?: number }
  | { type: 'picker' };

const HELP = `I am a scripted agent: I repeat what you say. Directives in a prompt run in order:
[[say:TEXT]]      reply with TEXT (\\n starts a new line)
[[work:MS]]       work for MS milliseconds
[[ask]]           ask for permission; [[ask:COMMAND]] names the command
[[use:TOOL]]      report a tool call, after what has been said so far
[[notice:TEXT]]   report something that was worked around
[[fail:MESSAGE]]  end the turn with an error
[[exit:CODE]]     die in the middle of the turn
[[picker]]        show a screen that Muster does not know, until Esc
[[limit:WHEN]]    reach a usage limit that resets WHEN; [[limit-menu:WHEN]] also offers an upgrade
[[usage:IN,OUT]]  report that many tokens; [[usage:IN,OUT,COST]] adds dollars
[[big:BYTES]]     reply with that many bytes`;

/** Keeps a slip of the finger from exhausting the machine's memory. */
const MAX_BIG_BYTES = 64 * 1024 * 1024;
const FILLER = 'All work and no play makes a long reply.\n';

/** The steps that a prompt asks for. Anything that is not a well-formed directive is ordinary text. */
export function parseScript(prompt: string): Step[] {
  if (prompt.trim() === 'help') return [{ type: 'say', text: HELP }];
  const steps: Step[] = [];
  const opening = /\[\[(say|work|ask|use|notice|fail|exit|picker|usage|big|limit-menu|limit)(?::|(?=\]\]))/g;
  for (let match = opening.exec(prompt); match; match = opening.exec(prompt)) {
    let end = prompt.indexOf(']]', opening.lastIndex);
    if (end < 0) break;
    // The argument may itself end in a bracket.
    while (prompt[end + 2] === ']') end++;
    const step = toStep(match[1]!, prompt.slice(opening.lastIndex, end));
    if (step) steps.push(step);
    opening.lastIndex = end + 2;
  }
  return steps;
}

function toStep(name: string, argument: string): Step | null {
  if (name === 'say') return { type: 'say', text: argument.replaceAll('\\n', '\n') };
  if (name === 'ask') return { type: 'ask', command: argument.replaceAll('\\n', '\n') || 'echo hello' };
  if (name === 'use') return { type: 'action', label: argument || 'Shell' };
  if (name === 'notice') return { type: 'notice', message: argument || 'The demo agent tried again.' };
  if (name === 'fail') return { type: 'fail', message: argument || 'The demo agent failed.' };
  if (name.startsWith('limit')) return { type: 'limit', when: argument, menu: name === 'limit-menu' };
  if (name === 'picker') return { type: 'picker' };
  if (name === 'usage') return usageStep(argument);
  if (!/^\d{1,9}$/.test(argument)) return null;
  const number = Number(argument);
  if (name === 'work') return { type: 'work', ms: number };
  if (name === 'exit') return { type: 'exit', code: number };
  // The last byte is never white space, so trimming the reply keeps its size.
  const size = Math.min(number, MAX_BIG_BYTES);
  return { type: 'say', text: size === 0 ? '' : `${''.padEnd(size - 1, FILLER)}.` };
}

function usageStep(argument: string): Step | null {
  const [, input, output, cost] = /^(\d{1,9}), *(\d{1,9})(?:, *(\d{1,9}(?:\.\d+)?))?$/.exec(argument) ?? [];
  if (!input) return null;
  const costUsd = cost ? Number(cost) : undefined;
  return { type: 'usage', inputTokens: Number(input), outputTokens: Number(output), costUsd };
}
