import { claude } from './claude/profile.js';
import { codex } from './codex/profile.js';
import { demo } from './demo/profile.js';
import type { Profile } from './profile.js';

export const BUILT_IN_PROFILES: readonly Profile[] = [claude, codex, demo];
