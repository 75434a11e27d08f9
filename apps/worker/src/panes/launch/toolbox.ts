import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import which from 'which';
import { musterVersion, readProfileFiles } from '#home';
import { log } from '#log';
import { Refusal, type Report } from '#protocol';
import { profileOf, readCatalogue, type Catalogue, type Profile } from '#tools';
import { WorkerConfig } from '../../config.js';
import { ToolVersions } from './tool-versions.js';

/** Commands that ship inside Muster. */
const BUNDLED = new Map([
  ['muster-demo', [process.execPath, fileURLToPath(new URL('../../demo/main.js', import.meta.url))]],
]);

/** The tools that this worker knows. Profiles and programs are looked up each time, so a new one needs no restart. */
@Injectable()
export class Toolbox {
  private loaded: { source: string; catalogue: Catalogue } | undefined;

  constructor(
    private readonly config: WorkerConfig,
    private readonly versions: ToolVersions,
  ) {}

  get profiles(): Profile[] {
    return this.catalogue().profiles;
  }

  async inventory(): Promise<Pick<Report, 'tools' | 'faults'>> {
    const { profiles, faults } = this.catalogue();
    const tools = profiles.map(async (profile) => {
      const [program] = this.locate(profile) ?? [];
      const version = BUNDLED.has(this.commandOf(profile))
        ? musterVersion()
        : program && (await this.versions.of(program));
      return { id: profile.id, installed: !!program, version: version ?? null };
    });
    return { tools: await Promise.all(tools), faults: [...faults.values()] };
  }

  profile(tool: string): Profile {
    return profileOf(this.catalogue(), tool);
  }

  program(profile: Profile): string[] {
    const program = this.locate(profile);
    if (program) return program;
    throw new Refusal(
      'E_TOOL_MISSING',
      `The worker on ${this.config.machine.name} cannot find ${this.commandOf(profile)}.`,
      `Install it there, or start the worker with --tool-path ${profile.id}=PATH.`,
    );
  }

  private commandOf({ id, command }: Profile): string {
    return Object.hasOwn(this.config.toolPaths, id) ? this.config.toolPaths[id]! : command;
  }

  private locate(profile: Profile): string[] | null {
    const command = this.commandOf(profile);
    const found = BUNDLED.has(command) ? null : which.sync(command, { nothrow: true });
    return found ? [resolve(found)] : (BUNDLED.get(command) ?? null);
  }

  private catalogue(): Catalogue {
    const files = readProfileFiles(this.config.home);
    const source = JSON.stringify(files);
    if (this.loaded?.source !== source) {
      this.loaded = { source, catalogue: readCatalogue(files) };
      for (const fault of this.loaded.catalogue.faults.values()) log.error(`refused a profile: ${fault}`);
    }
    return this.loaded.catalogue;
  }
}
