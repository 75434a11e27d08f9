import { useQuery } from '@tanstack/react-query';
import { MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { allNamed } from '#client';
import type { SavedPlan } from '#protocol';
import { api } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { Empty, Loaded, Problem } from '../ui/feedback.js';
import { Confirm } from '../ui/modal.js';
import { Page, Section, Table } from '../ui/page.js';
import { AppCard } from './apps.js';
import { DriveForm } from './drive-form.js';
import { DriveTable, useDrives } from './drive-table.js';

const APPS_MS = 5000;

function Plans({ plans }: { plans: SavedPlan[] }): ReactNode {
  const action = useAction('plans');
  return (
    <Section title="Your plans">
      <Table
        label="Plans"
        head={['Name', 'Steps', '']}
        numeric={1}
        rows={plans.map(({ name, plan }) => [
          name,
          name,
          plan.steps.length,
          <Confirm
            key="remove"
            label="Remove"
            title={`Remove ${name}?`}
            onConfirm={() => action.mutate(() => api.removePlan(name))}
          >
            The drives that ran it stay.
          </Confirm>,
        ])}
      />
      <Problem error={action.error} />
    </Section>
  );
}

export default function DrivesPage(): ReactNode {
  const { data: apps = [] } = useQuery({
    queryKey: ['apps'],
    queryFn: () => api.apps(),
    refetchInterval: APPS_MS,
  });
  const { data: plans = [] } = useQuery({
    queryKey: ['plans'],
    queryFn: () => allNamed((page) => api.plans(page)),
  });
  return (
    <Page title="Drives" summary="Checks of an app in a real browser, on its own machine">
      <DriveForm apps={apps} plans={plans} />
      {apps.length > 0 && (
        <Section title="Apps">
          <ul className="cards">
            {apps.map((app) => (
              <AppCard key={app.key} app={app} />
            ))}
          </ul>
        </Section>
      )}
      {plans.length > 0 && <Plans plans={plans} />}
      <Loaded query={useDrives()}>
        {(drives) =>
          drives.length > 0 ? (
            <Section title="The latest drives">
              <DriveTable drives={drives} />
            </Section>
          ) : (
            <Empty icon={MousePointerClick} title="No drives yet">
              <p>
                A session’s preview can be driven, and so can an origin that a worker names with{' '}
                <code>--allow-origin</code>.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
