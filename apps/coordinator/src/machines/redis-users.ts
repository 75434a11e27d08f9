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
    const defaultUser = JSON.stringify(await this.redis.acl('GETUSER', 'default'));
    if (defaultUser.includes('"nopass"') && !defaultUser.includes('"off"')) {
      throw new Error("Redis's default user has no password, so a worker could act as it; set requirepass");
    }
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
}
