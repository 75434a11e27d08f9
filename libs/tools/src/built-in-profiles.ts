import { antigravity } from './antigravity/profile.js';
import { claude } from './claude/profile.js';
import { codex } from './codex/profile.js';
import { commandCode } from './command-code/profile.js';
import { copilot } from './copilot/profile.js';
import { demo } from './demo/profile.js';
import { gemini } from './gemini/profile.js';
import { opencode } from './opencode/profile.js';
import type { Profile } from './profile/profile.js';
import { qwen } from './qwen/profile.js';
import { vibeLocal } from './vibe-local/profile.js';

export const BUILT_IN_PROFILES: readonly Profile[] = [
  claude,
  codex,
  gemini,
  qwen,
  copilot,
  opencode,
  commandCode,
  antigravity,
  vibeLocal,
  demo,
];
