import { Plus, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Invite, Machine } from '#protocol';
import { api } from '../api/client.js';
import { useAction, useMachines, useMe, useUsers } from '../api/hooks.js';
import { Empty, Loaded, Problem, Words } from '../ui/feedback.js';
import { Form, Select } from '../ui/form.js';
import { plural } from '../ui/format.js';
import { Confirm, ShownOnce } from '../ui/modal.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Facts, Page } from '../ui/page.js';
import { Badge } from '../ui/status.js';
import { Age } from '../ui/time.js';

function faultsOf({ faults, unsynced, setAside, helloFailure }: Machine): string[] {
  return [
    ...faults,
    ...(helloFailure ? [`A page's handshake was refused: ${helloFailure.reason}`] : []),
    ...unsynced.map(
      ({ runs }) => `It holds records of ${plural(runs, 'session')} that have not arrived yet.`,
    ),
    ...(setAside > 0 ? [`${plural(setAside, 'record')} from it could not be taken.`] : []),
  ];
}

function MachineCard({ machine }: { machine: Machine }): ReactNode {
  const {
    id,
    name,
    online,
    draining,
    shared,
    owner,
    sessions,
    capacity,
    load,
    tools,
    toolVersions,
    labels,
    version,
    reportedAt,
    notices,
  } = machine;
  const me = useMe();
  const action = useAction('machines');
  const chips = (all: string[]): ReactNode =>
    all.length > 0 && (
      <span className="row tight">
        {all.map((each) => (
          <Badge key={each}>{each}</Badge>
        ))}
      </span>
    );
  return (
    <li className="card stack">
      <header className="row">
        <h2>{name}</h2>
        <Badge hasDot tone={online ? 'good' : 'bad'}>
          {online ? 'online' : 'offline'}
        </Badge>
        {draining && <Badge tone="warn">draining</Badge>}
      </header>
      <Facts
        of={{
          Sessions: (
            <Link href={`/sessions?machine=${encodeURIComponent(name)}`}>
              {capacity === null ? `${sessions} running` : `${sessions} of ${capacity}`}
            </Link>
          ),
          Load: online && `${load.toFixed(2)} a core`,
          Owner: shared ? `${owner}, shared with the team` : owner,
          Tools: chips(tools.map((tool) => `${tool} ${toolVersions[tool] ?? ''}`)),
          Browser: chips(machine.capabilities.flatMap((each) => /^target:(.*)/.exec(each)?.[1] ?? [])),
          Labels: chips(Object.entries(labels).map((pair) => pair.join('='))),
          Worker: reportedAt ? (
            <>
              {version}, heard <Age since={reportedAt} /> ago
            </>
          ) : (
            'It has not reported yet'
          ),
        }}
      />
      {notices.map(({ text, url }) => (
        <p key={text} className="note warn">
          <span>
            <Words text={text} /> <OutsideLink href={url} />
          </span>
        </p>
      ))}
      {faultsOf(machine).map((fault) => (
        <p key={fault} className="note bad">
          {fault}
        </p>
      ))}
      <Problem error={action.error} />
      {(me.role === 'admin' || (me.role === 'member' && me.name === owner)) && (
        <div className="row foot">
          <button disabled={action.isPending} onClick={() => action.mutate(() => api.drain(id, !draining))}>
            {draining ? 'Take sessions again' : 'Drain'}
          </button>
          <Confirm
            label="Remove"
            title={`Remove ${name}?`}
            onConfirm={() => action.mutate(() => api.removeMachine(id))}
          >
            Its key is revoked at once. To come back, it needs a new invite.
          </Confirm>
        </div>
      )}
    </li>
  );
}

export function MachinesPage(): ReactNode {
  const me = useMe();
  const machines = useMachines();
  const invite = useAction<Invite>();
  const others = (useUsers().data ?? []).filter(({ name, role }) => name !== me.name && role !== 'viewer');
  const inviting = me.role === 'admin' && (
    <Form className="row" onSend={({ owner }) => invite.mutate(() => api.invite({ owner }))}>
      {others.length > 0 && (
        <Select
          name="owner"
          aria-label="Its owner"
          any="For me"
          options={Object.fromEntries(others.map(({ name }) => [name, `For ${name}`]))}
        />
      )}
      <button className="primary">
        <Plus size={16} /> Invite
      </button>
    </Form>
  );
  return (
    <Page
      title="Machines"
      summary={
        machines.data &&
        `${machines.data.filter(({ online }) => online).length} of ${machines.data.length} online`
      }
      actions={inviting}
    >
      <Problem error={invite.error} />
      {invite.data && (
        <ShownOnce
          title="Join a machine"
          secret={`muster worker --join ${location.origin} --token ${invite.data.token}`}
          onClose={invite.reset}
        >
          Run this on the machine. It works once, within a day. With <code>worker install</code>, it becomes a
          service.
        </ShownOnce>
      )}
      <Loaded query={machines}>
        {(all) =>
          all.length > 0 ? (
            <ul className="cards">
              {all.map((machine) => (
                <MachineCard key={machine.id} machine={machine} />
              ))}
            </ul>
          ) : (
            <Empty icon={Server} title="No machines yet">
              <p>An admin’s invite gives the command that joins one.</p>
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
