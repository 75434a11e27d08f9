import { Log, parseJson } from '../channel/log.js';
import type { ChannelHost } from '../channel/channel.js';
import { chatHeader, chatRecord, typedInputs } from './channel-records.js';

const CHAT_FILE = /\/chats\/session-[^/]*\.jsonl$/;
const CHANGES_CHAT = /^\/(clear|new|resume|chat)\b/;
/** Hooks and attached files can hold a prompt back. After this it is not coming. */
const PROMPT_LAG_MS = 60_000;
/** Panes overwrite each other's log entries, so a prompt missing for this long also hints at a change. */
const UNANNOUNCED_WAIT_MS = 3000;
/** The same text from two panes this close together could be either's. */
const LOOKALIKE_MS = 2000;

export interface Chat {
  id: string;
  path: string;
}

export interface Typed {
  text: string;
  at: number;
  /** When to start looking for it in other transcripts. */
  searchFrom: number;
}

/** The newest transcript with an id. A restart or a resume can leave a second, empty one for a while. */
export function chatWithId(host: ChannelHost, dir: string, id: string, since: number): Chat | undefined {
  const paths = host.search(dir, since, `"sessionId":"${id}"`).filter((path) => CHAT_FILE.test(path));
  const path = paths.sort((a, b) => host.modifiedAt(a) - host.modifiedAt(b)).at(-1);
  return path ? { id, path } : undefined;
}

/** gemini writes a conversation's id into its transcript again once it has loaded it. With no id, any will do. */
export function hasResumed(host: ChannelHost, dir: string, id: string | undefined, since: number): boolean {
  return host
    .search(dir, since, `{"$set":{"sessionId":"${id ?? ''}`)
    .some((path) => CHAT_FILE.test(path) && host.modifiedAt(path) > since);
}

/** What this pane sent after a time, less what cannot be told from another pane's. */
export function typedSince(host: ChannelHost, chat: Chat, launchId: string, after: number): Typed[] {
  const all = parseJson(typedInputs, host.text(chat.path.replace(CHAT_FILE, '/logs.json'))) ?? [];
  const ours = all.filter(({ sessionId, timestamp }) => sessionId === launchId && timestamp > after);
  const changedAt = ours.find(({ message }) => CHANGES_CHAT.test(message))?.timestamp ?? Infinity;
  return ours.flatMap(({ message: text, timestamp: at }) => {
    const hasLookalike = all.some(
      (other) =>
        other.sessionId !== launchId &&
        other.message === text &&
        Math.abs(other.timestamp - at) < LOOKALIKE_MS,
    );
    if (hasLookalike || CHANGES_CHAT.test(text)) return [];
    return { text, at, searchFrom: at > changedAt ? at : at + UNANNOUNCED_WAIT_MS };
  });
}

export function isOverdue(typed: Typed, now: number): boolean {
  return now > typed.at + PROMPT_LAG_MS;
}

/** Of the transcripts beside one, that which records a prompt soonest after it was typed. */
export function chatWithPrompt(host: ChannelHost, beside: Chat, typed: Typed): Chat | undefined {
  const found = host
    .search(beside.path.replace(CHAT_FILE, '/chats'), typed.at, JSON.stringify(typed.text))
    .filter((path) => CHAT_FILE.test(path))
    .flatMap((path) => {
      const id = new Log(host, { path, offset: 0 }, chatHeader).peek()?.sessionId;
      const prompt = new Log(host, { path, offset: 0 }, chatRecord)
        .takeAll()
        .find((record) => record?.kind === 'prompt' && record.text === typed.text && record.at >= typed.at);
      return id && prompt && !isOverdue(typed, prompt.at) ? [{ chat: { id, path }, at: prompt.at }] : [];
    });
  return found.sort((a, b) => a.at - b.at)[0]?.chat;
}
