import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Drive } from '#protocol';
import { api } from '../api/client.js';
import { Table } from '../ui/page.js';
import { Badge, VERDICT_TONES } from '../ui/status.js';
import { Age } from '../ui/time.js';

const LIST_MS = 2000;

export function useDrives(session?: string): UseQueryResult<Drive[]> {
  return useQuery({
    queryKey: ['drives', session],
    queryFn: () => api.drives({ session }),
    refetchInterval: LIST_MS,
  });
}

export function DriveVerdict({ drive: { verdict, state } }: { drive: Drive }): ReactNode {
  return verdict ? (
    <Badge tone={VERDICT_TONES[verdict]}>{verdict}</Badge>
  ) : (
    <Badge hasDot tone={state === 'running' ? 'busy' : 'quiet'}>
      {state}
    </Badge>
  );
}

export function titleOf({ goal, url }: Drive): string {
  return goal.slice(0, 120) || `Open ${url ?? 'the app'}`;
}

export function DriveTable({ drives }: { drives: Drive[] }): ReactNode {
  return (
    <Table
      label="Drives"
      head={['Goal', 'Verdict', 'Machine', 'Age', 'Summary']}
      rows={drives.map((drive) => [
        drive.id,
        <Link key="goal" href={`/drives/${drive.id}`} className="wraps">
          {titleOf(drive)}
        </Link>,
        <DriveVerdict key="verdict" drive={drive} />,
        drive.machine,
        <Age key="age" since={drive.createdAt} />,
        drive.summary?.slice(0, 200),
      ])}
    />
  );
}
