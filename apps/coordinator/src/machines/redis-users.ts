import { Injectable } from '@nestjs/common';
import { queuePrefix } from '#protocol';
import type { WorkerCaller } from '../access/permission.js';
import { RedisClient } from '../backing/redis-client.js';

/** What a BullMQ worker needs. The shorter `+@read +@write` would show other machines' keys through SCAN. */
const COMMANDS = [
  '+@hash +@list +@set +@sortedset +@stream +@string +@transaction -@dangerous',
  '+del +unlink +exists +type +rename +pexpire +pexpireat +pttl +persist',
  '+time +eval +evalsha +info +ping +select +client|setname',
].flatMap((group) => group.split(' '));

/** Gives each machine a Redis user that can reach its own queue and nothing else. */
@Injectable()
export class RedisUsers {
  constructor(private readonly redis: RedisClient) {}

  /** Redis forgets users when it restarts, so this runs for each connection that the relay opens. */
  async prepare({ machineId, keyHash }: WorkerCaller): Promise<void> {
    const fault = await this.redis.unsafety();
    if (fault) throw new Error(fault);
    await this.redis.acl(
      'SETUSER',
      machineId,
      'reset',
      'on',
      `#${keyHash}`,
      `~${queuePrefix(machineId)}:*`,
      ...COMMANDS,
    );
  }

  /** This also cuts the user's connections. */
  async drop(machineId: string): Promise<void> {
    await this.redis.acl('DELUSER', machineId);
    for await (const keys of this.redis.scanStream({
      match: `${queuePrefix(machineId)}:*`,
      count: 1000,
    }) as AsyncIterable<string[]>) {
      if (keys.length > 0) await this.redis.unlink(keys);
    }
  }
}
