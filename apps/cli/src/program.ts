import { Command, Option } from 'commander';
import { musterVersion } from '#home';
import { DEFAULT_PORT } from '#protocol/plain';
import {
  wholeNumber,
  withJson,
  withSession,
  withSessions,
  withStartFlags,
  withTimeout,
  withWorkerFlags,
} from './options.js';

type Loader = () => Promise<{ default: (...args: never[]) => Promise<void> }>;

/** Text such as "- fix this" is no option. This mark, which no argument can hold, hides its dash from the parser. */
const TEXT_MARK = '\0';

function unmark<T>(value: T): T {
  const strip = (_key: string, part: unknown): unknown =>
    typeof part === 'string' ? part.replace(TEXT_MARK, '') : part;
  return value === undefined ? value : (JSON.parse(JSON.stringify(value), strip) as T);
}

/** Each command is loaded only when it runs, so that a short one starts nearly as fast as Node itself. */
function define(parent: Command, signature: string, summary: string, load: Loader): Command {
  const command = parent.command(signature).description(summary);
  return command.action(async () => {
    const args = [...(command.processedArgs as unknown[]), command.optsWithGlobals()].map(unmark);
    await (await load()).default(...(args as never[]));
  });
}

const port = wholeNumber(65535);

function defineServers(program: Command): void {
  program.commandsGroup('Running Muster:');
  withWorkerFlags(
    withJson(
      define(
        program,
        'up',
        'run Postgres, Redis, a coordinator and a worker here',
        () => import('./commands/up.js'),
      ),
    ),
  )
    .option('--port <n>', `the coordinator's port (default: ${DEFAULT_PORT}, or any that is free)`, port)
    .option('--detach', 'return once it is ready, and leave it running')
    .option('--no-worker', 'run no worker on this machine');
  withJson(
    define(
      program,
      'down',
      'stop what `up` runs; the agents keep running',
      () => import('./commands/down.js'),
    ),
  );
  define(
    program,
    'coordinator',
    'run the server alone, from DATABASE_URL and REDIS_URL',
    () => import('./commands/coordinator.js'),
  )
    .option('--port <n>', 'the port to listen on', port, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1');
  withWorkerFlags(
    define(
      program,
      'worker',
      'run a worker in the foreground, joining the first time',
      () => import('./commands/worker.js'),
    ),
  )
    .option('--join <url>', "the coordinator's address")
    .addOption(
      new Option('--token <token>', 'a token from `muster machines invite`').env('MUSTER_JOIN_TOKEN'),
    )
    .option('--allow-http', 'allow plain HTTP to a coordinator that is not on loopback');
  const machines = withJson(
    define(program, 'machines', 'list the machines', () => import('./commands/machines.js')),
  );
  withJson(
    define(machines, 'invite', 'mint a one-use join token', () => import('./commands/machines-invite.js')),
  ).option('--owner <user>', 'who will own the machine (default: you)');
  withJson(
    define(
      program,
      'doctor',
      'say what is wrong here, and how to fix it',
      () => import('./commands/doctor.js'),
    ),
  );
}

function defineWork(program: Command): void {
  program.commandsGroup('Working with agents:');
  withTimeout(
    withStartFlags(
      define(
        program,
        'run <prompt>',
        'start a session, print its reply and finish; - reads stdin',
        () => import('./commands/run.js'),
      ),
    ),
  );
  withStartFlags(
    define(
      program,
      'start [prompt]',
      'start a session and print it; - reads stdin',
      () => import('./commands/start.js'),
    ),
  );
  withTimeout(
    withSession(
      define(program, 'send <text>', 'queue a prompt; - reads stdin', () => import('./commands/send.js')),
    ),
  )
    .option('--wait', "print that turn's reply")
    .option('--command', "send it as one of the tool's slash commands, not as text")
    .option('--key <key>', 'an idempotency key: the same key gives the same turn');
  withTimeout(
    withSessions(
      define(
        program,
        'wait',
        'wait until a session is idle with nothing queued',
        () => import('./commands/wait.js'),
      ),
    ),
  )
    .addOption(new Option('--turn <id>', 'wait for this turn instead, and print its reply').conflicts('any'))
    .option('--any', 'return with the first of several sessions');
  withSession(
    define(
      program,
      'answer <option>',
      'answer the open choice, by option id or label',
      () => import('./commands/answer.js'),
    ),
  ).option('--choice <id>', 'answer only if this choice is still the open one');
  withSession(
    define(
      program,
      'cancel <turn>',
      'withdraw a turn that has not been typed',
      () => import('./commands/cancel.js'),
    ),
  );
  withSession(
    define(program, 'attach', "take over the agent's terminal", () => import('./commands/attach.js')),
  );
  withSessions(define(program, 'finish', 'end a session as done', () => import('./commands/finish.js')));
  withSessions(define(program, 'stop', 'end a session as stopped', () => import('./commands/stop.js')));
}

function defineSteering(program: Command): void {
  program.commandsGroup('Steering:');
  withSession(
    define(
      program,
      'keys <key...>',
      'press navigation keys, such as Down Enter',
      () => import('./commands/keys.js'),
    ),
  ).option('--choice <id>', 'press them only if this choice is still the open one');
  withSession(
    define(program, 'mode [mode]', 'read or set the permission mode', () => import('./commands/mode.js')),
  );
  withSession(define(program, 'interrupt', 'stop the running turn', () => import('./commands/interrupt.js')));
  withSession(
    define(
      program,
      'resume',
      'continue the conversation after an exit, a reboot or a usage limit',
      () => import('./commands/resume.js'),
    ),
  );
  withJson(
    define(
      program,
      'adopt [pane]',
      'put a pane of your own tmux under Muster (default: this one)',
      () => import('./commands/adopt.js'),
    ),
  )
    .option('--pane <target>', 'the same as the argument')
    .option('--socket <path>', "your tmux server's socket (default: the one that `tmux` would use)")
    .option('--tool <tool>', 'the agent, where its process cannot be seen, as over ssh')
    .option('--name <name>', 'a name for the session');
}

function defineViews(program: Command): void {
  program.commandsGroup('Looking:');
  withJson(
    define(program, 'inbox', 'list the sessions that need you', () => import('./commands/inbox.js')),
  ).option('--all', 'the same: this list is never paged');
  withJson(
    define(
      program,
      'explain <file>',
      'read a saved screen, with no server; - reads stdin',
      () => import('./commands/explain.js'),
    ),
  )
    .requiredOption('--tool <tool>', 'the agent that drew it')
    .option('--title <text>', "the pane's title", '');
  withJson(
    define(program, 'ls', 'list the latest sessions that have not ended', () => import('./commands/ls.js')),
  ).option('--all', 'list every session, ended ones too');
  withSession(define(program, 'show', 'show one session', () => import('./commands/show.js')));
  withSession(define(program, 'capture', "print a session's screen", () => import('./commands/capture.js')))
    .option('--history <rows>', 'add this much scrollback', wholeNumber(2000))
    .option('--ansi', 'keep the colours');
  withSession(
    define(program, 'turns', "list a session's latest turns", () => import('./commands/turns.js')),
  ).option('--all', 'list every turn');
  withSession(
    define(program, 'events', "print a session's latest events", () => import('./commands/events.js')),
  )
    .option('--all', 'print every event')
    .option('--after <seq>', 'print every event after this one', wholeNumber(2 ** 31 - 1))
    .option('-f, --follow', 'keep printing until the session ends; with --json, one event a line');
}

function defineAccess(program: Command): void {
  program.commandsGroup('Who is asking:');
  withJson(
    define(program, 'login <url>', 'save a login for a coordinator', () => import('./commands/login.js')),
  ).option('--token <token>', 'your token (default: read it from stdin)');
  const users = withJson(define(program, 'users', 'list the users', () => import('./commands/users.js')));
  withJson(
    define(users, 'add <name>', 'add a user and print their token', () => import('./commands/users-add.js')),
  ).addOption(
    new Option('--role <role>', 'what they may do').choices(['admin', 'member', 'viewer']).default('member'),
  );
  withSession(
    define(
      program,
      'grant <user> <level>',
      'give a user none, view, prompt or control of a session',
      () => import('./commands/grant.js'),
    ),
  );
  withJson(
    define(program, 'use [session]', 'bind this terminal to a session', () => import('./commands/use.js')),
  )
    .option('-s, --session <id|name>', 'the same as the argument')
    .option('--none', "drop this terminal's binding");
  withJson(
    define(program, 'whoami', "explain this terminal's binding", () => import('./commands/whoami.js')),
  );
}

export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command('muster')
    .description('Run coding agents on all your dev boxes from one place.')
    .version(musterVersion())
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const defineGroup of [defineWork, defineSteering, defineViews, defineServers, defineAccess])
    defineGroup(program);

  const cut =
    ['start', 'run'].includes(argv[0] ?? '') && argv.includes('--') ? argv.indexOf('--') : argv.length;
  program.setOptionValue('toolArgs', argv.slice(cut + 1));
  const own = argv.slice(0, cut).map((arg) => (/^-[^=\s]*\s/.test(arg) ? TEXT_MARK + arg : arg));
  await program.parseAsync(own, { from: 'user' });
}
