import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { loginFile, readProfileFiles } from '#home';
import { describeIssues, Labels } from '#protocol';
import { readCatalogue } from '#tools';
import type { WorkerConfig, WorkerOptions } from './config.js';

function originOf(flag: string, text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.hostname.includes('*')) return url.origin;
  throw new Error(
    `${flag} takes one http or https origin, such as http://localhost:5173, and ${text} is none.`,
  );
}

/** Checks the options before anything is joined or started. */
export function checkOptions(options: WorkerOptions): Omit<WorkerConfig, 'dir' | 'machine'> {
  const { home, share, allowBypass, capacity, labels, toolPaths, browser } = options;
  if (share && existsSync(loginFile(home))) {
    throw new Error(
      `--share lets the team run code as this user, and ${home} holds a person's login. ` +
        'Run the shared worker as an OS user of its own.',
    );
  }

  const { error } = Labels.safeParse(labels);
  if (error) throw new Error(`--label ${describeIssues(error.issues)}.`);

  const { profiles, faults } = readCatalogue(readProfileFiles(home));
  const tools = [...profiles.map((profile) => profile.id), ...faults.keys()];
  const stranger = Object.keys(toolPaths).find((tool) => !tools.includes(tool));
  if (stranger)
    throw new Error(`--tool-path names the unknown tool ${stranger}. The tools are ${tools.join(', ')}.`);

  const roots = (options.roots.length > 0 ? options.roots : [homedir()]).map((root) => {
    // Only the native call gives each name the case that it has on disk, as a session's directory will have.
    if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return realpathSync.native(root);
    throw new Error(`The root ${root} is not a directory. Create it, or give another --root.`);
  });
  const allowOrigins = options.allowOrigins.map((url) => originOf('--allow-origin', url));
  const debugUrl = options.debugUrl && originOf('--debug-url', options.debugUrl);
  return {
    home,
    share,
    allowBypass,
    capacity,
    labels,
    toolPaths,
    roots: [...new Set(roots)],
    allowOrigins,
    browser,
    debugUrl,
  };
}
