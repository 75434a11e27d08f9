import { lazy, type ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { AuditPage } from '../pages/audit.js';
import { InboxPage } from '../pages/inbox.js';
import { MachinesPage } from '../pages/machines.js';
import { SessionsPage } from '../pages/sessions.js';
import { SettingsPage } from '../pages/settings.js';
import { StartPage } from '../pages/start.js';
import { TeamPage } from '../pages/team.js';
import { UsagePage } from '../pages/usage.js';

const SessionPage = lazy(() => import('../session/session-page.js'));
const DrivesPage = lazy(() => import('../drives/drives-page.js'));
const DrivePage = lazy(() => import('../drives/drive-page.js'));

export function Routes(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={InboxPage} />
      <Route path="/sessions" component={SessionsPage} />
      <Route path="/sessions/:id">{({ id }) => <SessionPage reference={id} />}</Route>
      <Route path="/start" component={StartPage} />
      <Route path="/drives" component={DrivesPage} />
      <Route path="/drives/:id">{({ id }) => <DrivePage id={id} />}</Route>
      <Route path="/machines" component={MachinesPage} />
      <Route path="/usage" component={UsagePage} />
      <Route path="/audit" component={AuditPage} />
      <Route path="/team" component={TeamPage} />
      <Route path="/settings" component={SettingsPage} />
      <Redirect to="/" replace />
    </Switch>
  );
}
