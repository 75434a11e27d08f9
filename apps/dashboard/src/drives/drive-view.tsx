import { useQuery } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Drive, DriveStep } from '#protocol';
import { MAX_PAGE_SIZE } from '#protocol/plain';
import { describeStep } from '#timeline/words';
import { api } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { exactly } from '../ui/exactly.js';
import { Loaded, Problem, Words } from '../ui/feedback.js';
import { Form } from '../ui/form.js';
import { Facts } from '../ui/page.js';
import { PlainText } from '../ui/text.js';
import { Moment } from '../ui/time.js';
import { DriveVerdict, titleOf } from './drive-table.js';
import { Jpeg, Picture } from './picture.js';

const LIVE_MS = 700;

function StepRow({ step }: { step: DriveStep }): ReactNode {
  const { seq, tool, ok, error, ms, result } = step;
  const jpeg = tool === 'browser.screenshot' && (result as { jpeg?: string } | undefined)?.jpeg;
  return (
    <li>
      <details className="folded">
        <summary>
          <span
            className={ok ? 'good' : ok === null ? 'muted' : 'bad'}
            role="img"
            aria-label={ok ? 'ok' : ok === null ? 'waiting' : 'failed'}
          >
            {ok ? '✓' : ok === null ? '…' : '✕'}
          </span>{' '}
          {seq + 1}. {exactly(describeStep(step).slice(0, 300))} {ms !== null && <small>{ms} ms</small>}
        </summary>
        {jpeg ? (
          <Jpeg jpeg={jpeg} label={`The page at step ${seq + 1}`} />
        ) : (
          <pre>
            <PlainText text={JSON.stringify(result ?? error ?? null, null, 1)} />
          </pre>
        )}
      </details>
      {error && <p className="bad small">{exactly(error.detail)}</p>}
    </li>
  );
}

function Actions({ drive: { id, state, mayControl } }: { drive: Drive }): ReactNode {
  const stop = useAction('drive');
  const save = useAction('plans');
  if (!mayControl) return null;
  return (
    <>
      {state === 'ended' ? (
        <Form
          className="row"
          onSend={({ name = '' }) => save.mutate(() => api.savePlan({ name, drive: id }))}
        >
          <input name="name" aria-label="The plan’s name" placeholder="Name" required autoCapitalize="off" />
          <button disabled={save.isPending}>Save as a plan</button>
          <span role="status" className="muted">
            {save.isSuccess && 'Saved.'}
          </span>
        </Form>
      ) : (
        <div>
          <button disabled={stop.isPending} onClick={() => stop.mutate(() => api.stopDrive(id))}>
            Stop the drive
          </button>
        </div>
      )}
      <Problem error={stop.error ?? save.error} />
    </>
  );
}

/** One drive, live until it ends. Key it by the drive's id. */
export function DriveView({ id }: { id: string }): ReactNode {
  const settled = useRef<DriveStep[]>([]);
  const query = useQuery({
    queryKey: ['drive', id],
    queryFn: async () => {
      const drive = await api.drive(id);
      // A step that has run never changes, so it is read once.
      const known = settled.current;
      const steps = [
        ...known,
        ...(await api.driveSteps(id, { after: known.at(-1)?.seq, limit: MAX_PAGE_SIZE })),
      ];
      settled.current = steps.filter(({ ok }) => ok !== null);
      return { drive, steps };
    },
    refetchInterval: ({ state }) => !!state.data && state.data.drive.state !== 'ended' && LIVE_MS,
  });
  return (
    <Loaded query={query}>
      {({ drive, steps }) => {
        const {
          state,
          summary,
          record,
          applied,
          ignored,
          url,
          machine,
          author,
          sessionId,
          driverId,
          createdAt,
        } = drive;
        return (
          <div className="stack">
            <div className="row">
              <h2>{titleOf(drive)}</h2>
              <DriveVerdict drive={drive} />
            </div>
            {summary && (
              <p>
                <Words text={exactly(summary)} />
              </p>
            )}
            {ignored.map(({ field, reason, detail }) => (
              <p key={field} className="note warn">
                The spec’s {field} was ignored, as {reason}. {detail}
              </p>
            ))}
            {record && applied && <Picture drive={id} isLive={state !== 'ended'} />}
            {steps.length > 0 && (
              <ol className="card stack tight" aria-label="Steps">
                {steps.map((step) => (
                  <StepRow key={step.seq} step={step} />
                ))}
              </ol>
            )}
            <Facts
              of={{
                Page: url,
                Browser: applied ? `${applied.target}, on ${machine}` : machine,
                Started: (
                  <>
                    by {author}, <Moment at={createdAt} />
                  </>
                ),
                Session: sessionId && <Link href={`/sessions/${sessionId}`}>{sessionId}</Link>,
                Agent: driverId && <Link href={`/sessions/${driverId}`}>{driverId}</Link>,
              }}
            />
            <Actions drive={drive} />
          </div>
        );
      }}
    </Loaded>
  );
}
