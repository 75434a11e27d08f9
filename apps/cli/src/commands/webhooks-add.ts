import type { NotificationType, WebhookFormat } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { note, printResult } from '../output/print.js';
import { readPrompt } from '../read-prompt.js';

interface Options extends JsonOption {
  url: string;
  format: WebhookFormat;
  type?: NotificationType[];
}

export default async function addWebhook(name: string, options: Options): Promise<void> {
  const client = connect();
  const url = (await readPrompt(options.url, 'URL')).trim();
  const added = await client.addWebhook({ name, url, format: options.format, types: options.type });
  if (!options.json) note('Its signing secret follows. It is not shown again.');
  printResult(options, added, ({ secret }) => secret);
}
