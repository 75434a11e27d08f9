import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { ApiError } from '#client';
import type { User } from '#protocol';
import { api, CSRF_KEY } from '../api/client.js';
import { Me } from '../api/hooks.js';
import { Loading, Problem } from '../ui/feedback.js';
import { Layout } from './layout.js';
import { logIn, Login } from './login.js';

const RETRY_MS = 2000;

/** A link's code is in the fragment, which reaches no server's log. It is taken out of the history at once. */
async function whoAmI(): Promise<User | null> {
  const code = /^#login=(\w+)$/.exec(location.hash)?.[1];
  const isKnown = !!localStorage.getItem(CSRF_KEY);
  if (code) {
    history.replaceState(null, '', location.pathname);
    const attempt = logIn(code);
    // A link that is opened a second time is no reason to log out.
    return isKnown ? attempt.catch(() => api.me()) : attempt;
  }
  return isKnown ? api.me() : null;
}

/** The login is still good, and asking for a token would say otherwise. */
function isOutage(error: Error): boolean {
  return !!localStorage.getItem(CSRF_KEY) && !(error instanceof ApiError && error.problem.status < 500);
}

export function App(): ReactNode {
  const {
    data: me,
    error,
    refetch,
  } = useQuery({
    queryKey: ['me'],
    queryFn: whoAmI,
    refetchOnWindowFocus: ({ state }) => !!state.data,
    refetchInterval: ({ state }) => !!state.error && !!localStorage.getItem(CSRF_KEY) && RETRY_MS,
  });
  useEffect(() => {
    // A link pasted into an open tab loads nothing by itself, and a login in another tab may be someone else's.
    addEventListener('hashchange', () => location.hash.startsWith('#login=') && location.reload());
    window.addEventListener('storage', ({ key }) => key === CSRF_KEY && location.reload());
  }, []);

  if (me)
    return (
      <Me value={me}>
        <Layout />
      </Me>
    );
  if (error && isOutage(error))
    return (
      <main className="login">
        <Problem error={error} retry={refetch} />
      </main>
    );
  return me === null || error ? <Login problem={error} onDone={() => void refetch()} /> : <Loading />;
}
