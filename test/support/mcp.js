import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { MAIN } from './cli.js';

/** Gives a function that calls a tool, and gives its JSON, its picture or its error's text. */
export async function serveMcp(cluster, env) {
  const child = spawn(process.execPath, [MAIN, 'mcp'], { env, cwd: cluster.workDir });
  cluster.cleanUps.push(() => child.kill());
  const answers = new EventEmitter();
  createInterface(child.stdout).on('line', (line) =>
    answers.emit(`${JSON.parse(line).id}`, JSON.parse(line).result),
  );
  const write = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const ask = (method, params) => {
    write({ id: ++id, method, params });
    return once(answers, `${id}`);
  };
  await ask('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  write({ method: 'notifications/initialized' });
  const call = async (name, args = {}) => {
    const [
      {
        content: [first],
        isError,
      },
    ] = await ask('tools/call', { name, arguments: args });
    return isError ? { error: first.text } : first.type === 'text' ? JSON.parse(first.text) : first;
  };
  return Object.assign(call, { child });
}
