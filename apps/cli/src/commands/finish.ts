import { endSessions, type EndOptions } from '../end-sessions.js';

export default function finish(options: EndOptions): Promise<void> {
  return endSessions('finish', options);
}
