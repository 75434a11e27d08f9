import { useQuery } from '@tanstack/react-query';
import { Plus, Server } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { allNamed } from '#client';
import type { HandoffLevel, Machine, Mode, StartSessionInput } from '#protocol';
import { api } from '../api/client.js';
import { mayUse, useMachines, useMe, useSteering } from '../api/hooks.js';
import { startOnce } from '../api/start-once.js';
import { Empty, Loaded, Problem } from '../ui/feedback.js';
import { Field, Form, Select, Tick, type Fields } from '../ui/form.js';
import { Page } from '../ui/page.js';

const LAST_TOOL = 'muster-tool';
const MODES: Mode[] = ['plan', 'manual', 'accept-edits', 'auto'];
const HANDOFFS = {
  none: 'Nothing',
  push: 'Push the branch',
  pr: 'Open a draft pull request',
  merge: 'Merge when ready and green',
};

export function StartLink(): ReactNode {
  return (
    useMe().role !== 'viewer' && (
      <Link href="/start" className="button primary">
        <Plus size={16} /> New session
      </Link>
    )
  );
}

function requestOf(fields: Fields): StartSessionInput {
  const { prompt, tool, name, machine, project, repo, dir, mode, handoff, allow, maxCost, maxMinutes } =
    fields;
  return {
    prompt,
    tool,
    name,
    machine,
    project,
    repo,
    dir,
    mode: mode as Mode | undefined,
    handoff: handoff as HandoffLevel | undefined,
    worktree: !!fields.worktree,
    autopilot: !!fields.autopilot,
    rules: allow ? { allow: allow.split('\n').flatMap((line) => line.trim() || []) } : undefined,
    budget: {
      costUsd: maxCost ? Number(maxCost) : undefined,
      seconds: maxMinutes ? 60 * Number(maxMinutes) : undefined,
    },
  };
}

function StartForm({ machines }: { machines: Machine[] }): ReactNode {
  const [, navigate] = useLocation();
  const start = useSteering();
  const { data: projects = [] } = useQuery({
    queryKey: ['projects'],
    queryFn: () => allNamed((page) => api.projects(page)),
  });
  const [place, setPlace] = useState('dir');
  const [picked, setPicked] = useState('');
  const machine = machines.find(({ name }) => name === picked);
  const project = projects.find(({ name }) => `project ${name}` === place);
  const tools = [...new Set((machine ? [machine] : machines).flatMap((each) => each.tools))];
  const places = {
    dir: 'A folder on the machine',
    repo: 'A repository, by its URL',
    ...Object.fromEntries(projects.map(({ name }) => [`project ${name}`, `Project: ${name}`])),
  };

  const send = (fields: Fields): void => {
    if (fields.tool) localStorage.setItem(LAST_TOOL, fields.tool);
    start.mutate(() => startOnce(requestOf({ ...fields, project: project?.name })), {
      onSuccess: ({ id }) => navigate(`/sessions/${id}`),
    });
  };
  return (
    <Form className="card stack loose" onSend={send}>
      <Field label="Prompt">
        <textarea
          name="prompt"
          rows={4}
          placeholder="What should the agent do? You can also prompt it later."
          autoFocus
        />
      </Field>
      <div className="pairs">
        <Field label="Where">
          <Select options={places} value={place} onChange={({ target }) => setPlace(target.value)} />
        </Field>
        {place === 'dir' && (
          <Field label="Folder">
            <input
              name="dir"
              placeholder={(machine ?? machines[0])?.roots[0]}
              autoCapitalize="off"
              spellCheck={false}
            />
          </Field>
        )}
        {place === 'repo' && (
          <Field label="Repository">
            <input
              name="repo"
              required
              placeholder="git@github.com:acme/app.git"
              autoCapitalize="off"
              spellCheck={false}
            />
          </Field>
        )}
        {project && (
          <Field label="Repository">
            <input value={project.repo} disabled />
          </Field>
        )}
        <Field label="Tool">
          <Select
            key={project?.tool}
            name="tool"
            options={tools}
            defaultValue={project?.tool ?? localStorage.getItem(LAST_TOOL) ?? undefined}
          />
        </Field>
        <Field label="Machine">
          <Select
            name="machine"
            any="The least loaded"
            options={Object.fromEntries(
              machines.map(({ name, online }) => [name, online ? name : `${name} (offline)`]),
            )}
            value={picked}
            onChange={({ target }) => setPicked(target.value)}
          />
        </Field>
        <Field label="Mode">
          <Select name="mode" any="The default" options={MODES} />
        </Field>
        <Field label="When it finishes">
          <Select name="handoff" any="As muster.yaml says" options={HANDOFFS} />
        </Field>
      </div>
      {project?.errors.map(({ detail }) => (
        <p key={detail} className="note warn">
          {detail}
        </p>
      ))}
      {place === 'dir' && (
        <Tick name="worktree">Work in a new worktree and branch of that folder’s repository</Tick>
      )}
      <details className="folded">
        <summary>Name, caps and running unattended</summary>
        <div className="pairs">
          <Field label="Name">
            <input name="name" autoCapitalize="off" spellCheck={false} />
          </Field>
          <Field label="Allowed commands" hint="One a line. A final * takes more words.">
            <textarea name="allow" rows={1} placeholder="npm test *" autoCapitalize="off" />
          </Field>
          <Field label="Most cost, in dollars">
            <input name="maxCost" type="number" min={0.01} step="any" />
          </Field>
          <Field label="Most time, in minutes">
            <input name="maxMinutes" type="number" min={1} step="any" />
          </Field>
          <Tick name="autopilot">Autopilot for its questions</Tick>
        </div>
      </details>
      <Problem error={start.error} />
      <div className="row end">
        <button className="primary" disabled={start.isPending}>
          Start
        </button>
      </div>
    </Form>
  );
}

export function StartPage(): ReactNode {
  const me = useMe();
  return (
    <Page title="New session" width="narrow">
      <Loaded query={useMachines()}>
        {(all) => {
          const usable = all.filter((machine) => mayUse(me, machine) && !machine.draining);
          if (usable.length > 0) return <StartForm machines={usable} />;
          return (
            <Empty icon={Server} title="There is no machine that you may use">
              <p>
                You need one of your own, or a shared one. See <Link href="/machines">Machines</Link>.
              </p>
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}
