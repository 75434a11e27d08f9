import { createInterface } from 'node:readline';
import { fail, run, say } from './shell.js';

const NAMES = {
  tmux: 'tmux',
  postgres: 'PostgreSQL',
  redis: 'Redis',
  gh: 'the GitHub CLI (gh)',
  prometheus: 'Prometheus',
  chromium: 'Chromium',
  Xvfb: 'Xvfb',
};

export async function installMissingPrograms({ missingPrograms, installCommand }, extras) {
  const missing = missingPrograms(extras);
  if (missing.length === 0) return;

  const commands = installCommand(missing);
  if (!commands) fail(`Found neither apt nor Homebrew that this user can run. ${installByHand(missing)}`);

  say(`Muster needs ${listOf(missing)}. To install:`);
  for (const command of commands) say(`  ${command.join(' ')}`);
  if (process.stdin.isTTY && !(await confirm('Run this now? [Y/n] '))) fail(installByHand(missing));

  // `apt-get update` fails over any one broken source, so only the outcome counts.
  for (const command of commands) run(command);
  const stillMissing = missingPrograms(extras);
  if (stillMissing.length > 0) fail(`The install failed. ${installByHand(stillMissing)}`);
}

function installByHand(missing) {
  return `Install ${listOf(missing)}, then run this command again.`;
}

function listOf(programs) {
  return new Intl.ListFormat('en').format(programs.map((program) => NAMES[program]));
}

function confirm(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    // Ctrl-C and Ctrl-D close the prompt without an answer.
    terminal.on('close', () => resolve(false));
    terminal.question(question, (answer) => {
      resolve(/^(y|yes)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}
