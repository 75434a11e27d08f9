import type { AgentTool } from './recipes.js';

export const OWN_INSTRUCTIONS = 'Always sign off as "the owner\'s agent".';

interface OwnSetup {
  /** Some words of the tool's own system prompt. */
  builtIn: string;
  /** A model that the mock serves, as the user names it. */
  model: string;
  /** Text that goes at the start of each file, by path under HOME. */
  files?: Record<string, string>;
  env?: Record<string, string>;
  args?: string[];
}

/** A user who adds instructions of their own by the very setting that Muster uses, or its nearest rival. */
export function ownSetup(tool: AgentTool, home: string): OwnSetup {
  const setups: Record<AgentTool, OwnSetup> = {
    claude: {
      builtIn: 'You are an agent working with the user toward their goals',
      model: 'claude-sonnet-4-5',
      args: ['--append-system-prompt', OWN_INSTRUCTIONS],
    },
    codex: {
      builtIn: 'You are a coding agent running in the Codex CLI',
      model: 'other-codex',
      files: { '.codex/config.toml': `developer_instructions = '''\n${OWN_INSTRUCTIONS}'''\n` },
    },
    gemini: {
      builtIn: 'You are an interactive CLI agent specializing in software engineering',
      model: 'gemini-2.5-pro',
      files: { '.gemini/GEMINI.md': OWN_INSTRUCTIONS },
    },
    opencode: {
      builtIn: 'You are opencode, an interactive CLI tool',
      model: 'mock/mock-oc',
      files: {
        'own.md': OWN_INSTRUCTIONS,
        'own.json': JSON.stringify({
          $schema: 'https://opencode.ai/config.json',
          instructions: [`${home}/own.md`],
        }),
      },
      env: { OPENCODE_CONFIG: `${home}/own.json` },
    },
    copilot: {
      builtIn: 'You are the GitHub Copilot CLI',
      model: 'gpt-4o',
      files: { 'own/.github/instructions/own.instructions.md': OWN_INSTRUCTIONS },
      env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: `${home}/own` },
    },
    qwen: {
      builtIn: 'You are Qwen Code, an interactive CLI agent',
      model: 'other-qwen',
      args: ['--append-system-prompt', OWN_INSTRUCTIONS],
    },
    'command-code': {
      builtIn: 'You are a confident, efficient software engineer',
      model: 'mock/mock-cmdc',
      files: {
        'own.ts': `export default (cmd) => cmd.hooks({ appendSystemPrompt: () => ${JSON.stringify(OWN_INSTRUCTIONS)} });`,
      },
      args: ['--mod', `${home}/own.ts`],
    },
  };
  return setups[tool];
}
