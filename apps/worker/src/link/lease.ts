import { EventEmitter } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { ApiError, openSocket, type Endpoint } from '#client';
import { inBackground, log } from '#log';
import { CLOSE_LEASE_HELD, keepAlive, LinkPath, newId, Welcome, WORKER_HEADER } from '#protocol';
import { WorkerConfig } from '../config.js';

/** The wait before a new try, with as much again of jitter so that a fleet does not return in step. */
const RETRY_MS = 250;

/** A worker may replace its own socket at any time, so giving one up early costs only a reconnect. */
const MISSED_PINGS = 2;

/** A try that began in an outage may never be answered. Every other one is patient, for a slow line. */
const HANDSHAKE_MS = [1500, 3000];

/** Connections that are kept for reuse went the same way as the lease, and a request would hang on one. */
function dropIdleConnections(): void {
  for (const { freeSockets } of [http.globalAgent, https.globalAgent])
    for (const socket of Object.values(freeSockets).flat()) socket?.destroy();
}

/** A dead worker's lease lapses well within this. One that is still held after it has a live holder. */
const RIVAL_PATIENCE_MS = 10_000;

/** A removed machine must not use up the failed logins that its address is allowed. */
const UNKNOWN_KEY_RETRY_MS = 30_000;
const UNKNOWN_KEY = 401;

const RIVAL = "Another worker holds this machine's lease. Stop it, or join this one as a machine of its own.";

/** Keeps the socket that makes this process its machine's one live worker. */
@Injectable()
export class Lease
  extends EventEmitter<{ held: [Welcome]; lost: [] }>
  implements OnApplicationBootstrap, BeforeApplicationShutdown
{
  readonly endpoint: Endpoint;
  /** Settles with the first answer that lasts. After that, every refusal is tried again. */
  readonly first: Promise<unknown>;
  /** Fires when the lease that is held now is lost. It has already fired when none is held. */
  signal: AbortSignal = AbortSignal.abort();

  private refuse: (error: Error) => void = () => undefined;
  private socket: WebSocket | undefined;
  private clockOffset = 0;
  private tries = 0;
  private stopped = false;
  private lastFault = '';

  constructor(private readonly config: WorkerConfig) {
    super();
    const { url, key } = config.machine;
    this.endpoint = { url, token: key, headers: { [WORKER_HEADER]: newId('worker') } };
    this.first = new Promise((resolve, reject) => {
      this.once('held', resolve);
      this.refuse = reject;
    });
  }

  /** The time by the coordinator's clock, which deadlines are written in. */
  now(): number {
    return Date.now() + this.clockOffset;
  }

  onApplicationBootstrap(): void {
    inBackground('keep the lease', this.keep());
  }

  beforeApplicationShutdown(): void {
    this.stopped = true;
    this.socket?.terminate();
  }

  private async keep(): Promise<void> {
    let rivalSince: number | undefined;
    while (!this.stopped) {
      const code = await this.hold().catch((error: Error) => this.turnedAway(error));
      rivalSince = code === CLOSE_LEASE_HELD ? (rivalSince ?? Date.now()) : undefined;
      if (rivalSince && Date.now() - rivalSince > RIVAL_PATIENCE_MS) {
        this.report(RIVAL);
        this.refuse(new Error(RIVAL));
      }
      await sleep((code === UNKNOWN_KEY ? UNKNOWN_KEY_RETRY_MS : RETRY_MS) * (1 + Math.random()), undefined, {
        ref: false,
      });
    }
  }

  /** Resolves with the close code when the socket ends. */
  private async hold(): Promise<number> {
    const holding = new AbortController();
    let closed!: Promise<number>;
    const listen = (socket: WebSocket): void => {
      closed = new Promise((resolve) => socket.on('close', resolve));
      socket.once('message', (message: Buffer) => this.welcomed(socket, message, holding.signal));
    };
    const handshakeMs = HANDSHAKE_MS[this.tries++ % HANDSHAKE_MS.length];
    this.socket = await openSocket(this.endpoint, LinkPath.LEASE, listen, handshakeMs);
    this.tries = 0;
    keepAlive(this.socket, MISSED_PINGS);

    const code = await closed;
    holding.abort();
    dropIdleConnections();
    if (this.signal === holding.signal) {
      if (!this.stopped) log.warn('lost the link to the coordinator; the agents keep running');
      this.emit('lost');
    }
    return code;
  }

  private welcomed(socket: WebSocket, message: Buffer, signal: AbortSignal): void {
    let welcome: Welcome;
    try {
      welcome = Welcome.parse(JSON.parse(message.toString()));
    } catch {
      this.report("Cannot read the coordinator's welcome. Run the same version of Muster on both.");
      return socket.terminate();
    }
    this.clockOffset = welcome.now - Date.now();
    this.signal = signal;
    this.lastFault = '';
    log.info('linked to the coordinator');
    this.emit('held', welcome);
  }

  private turnedAway(error: Error): number {
    this.report(error.message);
    if (error instanceof ApiError && error.problem.code === 'E_UNAUTHENTICATED') {
      this.refuse(
        new Error(
          `The coordinator at ${this.endpoint.url} does not know the machine key in ${this.config.dir}. ` +
            'Use another MUSTER_HOME to join it, or delete that folder first.',
        ),
      );
      return UNKNOWN_KEY;
    }
    return 0;
  }

  private report(fault: string): void {
    if (fault !== this.lastFault) log.warn(fault);
    this.lastFault = fault;
  }
}
