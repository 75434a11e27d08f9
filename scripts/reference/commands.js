import {
  JOIN,
  JSON_FLAG,
  SESSION,
  SESSIONS,
  START,
  TIMEOUT,
  WORKER,
} from '../../dist/apps/cli/src/command-table/flags.js';
import { COMMAND_GROUPS } from '../../dist/apps/cli/src/command-table/index.js';
import { toOption } from '../../dist/apps/cli/src/program.js';
import { code, page, prose, table } from './markdown.js';

/** Named in a command's first line, and explained once. */
const COMMON = new Map([
  [SESSION[1], '[-s SESSION]'],
  [SESSIONS[1], '[-s SESSION]...'],
  [TIMEOUT, '[--timeout S]'],
  [JSON_FLAG, '[--json]'],
]);

/** Sets that several commands take whole. */
const SETS = { 'Start flags': START, 'Join flags': JOIN, 'Worker flags': WORKER };

function flagTable(flags) {
  const describe = ({ description, argChoices, defaultValue, mandatory }) =>
    prose(description) +
    (argChoices ? `: ${argChoices.map(code).join(', ')}` : '') +
    (defaultValue === undefined ? '' : ` (default: ${defaultValue})`) +
    (mandatory ? ' (required)' : '');
  const options = flags.map(toOption).filter(({ hidden }) => !hidden);
  return table(
    ['Flag', 'Means'],
    options.map((option) => [code(option.flags), describe(option)]),
  );
}

function entry({ usage, summary, flags, examples, subcommands = [], hidden }, path = []) {
  if (hidden) return [];
  const names = [...path, usage.split(' ')[0]];
  const sets = Object.entries(SETS).filter(([, set]) => set.every((flag) => flags.includes(flag)));
  const own = flags.filter((flag) => !COMMON.has(flag) && !sets.some(([, set]) => set.includes(flag)));
  const line = [
    'muster',
    ...path,
    usage,
    ...[...COMMON].filter(([flag]) => flags.includes(flag)).map(([, text]) => text),
  ];
  const links = sets.map(([name]) => `[${name.toLowerCase()}](#${name.toLowerCase().replace(' ', '-')})`);
  return [
    `### ${names.join(' ')}`,
    `${code(line.join(' '))}\n\n${prose(summary)}.${links.length > 0 ? ` It takes the ${links.join(' and the ')}.` : ''}`,
    flagTable(own),
    ['```sh', ...examples, '```'].join('\n'),
    subcommands.map((each) => entry(each, names)),
  ];
}

export function commandsPage() {
  return page(
    '# Command reference',
    '`muster COMMAND --help` prints the same. [The CLI](cli.md) covers sessions, exit codes and JSON, and [Settings](settings.md) the variables.',
    flagTable([...COMMON.keys()].filter((flag) => flag !== SESSIONS[1])),
    Object.entries(COMMAND_GROUPS).map(([heading, commands]) => [
      `## ${heading}`,
      commands.map((each) => entry(each)),
    ]),
    '## Shared flags',
    Object.entries(SETS).map(([name, flags]) => [
      `### ${name}`,
      flagTable(flags.filter((flag) => !COMMON.has(flag))),
    ]),
  );
}
