import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, forgetLogin } from '../api/client.js';
import { useAction, useMe } from '../api/hooks.js';
import { SHORTCUTS } from '../shell/shortcuts.js';
import { applyTheme, currentTheme } from '../shell/theme.js';
import { Problem } from '../ui/feedback.js';
import { Select } from '../ui/form.js';
import { ShownOnce } from '../ui/modal.js';
import { Facts, Page, Section } from '../ui/page.js';
import { Push } from './push.js';
import { Webhooks } from './webhooks.js';

/** Drafts outlive a login that runs out, but not a log-out. */
function leave(): void {
  sessionStorage.clear();
  forgetLogin();
}

export function SettingsPage(): ReactNode {
  const { name, role } = useMe();
  const link = useAction<{ url: string }>();
  const leaving = useAction();
  return (
    <Page
      title="Settings"
      width="narrow"
      summary={`Logged in as ${name}, ${role}`}
      actions={
        <button onClick={() => leaving.mutate(() => api.logOut(), { onSuccess: leave })}>Log out</button>
      }
    >
      <Problem error={leaving.error ?? link.error} />
      <div className="row phone-only">
        <Link href="/audit" className="button">
          Audit
        </Link>
        <Link href="/team" className="button">
          Team and tokens
        </Link>
      </div>
      <Section title="This browser">
        <div className="row">
          <Select
            aria-label="Theme"
            any="The system’s theme"
            options={{ light: 'Light', dark: 'Dark' }}
            defaultValue={currentTheme()}
            onChange={({ target }) => applyTheme(target.value)}
          />
          <button onClick={() => link.mutate(() => api.loginLink())}>Log in another device</button>
        </div>
        <Push />
        {link.data && (
          <ShownOnce title="A login link" secret={link.data.url} onClose={link.reset}>
            It logs one browser in as you, within 15 minutes. That login ends when this one does.
          </ShownOnce>
        )}
      </Section>
      {role === 'admin' && <Webhooks />}
      <div className="desk-only">
        <Section title="Keyboard">
          <Facts of={SHORTCUTS} />
        </Section>
      </div>
    </Page>
  );
}
