import type { Command } from 'commander';

/** `machines invite` lives in `commands/machines-invite.ts`, and is loaded only when it runs. */
export async function runCommand(name: string, args: unknown[], command: Command): Promise<void> {
  const module = (await import(`./commands/${name}.js`)) as {
    default(...args: unknown[]): Promise<void> | void;
  };
  await module.default(...args, command);
}
