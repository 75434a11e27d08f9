export * from './fold.js';
export { systemPrompt, type PromptFacts } from './system-prompt.js';
export { addSpent, NO_USAGE, reachedCap } from './budget.js';
export { armedFor, checksVerdict, skipFollowUp, skipUnseen, standingPr, withholdMerge } from './handoff.js';
export { clip } from './markdown.js';
export { AUTO_ACCEPT_MS, automaticPick, pickedIds, type Question } from './question.js';
export { judgeCommand } from './rules.js';
export { parseReply, parseSignal, type Signal } from './signals.js';
export {
  isBookkeeping,
  isSessionTodo,
  issueOf,
  openEntries,
  QUEUE_FILE,
  tickOff,
  type TodoEntry,
} from './todo.js';
export { judge, NO_STEPS, tally, type Ending, type Tally } from './verdict.js';
