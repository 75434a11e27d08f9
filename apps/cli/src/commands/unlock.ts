import type { SessionOption } from '../options.js';
import { setLock } from '../set-lock.js';

export default function unlock(options: SessionOption): Promise<void> {
  return setLock(true, options);
}
