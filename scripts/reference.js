// Writes the reference pages from the built code. With --check, it fails if they are out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { commandsPage } from './reference/commands.js';
import { profilesPage, settingsPage } from './reference/settings.js';

const NOTICE = '<!-- Written by `npm run reference`. Change the code, not this page. -->';

const pages = { commands: commandsPage(), settings: settingsPage(), profiles: profilesPage() };

for (const [name, markdown] of Object.entries(pages)) {
  const filepath = fileURLToPath(new URL(`../docs/${name}.md`, import.meta.url));
  const text = await format(`${NOTICE}\n\n${markdown}`, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) writeFileSync(filepath, text);
  else if (readFileSync(filepath, 'utf8') !== text) {
    console.error(`docs/${name}.md is out of date. Run \`npm run reference\`.`);
    process.exitCode = 1;
  }
}
