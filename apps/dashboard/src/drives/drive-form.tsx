import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { App, Drive, SavedPlan, StartDrive } from '#protocol';
import { api } from '../api/client.js';
import { mayUse, useAction, useMachines, useMe } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Field, Form, Select, Tick, type Fields } from '../ui/form.js';

/** No plan can have this name. */
const ALL = '*';

interface Place {
  label: string;
  machine: string;
  request: StartDrive;
  url?: string;
}

/** It offers only what the workers have said that they can do. */
export function DriveForm({ apps, plans }: { apps: App[]; plans: SavedPlan[] }): ReactNode {
  const me = useMe();
  const [, navigate] = useLocation();
  const start = useAction<Drive[]>('drives');
  const machines = (useMachines().data ?? []).filter(({ online }) => online);
  const places: Place[] = [
    ...apps.map(({ key, name, machine }) => ({
      label: `${name} on ${machine}`,
      machine,
      request: { app: key },
    })),
    ...machines
      .filter((machine) => mayUse(me, machine))
      .flatMap(({ name: machine, devServers }) =>
        devServers
          .filter(({ url }) => !apps.some((app) => app.machine === machine && app.url === url))
          .map(({ url }) => ({ label: `${url} on ${machine}`, machine, url, request: { machine } })),
      ),
  ];
  const [picked, pick] = useState('');
  const [plan, setPlan] = useState('');
  const place = places.find(({ label }) => label === picked) ?? places[0];
  if (!place || me.role === 'viewer') return null;

  const machine = machines.find(({ name }) => name === place.machine);
  const can = (capability: string): boolean => !!machine?.capabilities.includes(capability);
  const targets = ['headless', 'headed', 'tab'].filter((target) => can(`target:${target}`));
  const send = async ({ goal, target, record, tool }: Fields): Promise<Drive[]> => {
    const started: Drive[] = [];
    for (const name of plan === ALL ? plans.map((each) => each.name) : [plan || undefined])
      started.push(
        await api.startDrive(
          { ...place.request, goal, tool, plan: name, spec: { url: place.url, target, record: !!record } },
          { wait: 0 },
        ),
      );
    return started;
  };
  const choices = {
    ...Object.fromEntries(plans.map(({ name }) => [name, `Run the plan ${name}`])),
    ...(plans.length > 1 && { [ALL]: 'Run all of my plans' }),
  };

  return (
    <Form
      className="card stack"
      onSend={(fields) =>
        start.mutate(() => send(fields), {
          onSuccess: ([first, second]) => !second && navigate(`/drives/${first!.id}`),
        })
      }
    >
      <div className="pairs">
        <Field label="App">
          <Select
            options={places.map(({ label }) => label)}
            value={place.label}
            onChange={({ target }) => pick(target.value)}
          />
        </Field>
        <Field label="What" hint={plan && 'Running a saved plan accepts the destructive steps in it.'}>
          <Select
            any="Have an agent pursue a goal"
            options={choices}
            value={plan}
            onChange={({ target }) => setPlan(target.value)}
          />
        </Field>
        <Field label="Browser">
          <Select name="target" options={targets} />
        </Field>
        {!plan && (
          <Field label="Goal" hint="With none, it only opens the page.">
            <input name="goal" placeholder="A visitor can add a book to the cart" />
          </Field>
        )}
        {!plan && (
          <Field label="Agent">
            <Select name="tool" any="The default" options={machine?.tools ?? []} />
          </Field>
        )}
      </div>
      {targets.length === 0 && <p className="note warn">{place.machine} has no Chromium or Chrome.</p>}
      <Problem error={start.error} />
      <div className="row spread">
        <Tick name="record" disabled={!can('frames')}>
          Let pictures of the page leave the machine
        </Tick>
        <button className="primary" disabled={start.isPending || targets.length === 0}>
          Drive
        </button>
      </div>
    </Form>
  );
}
