import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { quote, sequence } from '../control/quote.js';
import { PaneDeadError, PaneGoneError, PaneInputOffError, TmuxUnavailableError } from '../errors.js';
import { requireKeyName, requirePasteable } from '../panes/keys.js';
import type { Snapshot } from '../types.js';

/** A server that has not answered by then is stopped or stuck, which says nothing about its panes. */
const ANSWER_MS = 10_000;

const GONE = /can't find|no such|no server running|No such file|Connection refused/i;

/** Synchronised panes would copy our keys to their siblings, and that setting is not ours to change. */
const TAKES_NO_INPUT = '#{||:#{pane_input_off},#{pane_synchronized}}';

export interface GuestPane {
  id: string;
  /** The pane's first process, which tells it from a pane that has the same id on a later server. */
  pid: number;
  /** The program in the foreground. */
  command: string;
  cwd: string;
}

/**
 * A person's own tmux server, driven with plain commands, because a control client can crash a server. It
 * sets no option, and never kills or resizes anything.
 */
export class GuestTmux {
  constructor(readonly socket: string) {}

  async describe(paneId: string): Promise<GuestPane> {
    const format = ['#{pane_id}', '#{pane_pid}', '#{pane_current_command}', '#{pane_current_path}'].join(
      '\t',
    );
    const printed = await this.run(['has-session', '-t', paneId, ';', 'display', '-p', '-t', paneId, format]);
    const [id = '', pid, command = '', ...cwd] = printed.split('\t');
    return { id, pid: Number(pid), command, cwd: cwd.join('\t') };
  }

  async snapshot(pane: GuestPane): Promise<Snapshot & { command: string }> {
    const numbers = `#{pane_pid} #{pane_width} #{cursor_x} #{cursor_y} #{pane_in_mode} ${TAKES_NO_INPUT} #{pane_dead}`;
    const format = `${numbers}\t#{pane_current_command}\t#{pane_title}`;
    const rows = (
      await this.run(['capture-pane', '-p', '-e', '-t', pane.id, ';', 'display', '-p', '-t', pane.id, format])
    ).split('\n');
    const [fields = '', command = '', ...title] = (rows.pop() ?? '').split('\t');
    const [pid, columns = 0, x = 0, y = 0, inMode, inputOff, dead] = fields.split(' ').map(Number);
    if (pid !== pane.pid) throw new PaneGoneError(`Another pane now has the id ${pane.id}`);
    return {
      text: rows.join('\n'),
      title: title.join('\t'),
      columns,
      cursor: { x, y },
      inMode: inMode !== 0,
      inputOff: inputOff !== 0,
      exit: dead ? { code: null, signal: null } : null,
      command,
    };
  }

  history(pane: GuestPane, lines: number): Promise<string> {
    return this.run(['capture-pane', '-p', '-e', '-S', `${-lines}`, '-t', pane.id]);
  }

  async paste(pane: GuestPane, text: string): Promise<void> {
    requirePasteable(text);
    const buffer = `muster-${randomUUID()}`;
    await this.run(['load-buffer', '-b', buffer, '-'], text);
    await this.deliver(pane, `paste-buffer -d -p -r -b ${buffer} -t ${pane.id}`).catch(
      async (error: unknown) => {
        await this.run(['delete-buffer', '-b', buffer]).catch(() => undefined);
        throw error;
      },
    );
  }

  async sendKey(pane: GuestPane, name: string): Promise<void> {
    requireKeyName(name);
    await this.deliver(pane, `send-keys -t ${pane.id} -- ${quote(name)}`);
  }

  sendLiteral(pane: GuestPane, text: string): Promise<void> {
    return this.deliver(pane, `send-keys -l -t ${pane.id} -- ${quote(text)}`);
  }

  /** tmux itself checks that `pane.command` is still in the foreground, so the shell cannot slip in between. */
  private async deliver({ id, pid, command }: GuestPane, send: string): Promise<void> {
    const isThere = `#{==:#{pane_dead} #{pane_pid} #{pane_current_command},0 ${pid} ${command.replace(/[#,}]/g, '#$&')}}`;
    const fault = `#{?${isThere},#{?${TAKES_NO_INPUT},off,},gone}`;
    const refuse = `display -p -t ${id} ${quote(fault)}`;
    const type = sequence(`copy-mode -q -t ${id}`, send);
    const refusal = await this.run([
      'has-session',
      '-t',
      id,
      ';',
      'if-shell',
      '-F',
      '-t',
      id,
      fault,
      refuse,
      type,
    ]);
    if (refusal === 'gone') throw new PaneDeadError(`The agent has left pane ${id}`);
    if (refusal === 'off') throw new PaneInputOffError(`Pane ${id} takes no input of its own`);
  }

  private run(args: string[], input?: string): Promise<string> {
    return new Promise((resolve, reject) => {
      const options = { timeout: ANSWER_MS, killSignal: 'SIGKILL', maxBuffer: Infinity } as const;
      const child = execFile(
        'tmux',
        ['-u', '-N', '-S', this.socket, ...args],
        options,
        (error, stdout, stderr) => {
          if (!error) resolve(stdout.replace(/\n$/, ''));
          else
            reject(
              GONE.test(stderr)
                ? new PaneGoneError(stderr.trim())
                : new TmuxUnavailableError(stderr.trim() || 'tmux did not answer'),
            );
        },
      );
      child.stdin?.on('error', () => undefined).end(input);
    });
  }
}
