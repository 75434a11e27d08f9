import { AppWindow, ChevronLeft, GitBranch, GitPullRequest } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Mode, Session } from '#protocol';
import { hasNoAgent } from '#protocol/plain';
import { api } from '../api/client.js';
import { useSteering, type Action } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { cost } from '../ui/format.js';
import { Confirm } from '../ui/modal.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Badge, Status } from '../ui/status.js';
import { useControls } from './keys.js';

const CAUTIONS: Record<string, string> = {
  codexModelCoupled: 'Changing the mode also changes the model’s reasoning effort.',
};

/** `unknown` is no mode, and gets no chip. */
function ModeChip({ session, action }: { session: Session; action: Action<Session> }): ReactNode {
  const { id, mode, modeTarget } = session;
  const { modes = [], noteId = null } = useControls(session) ?? {};
  const shown = modeTarget ?? (mode === 'unknown' ? '' : mode);
  if (modes.length === 0 || (!shown && session.status !== 'idle'))
    return shown && <Badge tone={mode === 'bypass' ? 'warn' : 'quiet'}>{shown}</Badge>;
  return (
    <>
      <select
        className={shown ? 'chip' : 'chip unset'}
        aria-label="Mode"
        value={shown}
        disabled={action.isPending}
        onChange={({ target: { value } }) => action.mutate(() => api.setMode(id, value as Mode))}
      >
        {!modes.includes(shown as Mode) && (
          <option value={shown} disabled>
            {shown || 'Set a mode'}
          </option>
        )}
        {modes.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {modeTarget && <span>not confirmed yet</span>}
      {noteId && <span className="caution">{CAUTIONS[noteId] ?? noteId}</span>}
    </>
  );
}

function Actions({
  session: { id, name, status, armed, preview, adopted, openTurns },
  action,
}: {
  session: Session;
  action: Action<Session>;
}): ReactNode {
  const end = (how: 'finish' | 'stop') => () => action.mutate(() => api.end(id, how, { wait: 0 }));
  const cut = openTurns > 0 ? 'Its open turns are cut short. ' : '';
  const then = armed?.pr
    ? `a pull request is opened${armed.merge ? ', and its merge is armed' : ''}`
    : armed?.push
      ? 'its branch is pushed'
      : 'nothing is handed off';
  return (
    <div className="row">
      {hasNoAgent(status) && !adopted && (
        <button disabled={action.isPending} onClick={() => action.mutate(() => api.resume(id))}>
          Resume
        </button>
      )}
      {status === 'ended' ? (
        preview && <button onClick={end('stop')}>Stop preview</button>
      ) : (
        <>
          <Confirm label="Finish" title={`Finish ${name}?`} tone="primary" onConfirm={end('finish')}>
            {cut}It ends as done, and {then}.
          </Confirm>
          <Confirm label="Stop" title={`Stop ${name}?`} onConfirm={end('stop')}>
            {cut}It ends with no handoff. Its work stays.
          </Confirm>
        </>
      )}
    </div>
  );
}

export function Header({ session }: { session: Session }): ReactNode {
  const {
    name,
    label,
    tool,
    machine,
    owner,
    branch,
    pr,
    preview,
    usage,
    armed,
    worktree,
    status,
    detail,
    need,
    background,
  } = session;
  const action = useSteering();
  return (
    <header className="session-head">
      <div className="row spread unbroken">
        <div className="row unbroken title">
          <Link href="/sessions" className="phone-only back" aria-label="Sessions">
            <ChevronLeft size={22} />
          </Link>
          <h1 className="cut">{label ?? name}</h1>
          <Status session={session} />
        </div>
        {session.access === 'control' && <Actions session={session} action={action} />}
      </div>
      <div className="row meta muted">
        <span>
          {label && `${name} · `}
          {tool}
          {machine && ` on ${machine}`} · {owner}
        </span>
        <ModeChip session={session} action={action} />
        {branch && (
          <span className="desk-only">
            <GitBranch size={14} /> {branch}
          </span>
        )}
        {worktree && status !== 'ended' && (
          <Badge
            tone={session.readyForMerge ? 'good' : 'warn'}
            title="The agent says when its work is ready to merge"
          >
            {session.readyForMerge ? 'ready to merge' : 'building'}
          </Badge>
        )}
        {armed?.merge && armed.pr && status !== 'ended' && <Badge tone="warn">merge armed</Badge>}
        {pr && (
          <OutsideLink href={pr.url}>
            <GitPullRequest size={14} /> #{pr.number}
          </OutsideLink>
        )}
        {preview && (
          <OutsideLink href={preview.url}>
            <AppWindow size={14} /> Preview on {machine}
          </OutsideLink>
        )}
        {usage?.costUsd !== undefined && <span>{cost(usage.costUsd)}</span>}
        {background && <span>{background}</span>}
        {detail && !need && <span>{detail}</span>}
      </div>
      <Problem error={action.error} />
    </header>
  );
}
