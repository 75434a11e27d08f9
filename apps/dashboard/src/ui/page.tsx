import type { ReactNode } from 'react';
import { useTitle } from '../shell/tab-title.js';

interface Props {
  title: string;
  summary?: ReactNode;
  actions?: ReactNode;
  /** `full` has a list that scrolls by itself. */
  width?: 'narrow' | 'wide' | 'full';
  children: ReactNode;
}

export function Page({ title, summary, actions, width = 'wide', children }: Props): ReactNode {
  useTitle(title);
  return (
    <div className={`page ${width}`}>
      <header className="page-head">
        <div>
          <h1>{title}</h1>
          {summary && <p className="muted">{summary}</p>}
        </div>
        <div className="row">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section">
      <header className="row spread">
        <h2>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Those with no value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  const rows = Object.entries(of).filter(([, value]) => !!value);
  return (
    <dl className="facts">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** On a phone, each row becomes a card whose cells are labelled. */
export function Table({
  label,
  head,
  rows,
  numeric = head.length,
}: {
  label: string;
  head: string[];
  rows: [key: string | number, ...cells: ReactNode[]][];
  numeric?: number;
}): ReactNode {
  const align = (at: number): string | undefined => (at >= numeric ? 'number' : undefined);
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {head.map((name, at) => (
            <th key={name} className={align(at)}>
              {name || <span className="hidden">Actions</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([key, ...cells]) => (
          <tr key={key}>
            {cells.map((cell, at) => (
              <td key={at} className={align(at)} data-label={head[at]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
