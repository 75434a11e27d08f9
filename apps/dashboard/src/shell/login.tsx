import type { ReactNode } from 'react';
import type { User } from '#protocol';
import { api, CSRF_KEY } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Field, Form } from '../ui/form.js';
import { useTitle } from './tab-title.js';

export async function logIn(token: string): Promise<User> {
  const { csrf, ...user } = await api.logIn(token);
  localStorage.setItem(CSRF_KEY, csrf);
  return user;
}

export function Login({ problem, onDone }: { problem: Error | null; onDone: () => void }): ReactNode {
  const attempt = useAction();
  useTitle('Log in');
  return (
    <main className="login">
      <Form
        className="card stack"
        onSend={({ token = '' }) => attempt.mutate(() => logIn(token), { onSuccess: onDone })}
      >
        <img src="/icon.svg" alt="" width={40} height={40} />
        <h1>Log in to Muster</h1>
        <Field
          label="Token"
          hint={
            <>
              Or run <code>muster dashboard</code>, and open the link that it prints.
            </>
          }
        >
          <input name="token" type="password" autoComplete="current-password" required autoFocus />
        </Field>
        <Problem error={attempt.error ?? problem} />
        <button className="primary" disabled={attempt.isPending}>
          Log in
        </button>
      </Form>
    </main>
  );
}
