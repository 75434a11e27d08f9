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
const TAP_MS = 5000;
const RETAP_MS = 1000;

const withTeam = useTeam(TOOLS);
const open = useBrowser();

const commandOf = (tool, word) => `echo ${word} >> ${tool}.txt`;
const promptOf = (tool, word) => `Note the ${word} for ${tool} [[sh:${commandOf(tool, word)}]]`;

function dialogOf(page, tool, text) {
  const card = page.getByRole('listitem').filter({ has: page.getByRole('heading', { name: tool }) });
  return card.getByRole('group').filter({ hasText: text });
}

/**
 * Taps until `next` shows, as a person would. A button that has just moved ignores a tap, a worker that has just
 * restarted refuses its dialogs' old ids, and an agent that is still starting may drop a key.
 */
function answer(dialog, name, next) {
  const button = dialog.getByRole('button', { name, exact: true, disabled: false });
  return eventually(async () => {
    if (await button.isVisible()) await button.tap({ timeout: TAP_MS });
    await next.waitFor({ timeout: RETAP_MS });
  }, STEP_MS);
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
  const asking = (tool, word) => dialogOf(phone, tool, commandOf(tool, word));
  for (const tool of TOOLS) {
    const { trust } = BUTTONS[tool];
    if (trust) await answer(dialogOf(phone, tool, 'trust'), trust, asking(tool, 'morning'));
    else await asking(tool, 'morning').waitFor();
    const queued = await member.json(['send', promptOf(tool, 'evening'), '--session', tool]);
    expect(queued.state).toBe('queued');
  }
  const sessions = await member.json(['ls']);
  expect(new Set(sessions.map(({ machine }) => machine))).toEqual(new Set(['own', 'pool']));

  await team.stopEverything();
  await phone.getByText('Reconnecting').waitFor();
  await team.startEverything();
  await phone.getByText('Reconnecting').waitFor({ state: 'detached' });

  for (const [done, tool] of TOOLS.entries()) {
    await answer(asking(tool, 'morning'), BUTTONS[tool].allow, asking(tool, 'evening'));
    await answer(asking(tool, 'evening'), BUTTONS[tool].allow, phone.getByText(`${done + 1} idle`));
  }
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
    expect(new Set(answerers)).toEqual(new Set(['member']));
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
