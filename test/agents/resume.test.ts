import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { useAgentCluster } from './support/agent-cluster.js';

describe('two sessions in one directory', () => {
  const rig = useAgentCluster('claude');

  test('are each resumed by their own id, and one whose transcript is missing says so', async () => {
    const agents = await Promise.all(
      ['first', 'second', 'third'].map((prompt) => rig.cluster.session({ tool: 'claude', prompt })),
    );
    for (const agent of agents) await agent.ended({ id: agent.turnId });
    await Promise.all(agents.map((agent) => rig.cluster.api.end(agent.id, 'stop')));

    const { sessionId } = (await agents[2].events()).find(({ kind }) => kind === 'session-update');
    const journal = readFileSync(join(rig.worker.home, 'worker', 'journal.jsonl'), 'utf8');
    rmSync(new RegExp(`"transcript":"([^"]*${sessionId}[^"]*)"`).exec(journal)[1]);
    await expect(rig.cluster.api.resume(agents[2].id)).rejects.toThrow('is missing');

    for (const agent of agents.slice(0, 2)) await rig.cluster.api.resume(agent.id);
    const turns = await Promise.all(agents.slice(0, 2).map((agent) => agent.ask('[[recall]]')));
    expect(turns.map(({ reply }) => reply)).toEqual([
      expect.stringContaining('first'),
      expect.stringContaining('second'),
    ]);
  });
});
