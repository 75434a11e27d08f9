// `ps` joins arguments with spaces and keeps no quoting, so a command line is only ever a list of words.
import { OWNER_PROCESS_SHELLS, RUNTIME } from './process-lists.js';

const SCRIPT_EXTENSION = /(?<=.)\.([cm]?[jt]s|py)$/;
/** Muster run from a clone, where its script is not called `muster`. */
const MUSTER_SCRIPT = /(^|\/)apps\/cli\/src\/main\.[jt]s$/;

/** For each family of runtimes: options whose value is the next word, and options that replace the script. */
const RUNTIME_OPTIONS = [
  { runtime: /^py/, valued: /^-[WX]$/, inline: /^-[A-Za-z]*c$/ },
  {
    runtime: /^(node|bun|deno)/,
    valued: /^(-r|-C|--(require|import|loader|experimental-loader|conditions|env-file|disable-warning))$/,
    inline: /^(-e|-p|-pe|--eval|--print)(=|$)/,
  },
  { runtime: /^java/, valued: /^(-cp|-classpath|--class-path|-p|--module-path)$/ },
  { runtime: /^(ruby|perl)/, valued: /^-[Ir]$/, inline: /^-[a-z]*e$/ },
  { runtime: /^php/, valued: /^-[cd]$/, inline: /^-r$/ },
];

const POWERSHELL_COMMAND = /^-(command|c|encodedcommand|e|ec|commandwithargs|cwa)$/i;
const SHELL_COMMAND = /^(-[A-Za-z]*c[A-Za-z]*|--commands?(=.*)?)$/;
/** `-o` takes its value at the end of a cluster too, as in `-euo pipefail`. */
const SHELL_VALUED = /^([-+][A-Za-z]*[oO]|--rcfile|--init-file)$/;

/** The base name of the first word or, for a runtime, of the script or module it runs. */
export function programName(commandLine: string): string {
  return parse(commandLine).program;
}

/** The base name of the first word, without the dash that marks a login shell. */
export function executableName(commandLine: string): string {
  return baseName(words(commandLine)[0] ?? '').replace(/^-/, '');
}

/** Whether this is a throwaway shell that runs one string, as agents start for each tool call. */
export function isCommandStringShell(commandLine: string): boolean {
  const { program, args } = parse(commandLine);
  if (!OWNER_PROCESS_SHELLS.has(program)) return false;
  if (program === 'pwsh' || program === 'powershell') return args.some((arg) => POWERSHELL_COMMAND.test(arg));
  for (let index = 0; index < args.length; index++) {
    const arg = args[index]!;
    if (arg === '--' || !/^[-+]./.test(arg)) return false;
    if (SHELL_COMMAND.test(arg)) return true;
    if (SHELL_VALUED.test(arg)) index++;
  }
  return false;
}

function parse(commandLine: string): { program: string; args: string[] } {
  const executable = executableName(commandLine);
  const args = words(commandLine).slice(1);
  if (!RUNTIME.test(executable)) return { program: executable, args };

  const options = RUNTIME_OPTIONS.find(({ runtime }) => runtime.test(executable));
  for (let index = 0; index < args.length; index++) {
    const arg = args[index]!;
    if (arg === '-m') {
      return { program: args[index + 1]?.split('.')[0] || executable, args: args.slice(index + 2) };
    }
    if (options?.inline?.test(arg)) break;
    if (options?.valued.test(arg)) index++;
    else if (!arg.startsWith('-')) return { program: scriptName(arg), args: args.slice(index + 1) };
  }
  return { program: executable, args: [] };
}

function scriptName(path: string): string {
  return MUSTER_SCRIPT.test(path) ? 'muster' : baseName(path).replace(SCRIPT_EXTENSION, '');
}

function words(commandLine: string): string[] {
  return commandLine.trim().split(/\s+/);
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
