import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { makePrivateDir } from '#home';
import { Refusal, type FileText } from '#protocol';
import { WorkerConfig } from '../config.js';
import { adoptBranch } from '../handoff/adopt-branch.js';
import { HandoffAttempt } from '../handoff/handoff-attempt.js';
import { disarm, watchOnce } from '../handoff/merge.js';
import { Dispatcher } from '../link/dispatcher.js';
import { Launcher } from '../panes/launch/launcher.js';
import { nameBranch } from './branch.js';
import { runCheck } from './check.js';
import { readDiff } from './diff.js';
import { readInside } from './files.js';
import { Locks } from './locks.js';
import { Previews } from './previews.js';
import { tickAndList } from './queue-file.js';
import { Remover } from './remover.js';
import { openWorkspace } from './roots.js';
import { Worktrees } from './worktrees.js';

const lanes = ({ sessionId }: { sessionId: string }): string[] => [`${sessionId} worktree`];

/** The `workspace.*` calls. Each is safe to run again after a crash. */
@Injectable()
export class WorkspaceCalls {
  constructor(
    private readonly config: WorkerConfig,
    dispatcher: Dispatcher,
    worktrees: Worktrees,
    launcher: Launcher,
    locks: Locks,
    previews: Previews,
    remover: Remover,
  ) {
    dispatcher.handle('workspace.rename', {
      lanes,
      run: ({ sessionId, name }) => nameBranch(worktrees, worktrees.require(sessionId), name),
    });
    dispatcher.handle('workspace.check', {
      lanes,
      run: ({ sessionId }) =>
        runCheck(worktrees.require(sessionId), launcher.environmentOf(sessionId), worktrees, previews),
    });
    dispatcher.handle('workspace.handoff', {
      lanes,
      run: (args) => new HandoffAttempt(worktrees, worktrees.require(args.sessionId), args).run(),
    });
    dispatcher.handle('workspace.watch', {
      lanes,
      run: (args) => watchOnce(worktrees, worktrees.require(args.sessionId), args),
    });
    dispatcher.handle('workspace.disarm', {
      lanes,
      run: ({ sessionId }) => disarm(worktrees, worktrees.require(sessionId)),
    });
    dispatcher.handle('workspace.adopt', {
      lanes,
      run: async ({ sessionId, wording }) => ({
        waitsFor: await adoptBranch(worktrees, worktrees.require(sessionId), wording),
      }),
    });
    dispatcher.handle('workspace.queue', {
      lanes,
      run: ({ sessionId, tick }) => tickAndList(worktrees.require(sessionId), tick),
    });
    dispatcher.handle('workspace.preview', {
      lanes,
      run: async ({ sessionId }) => {
        await previews.start(worktrees.require(sessionId), launcher.environmentOf(sessionId));
      },
    });
    dispatcher.handle('workspace.unpreview', {
      run: ({ sessionId, author }) => previews.stop(sessionId, `stopped by ${author}`),
    });
    dispatcher.handle('workspace.lock', { run: (args) => locks.set(args) });
    dispatcher.handle('workspace.remove', { lanes, run: (args) => remover.remove(args) });
    dispatcher.handle('workspace.read', { readOnly: true, run: ({ dir, path }) => this.read(dir, path) });
    dispatcher.handle('workspace.diff', {
      readOnly: true,
      run: async ({ dir }) => {
        const real = await openWorkspace(dir, config);
        return readDiff(real, worktrees.around(real), makePrivateDir(join(config.dir, 'scratch')));
      },
    });
  }

  private async read(dir: string, path: string): Promise<FileText> {
    const file = await readInside(await openWorkspace(dir, this.config), path);
    if (file) return { path, text: file.text };
    throw new Refusal('E_NOT_FOUND', `${path} is not in the workspace.`, 'Ask the agent to write it.');
  }
}
