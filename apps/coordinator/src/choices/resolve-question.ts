import { asPrompt, type PickedBy } from '#protocol';
import { automaticPick, pickedIds } from '#timeline';
import { beginEnding } from '../handoff/closing.js';
import { entryAnswered } from '../queue/queue-rules.js';
import type { SessionChange } from '../sessions/session-change.js';
import { restateStatus } from '../sessions/session-rules.js';
import { queueTurn } from '../turns/turn-rules.js';

const AUTOPILOT_AUTHOR = '(autopilot)';

interface Pick {
  picked: string | string[];
  by: PickedBy;
  author: string;
}

/** Closes the open question with options that it has, and acts on them. */
export async function resolveQuestion(change: SessionChange, pick: Pick): Promise<void> {
  const { run } = change.session;
  const { id, title, body, options, from } = run.question!;
  const { picked, by, author } = pick;
  const chosen = options.filter((option) => pickedIds(pick).includes(option.id));
  const label = chosen.map((option) => option.label).join(', ') || 'none of them';
  run.question = undefined;
  change.audit(author, 'answer', { id, title, body, picked, label, by });
  change.append({ kind: 'choice-resolved', id, picked, label, by, author });
  restateStatus(change);

  if (from === 'queue') return entryAnswered(change, picked, author);
  if (chosen.some(({ stop }) => stop))
    return beginEnding(change, {
      kind: 'end',
      ok: false,
      stopped: true,
      detail: `${author} picked "${label}"`,
    });
  const answer = chosen.length > 1 ? chosen.map((option) => `\n- ${option.label}`).join('') : ` ${label}`;
  const text = asPrompt(`You asked: ${title}\nThe answer is:${answer}`);
  run.firstTurn = queueTurn(change, { text, author }).id;
}

/** Autopilot. A tool's own dialog is no question, and so is never answered here. */
export async function answerIfDue(change: SessionChange): Promise<void> {
  const { question, autopilot } = change.session.run;
  if (!question?.autoAcceptAt || Date.parse(question.autoAcceptAt) > change.now.getTime()) return;
  const by = autopilot === 'at-once' ? 'auto' : 'autopilot';
  await resolveQuestion(change, { picked: automaticPick(question), by, author: AUTOPILOT_AUTHOR });
}
