import type { SessionOption } from '../options.js';
import { setLock } from '../set-lock.js';

export default function lock(options: SessionOption): Promise<void> {
  return setLock(false, options);
}
