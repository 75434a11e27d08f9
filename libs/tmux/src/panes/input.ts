import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { CommandClient } from '../control/command-client.js';
import { branch, quote, quoteUnexpanded, sequence } from '../control/quote.js';
import { PaneDeadError, PaneInputOffError } from '../errors.js';
import { requireKeyName, requirePasteable } from './keys.js';

/** tmux parses a command line slowly. Above about this many characters, a file is quicker. */
const LONGEST_INLINE_PASTE = 4096;

const PASTE_PREFIX = 'tmux-paste-';

export async function sendKey(commands: CommandClient, paneId: string, name: string): Promise<void> {
  requireKeyName(name);
  await deliver(commands, paneId, `send-keys -t ${paneId} -- ${quote(name)}`);
}

export async function sendLiteral(commands: CommandClient, paneId: string, text: string): Promise<void> {
  await deliver(commands, paneId, `send-keys -l -t ${paneId} -- ${quote(text)}`);
}

export async function paste(
  commands: CommandClient,
  paneId: string,
  text: string,
  scratchDir: string,
): Promise<void> {
  requirePasteable(text);
  // tmux makes no buffer from empty text.
  if (text === '') return sendLiteral(commands, paneId, text);

  const buffer = PASTE_PREFIX + randomUUID();
  const file = text.length > LONGEST_INLINE_PASTE ? resolve(scratchDir, buffer) : null;
  try {
    if (file) {
      // Synchronous, so that a key sent just after the paste cannot overtake it.
      mkdirSync(scratchDir, { recursive: true, mode: 0o700 });
      writeFileSync(file, text, { mode: 0o600 });
    }
    const load = file
      ? `load-buffer -b ${buffer} ${quoteUnexpanded(file)}`
      : `set-buffer -b ${buffer} -- ${quote(text)}`;
    // -p adds the brackets, -r keeps each LF, and -d drops the buffer.
    await deliver(commands, paneId, `paste-buffer -d -p -r -b ${buffer} -t ${paneId}`, [load]);
  } catch (error) {
    // This fails where the buffer was never made, and the first error is the one that matters.
    await commands.run(`delete-buffer -b ${buffer}`).catch(() => undefined);
    throw error;
  } finally {
    if (file) await rm(file, { force: true });
  }
}

/** Removes the prompts that a crash in the middle of a paste left on disk. */
export async function removeStalePastes(scratchDir: string): Promise<void> {
  const names = await readdir(scratchDir).catch(() => []);
  const stale = names.filter((name) => name.startsWith(PASTE_PREFIX));
  await Promise.all(stale.map((name) => rm(join(scratchDir, name), { force: true })));
}

/** The checks run inside tmux, because a paste into a pane that has only just died crashes tmux 3.3. */
async function deliver(
  commands: CommandClient,
  paneId: string,
  send: string,
  preparation: string[] = [],
): Promise<void> {
  const type = sequence(
    // Copy mode swallows keys and strips a paste's brackets.
    `copy-mode -q -t ${paneId}`,
    branch(paneId, '#{pane_synchronized}', `set-option -p -t ${paneId} synchronize-panes off`),
    send,
  );
  const refuse = `display-message -p -t ${paneId} ${quote('#{?pane_dead,dead,off}')}`;
  const guarded = branch(paneId, '#{||:#{pane_dead},#{pane_input_off}}', refuse, type);
  // For a missing pane, `if-shell` would test some other pane instead of failing.
  const exists = `has-session -t ${paneId}`;

  const [refusal] = await commands.run(sequence(...preparation, exists, guarded));
  if (refusal === 'dead') throw new PaneDeadError(`The process in pane ${paneId} has ended`);
  if (refusal === 'off') throw new PaneInputOffError(`Input to pane ${paneId} is switched off`);
}
