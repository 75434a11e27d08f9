import { DRIVES } from './drives.js';
import { SERVERS } from './servers.js';
import { SHELL } from './shell.js';
import type { CommandSpec } from './spec.js';
import { STEERING } from './steering.js';
import { TEAM } from './team.js';
import { VIEWS } from './views.js';
import { WORK } from './work.js';
import { WORKTREES } from './worktrees.js';

export const COMMAND_GROUPS: Record<string, CommandSpec[]> = {
  'Working with agents': WORK,
  Steering: STEERING,
  Looking: VIEWS,
  'Worktrees and pull requests': WORKTREES,
  'Browser drives and MCP': DRIVES,
  'Running Muster': SERVERS,
  'The team': TEAM,
  'This terminal': SHELL,
};
