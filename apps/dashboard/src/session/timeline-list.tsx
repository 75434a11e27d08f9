import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { TimelineEntry } from '#protocol';
import { useAction } from '../api/hooks.js';
import { useStore } from '../api/store.js';
import type { Timeline } from '../api/timeline.js';
import { Problem } from '../ui/feedback.js';
import { Tick } from '../ui/form.js';
import { notable } from './notable.js';
import { TimelineRow } from './timeline-row.js';

/** Earlier events are read when the top is this near. */
const AHEAD_PIXELS = 800;

/** A prompt's `start` is followed by its turn's change of state, which names the author. */
function authorOf(entries: TimelineEntry[], { seq }: TimelineEntry): string | undefined {
  const next = entries[seq - entries[0]!.seq + 1]?.event;
  return next?.kind === 'turn' ? next.author : undefined;
}

/** Only the rows in sight are in the page. It stays at the end for as long as the reader does. */
export function TimelineList({ timeline }: { timeline: Timeline }): ReactNode {
  const { entries, hasEarlier } = useStore(timeline.store);
  const [showsAll, setShowsAll] = useState(false);
  const rows = useMemo(() => (showsAll ? entries : notable(entries)), [entries, showsAll]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]!.seq, [rows]),
    estimateSize: () => 44,
    overscan: 8,
    paddingStart: 8,
    paddingEnd: 12,
    anchorTo: 'end',
    followOnAppend: true,
    scrollEndThreshold: 80,
  });
  const items = list.getVirtualItems();
  const hasRows = rows.length > 0;
  useLayoutEffect(() => list.scrollToEnd(), [list, hasRows, showsAll]);

  const { mutate, isPending, error, reset } = useAction();
  const wantsEarlier =
    hasEarlier && entries.length > 0 && (list.scrollOffset ?? 0) < AHEAD_PIXELS && !isPending && !error;
  useEffect(() => {
    // The list may have gone to its end since it was drawn.
    if (wantsEarlier && scroller.current!.scrollTop < AHEAD_PIXELS) mutate(() => timeline.readEarlier());
  }, [wantsEarlier, mutate, timeline]);

  return (
    <div className="timeline">
      <div className="row spread timeline-bar">
        <Tick checked={showsAll} onChange={({ target }) => setShowsAll(target.checked)}>
          Every event
        </Tick>
        {hasRows && !list.isAtEnd() && (
          <button className="link" onClick={() => list.scrollToEnd()}>
            Go to the latest
          </button>
        )}
      </div>
      <Problem error={error} retry={reset} />
      <div ref={scroller} className="scroller" role="region" aria-label="Timeline" tabIndex={0}>
        <ol className="virtual" style={{ height: list.getTotalSize() }}>
          {items.map(({ key, index, start }) => (
            <li key={key} ref={list.measureElement} data-index={index} data-seq={key} style={{ top: start }}>
              <TimelineRow entry={rows[index]!} author={authorOf(entries, rows[index]!)} />
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
