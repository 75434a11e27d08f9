import '@xterm/xterm/css/xterm.css';
import { Terminal as Xterm } from '@xterm/xterm';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Session, TerminalFrame } from '#protocol';
import { paintFrame } from '#protocol/plain';
import { useStore } from '../api/store.js';
import { stream } from '../api/stream.js';
import { Attachment, type Link } from './attachment.js';
import { Keys } from './keys.js';

const MOST = { rows: 60, columns: 1000 };

/** Below the least size the pane scrolls sideways. A viewer never resizes it, as others may be watching. */
const FONT = { least: 10.5, most: 14, width: 0.61 };

/** No wrapping, and bracketed paste, so that a pasted newline submits nothing. */
const SET_UP = '\x1b[?7l\x1b[?2004h';

function openXterm(element: HTMLElement): Xterm {
  const xterm = new Xterm({
    disableStdin: true,
    scrollback: 0,
    lineHeight: 1.1,
    minimumContrastRatio: 4.5,
    fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
    theme: { background: '#101413', foreground: '#f0f4f3' },
  });
  xterm.open(element);
  xterm.write(SET_UP);
  // Tab and Escape belong to the agent, so the keyboard needs another way out.
  xterm.attachCustomKeyEventHandler(({ key, shiftKey }) => {
    if (key === 'Tab' && xterm.options.disableStdin) return false;
    if (key !== 'Escape' || !shiftKey) return true;
    element.parentElement!.querySelector<HTMLElement>('.past-terminal')!.focus();
    return false;
  });
  return xterm;
}

function describe(link: Link, { offline, machine }: Session, hasDrawn: boolean): string {
  if (offline) return `${machine} is offline.${hasDrawn ? ' This is the last that was seen.' : ''}`;
  if (link.state === 'connecting') return link.why ?? 'Connecting…';
  return link.canType ? 'Live. What you type here is audited.' : 'Live. You are watching.';
}

export default function Terminal({ session }: { session: Session }): ReactNode {
  const { id, pane, offline, access } = session;
  const frame = useRef<HTMLDivElement>(null);
  const xterm = useRef<Xterm>(null);
  const [link, setLink] = useState<Link>({ state: 'connecting' });
  const [hasDrawn, setDrawn] = useState(false);
  // A quiet terminal cannot tell that its line is dead, so it goes by the stream, which asks.
  const isAway = useStore(stream.state) === 'away';

  useEffect(() => {
    const opened = (xterm.current = openXterm(frame.current!));
    const fit = (): void => {
      const size = Math.floor((2 * (frame.current!.clientWidth - 16)) / opened.cols / FONT.width) / 2;
      opened.options.fontSize = Math.min(FONT.most, Math.max(FONT.least, size));
    };
    const sizes = new ResizeObserver(fit);
    sizes.observe(frame.current!);
    opened.onResize(fit);
    return () => {
      sizes.disconnect();
      opened.dispose();
    };
  }, []);

  useEffect(() => {
    if (offline || isAway) return undefined;
    const opened = xterm.current!;
    const draw = (next: TerminalFrame): void => {
      const rows = Math.min(next.text.split('\n').length, MOST.rows);
      opened.resize(Math.min(next.columns, MOST.columns), rows);
      opened.write(paintFrame(next, rows));
    };
    const attachment = new Attachment(id, draw, (next) => {
      opened.options.disableStdin = next.state !== 'live' || !next.canType;
      setLink(next);
      if (next.state === 'live') setDrawn(true);
    });
    const typing = opened.onData((keys) => attachment.type(keys));
    return () => {
      typing.dispose();
      attachment.close();
      setLink({ state: 'connecting' });
    };
  }, [id, pane?.id, offline, isAway, access]);

  return (
    <div className="terminal-panel">
      <div ref={frame} className={`terminal-frame ${link.state}`} />
      <span className="past-terminal hidden" tabIndex={-1} />
      <Keys session={session} />
      <p className="muted small" role="status">
        {describe(link, session, hasDrawn)} <span className="desk-only">Shift+Esc leaves the terminal.</span>
      </p>
    </div>
  );
}
