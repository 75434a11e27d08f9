import { handOff } from '../hand-off.js';
import type { SessionOption } from '../options.js';

export default function merge(options: SessionOption): Promise<void> {
  return handOff(true, options);
}
