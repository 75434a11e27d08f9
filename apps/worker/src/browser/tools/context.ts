import type { Page } from 'playwright-core';
import type { ConsoleLine } from '../console.js';
import type { PageRequest } from '../contract.js';
import type { Dom } from '../dom.js';
import type { Elements } from '../elements.js';
import type { Secrets } from '../guards/secrets.js';
import type { Incidents } from '../incidents.js';
import type { Log } from '../log.js';
import type { Navigation } from '../navigation.js';
import type { Overlay } from '../overlay.js';
import type { Sdk } from '../sdk.js';
import type { Sightings } from '../sightings.js';
import type { Traffic } from '../traffic.js';

/** The parts of a driven page. */
export interface Rig {
  request: PageRequest;
  page: Page;
  dom: Dom;
  elements: Elements;
  navigation: Navigation;
  traffic: Traffic;
  lines: Log<ConsoleLine>;
  sdk: Sdk;
  overlay: Overlay;
  incidents: Incidents;
  sightings: Sightings;
  secrets: Secrets;
  /** Null without `record`. */
  picture(): Promise<string | null>;
  /** Learns what the page shows of itself, and what has to be blanked. It never throws. */
  survey(): Promise<void>;
  leave(): Promise<void>;
}

export interface StepContext extends Rig {
  isConfirmed: boolean;
  /** How long the page has to answer, beyond any wait that the step asks for. */
  patienceMs: number;
  /** Aborted once the step is given up. Nothing may be pressed after that. */
  signal: AbortSignal;
}
