import type { ReactNode } from 'react';

export interface Bar {
  /** As `2027-01-31`. */
  day: string;
  value: number;
}

const dayName = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** The least round number that is no smaller, and whose half is round too. */
function ceiling(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * [1, 2, 4, 6, 8, 10].find((step) => step * unit >= value)!;
}

export function DayChart({
  title,
  bars,
  format,
}: {
  title: string;
  bars: Bar[];
  format: (value: number) => string;
}): ReactNode {
  const top = ceiling(Math.max(...bars.map(({ value }) => value)));
  const name = ({ day }: Bar): string => dayName.format(new Date(day));
  return (
    <figure className="card chart">
      <figcaption>
        <h2>{title}</h2>
      </figcaption>
      <div className="axis" aria-hidden>
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{format(value)}</span>
        ))}
      </div>
      <ol className="bars">
        {bars.map((bar) => (
          <li key={bar.day} title={`${name(bar)}: ${format(bar.value)}`}>
            <span className="bar" style={{ height: `${(100 * bar.value) / top}%` }} />
            <span className="hidden">
              {name(bar)}: {format(bar.value)}
            </span>
          </li>
        ))}
      </ol>
      <div className="days" aria-hidden>
        {[bars[0]!, bars[bars.length >> 1]!, bars.at(-1)!].map((bar) => (
          <span key={bar.day}>{name(bar)}</span>
        ))}
      </div>
    </figure>
  );
}
