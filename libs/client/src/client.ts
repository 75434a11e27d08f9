import type * as api from '#protocol';
import { GIT_SECONDS } from '#protocol/plain';
import { addressOf, request, type Endpoint, type Request } from './http.js';

function sessionPath(session: string, rest: string = ''): string {
  return `/v1/sessions/${encodeURIComponent(session)}${rest}`;
}

function drivePath(drive: string, rest: string = ''): string {
  return `/v1/drives/${encodeURIComponent(drive)}${rest}`;
}

function keyed(key: string | undefined): Request['headers'] {
  return key === undefined ? undefined : { 'idempotency-key': key };
}

/** The HTTP API, typed. A `session` is an id or a name. */
export class MusterClient {
  /** `transport` is for a browser, which has no `node:http`. */
  constructor(
    readonly endpoint: Endpoint,
    private readonly transport: typeof request = request,
  ) {}

  ready(): Promise<{ version: string }> {
    return this.get('/readyz');
  }

  me(): Promise<api.User> {
    return this.get('/v1/me');
  }

  logIn(token: string): Promise<api.LoggedIn> {
    return this.post('/v1/login', { body: { token } });
  }

  logOut(): Promise<api.User> {
    return this.post('/v1/logout');
  }

  /** An address that logs one browser in. */
  async loginLink(): Promise<{ url: string; expiresAt: string }> {
    const { code, expiresAt } = await this.post<api.LoginLink>('/v1/login/links');
    return { url: addressOf(this.endpoint, `/#login=${code}`).href, expiresAt };
  }

  users(query: Partial<api.NameQuery> = {}): Promise<api.User[]> {
    return this.get('/v1/users', { query });
  }

  addUser(body: api.AddUser): Promise<api.AddedUser> {
    return this.post('/v1/users', { body });
  }

  machines(query: Partial<api.NameQuery> = {}): Promise<api.Machine[]> {
    return this.get('/v1/machines', { query });
  }

  setRole(user: string, role: api.Role): Promise<api.User> {
    return this.post(`/v1/users/${encodeURIComponent(user)}/role`, { body: { role } });
  }

  removeUser(user: string): Promise<api.User> {
    return this.post(`/v1/users/${encodeURIComponent(user)}/remove`);
  }

  tokens(query: Partial<api.TokenQuery> = {}): Promise<api.Token[]> {
    return this.get('/v1/tokens', { query });
  }

  addToken(body: api.TokenName): Promise<api.AddedToken> {
    return this.post('/v1/tokens', { body });
  }

  revokeToken(body: api.TokenName): Promise<api.Token> {
    return this.post('/v1/tokens/revoke', { body });
  }

  audit(query: Partial<api.AuditQuery> = {}): Promise<api.AuditEntry[]> {
    return this.get('/v1/audit', { query });
  }

  projects(query: Partial<api.NameQuery> = {}): Promise<api.ListedProject[]> {
    return this.get('/v1/projects', { query });
  }

  setProject(body: api.Project): Promise<api.Project> {
    return this.post('/v1/projects', { body });
  }

  removeProject(name: string): Promise<api.Project> {
    return this.post(`/v1/projects/${encodeURIComponent(name)}/remove`);
  }

  webhooks(query: Partial<api.NameQuery> = {}): Promise<api.Webhook[]> {
    return this.get('/v1/webhooks', { query });
  }

  addWebhook(body: api.AddWebhookInput): Promise<api.AddedWebhook> {
    return this.post('/v1/webhooks', { body });
  }

  removeWebhook(name: string): Promise<api.Webhook> {
    return this.post(`/v1/webhooks/${encodeURIComponent(name)}/remove`);
  }

  /** A receiver's failure is no error: it is the answer's `lastError`. */
  testWebhook(name: string): Promise<api.Webhook> {
    return this.post(`/v1/webhooks/${encodeURIComponent(name)}/test`);
  }

