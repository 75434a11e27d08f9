import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Session } from '#protocol';
import { cost } from '../ui/format.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Status } from '../ui/status.js';
import { Age } from '../ui/time.js';

const COLUMNS = ['Session', 'Status', 'Tool', 'Machine', 'Owner', 'Mode', 'Branch', 'PR', 'Cost', 'Age'];
const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

const Cells = memo(({ session }: { session: Session }): ReactNode => {
  const { id, name, label, intent, tool, machine, owner, mode, branch, pr, usage, createdAt } = session;
  const cells = [
    <Link key="name" href={`/sessions/${id}`} title={intent ?? undefined}>
      {label ?? name}
    </Link>,
    <Status key="status" session={session} />,
    tool,
    machine,
    owner,
    mode !== 'unknown' && mode,
    branch,
    pr && (
      <OutsideLink key="pr" href={pr.url}>
        #{pr.number}
      </OutsideLink>
    ),
    usage?.costUsd !== undefined && cost(usage.costUsd),
    <Age key="age" since={createdAt} />,
  ];
  return cells.map((cell, at) => (
    <div key={at} role="cell" className={`cut ${COLUMNS[at]!.toLowerCase()}-cell`}>
      {cell}
    </div>
  ));
});

function step(event: KeyboardEvent): void {
  const row = (event.target as Element).closest<HTMLElement>('[data-index]');
  if (!row || !STEPS[event.key]) return;
  event.preventDefault();
  event.currentTarget
    .querySelector<HTMLElement>(`[data-index="${Number(row.dataset.index) + STEPS[event.key]!}"] a`)
    ?.focus();
}

/** Only the rows in sight are in the page. `onEnd` is called when the last comes into sight. */
export function SessionList({ rows, onEnd }: { rows: Session[]; onEnd?: () => void }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 44,
    overscan: 10,
  });
  const items = list.getVirtualItems();
  const isAtEnd = items.at(-1)?.index === rows.length - 1;
  useEffect(() => {
    if (isAtEnd) onEnd?.();
  }, [isAtEnd, onEnd]);

  return (
    <div className="session-list" role="table" aria-label="Sessions" aria-rowcount={rows.length + 1}>
      <div role="row" className="session-row head">
        {COLUMNS.map((name) => (
          <div key={name} role="columnheader" className={`${name.toLowerCase()}-cell`}>
            {name}
          </div>
        ))}
      </div>
      <div ref={scroller} className="scroller" role="rowgroup" onKeyDown={step}>
        <div className="virtual" style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => (
            <div
              key={rows[index]!.id}
              ref={list.measureElement}
              role="row"
              className="session-row"
              aria-rowindex={index + 2}
              data-index={index}
              style={{ top: start }}
            >
              <Cells session={rows[index]!} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
