import type { Profile } from '../profile/profile.js';
import type { Region, Sign } from '../profile/sign.js';
import type { Frame, Reading } from './reading.js';
import { type Box, findBox, readComposer } from './composer-box.js';
import { readDialog } from './dialog.js';
import { readLimitMenu, readLimitNotice } from './limit.js';
import { toMainRows } from './main-rows.js';
import { findAbove, hasText, matchRow, type Row, startsAtEdge } from './rows.js';

/** Room for a mode row, a rule, a spinner that wraps and a passing notice. */
const HEADER_ROWS = 5;

export const UNREAD: Reading = {
  status: 'unknown',
  rule: 'no-rule',
  mode: 'unknown',
  composer: null,
  dialog: null,
  background: null,
  limit: null,
};

/** What the screen and title alone say about the tool. */
export function readScreen(profile: Profile, frame: Frame): Reading {
  const rows = toMainRows(profile, frame.text);
  const box = findBox(profile, rows);
  const reading = box ? readAroundComposer(profile, rows, box, frame.title) : UNREAD;

  for (const rule of profile.dialogs) {
    if ((rule.overComposer ?? false) !== (box !== null)) continue;
    const dialog = readDialog(rule, rows.slice(0, box?.top));
    if (!dialog) continue;
    const limit = readLimitMenu(profile, rows, dialog);
    return limit
      ? { ...reading, status: 'limited', rule: 'limit-menu', limit }
      : { ...reading, status: 'waiting', rule: rule.name, dialog };
  }
  const limit = box && reading.status === 'idle' ? readLimitNotice(profile, rows.slice(0, box.top)) : null;
  return limit ? { ...reading, status: 'limited', rule: 'usage-limit', limit } : { ...reading };
}

function readAroundComposer(profile: Profile, rows: Row[], box: Box, title: string): Reading {
  const above = rows[findAbove(rows, box.top, startsAtEdge)];
  const composer = readComposer(profile, rows, box);
  const typed = composer.text.split('\n');
  const footer = rows.slice(box.footer);
  const regions: Record<Region, Row[]> = {
    title: [{ raw: title, text: title }],
    above: above ? [above] : [],
    composer: rows
      .slice(box.top + 1, box.bottom)
      .map(({ raw }, index) => ({ raw, text: typed[index] ?? '' })),
    header: rows.slice(0, Math.max(0, box.top)).filter(hasText).slice(-HEADER_ROWS),
    screen: rows,
    footer,
    'footer-top': footer.slice(0, 1),
  };
  const find = (sign: Sign): RegExpExecArray | undefined =>
    regions[sign.region].map((row) => matchRow(sign, row)).find((match) => match !== null);

  const rule = profile.status.find((each) => !(each.untitled && title !== '') && find(each));
  return {
    status: rule?.status ?? UNREAD.status,
    rule: rule?.name ?? UNREAD.rule,
    mode: profile.mode?.indicators.find(find)?.mode ?? 'unknown',
    composer,
    dialog: null,
    background: (profile.background && find(profile.background)?.[1]) ?? null,
    limit: null,
  };
}
