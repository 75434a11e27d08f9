import type { ReactNode } from 'react';
import { Loaded } from '../ui/feedback.js';
import { Section } from '../ui/page.js';
import { DriveTable, useDrives } from './drive-table.js';
import { DriveView } from './drive-view.js';

/** A session's latest drive, live, over its earlier ones. */
export function SessionDrives({ session }: { session: string }): ReactNode {
  return (
    <Loaded query={useDrives(session)}>
      {(drives) => {
        const shown = drives.find(({ state }) => state === 'running') ?? drives[0];
        const others = drives.filter((drive) => drive !== shown);
        return (
          <div className="stack">
            {shown && <DriveView key={shown.id} id={shown.id} />}
            {others.length > 0 && (
              <Section title="Its other drives">
                <DriveTable drives={others} />
              </Section>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
