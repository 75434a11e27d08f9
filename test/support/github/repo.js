import { mkdirSync } from 'node:fs';
import { git, squash, tip } from './git.js';

const PASSED = ['success', 'neutral', 'skipped'];

/** One repository's state, and the handles that a test has on it. The settings may change at any time. */
export class Repo {
  pulls = [];
  calls = [];
  #checks = new Map();
  #failures = [];
  #holds = [];

  constructor(id, url, path, settings) {
    const defaults = {
      autoMerge: false,
      requiredChecks: [],
      /** Whether a ruleset, and not branch protection, requires the checks. */
      rulesets: false,
      /** An older Enterprise Server, whose schema has no rules on a branch. */
      isOldServer: false,
      mergeQueue: false,
      drafts: true,
      /** An admin's merge goes past the required checks. */
      isAdmin: false,
      canReadChecks: true,
    };
    Object.assign(this, { id, url, path }, defaults, settings);
    mkdirSync(path, { recursive: true });
    git(path, 'init', '--bare', '--initial-branch=main');
  }

  /** As if someone else had opened it. With `isFork`, give it a `head`. */
  addPull({ state = 'open', head, ...fields }) {
    const number = this.pulls.length + 1;
    const pull = {
      number,
      url: this.url.replace(/\.git$/, `/pull/${number}`),
      title: 'A change',
      body: '',
      base: 'main',
      isDraft: false,
      isFork: false,
      autoMerge: false,
      isQueued: false,
      createdAt: Date.now(),
      mergedSha: null,
      ...fields,
    };
    head ??= tip(this.path, pull.branch);
    const follow = () => {
      if (state === 'open' && !pull.isFork) head = tip(this.path, pull.branch) ?? head;
      return head;
    };
    const setState = (next) => {
      follow();
      state = next;
    };
    Object.defineProperties(pull, {
      head: { enumerable: true, get: follow },
      state: { enumerable: true, get: () => state, set: setState },
    });
    this.pulls.push(pull);
    return pull;
  }

  /** Each is `{name, state, url?, isStatus?, workflow?, isWorkflowRunning?}`, oldest first. */
  setChecks(sha, checks) {
    this.#checks.set(sha, checks);
    this.runAutoMerge();
  }

  checksOf(sha) {
    return this.#checks.get(sha) ?? [];
  }

  mergeState(pull) {
    if (pull.mergeState) return pull.mergeState;
    const checks = this.checksOf(pull.head);
    const hasPassed = (name) => PASSED.includes(checks.findLast((check) => check.name === name)?.state);
    if (!this.requiredChecks.every(hasPassed)) return 'BLOCKED';
    return checks.every(({ name }) => hasPassed(name)) ? 'CLEAN' : 'UNSTABLE';
  }

  /** False on a conflict. */
  land(pull) {
    pull.mergedSha = squash(this.path, pull.base, pull.head, `${pull.title} (#${pull.number})`);
    if (pull.mergedSha) Object.assign(pull, { state: 'merged', isQueued: false });
    return pull.mergedSha !== null;
  }

  /** As on GitHub, it waits for required checks only, and a push does not turn it off. */
  runAutoMerge() {
    for (const pull of this.pulls) {
      if (pull.state !== 'open' || !pull.autoMerge || this.mergeState(pull) === 'BLOCKED') continue;
      if (this.mergeQueue) Object.assign(pull, { isQueued: true, autoMerge: false });
      else this.land(pull);
    }
  }

  /** The merge queue moves only when a test says so. */
  runQueue() {
    for (const pull of this.pulls) if (pull.state === 'open' && pull.isQueued) this.land(pull);
  }

  /** Status 200 is a GraphQL error of the given `type`, and 0 drops the connection. Nothing is applied. */
  fail(operation, { status = 500, message = 'Server Error', times = 1, ...rest } = {}) {
    this.#failures.push({ operation, status, message, times, ...rest });
  }

  /** Applies the next such operation, and withholds its answer. */
  hold(operation) {
    const hold = { operation };
    const reached = new Promise((resolve) => (hold.reach = resolve));
    hold.released = new Promise((resolve) => (hold.release = resolve));
    this.#holds.push(hold);
    return { reached, release: hold.release };
  }

  async perform(operation, apply) {
    this.calls.push(operation);
    const failure = this.#failures.find((each) => each.operation === operation && each.times > 0);
    if (failure) {
      failure.times--;
      const { status, message, headers, type = 'UNPROCESSABLE' } = failure;
      const body = failure.body ?? (status === 200 ? { errors: [{ type, message }] } : { message });
      return { status, headers, body };
    }
    const response = apply();
    const at = this.#holds.findIndex((hold) => hold.operation === operation);
    if (at >= 0) {
      const [hold] = this.#holds.splice(at, 1);
      hold.reach();
      await hold.released;
    }
    return response;
  }
}
