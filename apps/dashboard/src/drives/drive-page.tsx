import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Page } from '../ui/page.js';
import { DriveView } from './drive-view.js';

export default function DrivePage({ id }: { id: string }): ReactNode {
  return (
    <Page
      title="Drive"
      width="narrow"
      actions={
        <Link href="/drives" className="button">
          All drives
        </Link>
      }
    >
      <DriveView key={id} id={id} />
    </Page>
  );
}
