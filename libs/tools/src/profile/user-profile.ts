import { z } from 'zod';
import { Refusal } from '#protocol';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import { Profile } from './profile.js';
import { YamlFile } from '../yaml-file.js';

/** With a `fault` where it could not be read as text. */
export type ProfileFile = { path: string } & ({ text: string } | { fault: string });

export interface Catalogue {
  profiles: Profile[];
  /** Why a tool's file was refused, by the tool's id. Such a tool has no profile: its patch may have mattered. */
  faults: Map<string, string>;
}

const MOST_CHARACTERS = 256 * 1024;

const Parent = z
  .enum(BUILT_IN_PROFILES.map(({ id }) => id))
  .optional()
  .describe(
    'The built-in tool whose profile this one starts from. Default: the one that the file is named after',
  );

/** What a user's file must amount to, once it is laid over the profile that it extends. */
export const WrittenProfile = z.strictObject({ extends: Parent, ...Profile.shape });

type Fields = Record<string, unknown>;

/** What a file may say before it is laid over its parent. */
const Patch = z.strictObject({
  ...Object.fromEntries(Object.keys(Profile.shape).map((field) => [field, z.unknown().optional()])),
  id: z.unknown().optional(),
  extends: Parent,
});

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

function readProfile(id: string, source: ProfileFile): Profile {
  if ('fault' in source) throw new Error(source.fault);
  const { path, text } = source;
  if (text.length > MOST_CHARACTERS) throw new Error(`${path}: is over the limit of 256 KB; shorten it.`);
  if (!Profile.shape.id.safeParse(id).success)
    throw new Error(
      `${path}: its name is the tool's id; rename it with a to z, digits and dashes, a letter first.`,
    );

  const file = new YamlFile(path, text);
  const written = file.check(Patch, file.value);
  if (written.id !== undefined && written.id !== id)
    throw file.fault(['id'], `must be ${id}, as the file is named`);
  const base = BUILT_IN_PROFILES.find((profile) => profile.id === (written.extends ?? id));
  if (!base && !('composer' in written))
    throw file.fault(['extends'], 'is missing; name a built-in tool to start from, or give every field');
  const { extends: _, ...profile } = file.check(WrittenProfile, patched({ ...base, id }, written));
  return profile.channel ? profile : { ...profile, reports: { tokens: false, cost: false } };
}

/** The built-in profiles, with a user's files added or laid over them. A file's name is its tool's id. */
export function readCatalogue(files: ProfileFile[]): Catalogue {
  const profiles = new Map(BUILT_IN_PROFILES.map((profile) => [profile.id, profile]));
  const faults = new Map<string, string>();
  const paths = new Map<string, string>();
  for (const file of files) {
    const id = file.path.replace(/^.*\/|\.\w+$/g, '');
    try {
      if (paths.has(id)) throw new Error(`${file.path}: is for ${id}, as ${paths.get(id)} is; keep one.`);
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
    throw new Refusal('E_PROFILE_INVALID', faults.get(tool)!, 'Correct that file, or remove it.');
  const known = profiles.map(({ id }) => id).join(', ');
  throw new Refusal('E_TOOL_UNKNOWN', `There is no tool named ${tool}.`, `Use one of ${known}.`);
}
