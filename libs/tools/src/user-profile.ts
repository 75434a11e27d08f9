import { isNode, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';
import { Refusal } from '#protocol';
import { BUILT_IN_PROFILES } from './built-in-profiles.js';
import { Profile } from './profile.js';

export interface ProfileFile {
  path: string;
  text: string;
}

export interface Catalogue {
  profiles: Profile[];
  /** Why a tool's file was refused, by the tool's id. Such a tool has no profile: its patch may have mattered. */
  faults: Map<string, string>;
}

export const MAX_PROFILE_BYTES = 256 * 1024;

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function nameOf(rule: unknown): unknown {
  return isFields(rule) ? rule.name : undefined;
}

/**
 * Objects merge field by field. In a list of named rules the file's come first, in its order, and each takes
 * the place of the rule with its name. Any other value is replaced.
 */
function patched(base: unknown, patch: unknown): unknown {
  if (isFields(base) && isFields(patch)) {
    const changed = Object.entries(patch).map(([field, value]) => [field, patched(base[field], value)]);
    return { ...base, ...Object.fromEntries(changed) };
  }
  if (!Array.isArray(base) || !Array.isArray(patch) || !base.some(nameOf) || patch.length === 0) return patch;
  const rules = patch.map((rule) =>
    patched(
      base.find((old) => nameOf(old) === nameOf(rule)),
      rule,
    ),
  );
  return [...rules, ...base.filter((old) => !patch.some((rule) => nameOf(rule) === nameOf(old)))];
}

class Source {
  private readonly lines = new LineCounter();
  readonly document: Document;

  constructor(readonly file: ProfileFile) {
    this.document = parseDocument(file.text, { lineCounter: this.lines, prettyErrors: false });
  }

  faultAt(offset: number, message: string): Error {
    return new Error(`${this.file.path}:${this.lines.linePos(offset).line}: ${message}`);
  }

  /** A field that the file leaves out is blamed on the nearest one around it. */
  fault(field: PropertyKey[], message: string): Error {
    const nodes = field.map((_, depth) => this.document.getIn(field.slice(0, depth + 1), true));
    return this.faultAt(
      nodes.findLast(isNode)?.range?.[0] ?? 0,
      `${field.map(String).join('.')}: ${message}`,
    );
  }

  issue(issue: z.core.$ZodIssue): Error {
    if (issue.code !== 'unrecognized_keys') return this.fault(issue.path, issue.message);
    return this.fault([...issue.path, issue.keys[0]!], 'is not a field of a profile; check its spelling');
  }
}

function readProfile(id: string, file: ProfileFile): Profile {
  if (file.text.length > MAX_PROFILE_BYTES) throw new Error(`${file.path} is over the limit of 256 KB`);
  const source = new Source(file);
  const [syntax] = source.document.errors;
  if (syntax) throw source.faultAt(syntax.pos[0], syntax.message);

  const written: unknown = source.document.toJS() ?? {};
  if (!isFields(written))
    throw source.faultAt(0, 'a profile is a map of fields, such as `command: my-agent`');
  const { extends: parent, ...patch } = written;
  if (patch.id !== undefined && patch.id !== id)
    throw source.fault(['id'], `must be ${id}, as the file is named`);

  const base = BUILT_IN_PROFILES.find((profile) => profile.id === (parent ?? id));
  if (parent !== undefined && !base) {
    throw source.fault(
      ['extends'],
      `must be one of ${BUILT_IN_PROFILES.map((profile) => profile.id).join(', ')}`,
    );
  }
  const { data, error } = Profile.safeParse(patched({ ...base, id }, patch));
  if (data) return data.channel ? data : { ...data, reports: { tokens: false, cost: false } };
  // A misspelt field also makes the right one missing, and is the better thing to report.
  throw source.issue(error.issues.find((issue) => issue.code === 'unrecognized_keys') ?? error.issues[0]!);
}

/** The built-in profiles, with a user's files added or laid over them. A file's name is its tool's id. */
export function readCatalogue(files: ProfileFile[]): Catalogue {
  const profiles = new Map(BUILT_IN_PROFILES.map((profile) => [profile.id, profile]));
  const faults = new Map<string, string>();
  const paths = new Map<string, string>();
  for (const file of files) {
    const id = file.path.replace(/^.*\/|\.\w+$/g, '');
    try {
      if (paths.has(id)) throw new Error(`${file.path} and ${paths.get(id)} are both for ${id}; keep one`);
      paths.set(id, file.path);
      profiles.set(id, readProfile(id, file));
    } catch (error) {
      const { message } = error as Error;
      profiles.delete(id);
      faults.set(id, message.startsWith(file.path) ? message : `${file.path}: ${message}`);
    }
  }
  return { profiles: [...profiles.values()], faults };
}

export function profileOf({ profiles, faults }: Catalogue, tool: string): Profile {
  const profile = profiles.find(({ id }) => id === tool);
  if (profile) return profile;
  if (faults.has(tool))
    throw new Refusal('E_PROFILE_INVALID', `${faults.get(tool)}.`, 'Correct that file, or remove it.');
  const known = profiles.map(({ id }) => id).join(', ');
  throw new Refusal('E_TOOL_UNKNOWN', `There is no tool named ${tool}.`, `Use one of ${known}.`);
}
