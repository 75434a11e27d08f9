import { regex } from '../pattern.js';
import type { Profile, Region, Sign } from '../profile.js';
import type { Frame, Reading } from '../reading.js';
import { type Box, findBox, readComposer } from './composer-box.js';
import { readDialog } from './dialog.js';
import { findAbove, hasText, type Row, startsAtEdge, toRows } from './rows.js';

const UNKNOWN: Reading = {
  status: 'unknown',
  rule: 'no-rule',
  mode: 'unknown',
  composer: null,
  dialog: null,
  background: null,
};

/** What the screen and title alone say about the tool. */
export function readScreen(profile: Profile, frame: Frame): Reading {
  const rows = toRows(frame.text);
  const box = findBox(profile, rows);
  const reading = box ? readAroundComposer(profile, rows, box, frame.title) : UNKNOWN;

  const hint = findAbove(rows, box?.top ?? rows.length, hasText);
  for (const rule of profile.dialogs) {
    if ((rule.overComposer ?? false) !== (box !== null)) continue;
    const dialog = readDialog(rule, rows, hint);
    if (dialog) return { ...reading, status: 'waiting', rule: rule.name, dialog };
  }
  return { ...reading };
}

function readAroundComposer(profile: Profile, rows: Row[], box: Box, title: string): Reading {
  const above = rows[findAbove(rows, box.top, startsAtEdge)];
  const regions: Record<Region, string[]> = {
    title: [title],
    footer: rows.slice(box.bottom + 1).map((row) => row.text),
    above: above ? [above.text] : [],
  };
  const find = (sign: Sign): RegExpExecArray | undefined =>
    regions[sign.region].map((text) => regex(sign.pattern).exec(text)).find((match) => match !== null);

  const rule = profile.status.find(find);
  return {
    status: rule?.status ?? UNKNOWN.status,
    rule: rule?.name ?? UNKNOWN.rule,
    mode: profile.mode?.indicators.find(find)?.mode ?? 'unknown',
    composer: readComposer(profile, rows, box),
    dialog: null,
    background: (profile.background && find(profile.background)?.[1]) ?? null,
  };
}
