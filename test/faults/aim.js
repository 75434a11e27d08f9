// Times a fault by a send's progress, and says afterwards where in a send a kill really landed.
import { closeSync, fstatSync, openSync, readSync, statSync, watch } from 'node:fs';
import { journalOf, openSends, readJsonLines } from './journal.js';
import { numbersIn, tagOf } from './prompt.js';
import { resolvesWithin } from './within.js';

/** A prompt that has not moved by now is stuck, which the checks report. The fault then goes ahead unaimed. */
const AIM_MS = 15_000;

/** Resolves as soon as the file gains a line that has all of `words`. */
function lineAppears(path, words) {
  const file = openSync(path, 'r');
  let offset = statSync(path).size;
  let watcher;
  const seen = new Promise((resolve) => {
    watcher = watch(path, () => {
      const bytes = Buffer.alloc(Math.max(0, fstatSync(file).size - offset));
      readSync(file, bytes, 0, bytes.length, offset);
      offset += bytes.lastIndexOf('\n') + 1;
      const lines = bytes.toString().split('\n');
      if (lines.some((line) => words.every((word) => line.includes(word)))) resolve();
    });
  });
  return resolvesWithin(AIM_MS, seen).finally(() => {
    watcher.close();
    closeSync(file);
  });
}

/** Resolves when the prompt's send enters `phase`. Call it before the prompt is sent. */
export function sendReaches(rig, prompt, phase) {
  const agent = rig.agents.get(prompt.session);
  const tag = tagOf(prompt.number);
  if (phase === 'before paste') return lineAppears(journalOf(rig.workers[agent.worker]), [tag, '"pasting"']);
  return lineAppears(agent.log, [tag, phase === 'before Enter' ? '"type":"paste"' : '"type":"prompt"']);
}

/**
 * The phase of each send that a dead worker left open. Its journal proves that the send had begun and had
 * no outcome, and the agent's own log says how far the keys got.
 */
export function cutSends(rig, name) {
  const logs = [...rig.agents.values()]
    .filter(({ worker }) => worker === name)
    .flatMap(({ log }) => readJsonLines(log));
  return openSends(rig.workers[name]).map(({ text }) => {
    const [number] = numbersIn(text);
    const saw = (type) => logs.some((entry) => entry.type === type && entry.text.includes(tagOf(number)));
    if (saw('prompt')) return { number, phase: 'after Enter' };
    return { number, phase: saw('paste') ? 'before Enter' : 'before paste' };
  });
}
