import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Refusal } from '#protocol';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Takes JSON bodies and no others. Bad UTF-8 is refused, since mending it would change a prompt. */
export function parseJsonStrictly(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body: Buffer, done) => {
    try {
      done(null, body.length === 0 ? undefined : JSON.parse(utf8.decode(body)));
    } catch (error) {
      // The parser's own message can quote the body, which may hold a secret.
      const where = /at position \d+/.exec(String(error))?.[0];
      const detail = `The body is not valid JSON in UTF-8${where ? ` (${where})` : ''}.`;
      done(
        new Refusal('E_MALFORMED', detail, 'Send one JSON object, with strings quoted and newlines escaped.'),
      );
    }
  });
}
