import { z } from 'zod';
import { parseJson } from '../channel/log.js';
import type { ChannelContext, PlanHost, PromptPlan } from '../channel/channel.js';
import { usesOf } from '../launch/flags.js';

const KEY = 'developer_instructions';
const MENTION = new RegExp(String.raw`^[^#\n]*\b${KEY}["']?\s*=`, 'm');
const ASSIGNMENT = new RegExp(String.raw`^[ \t]*${KEY}[ \t]*=[ \t]*`, 'm');

export function codexHome(env: ChannelContext['env']): string {
  return env.CODEX_HOME || `${env.HOME}/.codex`;
}

/**
 * Codex has one setting that adds to its instructions, and a flag overrides what the user's files put there.
 * So their text is carried over. Where it is not plain which text that is, the launch is left alone.
 */
export function instruct(text: string, context: ChannelContext, host: PlanHost): PromptPlan | undefined {
  const { userArgs } = context;
  const flags = usesOf(['-c', '--config'], userArgs).filter(
    ({ value }) => ASSIGNMENT.exec(value)?.index === 0,
  );
  if (flags.length > 1) return undefined;
  const [flag] = flags;
  const value = flag?.value.replace(ASSIGNMENT, '');
  // On the command line, what is not TOML is taken as it stands.
  const theirs =
    value === undefined ? configured(context, host) : /^["']/.test(value) ? tomlString(value) : value;
  if (theirs === undefined) return undefined;

  // TOML reads a JSON string, but for the one control character that JSON leaves bare.
  const merged = JSON.stringify((theirs ? `${theirs}\n\n${text}` : text).toWellFormed()).replaceAll(
    '\x7f',
    '\\u007f',
  );
  return { args: ['-c', `${KEY}=${merged}`], userArgs: flag?.without };
}

function configured({ env, cwd, userArgs }: ChannelContext, host: PlanHost): string | undefined {
  const home = codexHome(env);
  const workDir = usesOf(['-C', '--cd'], userArgs).at(-1)?.value ?? cwd;
  const parts = (workDir.startsWith('/') ? workDir : `${cwd}/${workDir}`).split('/');
  const projects = parts.map((_, last) => `${parts.slice(0, last + 1).join('/')}/.codex`);
  // A project's file counts only once its folder is trusted, which may be decided after the launch.
  if (projects.some((folder) => folder !== home && MENTION.test(host.text(`${folder}/config.toml`))))
    return undefined;

  const profile = usesOf(['-p', '--profile'], userArgs).at(-1)?.value;
  const toml = [
    ...(profile ? [`${home}/${profile}.config.toml`] : []),
    `${home}/config.toml`,
    '/etc/codex/config.toml',
  ]
    .map((path) => host.text(path))
    .find((content) => MENTION.test(content));
  if (toml === undefined) return '';
  const found = ASSIGNMENT.exec(toml);
  const isInTable = !found || /^\s*\[/m.test(toml.slice(0, found.index));
  return isInTable ? undefined : tomlString(toml.slice(found.index + found[0].length));
}

/** The string with which some TOML starts, in any of its four forms. */
function tomlString(source: string): string | undefined {
  const toml = source.replaceAll('\r\n', '\n');
  const literal = /^'''\n?([^]*?'{0,2})'''(?!')|^'(?!'')([^'\n]*)'/.exec(toml);
  if (literal) return literal[1] ?? literal[2];

  const basic = /^"{3}\n?((?:\\[^]|[^\\])*?"{0,2})"{3}(?!")|^"(?!"")((?:\\.|[^"\\\n])*)"/.exec(toml);
  const json = (basic?.[1] ?? basic?.[2])?.replace(/\\[ \t]*\n\s*|\\.|["\n\t]/g, (part) => {
    if (!part.startsWith('\\')) return JSON.stringify(part).slice(1, -1);
    // A backslash at the end of a line joins it to the next.
    return part.includes('\n') ? '' : part;
  });
  return json === undefined ? undefined : parseJson(z.string(), `"${json}"`);
}
