import { COVERAGE_CAPABILITIES, GAP_FIXES, mergeEvidence, type GapKind, type HelloFailure } from '#protocol';
import type { DrivenPage, Sighting } from './contract.js';
import type { Secrets } from './guards/secrets.js';
import type { Hello } from './hello.js';

/** What the worker can do on any page that has said HELLO. */
const BASE_CHANNELS = ['ui', 'net', 'log'];

const CLOSED_BY = {
  state: 'no-store-registered',
  signal: 'no-signal-on-mutation',
  source: 'source-mapping-off',
  testid: undefined,
} as const;

interface Notes {
  hello?: Hello;
  title?: string;
  channels: Set<string>;
  gaps: Sighting['gaps'];
  closed: Set<GapKind>;
}

/** What each origin has shown of itself during one drive. */
export class Sightings {
  private readonly origins = new Map<string, Notes>();
  private helloFailure?: HelloFailure;

  constructor(private readonly secrets: Secrets) {}

  greet(url: string, hello: Hello): void {
    this.at(url).hello = hello;
    if (hello.hasStore) this.see(url, 'state');
  }

  refuse({ reason, sdkVersion }: Omit<HelloFailure, 'at'>): void {
    this.helloFailure = { reason, sdkVersion, at: new Date().toISOString() };
  }

  /** Whether the app had started before `window.muster` was there, so that it could register nothing. */
  isLate(url: string): boolean {
    return this.at(url).hello?.isLate ?? false;
  }

  has(url: string, channel: keyof typeof CLOSED_BY): boolean {
    return this.at(url).channels.has(channel);
  }

  see(url: string, channel: keyof typeof CLOSED_BY): void {
    this.at(url).channels.add(channel);
    const kind = CLOSED_BY[channel];
    if (kind) this.close(url, kind);
  }

  entitle(url: string, title: string): void {
    this.at(url).title = title || undefined;
  }

  /** Only for an absence that has weakened a check or a saved step. */
  gap(url: string, kind: GapKind, missing: string): void {
    const notes = this.at(url);
    const gap = { kind, missing: this.secrets.excerpt(missing, 200), fix: GAP_FIXES[kind] };
    notes.gaps.unshift({ ...gap, seenAt: new Date().toISOString() });
    notes.closed.delete(kind);
  }

  close(url: string, kind: GapKind): void {
    const notes = this.at(url);
    notes.gaps = notes.gaps.filter((gap) => gap.kind !== kind);
    notes.closed.add(kind);
  }

  report(): ReturnType<DrivenPage['sightings']> {
    const apps = [...this.origins].map(([origin, { hello, title, channels, gaps, closed }]) => {
      const seen = {
        title: title && this.secrets.excerpt(title, 200),
        stack: hello?.stack ?? [],
        channels: hello ? [...BASE_CHANNELS, ...channels] : [],
        gaps,
        adapters: hello?.adapters ?? [],
        notApplicable: (hello?.notApplicable ?? []).filter((name) => COVERAGE_CAPABILITIES.includes(name)),
        closedGaps: [...closed],
      };
      const { name, checkout } = hello?.announced ?? {};
      return { ...mergeEvidence(undefined, seen), origin, name, checkout, closedGaps: seen.closedGaps };
    });
    return { apps, helloFailure: this.helloFailure };
  }

  private at(url: string): Notes {
    const { origin } = new URL(url);
    const notes = this.origins.get(origin) ?? { channels: new Set(), gaps: [], closed: new Set() };
    this.origins.set(origin, notes);
    return notes;
  }
}
