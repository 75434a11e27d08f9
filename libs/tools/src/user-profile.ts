import { Refusal } from '#protocol';
import { BUILT_IN_PROFILES } from './built-in-profiles.js';
import { Profile } from './profile.js';
import { YamlSource } from './yaml-source.js';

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

function readProfile(id: string, file: ProfileFile): Profile {
  if (file.text.length > MAX_PROFILE_BYTES) throw new Error(`${file.path} is over the limit of 256 KB`);
  const source = new YamlSource(file, 'a profile');
  const written = source.value();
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
  const profile = source.parse(Profile, patched({ ...base, id }, patch));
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
