import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

interface Options {
  modelUrl: string;
  workDir: string;
  /** With `false` the agent opens on its trust dialog. */
  trusted?: boolean;
}

/** Each writes the config that takes its tool straight to the composer, and returns the tool's variables. */
const recipes = {
  claude(home: string, { modelUrl, workDir, trusted }: Options) {
    const key = 'sk-ant-dummy-0000000000000000000000';
    const config = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [key.slice(-20)] },
      projects: trusted ? { [workDir]: { hasTrustDialogAccepted: true } } : {},
    };
    writeFileSync(join(home, '.claude.json'), JSON.stringify(config));
    return {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: key,
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    };
  },

  codex(home: string, { modelUrl, workDir, trusted }: Options) {
    const config = [
      'model = "mock-codex"',
      'model_provider = "mock"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'feedback.enabled = false',
      '[model_providers.mock]',
      'name = "Mock"',
      `base_url = "${modelUrl}/v1"`,
      'env_key = "MOCK_API_KEY"',
      'wire_api = "responses"',
      ...(trusted ? [`[projects.${JSON.stringify(workDir)}]`, 'trust_level = "trusted"'] : []),
    ];
    mkdirSync(join(home, '.codex'));
    writeFileSync(join(home, '.codex', 'config.toml'), `${config.join('\n')}\n`);
    return { MOCK_API_KEY: 'dummy' };
  },
};

/** A throwaway HOME and a complete environment in which a real agent talks to the mock model. */
export function agentHome(
  tool: keyof typeof recipes,
  { modelUrl, workDir, trusted = true }: Options,
): { env: Record<string, string>; remove(): void } {
  const bin = process.env.TEST_AGENTS_BIN;
  if (!bin) throw new Error('TEST_AGENTS_BIN is not set. Run these tests with `npm run test:agents`.');

  const root = realpathSync(mkdtempSync(join(tmpdir(), 'muster-agent-')));
  const [home, tmp] = [join(root, 'home'), join(root, 'tmp')];
  mkdirSync(home);
  mkdirSync(tmp);
  return {
    env: {
      PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: home,
      TMPDIR: tmp,
      SHELL: '/bin/bash',
      LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
      ...recipes[tool](home, { modelUrl, workDir: realpathSync(workDir), trusted }),
    },
    // An agent that is still exiting may write into the folder while it is being removed.
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
