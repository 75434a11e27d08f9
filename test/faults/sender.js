import { setTimeout as sleep } from 'node:timers/promises';
import { isPassing, request } from '#client';
import { isTurnOver } from '#protocol';
import { textOf } from './prompt.js';

/** An answer that has not come by now is taken as lost, and the request is made again. */
const ATTEMPT_MS = 2000;
const RETRY_MS = 100;
/** Longer than any outage, and than the worker's own wait for proof of a delivery. */
const PATIENCE_MS = 90_000;

/** A well-behaved client: it sends each session's prompts in order, and repeats a request under one key. */
export class Sender {
  /** Every prompt so far, with `sentAt`, and then `turnId` or `error`. */
  prompts = [];
  retries = 0;
  lastAccepted = new Map();
  open = [];

  constructor(rig) {
    this.rig = rig;
  }

  send(prompts) {
    for (const planned of prompts) {
      const prompt = { ...planned, sentAt: Date.now() };
      this.prompts.push(prompt);
      const failed = (error) => void (prompt.error = error.message);
      const before = this.lastAccepted.get(prompt.session) ?? Promise.resolve();
      const accepted = before.then(() => this.post(prompt)).catch(failed);
      this.lastAccepted.set(prompt.session, accepted);
      this.open.push(accepted.then(() => prompt.turnId && this.follow(prompt)).catch(failed));
    }
  }

  /** Resolves when every prompt so far has ended, or has been given up. */
  drained() {
    return Promise.all(this.open.splice(0));
  }

  async post(prompt) {
    const { id } = this.rig.agents.get(prompt.session);
    const turn = await this.call('POST', `/v1/sessions/${id}/turns`, {
      body: { text: textOf(prompt) },
      headers: { 'idempotency-key': `key-${prompt.number}` },
    });
    prompt.turnId = turn.id;
  }

  async follow({ turnId, isWithdrawn }) {
    // A cancel that comes too late is refused, and the turn goes on.
    if (isWithdrawn) await this.call('POST', `/v1/turns/${turnId}/cancel`).catch(() => undefined);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
      const { state } = await this.call('GET', `/v1/turns/${turnId}`, { query: { wait: 1 } });
      if (isTurnOver(state)) return;
    }
  }

  async call(method, path, options) {
    for (const deadline = Date.now() + PATIENCE_MS; ; this.retries++) {
      try {
        const signal = AbortSignal.timeout(ATTEMPT_MS);
        return await request(this.rig.api.endpoint, method, path, { ...options, signal });
      } catch (error) {
        if (!isPassing(error) || Date.now() > deadline) throw error;
        await sleep(RETRY_MS);
      }
    }
  }
}
