import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';

const FILES = fileURLToPath(new URL('dist/dashboard', import.meta.resolve('#root')));
const PAGES = [
  '/',
  '/start',
  '/sessions',
  '/sessions/:id',
  '/drives',
  '/drives/:id',
  '/machines',
  '/usage',
  '/audit',
  '/team',
  '/settings',
];

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // xterm.js writes its colours as inline styles. With nothing loaded from elsewhere, a style can send nothing out.
  "style-src 'self' 'unsafe-inline'",
  ...['connect', 'img', 'font', 'manifest', 'worker'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ');

const HEADERS = {
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** The dashboard's files hold no data, and are open to all. */
export async function serveDashboard(app: NestFastifyApplication): Promise<void> {
  await app
    .getHttpAdapter()
    .getInstance()
    .register(async (files) => {
      files.addHook('onRequest', (request, reply, done) => {
        // An asset's name has its hash in it.
        const cache = request.url.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
        reply.headers({ ...HEADERS, 'cache-control': cache });
        done();
      });
      await files.register(fastifyStatic, {
        root: FILES,
        index: false,
        wildcard: false,
        preCompressed: true,
        cacheControl: false,
      });
      for (const page of PAGES) files.get(page, (_request, reply) => reply.sendFile('index.html'));
    });
}
