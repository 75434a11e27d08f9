import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { answer } from './graphql.js';
import { Repo } from './repo.js';

/** Names under `localhost` stay on loopback even for a program that ignores the socket. */
const HOST = 'github.localhost';
const OWNER = 'acme';
const TOKEN = 'stand-in-token';

/** GitHub's GraphQL API for the real `gh`, on a Unix socket, over real bare repositories. */
export class GitHubStandIn {
  repos = new Map();
  /** The host and path of every request. */
  requests = [];

  static async start(dir) {
    const github = new GitHubStandIn(dir);
    await once(github.server.listen(github.socket), 'listening');
    return github;
  }

  constructor(dir) {
    this.root = join(dir, 'github');
    // A socket's path holds about a hundred bytes, which `dir` may use up.
    this.socketDir = mkdtempSync(join(tmpdir(), 'gh-'));
    this.socket = join(this.socketDir, 'api');
    this.server = createServer((request, response) => {
      void this.respond(request)
        .catch((error) => ({ status: 400, body: { message: `The stand-in failed: ${error.stack}` } }))
        .then(({ status = 200, headers, body }) => {
          if (status === 0) return response.destroy();
          response.writeHead(status, { 'content-type': 'application/json', ...headers });
          return response.end(typeof body === 'string' ? body : JSON.stringify(body));
        });
    });

    const config = join(this.root, 'config');
    mkdirSync(config, { recursive: true });
    writeFileSync(join(config, 'config.yml'), `version: "1"\nhttp_unix_socket: ${this.socket}\n`);
    this.env = {
      PATH: process.env.PATH,
      GH_CONFIG_DIR: config,
      GH_HOST: HOST,
      // Which of the two gh uses for this host depends on its version.
      GH_TOKEN: TOKEN,
      GH_ENTERPRISE_TOKEN: TOKEN,
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_TELEMETRY: 'false',
      DO_NOT_TRACK: '1',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${this.root}/.insteadOf`,
      GIT_CONFIG_VALUE_0: `https://${HOST}/`,
    };
  }

  addRepo(name, settings = {}) {
    const id = `${OWNER}/${name}`;
    const repo = new Repo(id, `https://${HOST}/${id}.git`, join(this.root, `${id}.git`), settings);
    this.repos.set(id, repo);
    return repo;
  }

  async respond(request) {
    this.requests.push(`${request.headers.host}${request.url}`);
    if (request.headers.authorization?.split(' ')[1] !== TOKEN) {
      return { status: 401, body: { message: 'Bad credentials' } };
    }
    if (!request.url.endsWith('/graphql')) return { status: 404, body: { message: 'Not Found' } };
    return answer(this.repos, await json(request));
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
    rmSync(this.socketDir, { recursive: true, force: true });
  }
}
