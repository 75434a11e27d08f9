import { SCRIPTS } from '../completion/scripts.js';

export default function completion(shell: keyof typeof SCRIPTS): void {
  process.stdout.write(SCRIPTS[shell]);
}
