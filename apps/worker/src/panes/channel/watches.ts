import { watch, type FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import { stat } from './files.js';

interface Watch {
  target: string;
  inode: number;
  watcher: FSWatcher;
}

/**
 * Watches files that may not exist yet or may be replaced. A file that exists is watched itself, because
 * on macOS a folder's watch misses appends to a file that stays open.
 */
export class Watches {
  private readonly watches = new Map<string, Watch>();

  constructor(private readonly onChange: () => void) {}

  /** Starts or renews the watch on a path, and says whether there is one. */
  add(path: string): boolean {
    const { target, inode } = nearestExisting(path);
    const current = this.watches.get(path);
    if (current?.target === target && current.inode === inode) return true;
    this.remove(path);
    try {
      const renew = (): void => {
        this.remove(path);
        this.onChange();
      };
      // After a rename the watch may be on a deleted file, whose inode number a new one can reuse.
      const watcher = watch(target, (event) => (event === 'rename' ? renew() : this.onChange()));
      this.watches.set(path, { target, inode, watcher: watcher.on('error', renew) });
    } catch {
      return false;
    }
    // More of the path may have appeared before the watch began.
    return nearestExisting(path).target === target || this.add(path);
  }

  keepOnly(paths: ReadonlySet<string>): void {
    for (const path of this.watches.keys()) if (!paths.has(path)) this.remove(path);
  }

  private remove(path: string): void {
    this.watches.get(path)?.watcher.close();
    this.watches.delete(path);
  }
}

function nearestExisting(target: string): { target: string; inode: number } {
  const inode = stat(target)?.ino;
  if (inode === undefined && dirname(target) !== target) return nearestExisting(dirname(target));
  return { target, inode: inode ?? 0 };
}
