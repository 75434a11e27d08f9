import { handOff } from '../hand-off.js';
import type { SessionOption } from '../options.js';

export default function handoff(options: SessionOption): Promise<void> {
  return handOff(false, options);
}
