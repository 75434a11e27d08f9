import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { eventually } from '../../support/eventually.js';
import { recipes, type AgentTool, type RecipeOptions } from './recipes.js';

/**
 * A throwaway HOME and a complete environment in which a real agent talks to the mock model and asks before
 * shell commands. `args` holds what only a flag can say.
 */
export function agentHome(
  tool: AgentTool,
  { modelUrl, workDir, trusted = true }: RecipeOptions,
): { env: Record<string, string>; args: string[]; remove: () => Promise<void> } {
  const bin = process.env.TEST_AGENTS_BIN;
  if (!bin) throw new Error('TEST_AGENTS_BIN is not set. Run these tests with `npm run test:agents`.');

  const root = realpathSync(mkdtempSync(join(tmpdir(), 'muster-agent-')));
  const [home, tmp] = [join(root, 'home'), join(root, 'tmp')];
  mkdirSync(home);
  mkdirSync(tmp);
  const { env, files, args = [] } = recipes[tool]({ modelUrl, workDir: realpathSync(workDir), trusted });
  for (const [name, content] of Object.entries(files)) {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  }
  return {
    env: {
      PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: home,
      TMPDIR: tmp,
      SHELL: '/bin/bash',
      LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
      ...env,
    },
    args,
    // An agent that is still exiting may write into the folder while it is being removed. `maxRetries`
    // would repeat only the last rmdir, which the new file then blocks for good.
    remove: () => eventually(() => rmSync(root, { recursive: true, force: true })),
  };
}
