import { expect, test } from '@jest/globals';
import { PHONE, useBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { addProject } from '../support/forge.js';
import { git } from '../support/github/git.js';
import { useTeam } from './support/team.js';

/** The buttons that trust a new repository and allow one command. opencode asks for no trust. */
const BUTTONS = {
  claude: { trust: 'Yes, I trust this repository', allow: 'Yes' },
  codex: { trust: 'Trust and continue', allow: /^Yes, proceed/ },
  gemini: { trust: /^Trust parent folder/, allow: 'Allow once' },
  opencode: { allow: 'Allow once' },
  copilot: { trust: 'Yes', allow: 'Yes' },
};
const TOOLS = Object.keys(BUTTONS);

/** Five agents start side by side. */
const STEP_MS = 120_000;
const DAY_MS = 600_000;
/** A tap that has sent nothing by then was ignored. */
const TAP_MS = 5000;

const withTeam = useTeam(TOOLS);
const open = useBrowser();

const commandOf = (tool, word) => `echo ${word} >> ${tool}.txt`;
const promptOf = (tool, word) => `Note the ${word} for ${tool} [[sh:${commandOf(tool, word)}]]`;

function dialogOf(page, tool, text) {
  const card = page.getByRole('listitem').filter({ has: page.getByRole('heading', { name: tool }) });
  return card.getByRole('group').filter({ hasText: text });
}

/**
 * Taps until the answer is taken, as a person would. A button that has just moved ignores a tap, and a worker that
 * has just restarted refuses an answer that names its dialog's old id.
 */
async function answer(dialog, name) {
  const sent = [];
  const note = (request) => request.url().endsWith('/answer') && sent.push(request);
  dialog.page().on('request', note);
  await eventually(async () => {
    sent.length = 0;
    await dialog.getByRole('button', { name, exact: true }).tap();
    await eventually(() => expect(sent).toHaveLength(1), TAP_MS);
    const response = await sent[0].response();
    if (!response.ok()) throw new Error(await response.text());
  }, STEP_MS);
  dialog.page().off('request', note);
}

async function playTheDay(team) {
  const repo = addProject(team.github, team.cluster.workDir);
  const admin = await team.logIn('admin');
  const member = await team.logIn('member', (await admin.json(['users', 'add', 'member'])).token);
  await team.join('own', (await admin.json(['machines', 'invite', '--owner', 'member'])).token);
  await team.join('pool', (await admin.json(['machines', 'invite'])).token, ['--share']);

  for (const tool of TOOLS) {
    const flags = ['--tool', tool, '--name', tool, '--repo', repo.url, '--pr'];
    await member.json(['start', promptOf(tool, 'morning'), ...flags]);
  }
  const phone = await open((await member.json(['dashboard'])).url, PHONE);
  phone.setDefaultTimeout(STEP_MS);
  for (const tool of TOOLS)
    if (BUTTONS[tool].trust) await answer(dialogOf(phone, tool, 'trust'), BUTTONS[tool].trust);
  for (const tool of TOOLS) {
    await dialogOf(phone, tool, commandOf(tool, 'morning')).waitFor();
    const queued = await member.json(['send', promptOf(tool, 'evening'), '--session', tool]);
    expect(queued.state).toBe('queued');
  }
  const sessions = await member.json(['ls']);
  expect(new Set(sessions.map(({ machine }) => machine))).toEqual(new Set(['own', 'pool']));

  await team.stopEverything();
  await phone.getByText('Reconnecting').waitFor();
  await team.startEverything();
  await phone.getByText('Reconnecting').waitFor({ state: 'detached' });

  for (const word of ['morning', 'evening'])
    for (const tool of TOOLS) await answer(dialogOf(phone, tool, commandOf(tool, word)), BUTTONS[tool].allow);
  await phone.getByText('Nothing needs you').waitFor();
  const all = TOOLS.flatMap((tool) => ['--session', tool]);
  await member.json(['wait', ...all]);
  await member.json(['finish', ...all]);

  const prompts = TOOLS.flatMap((tool) => [promptOf(tool, 'morning'), promptOf(tool, 'evening')]);
  expect(team.model.prompts().toSorted()).toEqual(prompts.toSorted());
  expect(repo.pulls).toHaveLength(TOOLS.length);
  await phone.getByRole('link', { name: 'their pull requests' }).tap();
  for (const tool of TOOLS) {
    const turns = await member.json(['turns', '--session', tool]);
    expect(turns).toMatchObject([{ state: 'done' }, { state: 'done' }]);
    const events = await member.json(['events', '--session', tool, '--all']);
    const answerers = events.flatMap(({ event }) => (event.kind === 'choice-resolved' ? event.author : []));
    expect(answerers).toEqual(Array(BUTTONS[tool].trust ? 3 : 2).fill('member'));
    const { branch, isDraft, url } = repo.pulls.find(({ title }) => title === promptOf(tool, 'morning'));
    expect(isDraft).toBe(true);
    expect(git(repo.path, 'diff', '--name-only', 'main', branch)).toBe(`${tool}.txt`);
    expect(git(repo.path, 'show', `${branch}:${tool}.txt`)).toBe('morning\nevening');
    await phone.getByRole('row').filter({ hasText: tool }).locator(`a[href="${url}"]`).waitFor();
  }
  expect(phone.faults).toEqual([]);
}

test(
  'five agents on two machines, answered from a phone across a restart of everything, end in five pull requests',
  () => withTeam(playTheDay),
  DAY_MS,
);
