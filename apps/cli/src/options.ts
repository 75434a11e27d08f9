import { InvalidArgumentError, type Command } from 'commander';
import { CliError } from './exit.js';

export interface JsonOption {
  json?: boolean;
}

export interface SessionOption extends JsonOption {
  session?: string;
}

export interface TimeoutOption {
  timeout?: number;
}

export interface WorkerFlags {
  name?: string;
  label?: string[];
  root?: string[];
  toolPath?: string[];
  share?: boolean;
  allowBypass?: boolean;
}

export interface StartFlags extends JsonOption {
  tool: string;
  name?: string;
  dir?: string;
  machine?: string;
  label?: string[];
  mode?: string;
  env?: string[];
  relaunch?: boolean;
  resumeAfterLimit?: boolean;
  /** What follows `--`. */
  toolArgs: string[];
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, such as 90.');
}

/** Reads repeated `KEY=VALUE` flags. An error never shows the value, which may be a secret. */
export function pairs(
  flag: string,
  values: string[] = [],
  bare?: (key: string) => string | undefined,
): Record<string, string> {
  return Object.fromEntries(
    values.map((pair) => {
      const at = pair.indexOf('=');
      const value = at < 0 ? bare?.(pair) : pair.slice(at + 1);
      if (at === 0 || value === undefined) throw new CliError('usage', `${flag} takes KEY=VALUE.`);
      return [at < 0 ? pair : pair.slice(0, at), value];
    }),
  );
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print one JSON value');
}

function onlyOnce(value: string, earlier: string | undefined): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError('This command takes one session.');
}

export function withSession(command: Command): Command {
  return withJson(command).option(
    '-s, --session <id|name>',
    "the session (default: this terminal's)",
    onlyOnce,
  );
}

export function withSessions(command: Command): Command {
  return withJson(command).option(
    '-s, --session <id|name>',
    "a session, repeatable (default: this terminal's)",
    repeated,
  );
}

export function withTimeout(command: Command): Command {
  return command.option('--timeout <seconds>', 'give up waiting after this long, with exit code 4', seconds);
}

export function withWorkerFlags(command: Command): Command {
  return command
    .option('--name <name>', "the machine's name, set when it joins (default: its host name)")
    .option('--label <key=value>', 'a label to pick this machine by, repeatable', repeated)
    .option(
      '--root <dir>',
      'a folder that sessions may work under, repeatable (default: your home)',
      repeated,
    )
    .option('--tool-path <tool=path>', 'the program to run for a tool that PATH lacks, repeatable', repeated)
    .option('--allow-bypass', 'let sessions use the mode that approves everything')
    .option('--share', 'let every member start sessions on this machine');
}

export function withStartFlags(command: Command): Command {
  return withJson(command)
    .usage('[options] [prompt] [-- tool arguments]')
    .requiredOption('--tool <tool>', 'the agent to run, such as claude, codex or demo')
    .option('--name <name>', 'a name for the session')
    .option('--dir <dir>', 'where the agent works (default: here, or the first root of another machine)')
    .option('--machine <id|name>', 'the machine (default: this one, if it has a worker)')
    .option('--label <key=value>', 'pick a machine that has this label, repeatable', repeated)
    .option('--relaunch', 'resume the conversation if the agent dies, at most 3 times in 10 minutes')
    .option('--resume-after-limit', 'tell the agent to continue when a usage limit ends')
    .option('--mode <mode>', 'the permission mode, such as manual, accept-edits or plan')
    .option(
      '--env <key[=value]>',
      'a variable for the agent, repeatable; a bare key passes on your own',
      repeated,
    );
}
