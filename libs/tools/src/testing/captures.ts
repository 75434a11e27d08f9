import { readdirSync, readFileSync } from 'node:fs';
import type { Profile } from '../profile/profile.js';
import type { Frame } from '../screen/reading.js';

const folderOf = (profile: Profile) => new URL(`../${profile.id}/screens/`, import.meta.url);

/** A screen of the real tool, from `capture-pane -e -p`. It is 200x60 unless its name gives a size. */
export function capture(profile: Profile, name: string): Frame {
  const read = (file: string) => readFileSync(new URL(file, folderOf(profile)), 'utf8');
  const titles = JSON.parse(read('titles.json')) as Record<string, string>;
  return { text: read(`${name}.ansi`), title: titles[name]! };
}

export function captureNames(profile: Profile): string[] {
  return readdirSync(folderOf(profile))
    .filter((file) => file.endsWith('.ansi'))
    .map((file) => file.slice(0, -'.ansi'.length));
}
