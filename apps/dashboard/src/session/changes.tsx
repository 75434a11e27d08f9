import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileDiff } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Diff, Session } from '#protocol';
import { api } from '../api/client.js';
import { exactly } from '../ui/exactly.js';
import { Empty, Loaded } from '../ui/feedback.js';
import { plural } from '../ui/format.js';

const FILES_AT_ONCE = 200;

/** A larger file starts folded, and a larger one still is shown without colours. */
const LINES = { open: 300, coloured: 5000 };

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** A change of type is two sections under one heading, and one file. */
function patchesOf(patch: string): string[] {
  const byHeading = new Map<string, string>();
  for (const section of patch.split(/^(?=diff --git )/m)) {
    const heading = section.slice(0, section.indexOf('\n'));
    byHeading.set(
      heading,
      (byHeading.get(heading) ?? '') + section.slice(Math.max(section.search(/^@@/m), 0)),
    );
  }
  return [...byHeading.values()];
}

function FileChange({
  file: { path, added, removed },
  patch,
  startsOpen,
}: {
  file: Diff['files'][number];
  patch: string | undefined;
  startsOpen: boolean;
}): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen && added !== null && added + removed! < LINES.open);
  const lines = isOpen
    ? exactly((patch ?? 'This is past the limit of the diff.').replaceAll('\r\n', '\n').trimEnd()).split('\n')
    : [];
  return (
    <details
      className="file-change"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <code>{exactly(path)}</code>
        {added === null ? (
          <span className="muted">binary</span>
        ) : (
          <span>
            <span className="good">+{added}</span> <span className="bad">−{removed}</span>
          </span>
        )}
      </summary>
      <pre>
        {lines.length > LINES.coloured
          ? lines.join('\n')
          : lines.map((line, at) => (
              <span key={at} className={KINDS[line[0] ?? '']}>
                {line}
              </span>
            ))}
      </pre>
    </details>
  );
}

function Files({ diff: { files, patch, truncated } }: { diff: Diff }): ReactNode {
  const patches = useMemo(() => patchesOf(patch), [patch]);
  const [most, setMost] = useState(FILES_AT_ONCE);
  if (files.length === 0)
    return (
      <Empty icon={FileDiff} title="No changes yet">
        <p>Commits, edits and new files show here.</p>
      </Empty>
    );
  return (
    <>
      {truncated && (
        <p className="note warn">This is cut at 2 MB or 10,000 files. The rest is in the workspace.</p>
      )}
      {files.slice(0, most).map((file, at) => (
        <FileChange key={file.path} file={file} patch={patches[at]} startsOpen={at < 20} />
      ))}
      {files.length > most && <button onClick={() => setMost(most + FILES_AT_ONCE)}>Show more files</button>}
    </>
  );
}

/** It is read again whenever the agent's status changes. */
export function Changes({ session: { id, status } }: { session: Session }): ReactNode {
  const diff = useQuery({
    queryKey: ['diff', id, status],
    queryFn: () => api.diff(id),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <div className="stack">
      <div className="row spread">
        <p className="muted">
          {diff.data && (
            <>
              {plural(diff.data.files.length, 'file')} changed since <code>{diff.data.base.slice(0, 7)}</code>
            </>
          )}
        </p>
        <button disabled={diff.isFetching} onClick={() => void diff.refetch()}>
          Refresh
        </button>
      </div>
      <Loaded query={diff}>{(data) => <Files diff={data} />}</Loaded>
    </div>
  );
}
