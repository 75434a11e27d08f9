import { Command, Option } from 'commander';
import { musterVersion } from '#home';
import { COMMAND_GROUPS } from './command-table/index.js';
import type { CommandSpec, Flag, Variable } from './command-table/spec.js';
import { COMMON_VARIABLES } from './command-table/variables.js';
import { paint } from './output/colour.js';
import type { runCommand } from './run-command.js';

/** Text such as "- fix this" is no option. This mark, which no argument can hold, hides its dash from the parser. */
const TEXT_MARK = '\0';

function unmark<T>(value: T): T {
  const strip = (_key: string, part: unknown): unknown =>
    typeof part === 'string' ? part.replace(TEXT_MARK, '') : part;
  return value === undefined ? value : (JSON.parse(JSON.stringify(value), strip) as T);
}

export function toOption([flags, description, refine]: Flag): Option {
  const option = new Option(flags, description);
  return refine?.(option) ?? option;
}

function addHelp(command: Command, examples: string[], variables: Variable[] = []): void {
  command.addHelpText('after', ({ error }) => {
    const help = command.createHelp();
    help.prepareContext({ helpWidth: (error ? process.stderr : process.stdout).columns });
    const width = Math.max(...variables.map(([name]) => name.length));
    const sections = {
      'Variables:': variables.map(([name, meaning]) => help.formatItem(name, width, meaning, help)),
      'Examples:': examples.map((example) => `  ${example}`),
    };
    return Object.entries(sections)
      .flatMap(([title, lines]) => (lines.length > 0 ? ['', paint('bold', title), ...lines] : []))
      .join('\n');
  });
}

function define(parent: Command, path: string[], spec: CommandSpec, run: typeof runCommand): void {
  const command = parent.command(spec.usage, { hidden: spec.hidden }).description(spec.summary);
  const names = [...path, command.name()];
  for (const argument of command.registeredArguments)
    if (argument.name().includes('|')) argument.choices(argument.name().split('|'));
  for (const flag of spec.flags) command.addOption(toOption(flag));
  addHelp(command, spec.examples, spec.variables);
  for (const subcommand of spec.subcommands ?? []) define(command, names, subcommand, run);
  command.action(() =>
    run(
      names.join('-'),
      [...(command.processedArgs as unknown[]), command.optsWithGlobals()].map(unmark),
      command,
    ),
  );
}

function defineAll(program: Command, run: typeof runCommand): void {
  program.version(musterVersion());
  addHelp(
    program,
    ['muster up --detach', 'muster run "Hello" --tool demo', 'muster start --help'],
    COMMON_VARIABLES,
  );
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(`${heading}:`);
    for (const command of commands) define(program, [], command, run);
  }
  program.helpCommand('help [command]', "print a command's arguments, flags and examples");
}

export async function runProgram(argv: string[], run: typeof runCommand): Promise<void> {
  const program = new Command('muster')
    .description('Run coding agents on all your dev boxes from one place.')
    .enablePositionalOptions()
    .configureHelp({
      styleTitle: (title) => paint('bold', title),
      subcommandTerm: (command) => command.name(),
    })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  // Defining every command costs more than parsing one. The hidden ones, for completion, read them all.
  const named = Object.values(COMMAND_GROUPS)
    .flat()
    .find(({ usage, hidden }) => !hidden && usage.split(' ')[0] === argv[0]);
  if (named) define(program, [], named, run);
  else defineAll(program, run);

  const cut =
    ['start', 'run'].includes(argv[0] ?? '') && argv.includes('--') ? argv.indexOf('--') : argv.length;
  program.setOptionValue('toolArgs', argv.slice(cut + 1));
  const own = argv.slice(0, cut).map((arg) => (/^-[^=\s]*\s/.test(arg) ? TEXT_MARK + arg : arg));
  await program.parseAsync(own, { from: 'user' });
}
