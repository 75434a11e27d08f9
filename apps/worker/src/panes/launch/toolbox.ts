import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import which from 'which';
import { Refusal, type Mode, type Report } from '#protocol';
import { BUILT_IN_PROFILES, type Profile } from '#tools';
import { WorkerConfig } from '../../config.js';

/** Commands that ship inside Muster. */
const BUNDLED = new Map([
  ['muster-demo', [process.execPath, fileURLToPath(new URL('../../demo/main.js', import.meta.url))]],
]);

/** The tools that this worker knows, and how each is run here. */
@Injectable()
export class Toolbox {
  readonly profiles = BUILT_IN_PROFILES;

  constructor(private readonly config: WorkerConfig) {}

  inventory(): Report['tools'] {
    return this.profiles.map((profile) => ({ id: profile.id, installed: this.locate(profile) !== null }));
  }

  profile(tool: string): Profile {
    const profile = this.profiles.find(({ id }) => id === tool);
    if (profile) return profile;
    const known = this.profiles.map(({ id }) => id).join(', ');
    throw new Refusal('E_TOOL_UNKNOWN', `There is no tool named ${tool}.`, `Use one of ${known}.`);
  }

  /** The program and its arguments, up to those of the event channel and of the user. */
  commandLine(profile: Profile, mode: Mode | undefined): string[] {
    const command = this.locate(profile);
    if (!command) {
      throw new Refusal(
        'E_TOOL_MISSING',
        `The worker on ${this.config.machine.name} cannot find ${this.config.toolPaths[profile.id] ?? profile.command}.`,
        `Install it there, or start the worker with --tool-path ${profile.id}=PATH.`,
      );
    }
    return [...command, ...profile.args, ...this.modeArguments(profile, mode)];
  }

  /** Looked up each time, so that a tool which is installed later needs no restart. */
  private locate(profile: Profile): string[] | null {
    const command = this.config.toolPaths[profile.id] ?? profile.command;
    const found = BUNDLED.has(command) ? null : which.sync(command, { nothrow: true });
    return found ? [resolve(found)] : (BUNDLED.get(command) ?? null);
  }

  private modeArguments({ id, mode: modes }: Profile, asked: Mode | undefined): string[] {
    const mode = asked ?? (this.config.share ? modes?.asking : undefined);
    if (!mode) return [];
    const launch = modes?.launch[mode];
    if (launch) return launch;
    throw new Refusal(
      'E_MODE_UNSUPPORTED',
      `${id} cannot be started in ${mode} mode.`,
      modes ? `Use one of ${Object.keys(modes.launch).join(', ')}.` : 'Leave out --mode.',
    );
  }
}
