import { Log, parseJson } from '../channel-log.js';
import type { ChannelHost } from '../channel.js';
import { chatHeader, chatRecord, typedInputs } from './channel-records.js';

const CHAT_FILE = /\/chats\/session-[^/]*\.jsonl$/;
const CHANGES_CHAT = /^\/(clear|new|resume|chat)\b/;
/** Hooks and attached files can hold a prompt back. After this it is not coming. */
const PROMPT_LAG_MS = 60_000;

export interface Chat {
  id: string;
  path: string;
}

export interface Typed {
  text: string;
  at: number;
}

/** The newest transcript with an id. A restart or a resume can leave a second, empty one for a while. */
export function chatWithId(host: ChannelHost, dir: string, id: string, since: number): Chat | undefined {
  const paths = host.search(dir, since, `"sessionId":"${id}"`).filter((path) => CHAT_FILE.test(path));
  const path = paths.sort((a, b) => host.modifiedAt(a) - host.modifiedAt(b)).at(-1);
  return path ? { id, path } : undefined;
}

/** The first prompt that this pane sent after a command that changes the transcript. */
export function promptAfterChange(
  host: ChannelHost,
  chat: Chat,
  launchId: string,
  after: number,
): Typed | undefined {
  const all = parseJson(typedInputs, host.text(chat.path.replace(CHAT_FILE, '/logs.json'))) ?? [];
  const ours = all.filter(({ sessionId, timestamp }) => sessionId === launchId && timestamp > after);
  const change = ours.findIndex(({ message }) => CHANGES_CHAT.test(message));
  const prompt =
    change < 0 ? undefined : ours.slice(change).find(({ message }) => !CHANGES_CHAT.test(message));
  return prompt && { text: prompt.message, at: prompt.timestamp };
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
