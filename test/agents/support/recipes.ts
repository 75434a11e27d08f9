export type AgentTool = 'claude' | 'codex' | 'gemini' | 'opencode' | 'copilot' | 'qwen' | 'command-code';

export interface RecipeOptions {
  modelUrl: string;
  workDir: string;
  /** With `false` the agent opens on its trust dialog. opencode has none. */
  trusted?: boolean;
}

interface Recipe {
  /** Text or JSON, by path under HOME. */
  files: Record<string, string | object>;
  env: Record<string, string>;
  args?: string[];
}

const CLAUDE_KEY = 'sk-ant-dummy-0000000000000000000000';

/** What takes each tool from an empty HOME straight to its composer, offline. */
export const recipes: Record<AgentTool, (options: RecipeOptions) => Recipe> = {
  claude: ({ modelUrl, workDir, trusted }) => ({
    files: {
      '.claude.json': {
        hasCompletedOnboarding: true,
        hasSeenAutoDefaultNudge: true,
        customApiKeyResponses: { approved: [CLAUDE_KEY.slice(-20)] },
        projects: trusted ? { [workDir]: { hasTrustDialogAccepted: true } } : {},
      },
      '.claude/settings.json': { permissions: { defaultMode: 'default' } },
    },
    env: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: CLAUDE_KEY,
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),

  codex: ({ modelUrl, workDir, trusted }) => ({
    files: {
      '.codex/config.toml': [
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
        '',
      ].join('\n'),
    },
    env: { MOCK_API_KEY: 'dummy' },
  }),

  gemini: ({ modelUrl, workDir, trusted }) => ({
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        model: { name: 'gemini-2.5-flash' },
      },
      '.gemini/trustedFolders.json': trusted ? { [workDir]: 'TRUST_FOLDER' } : {},
    },
    env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_TELEMETRY_ENABLED: 'false' },
  }),

  opencode: ({ modelUrl }) => ({
    files: {
      '.config/opencode/opencode.json': {
        $schema: 'https://opencode.ai/config.json',
        model: 'mock/mock-oc',
        share: 'disabled',
        enabled_providers: ['mock'],
        permission: { bash: 'ask', edit: 'ask' },
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${modelUrl}/v1`, apiKey: 'dummy' },
            models: { 'mock-oc': { name: 'Mock model', cost: { input: 1, output: 5 } } },
          },
        },
      },
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
  }),

  copilot: ({ modelUrl, workDir, trusted }) => ({
    files: { '.copilot/config.json': { trustedFolders: trusted ? [workDir] : [] } },
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'gpt-4.1',
    },
  }),

  qwen: ({ modelUrl, trusted }) => ({
    files: {
      '.qwen/settings.json': {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        tools: { approvalMode: 'default' },
        security: { folderTrust: { enabled: !trusted } },
      },
    },
    env: { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: `${modelUrl}/v1`, OPENAI_MODEL: 'mock-qwen' },
  }),

  'command-code': ({ modelUrl, trusted }) => ({
    files: {
      '.commandcode/providers.json': {
        provider: { mock: { baseURL: `${modelUrl}/v1`, apiKey: false, models: { 'mock-cmdc': {} } } },
      },
      '.commandcode/config.json': { model: 'mock/mock-cmdc' },
    },
    env: {
      CMD_LOCAL_ONLY: '1',
      DO_NOT_TRACK: '1',
      COMMANDCODE_SKIP_UPDATES: '1',
      COMMAND_CODE_API_KEY: 'dummy',
    },
    args: ['--skip-onboarding', ...(trusted ? ['--trust'] : [])],
  }),
};