  pushKey(): Promise<api.PushKey> {
    return this.get('/v1/push/key');
  }

  subscribePush(body: api.PushSubscription): Promise<api.PushState> {
    return this.post('/v1/push/subscriptions', { body });
  }

  unsubscribePush(endpoint: string): Promise<api.PushState> {
    return this.post('/v1/push/subscriptions/remove', { body: { endpoint } });
  }

  drain(machine: string, draining: boolean): Promise<api.Machine> {
    return this.post(`/v1/machines/${encodeURIComponent(machine)}/drain`, { body: { draining } });
  }

  removeMachine(machine: string, force: boolean = false): Promise<api.Machine> {
    return this.post(`/v1/machines/${encodeURIComponent(machine)}/remove`, { body: { force } });
  }

  invite(body: api.CreateInvite = {}): Promise<api.Invite> {
    return this.post('/v1/machines/invites', { body });
  }

  join(body: api.Join): Promise<api.Joined> {
    return this.post('/v1/machines/join', { body });
  }

  start(body: api.StartSessionInput, key?: string): Promise<api.StartedSession> {
    return this.post('/v1/sessions', { body, headers: keyed(key) });
  }

  sessions(query: Partial<api.SessionQuery> = {}): Promise<api.Session[]> {
    return this.get('/v1/sessions', { query });
  }

  session(session: string, query: api.SessionWait = {}, signal?: AbortSignal): Promise<api.Session> {
    return this.get(sessionPath(session), { query, signal });
  }

  screen(session: string, query: Partial<api.ScreenQuery> = {}): Promise<api.Screen> {
    return this.get(sessionPath(session, '/screen'), { query });
  }

  events(session: string, query: Partial<api.EventQuery> = {}): Promise<api.TimelineEntry[]> {
    return this.get(sessionPath(session, '/events'), { query });
  }

  answer(session: string, body: api.Answer): Promise<api.Session> {
    return this.post(sessionPath(session, '/answer'), { body });
  }

  choiceFile(session: string): Promise<api.FileText> {
    return this.get(sessionPath(session, '/choice/file'));
  }

  autopilot(session: string, on: boolean): Promise<api.Session> {
    return this.post(sessionPath(session, '/autopilot'), { body: { on } });
  }

  setRules(session: string, body: Partial<api.Rules>): Promise<api.Session> {
    return this.post(sessionPath(session, '/rules'), { body });
  }

  signal(session: string, tag: api.SignalTag, body: string = ''): Promise<api.Session> {
    return this.post(sessionPath(session, '/signals'), { body: { tag, body } });
  }

  usage(query: Partial<api.UsageQuery> = {}): Promise<api.UsageRow[]> {
    return this.get('/v1/usage', { query });
  }

  arm(session: string, body: api.Arm): Promise<api.Session> {
    return this.post(sessionPath(session, '/arm'), { body });
  }

  handOff(session: string, merge: boolean = false): Promise<api.Session> {
    return this.post(sessionPath(session, '/handoff'), { body: { merge } });
  }

  diff(session: string): Promise<api.Diff> {
    return this.get(sessionPath(session, '/diff'), { slowSeconds: GIT_SECONDS });
  }

  removeWorktree(session: string, force: boolean = false): Promise<api.Session> {
    return this.post(sessionPath(session, '/remove'), { body: { force }, slowSeconds: GIT_SECONDS });
  }

  lock(session: string, body: api.SetLock): Promise<api.Session> {
    return this.post(sessionPath(session, '/lock'), { body });
  }

  controls(session: string): Promise<api.Controls> {
    return this.get(sessionPath(session, '/controls'));
  }

  keys(session: string, body: api.PressKeys): Promise<api.Session> {
    return this.post(sessionPath(session, '/keys'), { body });
  }

  setMode(session: string, mode: api.Mode): Promise<api.Session> {
    return this.post(sessionPath(session, '/mode'), { body: { mode } });
  }

  interrupt(session: string): Promise<api.Session> {
    return this.post(sessionPath(session, '/interrupt'));
  }

