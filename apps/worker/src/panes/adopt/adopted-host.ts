import { GuestTmux, PaneDeadError, type GuestPane } from '#tmux';
import { explainScreen, withinLimit, type Profile } from '#tools';
import type { HostFrame, PaneHost } from '../pane-host.js';
import { whereIs, type AgentProcess } from './agent-process.js';

/** While the screen and the foreground program stay the same, the process is checked only this often. */
const PROCESS_CHECK_MS = 3000;

/** A person's pane, as the journal keeps it. */
export interface Adoption {
  socket: string;
  pane: GuestPane;
  /** Null where the agent runs out of sight, as over ssh. The screen alone then says whether it is alive. */
  agent: AgentProcess | null;
}

/** A pane with a shell behind the agent. Every key first makes sure that the agent is the one who would get it. */
export class AdoptedHost implements PaneHost {
  readonly pid = null;
  readonly pollMs = { idle: 400, awaited: 20 };

  private readonly tmux: GuestTmux;
  private checked: { at: number; seen: string; place: Awaited<ReturnType<typeof whereIs>> } | undefined;

  constructor(
    private readonly adoption: Adoption,
    private readonly profile: Profile,
  ) {
    this.tmux = new GuestTmux(adoption.socket);
  }

  async snapshot(): Promise<HostFrame> {
    const { agent, pane } = this.adoption;
    const { command, ...frame } = await this.tmux.snapshot(pane);
    const gone = (departure: string): HostFrame => ({
      ...frame,
      exit: { code: null, signal: null },
      departure,
    });
    if (frame.exit) return gone('its pane is dead');

    // A killed agent leaves its last frame behind, with the shell's prompt drawn into it.
    const screen = withinLimit(this.profile, () => explainScreen(this.profile, frame));
    if (!agent)
      return screen.status === 'exited' ? gone(screen.rule) : { ...frame, covered: command !== pane.command };

    const seen = `${command}\n${frame.text}`;
    if (this.checked?.seen !== seen || performance.now() - this.checked.at > PROCESS_CHECK_MS) {
      this.checked = { at: performance.now(), seen, place: await whereIs(agent) };
    }
    if (this.checked.place === 'gone') return gone('its process has ended');
    return { ...frame, covered: this.checked.place === 'background' || command !== pane.command };
  }

  history(lines: number): Promise<string> {
    return this.tmux.history(this.adoption.pane, lines);
  }

  async paste(text: string): Promise<void> {
    await this.tmux.paste(await this.agentsPane(), text);
  }

  async sendKey(name: string): Promise<void> {
    await this.tmux.sendKey(await this.agentsPane(), name);
  }

  async sendLiteral(text: string): Promise<void> {
    await this.tmux.sendLiteral(await this.agentsPane(), text);
  }

  release(): Promise<void> {
    return Promise.resolve();
  }

  /** tmux's own check goes by the foreground program's name, which under a wrapper script is the shell's. */
  private async agentsPane(): Promise<GuestPane> {
    const { agent, pane } = this.adoption;
    if (agent && (await whereIs(agent)) !== 'foreground')
      throw new PaneDeadError('the agent does not have the terminal');
    return pane;
  }
}
