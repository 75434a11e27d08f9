import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { parseReply, type Signal } from '#timeline';
import { askQuestion } from '../choices/question-rules.js';
import type { SessionChange } from '../sessions/session-change.js';
import { spendingSignalled } from '../usage/budget-rules.js';

const MOST_QUESTIONS_IN_ROW = 5;
const ERRORS_REMEMBERED = 100;

export function applySignal(change: SessionChange, signal: Signal): void {
  const { id: sessionId, meta, run } = change.session;
  switch (signal.kind) {
    case 'spent':
      return spendingSignalled(change, signal.spent);
    case 'question':
      if (change.session.ending) return change.log('A question was not asked, as the session is ending.');
      run.questionsInRow = (run.questionsInRow ?? 0) + 1;
      if (run.questionsInRow <= MOST_QUESTIONS_IN_ROW) return askQuestion(change, signal.question, 'agent');
      return change.log(`A question was not asked, as it follows ${MOST_QUESTIONS_IN_ROW} in a row.`);
    case 'error': {
      const digest = createHash('sha256').update(JSON.stringify(signal)).digest('base64url').slice(0, 12);
      if (run.errors?.includes(digest)) return;
      run.errors = [...(run.errors ?? []), digest].slice(-ERRORS_REMEMBERED);
      break;
    }
    case 'session-name':
      if (meta.sessionName === signal.name) return;
      if (run.worktree) change.call('workspace.rename', { sessionId, name: signal.name });
      break;
    case 'ready-for-merge':
      if (meta.readyForMerge) return;
      break;
    case 'open-pr': {
      const { title, description } = meta.prDraft ?? {};
      if (isDeepStrictEqual([title, description], [signal.title, signal.description])) return;
      break;
    }
    case 'view':
  }
  change.append(signal);
}

/** Only for text from a tool's event channel. A screen renders fences away, and shows the prompt's too. */
export function applyReply(change: SessionChange, reply: string): void {
  for (const signal of parseReply(reply)) applySignal(change, signal);
}
