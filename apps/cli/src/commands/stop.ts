import { endSessions, type EndOptions } from '../end-sessions.js';

export default function stop(options: EndOptions): Promise<void> {
  return endSessions('stop', options);
}
