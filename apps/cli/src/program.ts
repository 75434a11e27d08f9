import { Command, Option } from 'commander';
import { musterVersion } from '#home';
import { COMMAND_GROUPS } from './command-table.js';
import type { CommandSpec, Flag } from './flags.js';

/** Text such as "- fix this" is no option. This mark, which no argument can hold, hides its dash from the parser. */
const TEXT_MARK = '\0';

function unmark<T>(value: T): T {
  const strip = (_key: string, part: unknown): unknown =>
    typeof part === 'string' ? part.replace(TEXT_MARK, '') : part;
  return value === undefined ? value : (JSON.parse(JSON.stringify(value), strip) as T);
}

function toOption([flags, description, refine]: Flag): Option {
  const option = new Option(flags, description);
  return refine?.(option) ?? option;
}

/** `machines invite` lives in `commands/machines-invite.ts`, and is loaded only when it runs. */
function define(
  parent: Command,
  path: string[],
  [signature, summary, flags, subcommands = []]: CommandSpec,
): void {
  const command = parent.command(signature).description(summary);
  const names = [...path, command.name()];
  for (const flag of flags) command.addOption(toOption(flag));
  for (const subcommand of subcommands) define(command, names, subcommand);
  command.action(async () => {
    const module = (await import(`./commands/${names.join('-')}.js`)) as {
      default(...args: unknown[]): Promise<void>;
    };
    await module.default(...[...(command.processedArgs as unknown[]), command.optsWithGlobals()].map(unmark));
  });
}

export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command('muster')
    .description('Run coding agents on all your dev boxes from one place.')
    .version(musterVersion())
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(`${heading}:`);
    for (const command of commands) define(program, [], command);
  }

  const cut =
    ['start', 'run'].includes(argv[0] ?? '') && argv.includes('--') ? argv.indexOf('--') : argv.length;
  program.setOptionValue('toolArgs', argv.slice(cut + 1));
  const own = argv.slice(0, cut).map((arg) => (/^-[^=\s]*\s/.test(arg) ? TEXT_MARK + arg : arg));
  await program.parseAsync(own, { from: 'user' });
}
