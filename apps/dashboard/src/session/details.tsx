import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { AccessLevel, Session } from '#protocol';
import { describeBudget } from '#timeline/words';
import { api } from '../api/client.js';
import { useAction, useSteering, useUsers } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Form, Select, Tick } from '../ui/form.js';
import { cost } from '../ui/format.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Facts, Section } from '../ui/page.js';
import { Moment } from '../ui/time.js';
import { Handoff } from './handoff.js';

function Usage({ session: { usage, budget, tool } }: { session: Session }): ReactNode {
  const tokens = (amount: number = 0): string | false => amount > 0 && amount.toLocaleString('en');
  return (
    <Section title="Usage">
      {!usage && <p className="muted">None has been reported.</p>}
      <Facts
        of={{
          Cost: usage && (usage.costUsd === undefined ? `${tool} reports no price` : cost(usage.costUsd)),
          Turns: tokens(usage?.turns),
          'Tokens in': tokens(usage?.inputTokens),
          'Tokens out': tokens(usage?.outputTokens),
          'Cache read': tokens(usage?.cacheReadTokens),
          'Cache written': tokens(usage?.cacheCreationTokens),
          Caps: budget && describeBudget(budget),
        }}
      />
    </Section>
  );
}

function Answers({ session: { id, autopilot, rules, access } }: { session: Session }): ReactNode {
  const action = useSteering();
  const list = (all: string[] = []): ReactNode =>
    all.length > 0 && (
      <span className="row">
        {all.map((rule, at) => (
          <code key={at}>{rule}</code>
        ))}
      </span>
    );
  return (
    <Section title="While nobody watches">
      <Tick
        checked={autopilot}
        disabled={access !== 'control'}
        onChange={() => action.mutate(() => api.autopilot(id, !autopilot))}
      >
        Autopilot
        <small>
          Takes the recommended answer to the agent’s questions. It never answers a permission dialog.
        </small>
      </Tick>
      <Facts of={{ Allowed: list(rules?.allow), Denied: list(rules?.deny) }} />
      <Problem error={action.error} />
    </Section>
  );
}

function Sharing({ session: { id, owner } }: { session: Session }): ReactNode {
  const others = (useUsers().data ?? []).map(({ name }) => name).filter((name) => name !== owner);
  const grant = useAction<{ user: string; level: AccessLevel }>();
  if (others.length === 0) return null;
  return (
    <Section title="Access">
      <Form
        className="row"
        onSend={({ user, level }) =>
          grant.mutate(() => api.grant(id, { user: user!, level: level as AccessLevel }))
        }
      >
        <Select name="user" aria-label="User" options={others} />
        <Select name="level" aria-label="Access" options={['view', 'prompt', 'control', 'none']} />
        <button disabled={grant.isPending}>Grant</button>
      </Form>
      {grant.data && (
        <p className="muted" role="status">
          {grant.data.user} now has: {grant.data.level}
        </p>
      )}
      <Problem error={grant.error} />
    </Section>
  );
}

export function Details({ session }: { session: Session }): ReactNode {
  const { id, tool, model, machine, owner, repo, workspace, branch, sessionLink, parentId, createdAt } =
    session;
  return (
    <div>
      <Handoff session={session} />
      <Usage session={session} />
      <Answers session={session} />
      {session.access === 'control' && <Sharing session={session} />}
      <Section title="Session" actions={<Link href={`/audit?session=${id}`}>Audit log</Link>}>
        <Facts
          of={{
            Tool: model ? `${tool}, ${model}` : tool,
            Machine: machine,
            Owner: owner,
            Repository: repo,
            Branch: branch && <code>{branch}</code>,
            Workspace: workspace && <code>{workspace}</code>,
            Conversation: sessionLink && <OutsideLink href={sessionLink} />,
            Parent: parentId && <Link href={`/sessions/${parentId}`}>{parentId}</Link>,
            Started: <Moment at={createdAt} />,
            Id: <code>{id}</code>,
          }}
        />
      </Section>
    </div>
  );
}
