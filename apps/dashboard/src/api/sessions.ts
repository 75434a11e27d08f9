import type { Session, StreamMessage } from '#protocol';
import { api, queries } from './client.js';
import { Store } from './store.js';
import { stream } from './stream.js';

const known = new Map<string, Session>();
const endListeners = new Set<(session: Session) => void>();
let isLoaded = false;

export interface LiveSessions {
  isLoaded: boolean;
  /** Those that have not ended, and any other that the page has come across. Newest first. */
  all: Session[];
  /** The longest wait first. */
  needy: Session[];
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export const sessions = new Store<LiveSessions>(() => {
  const all = [...known.values()].sort((a, b) => compare(b.createdAt, a.createdAt));
  const needy = all.filter(({ need }) => need).sort((a, b) => compare(a.needSince!, b.needSince!));
  return { isLoaded, all, needy };
});

/** Takes an answer to a request, unless the stream has already told of something later. */
export function learn(session: Session): Session {
  if (session.seq > (known.get(session.id)?.seq ?? -1)) known.set(session.id, session);
  sessions.changed();
  return session;
}

export function onEnd(listener: (session: Session) => void): () => void {
  endListeners.add(listener);
  return () => endListeners.delete(listener);
}

function hear(message: StreamMessage): void {
  if (message.event === 'sessions') {
    known.clear();
    for (const session of message.data) known.set(session.id, session);
    // A session's page falls back on what it read when it opened, and that session may have ended since.
    if (isLoaded) void queries.invalidateQueries({ queryKey: ['session'] });
    isLoaded = true;
    // The snapshot has no ended sessions, and one whose handoff has stuck still needs a person.
    void api.inbox().then(
      (items) => items.forEach(learn),
      () => undefined,
    );
  } else if (message.event === 'session') {
    const { data: session } = message;
    const before = known.get(session.id);
    known.set(session.id, session);
    if (before && before.status !== 'ended' && session.status === 'ended')
      for (const listener of endListeners) listener(session);
  } else return;
  sessions.changed();
}

export function followSessions(): () => void {
  return stream.add({ request: () => ({ event: 'list' }), hear });
}
