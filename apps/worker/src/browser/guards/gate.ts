import type { CDPSession } from 'playwright-core';
import type { Connection } from '../targets/connection.js';
import { isAllowed } from './origins.js';

const MAX_POPUPS = 5;

export interface Passage {
  url: string;
  where: 'page' | 'popup' | 'frame';
  isBlocked: boolean;
}

const ignore = (): void => undefined;

/**
 * Holds each request for a document until its origin is checked. It works on the whole browser, since only there
 * is every hop of a redirect seen, and a popup's first request.
 */
export class Gate {
  private readonly frames = new Set<string>();
  private readonly popups = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly origins: string[],
    private readonly onPassage: (passage: Passage) => void,
  ) {}

  private get root(): CDPSession {
    return this.connection.root;
  }

  async start(): Promise<void> {
    const { cdp } = this.connection;
    cdp.on('Page.frameAttached', ({ frameId }) => this.frames.add(frameId));
    const trees = [(await cdp.send('Page.getFrameTree')).frameTree];
    for (const { frame, childFrames = [] } of trees) {
      this.frames.add(frame.id);
      trees.push(...childFrames);
    }
    const { targetInfos } = await this.root.send('Target.getTargets');
    const earlier = new Set(targetInfos.map(({ targetId }) => targetId));
    this.root.on('Target.targetCreated', ({ targetInfo: { type, targetId, openerId, parentFrameId } }) => {
      if (type === 'iframe' && this.isOurs(parentFrameId)) this.frames.add(targetId);
      if (type === 'page' && !earlier.has(targetId) && this.isOurs(openerId)) this.adopt(targetId);
    });
    this.root.on('Target.targetDestroyed', ({ targetId }) => this.popups.delete(targetId));
    this.root.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
      this.judge(requestId, frameId, request.url).catch(ignore);
    });
    await this.root.send('Target.setDiscoverTargets', { discover: true });
    await this.root.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }

  async closePopups(): Promise<void> {
    await Promise.all([...this.popups].map((targetId) => this.close(targetId)));
  }

  /** All of a launched browser is the drive's. A person's other tabs pass unread. */
  private isOurs(id = ''): boolean {
    return this.connection.target !== 'tab' || this.frames.has(id) || this.popups.has(id);
  }

  private adopt(targetId: string): void {
    this.popups.add(targetId);
    if (this.popups.size > MAX_POPUPS) void this.close([...this.popups][0]!);
  }

  private async close(targetId: string): Promise<void> {
    await this.root.send('Target.closeTarget', { targetId }).catch(ignore);
  }

  private async judge(requestId: string, frameId: string, url: string): Promise<void> {
    const isBlocked = this.isOurs(frameId) && !isAllowed(url, this.origins);
    const where = frameId === this.connection.tabId ? 'page' : this.popups.has(frameId) ? 'popup' : 'frame';
    if (isBlocked || where === 'popup') this.onPassage({ url, where, isBlocked });
    // Aborted, unlike the other reasons, leaves the page where it was.
    await (isBlocked
      ? this.root.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      : this.root.send('Fetch.continueRequest', { requestId }));
    if (isBlocked && where === 'popup') await this.close(frameId);
  }
}
