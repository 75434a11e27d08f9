import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { allNamed } from '#client';
import type { AddedToken, AddedUser, Role } from '#protocol';
import { api } from '../api/client.js';
import { useAction, useMe, useUsers } from '../api/hooks.js';
import { Loaded, Problem } from '../ui/feedback.js';
import { Form, Select } from '../ui/form.js';
import { Confirm, ShownOnce } from '../ui/modal.js';
import { Page, Section, Table } from '../ui/page.js';
import { Moment } from '../ui/time.js';

const ROLES: Role[] = ['member', 'viewer', 'admin'];

/** An arrow key changes a select, and must not make an admin by itself. */
function RolePicker({
  name,
  role,
  onSave,
}: {
  name: string;
  role: Role;
  onSave: (role: Role) => void;
}): ReactNode {
  const [picked, pick] = useState(role);
  return (
    <div className="row">
      <Select
        aria-label={`Role of ${name}`}
        options={ROLES}
        value={picked}
        onChange={({ target }) => pick(target.value as Role)}
      />
      {picked !== role && (
        <button className="primary" onClick={() => onSave(picked)}>
          Save
        </button>
      )}
    </div>
  );
}

function Users(): ReactNode {
  const isAdmin = useMe().role === 'admin';
  const adding = useAction<AddedUser>('users');
  const action = useAction('users', 'me');
  return (
    <Section title="Users">
      <Loaded query={useUsers()}>
        {(users) => (
          <Table
            label="Users"
            head={['Name', 'Role', '']}
            numeric={2}
            rows={users.map(({ id, name, role }) => [
              id,
              name,
              isAdmin ? (
                <RolePicker
                  key={role}
                  name={name}
                  role={role}
                  onSave={(picked) => action.mutate(() => api.setRole(name, picked))}
                />
              ) : (
                role
              ),
              isAdmin && (
                <Confirm
                  key="remove"
                  label="Remove"
                  title={`Remove ${name}?`}
                  onConfirm={() => action.mutate(() => api.removeUser(name))}
                >
                  Their tokens are revoked and their machines are drained. The name cannot be used again.
                </Confirm>
              ),
            ])}
          />
        )}
      </Loaded>
      {isAdmin && (
        <Form
          className="row"
          onSend={({ name = '', role }, form) =>
            adding.mutate(() => api.addUser({ name, role: role as Role }), { onSuccess: () => form.reset() })
          }
        >
          <input
            name="name"
            aria-label="The new user’s name"
            placeholder="Name"
            required
            autoCapitalize="off"
          />
          <Select name="role" aria-label="The new user’s role" options={ROLES} />
          <button disabled={adding.isPending}>Add user</button>
        </Form>
      )}
      <Problem error={adding.error ?? action.error} />
      {adding.data && (
        <ShownOnce
          title={`A token for ${adding.data.name}`}
          secret={adding.data.token}
          onClose={adding.reset}
        >
          It is shown once. They log in with it here, or with <code>muster login</code>.
        </ShownOnce>
      )}
    </Section>
  );
}

function Tokens(): ReactNode {
  const me = useMe();
  const [user, setUser] = useState(me.name);
  const names = (useUsers().data ?? []).map(({ name }) => name);
  const tokens = useQuery({
    queryKey: ['tokens', user],
    queryFn: () => allNamed((page) => api.tokens({ ...page, user })),
  });
  const adding = useAction<AddedToken>('tokens');
  const revoking = useAction('tokens');
  return (
    <Section
      title="Tokens"
      actions={
        me.role === 'admin' &&
        names.length > 1 && (
          <Select
            aria-label="Whose tokens"
            options={names}
            value={user}
            onChange={({ target }) => setUser(target.value)}
          />
        )
      }
    >
      <Loaded query={tokens}>
        {(all) => (
          <Table
            label="Tokens"
            head={['Name', 'Made', 'Expires', '']}
            numeric={3}
            rows={all.map(({ name, createdAt, expiresAt }) => [
              name,
              name,
              <Moment key="made" at={createdAt} />,
              expiresAt ? <Moment key="expires" at={expiresAt} /> : 'Never',
              <Confirm
                key="revoke"
                label="Revoke"
                title={`Revoke ${name}?`}
                onConfirm={() => revoking.mutate(() => api.revokeToken({ name, user }))}
              >
                It stops working at once, and so does each browser that logged in with it.
              </Confirm>,
            ])}
          />
        )}
      </Loaded>
      <Form
        className="row"
        onSend={({ name = '' }, form) =>
          adding.mutate(() => api.addToken({ name, user }), { onSuccess: () => form.reset() })
        }
      >
        <input
          name="name"
          aria-label="The new token’s name"
          placeholder="Name, such as laptop"
          required
          autoCapitalize="off"
        />
        <button disabled={adding.isPending}>Add token</button>
      </Form>
      <Problem error={adding.error ?? revoking.error} />
      {adding.data && (
        <ShownOnce title={`The token ${adding.data.name}`} secret={adding.data.token} onClose={adding.reset}>
          It is shown once.
        </ShownOnce>
      )}
    </Section>
  );
}

export function TeamPage(): ReactNode {
  return (
    <Page title="Team" width="narrow">
      <Users />
      <Tokens />
    </Page>
  );
}