  resume(session: string): Promise<api.Session> {
    return this.post(sessionPath(session, '/resume'));
  }

  adopt(body: api.AdoptPane): Promise<api.Session> {
    return this.post('/v1/sessions/adopt', { body });
  }

  inbox(): Promise<api.Session[]> {
    return this.get('/v1/inbox');
  }

  grant(session: string, body: api.Grant): Promise<api.Grant> {
    return this.post(sessionPath(session, '/grants'), { body });
  }

  end(session: string, how: 'finish' | 'stop', query: api.SessionWait = {}): Promise<api.Session> {
    return this.post(sessionPath(session, `/${how}`), { query });
  }

  send(
    session: string,
    text: string,
    options: Partial<api.TurnWait> & Partial<Omit<api.SendTurn, 'text'>> & { key?: string } = {},
  ): Promise<api.Turn> {
    const { key, command, expiresIn, ...query } = options;
    return this.post(sessionPath(session, '/turns'), {
      body: { text, command, expiresIn },
      query,
      headers: keyed(key),
    });
  }

  turns(session: string, query: Partial<api.TurnQuery> = {}): Promise<api.Turn[]> {
    return this.get(sessionPath(session, '/turns'), { query });
  }

  turn(id: string, query: Partial<api.TurnWait> = {}): Promise<api.Turn> {
    return this.get(`/v1/turns/${encodeURIComponent(id)}`, { query });
  }

  cancel(id: string): Promise<api.Turn> {
    return this.post(`/v1/turns/${encodeURIComponent(id)}/cancel`);
  }

  apps(): Promise<api.App[]> {
    return this.get('/v1/apps');
  }

  startDrive(body: api.StartDrive, query: api.DriveWait = {}): Promise<api.Drive> {
    return this.post('/v1/drives', { body, query });
  }

  drives(query: Partial<api.DriveQuery> = {}): Promise<api.Drive[]> {
    return this.get('/v1/drives', { query });
  }

  drive(drive: string, query: api.DriveWait = {}): Promise<api.Drive> {
    return this.get(drivePath(drive), { query });
  }

  driveSteps(drive: string, query: Partial<api.StepQuery> = {}): Promise<api.DriveStep[]> {
    return this.get(drivePath(drive, '/calls'), { query });
  }

  callDrive(
    drive: string,
    body: api.Step,
    { key, ...query }: api.DriveWait & { key?: string } = {},
  ): Promise<api.DriveStep> {
    return this.post(drivePath(drive, '/calls'), { body, query, headers: keyed(key) });
  }

  driveFrame(drive: string): Promise<api.LatestFrame> {
    return this.get(drivePath(drive, '/frame'));
  }

  endDrive(drive: string, body: api.EndDrive): Promise<api.Drive> {
    return this.post(drivePath(drive, '/end'), { body });
  }

  stopDrive(drive: string): Promise<api.Drive> {
    return this.post(drivePath(drive, '/stop'));
  }

  plans(query: Partial<api.NameQuery> = {}): Promise<api.SavedPlan[]> {
    return this.get('/v1/plans', { query });
  }

  savePlan(body: api.SavePlan): Promise<api.SavedPlan> {
    return this.post('/v1/plans', { body });
  }

  removePlan(name: string): Promise<api.SavedPlan> {
    return this.post(`/v1/plans/${encodeURIComponent(name)}/remove`);
  }

  bind(body: api.Bind): Promise<api.Bound> {
    return this.post('/v1/bindings', { body });
  }

  lookup(body: api.Lookup): Promise<api.Found> {
    return this.post('/v1/bindings/lookup', { body });
  }

  private get<T>(path: string, options?: Request): Promise<T> {
    return this.transport(this.endpoint, 'GET', path, options);
  }

  private post<T>(path: string, options?: Request): Promise<T> {
    return this.transport(this.endpoint, 'POST', path, options);
  }
}
