SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public."DriveState" AS ENUM (
    'queued',
    'running',
    'ended'
);
CREATE TYPE public."Role" AS ENUM (
    'admin',
    'member',
    'viewer'
);
CREATE TYPE public."SessionStatus" AS ENUM (
    'queued',
    'starting',
    'idle',
    'working',
    'waiting',
    'limited',
    'unknown',
    'exited',
    'lost',
    'ended'
);
CREATE TYPE public."TurnState" AS ENUM (
    'queued',
    'dispatched',
    'delivered',
    'done',
    'failed',
    'interrupted',
    'cancelled',
    'unconfirmed'
);
CREATE FUNCTION public.refuse_audit_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'the audit log is append-only';
END
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public."Audit" (
    id bigint NOT NULL,
    at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    author text NOT NULL,
    action text NOT NULL,
    "sessionId" text,
    detail jsonb NOT NULL
);
CREATE SEQUENCE public."Audit_id_seq"
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Audit_id_seq" OWNED BY public."Audit".id;
CREATE TABLE public."Binding" (
    "userId" text NOT NULL,
    "clientId" text NOT NULL,
    key text NOT NULL,
    source text NOT NULL,
    kind text NOT NULL,
    "sessionId" text NOT NULL,
    "boundByProvider" boolean NOT NULL,
    "boundAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Call" (
    id text NOT NULL,
    "position" bigint NOT NULL,
    "machineId" text NOT NULL,
    "sessionId" text,
    "turnId" text,
    tool text NOT NULL,
    args jsonb,
    deadline timestamp(3) with time zone,
    outcome jsonb,
    "enqueuedAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "answeredAt" timestamp(3) with time zone
);
CREATE SEQUENCE public."Call_position_seq"
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Call_position_seq" OWNED BY public."Call"."position";
CREATE TABLE public."Claim" (
    repo text NOT NULL,
    key text NOT NULL,
    "sessionId" text NOT NULL
);
CREATE TABLE public."Drive" (
    id text NOT NULL,
    "machineId" text NOT NULL,
    "ownerId" text NOT NULL,
    author text NOT NULL,
    "sessionId" text,
    "starterId" text,
    "driverId" text,
    goal text NOT NULL,
    spec text NOT NULL,
    "appKey" text,
    "appUrl" text,
    "wantsTab" boolean NOT NULL,
    record boolean NOT NULL,
    state public."DriveState" NOT NULL,
    "takesCalls" boolean NOT NULL,
    closure jsonb,
    "lastAsk" integer NOT NULL,
    applied jsonb,
    ignored jsonb NOT NULL,
    result jsonb,
    "createdAt" timestamp(3) with time zone NOT NULL,
    "endedAt" timestamp(3) with time zone
);
CREATE TABLE public."DriveAsk" (
    "driveId" text NOT NULL,
    ask integer NOT NULL,
    reply jsonb NOT NULL
);
CREATE TABLE public."DriveCall" (
    "driveId" text NOT NULL,
    seq integer NOT NULL,
    step text NOT NULL,
    outcome text,
    key text,
    "enqueuedAt" timestamp(3) with time zone
);
CREATE TABLE public."Event" (
    "sessionId" text NOT NULL,
    seq integer NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    event jsonb NOT NULL
);
CREATE TABLE public."Invite" (
    hash text NOT NULL,
    "ownerId" text NOT NULL,
    "expiresAt" timestamp(3) with time zone NOT NULL
);
CREATE TABLE public."LoginLink" (
    hash text NOT NULL,
    "tokenHash" text NOT NULL,
    "expiresAt" timestamp(3) with time zone NOT NULL
);
CREATE TABLE public."Machine" (
    id text NOT NULL,
    name text NOT NULL,
    "ownerId" text NOT NULL,
    "keyHash" text NOT NULL,
    report jsonb,
    "reportedAt" timestamp(3) with time zone,
    notices jsonb DEFAULT '[]'::jsonb NOT NULL,
    draining boolean DEFAULT false NOT NULL,
    placements integer DEFAULT 0 NOT NULL,
    "removedAt" timestamp(3) with time zone,
    "leaseWorker" text,
    "leaseSocket" text,
    "leaseUntil" timestamp(3) with time zone,
    "uplinkSeq" bigint DEFAULT 0 NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Outbox" (
    id text NOT NULL,
    "notificationId" text NOT NULL,
    channel text NOT NULL,
    "targetId" text NOT NULL,
    notification jsonb NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    "dueAt" timestamp(3) with time zone,
    outcome text,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Plan" (
    "ownerId" text NOT NULL,
    name text NOT NULL,
    url text,
    text text NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Project" (
    name text NOT NULL,
    repo text NOT NULL,
    defaults jsonb NOT NULL
);
CREATE TABLE public."PushKey" (
    id integer NOT NULL,
    "publicKey" text NOT NULL,
    "privateKey" text NOT NULL
);
CREATE TABLE public."PushSubscription" (
    id text NOT NULL,
    endpoint text NOT NULL,
    p256dh text NOT NULL,
    auth text NOT NULL,
    "tokenHash" text,
    "renewedAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Session" (
    id text NOT NULL,
    name text NOT NULL,
    "liveName" text,
    tool text NOT NULL,
    "machineId" text,
    "ownerId" text NOT NULL,
    grants jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public."SessionStatus" NOT NULL,
    detail text,
    mode text DEFAULT 'unknown'::text NOT NULL,
    draft boolean DEFAULT false NOT NULL,
    background text,
    choice jsonb,
    pane jsonb,
    "autoFinish" boolean DEFAULT false NOT NULL,
    "modeTarget" text,
    "resetsAt" text,
    screen text,
    adopted boolean DEFAULT false NOT NULL,
    "resumeAfterLimit" boolean DEFAULT false NOT NULL,
    relaunches jsonb,
    pending jsonb,
    repo text,
    "parentId" text,
    "agentKeyHash" text,
    "keylessClient" text,
    ending jsonb,
    meta jsonb NOT NULL,
    version integer NOT NULL,
    "lastSeq" integer DEFAULT 0 NOT NULL,
    "lastTurn" integer DEFAULT 0 NOT NULL,
    "openTurns" integer DEFAULT 0 NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    activity text,
    need text,
    "needSince" timestamp(3) with time zone,
    run jsonb DEFAULT '{}'::jsonb NOT NULL,
    "wakeAt" timestamp(3) with time zone
);
CREATE TABLE public."SetAside" (
    "machineId" text NOT NULL,
    seq bigint NOT NULL,
    record text NOT NULL,
    reason text NOT NULL,
    at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Token" (
    hash text NOT NULL,
    name text NOT NULL,
    "userId" text NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "expiresAt" timestamp(3) with time zone,
    "parentHash" text
);
CREATE TABLE public."Total" (
    series text NOT NULL,
    labels text NOT NULL,
    value double precision NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Turn" (
    id text NOT NULL,
    "sessionId" text NOT NULL,
    number integer NOT NULL,
    state public."TurnState" NOT NULL,
    text text NOT NULL,
    reply text,
    "replySource" text,
    author text NOT NULL,
    command boolean DEFAULT false NOT NULL,
    key text,
    held text,
    reason text,
    "createdAt" timestamp(3) with time zone NOT NULL,
    "expiresAt" timestamp(3) with time zone,
    "deliveredAt" timestamp(3) with time zone,
    "endedAt" timestamp(3) with time zone
);
CREATE TABLE public."User" (
    id text NOT NULL,
    name text NOT NULL,
    role public."Role" NOT NULL,
    "configuredHash" text DEFAULT ''::text NOT NULL,
    "removedAt" timestamp(3) with time zone,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Webhook" (
    id text NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    format text NOT NULL,
    types text[],
    secret text NOT NULL,
    "lastAt" timestamp(3) with time zone,
    "lastError" text,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public."Audit" ALTER COLUMN id SET DEFAULT nextval('public."Audit_id_seq"'::regclass);
ALTER TABLE ONLY public."Call" ALTER COLUMN "position" SET DEFAULT nextval('public."Call_position_seq"'::regclass);
INSERT INTO public."Audit" VALUES (1, '2027-01-04 15:57:06.3+00', 'root', 'invite', NULL, '{"owner": "root"}');
INSERT INTO public."Audit" VALUES (2, '2027-01-04 15:57:11.023+00', 'root', 'join', NULL, '{"machine": "main"}');
INSERT INTO public."Audit" VALUES (3, '2027-01-04 15:57:11.883+00', 'root', 'user-add', NULL, '{"role": "member", "user": "member"}');
INSERT INTO public."Audit" VALUES (4, '2027-01-04 15:57:11.942+00', 'root', 'token-add', NULL, '{"user": "root", "token": "ci"}');
INSERT INTO public."Audit" VALUES (5, '2027-01-04 15:57:12.122+00', 'root', 'project-set', NULL, '{"name": "app", "repo": "{{DIR}}/work/app", "tool": "demo", "labels": {}}');
INSERT INTO public."Audit" VALUES (6, '2027-01-04 15:57:12.542+00', 'root', 'start', 's-33abca2a9e941a20', '{"dir": "{{DIR}}/work", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (7, '2027-01-04 15:57:12.542+00', 'root', 'rules', 's-33abca2a9e941a20', '{"deny": [], "allow": ["make"]}');
INSERT INTO public."Audit" VALUES (8, '2027-01-04 15:57:12.935+00', 'root', 'prompt', 's-33abca2a9e941a20', '{"text": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "turnId": "t-5cf4d413005f12b3"}');
INSERT INTO public."Audit" VALUES (9, '2027-01-04 15:57:13.101+00', 'root', 'prompt', 's-33abca2a9e941a20', '{"text": "[[ask:make]]", "turnId": "t-c238180af6bb5720"}');
INSERT INTO public."Audit" VALUES (10, '2027-01-04 15:57:13.835+00', '(rule)', 'answer', 's-33abca2a9e941a20', '{"id": "d-c5ec5499afd25f27", "body": "$ make", "rule": "allow make", "label": "Yes", "title": "Do you want to proceed?", "picked": "1"}');
INSERT INTO public."Audit" VALUES (11, '2027-01-04 15:57:13.882+00', 'root', 'prompt', 's-33abca2a9e941a20', '{"text": "[[fail:no luck]]", "turnId": "t-f542a2a3fca12ef7"}');
INSERT INTO public."Audit" VALUES (12, '2027-01-04 15:57:13.982+00', 'root', 'grant', 's-33abca2a9e941a20', '{"user": "member", "level": "view"}');
INSERT INTO public."Audit" VALUES (13, '2027-01-04 15:57:14.018+00', 'root', 'finish', 's-33abca2a9e941a20', '{}');
INSERT INTO public."Audit" VALUES (14, '2027-01-04 15:57:14.364+00', 'root', 'start', 's-8a2dd42e98ddc516', '{"dir": "{{DIR}}/work/app", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (15, '2027-01-04 15:57:14.893+00', 'root', 'prompt', 's-8a2dd42e98ddc516', '{"text": "Begin the work", "turnId": "t-8f929a4751c98967"}');
INSERT INTO public."Audit" VALUES (16, '2027-01-04 15:57:15.083+00', 'root', 'plan-save', NULL, '{"plan": "opens"}');
INSERT INTO public."Audit" VALUES (17, '2027-01-04 15:57:15.468+00', 'root', 'drive', NULL, '{"goal": "The shop opens", "drive": "v-ce464df7dd5d5187", "machine": "main", "confirmDangerous": true}');
INSERT INTO public."Audit" VALUES (18, '2027-01-04 15:57:21.728+00', 'root', 'webhook-add', NULL, '{"name": "chat", "types": ["session.waiting", "session.limited", "session.failed", "session.finished", "session.stopped"], "format": "standard", "origin": "{{SITE}}"}');
INSERT INTO public."Audit" VALUES (19, '2027-01-04 15:57:21.954+00', 'root', 'start', 's-13df7380b6969223', '{"dir": "{{DIR}}/work", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (20, '2027-01-04 15:57:22.39+00', 'root', 'prompt', 's-13df7380b6969223', '{"text": "[[work:3000]][[say:A late reply]]", "turnId": "t-6452b0f67f39618b"}');
INSERT INTO public."Call" VALUES ('c-b82ea7d8494d26c3', 2, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%1", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": null, "workspace": "{{DIR}}/work", "agentKeyHash": "354d8e066a5f4b006a8ea8ce9da36f46480f6726be0e154e58a4eaccdd4453c6", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}}', '2027-01-04 15:57:12.542+00', '2027-01-04 15:57:12.738+00');
INSERT INTO public."Call" VALUES ('c-23ad181544da3e20', 3, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', 't-5cf4d413005f12b3', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 15:57:12.935+00', '2027-01-04 15:57:13.168+00');
INSERT INTO public."Call" VALUES ('c-59d28a8b415deafd', 4, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', 't-c238180af6bb5720', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 15:57:13.101+00', '2027-01-04 15:57:13.251+00');
INSERT INTO public."Call" VALUES ('c-5cccb3451eaf61f8', 5, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', NULL, 'pane.answer', NULL, NULL, '{"ok": true, "result": {}}', '2027-01-04 15:57:13.251+00', '2027-01-04 15:57:13.854+00');
INSERT INTO public."Call" VALUES ('c-69e773c77e0da169', 6, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', 't-f542a2a3fca12ef7', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 15:57:13.882+00', '2027-01-04 15:57:13.923+00');
INSERT INTO public."Call" VALUES ('c-776d0d2936c219a7', 7, 'm-4ef087a94b15b9a4', 's-33abca2a9e941a20', NULL, 'pane.stop', NULL, NULL, '{"ok": true, "result": {"ok": true}}', '2027-01-04 15:57:14.018+00', '2027-01-04 15:57:14.114+00');
INSERT INTO public."Call" VALUES ('c-79f485b867f45154', 9, 'm-4ef087a94b15b9a4', 's-8a2dd42e98ddc516', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%2", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": "muster-s-8a2dd42e98ddc516", "worktree": {"repo": null, "settings": {"ci": true, "deny": [], "allow": [], "fixCi": false, "plans": [], "handoff": "none", "followUp": false, "cloudPrefix": "claude/", "dangerWords": [], "minCoverage": 0, "checkRetries": 2, "timeoutMinutes": 30}}, "workspace": "{{DIR}}/main/worker/worktrees/app-b77ea76c834a/s-8a2dd42e98ddc516", "agentKeyHash": "ba6ea7c2de39120f5f4a1c091446d4f7e523c7f84ad56d405e42283d1fcc9a68", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```\n\nWord the pull request. The first line is its title, of at most 100 characters:\n```open-pr\nFix the login redirect\nWhat changed, and why.\n```\n\nSay that the work is complete and checked. Say it again in any later turn, or it no longer holds:\n```ready-for-merge\n```\n\nYou are in a git worktree and on a branch that were made for this session. Stay on that branch. Do not push or open a pull request unless you are asked to. List work that remains in TODO_<session name>.agent.md: an open entry there withholds a merge."}}', '2027-01-04 15:57:14.364+00', '2027-01-04 15:57:14.656+00');
INSERT INTO public."Call" VALUES ('c-9f94c88208c7e969', 10, 'm-4ef087a94b15b9a4', 's-8a2dd42e98ddc516', 't-8f929a4751c98967', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 15:57:14.893+00', '2027-01-04 15:57:15.012+00');
INSERT INTO public."Call" VALUES ('c-ba68ca477e69fe43', 12, 'm-4ef087a94b15b9a4', 's-13df7380b6969223', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%3", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": null, "workspace": "{{DIR}}/work", "agentKeyHash": "c6f5b1dcafcb20d0782a12c7c6795e43e5ade1d22bc051c5460baf9b10197fc0", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}}', '2027-01-04 15:57:21.954+00', '2027-01-04 15:57:22.089+00');
INSERT INTO public."Call" VALUES ('c-90e973585a8f2a9e', 13, 'm-4ef087a94b15b9a4', 's-13df7380b6969223', 't-6452b0f67f39618b', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 15:57:22.39+00', '2027-01-04 15:57:22.486+00');
INSERT INTO public."Drive" VALUES ('v-ce464df7dd5d5187', 'm-4ef087a94b15b9a4', 'u-0000000000000000', 'root', NULL, NULL, NULL, 'The shop opens', '{"confirmDangerous":true,"url":"{{SITE}}","plan":"{\"name\":\"The shop opens\",\"steps\":[{\"tool\":\"browser.assert\",\"args\":{\"that\":{\"text\":{\"target\":{\"role\":\"heading\"},\"equals\":\"Shop\"}}}}]}"}', NULL, NULL, false, false, 'ended', false, NULL, 2, '{"hud": "shown", "url": "{{SITE}}/", "mode": "local", "target": "headless"}', '[]', '{"ok": true, "url": "{{SITE}}/", "filmed": false, "applied": {"hud": "shown", "url": "{{SITE}}/", "mode": "local", "target": "headless"}, "ignored": [], "summary": "1 check held.", "verdict": "yes"}', '2027-01-04 15:57:15.424+00', '2027-01-04 15:57:21.519+00');
INSERT INTO public."DriveAsk" VALUES ('v-ce464df7dd5d5187', 1, '{"done": false, "calls": []}');
INSERT INTO public."DriveAsk" VALUES ('v-ce464df7dd5d5187', 2, '{"done": false, "calls": []}');
INSERT INTO public."DriveCall" VALUES ('v-ce464df7dd5d5187', 0, '{"tool":"browser.assert","args":{"that":{"text":{"target":{"role":"heading"},"equals":"Shop"}}}}', '{"ok":true,"result":{"seen":"\"Shop\""},"ms":367}', NULL, NULL);
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 1, '2027-01-04 15:57:12.534+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 2, '2027-01-04 15:57:12.534+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 3, '2027-01-04 15:57:12.731+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/work"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 4, '2027-01-04 15:57:12.731+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 5, '2027-01-04 15:57:12.87+00', '{"kind": "session-update", "sessionId": "demo-4833-1799078232833"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 6, '2027-01-04 15:57:12.907+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 7, '2027-01-04 15:57:12.907+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 8, '2027-01-04 15:57:12.932+00', '{"kind": "intent", "text": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 9, '2027-01-04 15:57:12.932+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-5cf4d413005f12b3"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 10, '2027-01-04 15:57:12.932+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-5cf4d413005f12b3"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 11, '2027-01-04 15:57:13.069+00', '{"kind": "driver", "event": {"type": "start", "prompt": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "turnId": "t-5cf4d413005f12b3"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 12, '2027-01-04 15:57:13.069+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-5cf4d413005f12b3"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 13, '2027-01-04 15:57:13.069+00', '{"kind": "driver", "event": {"type": "action", "label": "Read"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 14, '2027-01-04 15:57:13.069+00', '{"kind": "usage", "turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 15, '2027-01-04 15:57:13.069+00', '{"kind": "driver", "event": {"text": "You said: Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "type": "result", "turnId": "t-5cf4d413005f12b3"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 16, '2027-01-04 15:57:13.069+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-5cf4d413005f12b3"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 17, '2027-01-04 15:57:13.099+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-c238180af6bb5720"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 18, '2027-01-04 15:57:13.099+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-c238180af6bb5720"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 19, '2027-01-04 15:57:13.216+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 20, '2027-01-04 15:57:13.248+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[ask:make]]", "turnId": "t-c238180af6bb5720"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 21, '2027-01-04 15:57:13.248+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-c238180af6bb5720"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 22, '2027-01-04 15:57:13.248+00', '{"kind": "status", "mode": "unknown", "status": "waiting"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 23, '2027-01-04 15:57:13.248+00', '{"id": "d-c5ec5499afd25f27", "body": "$ make", "kind": "choice", "title": "Do you want to proceed?", "options": [{"id": "1", "label": "Yes"}, {"id": "2", "label": "No"}], "permission": {"deny": "2", "allow": "1", "command": "make"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 24, '2027-01-04 15:57:13.834+00', '{"id": "d-c5ec5499afd25f27", "body": "$ make", "kind": "answer", "rule": "allow make", "label": "Yes", "title": "Do you want to proceed?", "author": "(rule)", "picked": "1"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 25, '2027-01-04 15:57:13.851+00', '{"kind": "driver", "event": {"text": "Approved.", "type": "result", "turnId": "t-c238180af6bb5720"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 26, '2027-01-04 15:57:13.851+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-c238180af6bb5720"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 27, '2027-01-04 15:57:13.851+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 28, '2027-01-04 15:57:13.851+00', '{"id": "d-c5ec5499afd25f27", "kind": "choice-withdrawn"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 29, '2027-01-04 15:57:13.851+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 30, '2027-01-04 15:57:13.851+00', '{"by": "rule", "id": "d-c5ec5499afd25f27", "kind": "choice-resolved", "label": "Yes", "author": "(rule)", "picked": "1"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 31, '2027-01-04 15:57:13.878+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-f542a2a3fca12ef7"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 32, '2027-01-04 15:57:13.878+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-f542a2a3fca12ef7"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 33, '2027-01-04 15:57:13.92+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[fail:no luck]]", "turnId": "t-f542a2a3fca12ef7"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 34, '2027-01-04 15:57:13.92+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-f542a2a3fca12ef7"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 35, '2027-01-04 15:57:13.92+00', '{"kind": "driver", "event": {"type": "error", "turnId": "t-f542a2a3fca12ef7", "message": "no luck"}}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 36, '2027-01-04 15:57:13.92+00', '{"kind": "turn", "state": "failed", "author": "root", "reason": "no luck", "turnId": "t-f542a2a3fca12ef7"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 37, '2027-01-04 15:57:13.92+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 38, '2027-01-04 15:57:13.95+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 39, '2027-01-04 15:57:13.95+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 40, '2027-01-04 15:57:13.981+00', '{"kind": "log", "message": "root set the access of member to view"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 41, '2027-01-04 15:57:14.104+00', '{"kind": "handoff", "reason": "not-armed", "outcome": "skipped"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 42, '2027-01-04 15:57:14.104+00', '{"kind": "status", "mode": "unknown", "status": "ended"}');
INSERT INTO public."Event" VALUES ('s-33abca2a9e941a20', 43, '2027-01-04 15:57:14.104+00', '{"ok": true, "kind": "end"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 1, '2027-01-04 15:57:14.362+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 2, '2027-01-04 15:57:14.362+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 3, '2027-01-04 15:57:14.649+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/main/worker/worktrees/app-b77ea76c834a/s-8a2dd42e98ddc516"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 4, '2027-01-04 15:57:14.649+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```\n\nWord the pull request. The first line is its title, of at most 100 characters:\n```open-pr\nFix the login redirect\nWhat changed, and why.\n```\n\nSay that the work is complete and checked. Say it again in any later turn, or it no longer holds:\n```ready-for-merge\n```\n\nYou are in a git worktree and on a branch that were made for this session. Stay on that branch. Do not push or open a pull request unless you are asked to. List work that remains in TODO_<session name>.agent.md: an open entry there withholds a merge."}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 5, '2027-01-04 15:57:14.649+00', '{"kind": "branch", "branch": "muster-s-8a2dd42e98ddc516"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 1, '2027-01-04 15:57:21.953+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 2, '2027-01-04 15:57:21.953+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 3, '2027-01-04 15:57:22.088+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/work"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 4, '2027-01-04 15:57:22.088+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 5, '2027-01-04 15:57:22.297+00', '{"kind": "session-update", "sessionId": "demo-5448-1799078242271"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 6, '2027-01-04 15:57:22.35+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 7, '2027-01-04 15:57:22.35+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 6, '2027-01-04 15:57:14.825+00', '{"kind": "session-update", "sessionId": "demo-5007-1799078234809"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 7, '2027-01-04 15:57:14.876+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 8, '2027-01-04 15:57:14.876+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 9, '2027-01-04 15:57:14.89+00', '{"kind": "intent", "text": "Begin the work"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 10, '2027-01-04 15:57:14.89+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-8f929a4751c98967"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 11, '2027-01-04 15:57:14.89+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-8f929a4751c98967"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 12, '2027-01-04 15:57:14.98+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 13, '2027-01-04 15:57:15.005+00', '{"kind": "driver", "event": {"type": "start", "prompt": "Begin the work", "turnId": "t-8f929a4751c98967"}}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 14, '2027-01-04 15:57:15.005+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-8f929a4751c98967"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 15, '2027-01-04 15:57:15.005+00', '{"kind": "driver", "event": {"text": "You said: Begin the work", "type": "result", "turnId": "t-8f929a4751c98967"}}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 16, '2027-01-04 15:57:15.005+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-8f929a4751c98967"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 17, '2027-01-04 15:57:15.005+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-8a2dd42e98ddc516', 18, '2027-01-04 15:57:15.005+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 8, '2027-01-04 15:57:22.375+00', '{"kind": "intent", "text": "[[work:3000]][[say:A late reply]]"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 9, '2027-01-04 15:57:22.375+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-6452b0f67f39618b"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 10, '2027-01-04 15:57:22.375+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-6452b0f67f39618b"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 11, '2027-01-04 15:57:22.456+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 12, '2027-01-04 15:57:22.485+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[work:3000]][[say:A late reply]]", "turnId": "t-6452b0f67f39618b"}}');
INSERT INTO public."Event" VALUES ('s-13df7380b6969223', 13, '2027-01-04 15:57:22.485+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-6452b0f67f39618b"}');
INSERT INTO public."Machine" VALUES ('m-4ef087a94b15b9a4', 'main', 'u-0000000000000000', '8d69fca9c83af868074c3f805ec34841d8fb056cad05ba44ee304965fcdc1673', '{"apps": [{"key": "da14c04f88810104", "url": "{{SITE}}", "gaps": [], "name": "127.0.0.1:33573", "stack": [], "adapters": [], "channels": ["ui", "net", "log"], "notApplicable": []}], "load": 7.83, "roots": ["{{DIR}}/work"], "tools": [{"id": "claude", "version": null, "installed": false}, {"id": "codex", "version": null, "installed": false}, {"id": "gemini", "version": null, "installed": false}, {"id": "qwen", "version": null, "installed": false}, {"id": "copilot", "version": null, "installed": false}, {"id": "opencode", "version": null, "installed": false}, {"id": "command-code", "version": null, "installed": false}, {"id": "antigravity", "version": null, "installed": false}, {"id": "vibe-local", "version": null, "installed": false}, {"id": "demo", "version": "0.1.0", "installed": true}], "faults": [], "labels": {"os": "any"}, "shared": false, "backlog": 0, "machine": {"id": "m-4ef087a94b15b9a4", "name": "main"}, "version": "0.1.0", "capacity": null, "protocol": 1, "unsynced": [], "devServers": [], "unreachable": [], "capabilities": ["tool-session", "drive-spec", "hud", "frames", "target:headless"]}', '2027-01-04 15:57:21.319+00', '[]', false, 3, NULL, 'w-bf3bdcf7c8c33926', '27890d29-3875-426d-95b8-993c30d9d9f7', '2027-01-04 15:57:26.325+00', 1799078231115042, '2027-01-04 15:57:11.004+00');
INSERT INTO public."Plan" VALUES ('u-0000000000000000', 'opens', NULL, '{"name":"The shop opens","steps":[{"tool":"browser.assert","args":{"that":{"text":{"target":{"role":"heading"},"equals":"Shop"}}}}]}', '2027-01-04 15:57:15.079+00');
INSERT INTO public."Project" VALUES ('app', '{{DIR}}/work/app', '{"tool": "demo", "labels": {}}');
INSERT INTO public."Session" VALUES ('s-33abca2a9e941a20', 'finished', NULL, 'demo', 'm-4ef087a94b15b9a4', 'u-0000000000000000', '{"u-558dba95a23f71a4": "view"}', 'ended', NULL, 'unknown', false, NULL, NULL, NULL, false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"fake": true, "usage": {"turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}, "driver": "demo", "intent": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "done", "trouble": "a turn ended as failed: no luck", "updatedAt": "2027-01-04T15:57:14.104Z", "workspace": "{{DIR}}/work", "turnsBegun": 3, "handoffResult": {"reason": "not-armed", "outcome": "skipped"}, "agentSessionId": "demo-4833-1799078232833"}', 19, 43, 3, 0, '2027-01-04 15:57:12.534+00', NULL, NULL, NULL, '{"rules": {"deny": [], "allow": ["make"]}, "usage": {"tool": {"kind": "usage", "turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}}, "allowance": {"since": 1799078232731, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}, "toldTrouble": "a turn ended as failed: no luck"}', NULL);
INSERT INTO public."Session" VALUES ('s-8a2dd42e98ddc516', 'unsaved', 'unsaved', 'demo', 'm-4ef087a94b15b9a4', 'u-0000000000000000', '{}', 'idle', NULL, 'manual', false, NULL, NULL, '{"id": "%2", "socket": "{{DIR}}/main/worker/tmux.sock"}', false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 'ba6ea7c2de39120f5f4a1c091446d4f7e523c7f84ad56d405e42283d1fcc9a68', NULL, NULL, '{"fake": true, "branch": "muster-s-8a2dd42e98ddc516", "driver": "demo", "intent": "Begin the work", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "running", "settledAt": "2027-01-04T15:57:15.005Z", "updatedAt": "2027-01-04T15:57:15.005Z", "workspace": "{{DIR}}/main/worker/worktrees/app-b77ea76c834a/s-8a2dd42e98ddc516", "turnsBegun": 1, "agentSessionId": "demo-5007-1799078234809"}', 8, 18, 1, 0, '2027-01-04 15:57:14.362+00', NULL, NULL, NULL, '{"asked": {"worktree": true}, "worktree": {"repo": null, "settings": {"ci": true, "deny": [], "allow": [], "fixCi": false, "plans": [], "handoff": "none", "followUp": false, "cloudPrefix": "claude/", "dangerWords": [], "minCoverage": 0, "checkRetries": 2, "timeoutMinutes": 30}}, "allowance": {"since": 1799078234649, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}}', NULL);
INSERT INTO public."Session" VALUES ('s-13df7380b6969223', 'spooled', 'spooled', 'demo', 'm-4ef087a94b15b9a4', 'u-0000000000000000', '{}', 'working', NULL, 'manual', false, NULL, NULL, '{"id": "%3", "socket": "{{DIR}}/main/worker/tmux.sock"}', false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 'c6f5b1dcafcb20d0782a12c7c6795e43e5ade1d22bc051c5460baf9b10197fc0', NULL, NULL, '{"fake": true, "driver": "demo", "intent": "[[work:3000]][[say:A late reply]]", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "running", "updatedAt": "2027-01-04T15:57:22.485Z", "workspace": "{{DIR}}/work", "turnsBegun": 1, "agentSessionId": "demo-5448-1799078242271"}', 8, 13, 1, 1, '2027-01-04 15:57:21.953+00', NULL, NULL, NULL, '{"allowance": {"since": 1799078242088, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}}', NULL);
INSERT INTO public."Token" VALUES ('417358b4a57e189fedd4344c3103dd27a465b29d6e37d178c726fa4220c507ea', 'first', 'u-0000000000000000', '2027-01-04 15:57:06.039+00', NULL, NULL);
INSERT INTO public."Token" VALUES ('3fb1013f22af4621212f9d653569f316b7ba6340d69b239917a7de2566efc75d', 'first', 'u-558dba95a23f71a4', '2027-01-04 15:57:11.865+00', NULL, NULL);
INSERT INTO public."Token" VALUES ('4e4669817f3548a05b6846ab9ebc094282b5e65eb5a67555eada24d35846e33c', 'ci', 'u-0000000000000000', '2027-01-04 15:57:11.938+00', NULL, NULL);
INSERT INTO public."Total" VALUES ('muster_cost_usd_total', '{"tool":"demo"}', 0.25, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_tokens_total', '{"kind":"input","tool":"demo"}', 120, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_tokens_total', '{"kind":"output","tool":"demo"}', 30, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.05"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.1"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_handoffs_total', '{"outcome":"skipped","reason":"not-armed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"+Inf","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"1","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"120","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"14400","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"15","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"1800","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"30","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"300","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"3600","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"5","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"60","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"600","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"86400","need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_count', '{"need":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_sum', '{"need":"failed"}', 0.097, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_sessions_ended_total', '{"outcome":"done"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"0.05"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.25"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.5"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"10"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"2.5"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_count', '{}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_sum', '{}', 0.443, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"0.25"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"120"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"14400"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"15"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"1800"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"300"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"3600"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_sessions_started_total', '{}', 3, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_sum', '{}', 0.603, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_turns_total', '{"state":"failed"}', 1, '2027-01-04 15:57:14.339+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"600"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"86400"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_count', '{}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_sum', '{}', 0.443, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"120"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"14400"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"15"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"1800"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"300"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"3600"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"600"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"86400"}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_count', '{}', 4, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Total" VALUES ('muster_turns_total', '{"state":"done"}', 3, '2027-01-04 15:57:13.329+00');
INSERT INTO public."Turn" VALUES ('t-5cf4d413005f12b3', 's-33abca2a9e941a20', 1, 'done', 'Привет, 世界 [[use:Read]][[usage:120,30,0.25]]', 'You said: Привет, 世界 [[use:Read]][[usage:120,30,0.25]]', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 15:57:12.932+00', NULL, '2027-01-04 15:57:13.069+00', '2027-01-04 15:57:13.069+00');
INSERT INTO public."Turn" VALUES ('t-c238180af6bb5720', 's-33abca2a9e941a20', 2, 'done', '[[ask:make]]', 'Approved.', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 15:57:13.099+00', NULL, '2027-01-04 15:57:13.248+00', '2027-01-04 15:57:13.851+00');
INSERT INTO public."Turn" VALUES ('t-f542a2a3fca12ef7', 's-33abca2a9e941a20', 3, 'failed', '[[fail:no luck]]', NULL, NULL, 'root', false, NULL, NULL, 'no luck', '2027-01-04 15:57:13.878+00', NULL, '2027-01-04 15:57:13.92+00', '2027-01-04 15:57:13.92+00');
INSERT INTO public."Turn" VALUES ('t-8f929a4751c98967', 's-8a2dd42e98ddc516', 1, 'done', 'Begin the work', 'You said: Begin the work', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 15:57:14.89+00', NULL, '2027-01-04 15:57:15.005+00', '2027-01-04 15:57:15.005+00');
INSERT INTO public."Turn" VALUES ('t-6452b0f67f39618b', 's-13df7380b6969223', 1, 'delivered', '[[work:3000]][[say:A late reply]]', NULL, NULL, 'root', false, NULL, NULL, NULL, '2027-01-04 15:57:22.375+00', NULL, '2027-01-04 15:57:22.485+00', NULL);
INSERT INTO public."User" VALUES ('u-0000000000000000', 'root', 'admin', '417358b4a57e189fedd4344c3103dd27a465b29d6e37d178c726fa4220c507ea', NULL, '2027-01-04 15:57:05.836+00');
INSERT INTO public."User" VALUES ('u-558dba95a23f71a4', 'member', 'member', '', NULL, '2027-01-04 15:57:11.865+00');
INSERT INTO public."Webhook" VALUES ('h-b95750416abb1dbf', 'chat', '{{SITE}}/hook', 'standard', '{session.waiting,session.limited,session.failed,session.finished,session.stopped}', 'whsec_r7CnZxfxFYZkYf1rFlaVlFf+XWP5KQpgDPaZrkhWgas=', NULL, NULL, '2027-01-04 15:57:21.718+00');
INSERT INTO public._prisma_migrations VALUES ('ce7890ed-f01c-4db0-a67f-6f7c77ed624d', '9d8d960d3e14ce05fd43484c75852a7a5f14d49fd5d3d2d96423a0578e979bef', '2027-01-04 15:57:03.174054+00', '0001_start', NULL, NULL, '2027-01-04 15:57:03.174054+00', 1);
INSERT INTO public._prisma_migrations VALUES ('6b1db291-aeb6-42e4-8a58-dd8bbba18f06', '605752c383c201f61d70fa53e00b4fb355c85ee58c27bd6f1b3abd20385717a0', '2027-01-04 15:57:03.47915+00', '0002_append_only_audit', NULL, NULL, '2027-01-04 15:57:03.47915+00', 1);
INSERT INTO public._prisma_migrations VALUES ('6cd932fe-b041-4365-be9d-5fcb1c7cd1a5', '1fa693581a2cda7ff938dd34cf068cd6c66e906ae704c645293ef8d9d8e32d87', '2027-01-04 15:57:03.489651+00', '0003_runs', NULL, NULL, '2027-01-04 15:57:03.489651+00', 1);
INSERT INTO public._prisma_migrations VALUES ('4b98c0c8-bfc9-4aa8-b8f5-058e6d95416a', '65f4a3fb0acc893bfc9570d2ab2d81a8b6409dcc2f57b1beed37f5b585613196', '2027-01-04 15:57:03.531352+00', '0004_browser_logins', NULL, NULL, '2027-01-04 15:57:03.531352+00', 1);
INSERT INTO public._prisma_migrations VALUES ('0f2607bd-990f-4114-bb37-c2964b13787b', '2057810653b11ee2f7262b97e47b7ff1c76e763c84544caff4cf7acd474908f2', '2027-01-04 15:57:03.547975+00', '0005_metrics', NULL, NULL, '2027-01-04 15:57:03.547975+00', 1);
INSERT INTO public._prisma_migrations VALUES ('3eacf130-078a-430a-9e92-f6239d3227bc', '79ea05c22d5c59baa3f1f96216c82d1e29a938f6703e41bc70449b81dde52db7', '2027-01-04 15:57:03.558982+00', '0006_notifications', NULL, NULL, '2027-01-04 15:57:03.558982+00', 1);
INSERT INTO public._prisma_migrations VALUES ('217df0c7-bcda-4cce-a906-04d9c5e78f84', 'f3d6f3ede70285e403b756b40ac2415382a46457b34fef209b0f9a614c6c03d2', '2027-01-04 15:57:03.610665+00', '0007_drives', NULL, NULL, '2027-01-04 15:57:03.610665+00', 1);
INSERT INTO public._prisma_migrations VALUES ('003827d3-366a-4a16-8d23-3d40ab5e3292', 'd80c3b13980206a34fe1e822672076e2229368c9948f82445cf5fa8890021ae4', '2027-01-04 15:57:03.690697+00', '0008_audit_by_user', NULL, NULL, '2027-01-04 15:57:03.690697+00', 1);
SELECT pg_catalog.setval('public."Audit_id_seq"', 20, true);
SELECT pg_catalog.setval('public."Call_position_seq"', 13, true);
ALTER TABLE ONLY public."Audit"
    ADD CONSTRAINT "Audit_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Binding"
    ADD CONSTRAINT "Binding_pkey" PRIMARY KEY ("userId", "clientId", key);
ALTER TABLE ONLY public."Call"
    ADD CONSTRAINT "Call_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Claim"
    ADD CONSTRAINT "Claim_pkey" PRIMARY KEY (repo, key);
ALTER TABLE ONLY public."DriveAsk"
    ADD CONSTRAINT "DriveAsk_pkey" PRIMARY KEY ("driveId", ask);
ALTER TABLE ONLY public."DriveCall"
    ADD CONSTRAINT "DriveCall_pkey" PRIMARY KEY ("driveId", seq);
ALTER TABLE ONLY public."Drive"
    ADD CONSTRAINT "Drive_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_pkey" PRIMARY KEY ("sessionId", seq);
ALTER TABLE ONLY public."Invite"
    ADD CONSTRAINT "Invite_pkey" PRIMARY KEY (hash);
ALTER TABLE ONLY public."LoginLink"
    ADD CONSTRAINT "LoginLink_pkey" PRIMARY KEY (hash);
ALTER TABLE ONLY public."Machine"
    ADD CONSTRAINT "Machine_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Outbox"
    ADD CONSTRAINT "Outbox_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Plan"
    ADD CONSTRAINT "Plan_pkey" PRIMARY KEY ("ownerId", name);
ALTER TABLE ONLY public."Project"
    ADD CONSTRAINT "Project_pkey" PRIMARY KEY (name);
ALTER TABLE ONLY public."PushKey"
    ADD CONSTRAINT "PushKey_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."PushSubscription"
    ADD CONSTRAINT "PushSubscription_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Session"
    ADD CONSTRAINT "Session_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."SetAside"
    ADD CONSTRAINT "SetAside_pkey" PRIMARY KEY ("machineId", seq);
ALTER TABLE ONLY public."Token"
    ADD CONSTRAINT "Token_pkey" PRIMARY KEY (hash);
ALTER TABLE ONLY public."Total"
    ADD CONSTRAINT "Total_pkey" PRIMARY KEY (series, labels);
ALTER TABLE ONLY public."Turn"
    ADD CONSTRAINT "Turn_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."User"
    ADD CONSTRAINT "User_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Webhook"
    ADD CONSTRAINT "Webhook_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
CREATE INDEX "Audit_action_id_idx" ON public."Audit" USING btree (action, id);
CREATE INDEX "Audit_at_idx" ON public."Audit" USING btree (at);
CREATE INDEX "Audit_sessionId_id_idx" ON public."Audit" USING btree ("sessionId", id);
CREATE INDEX "Audit_user_id_idx" ON public."Audit" USING btree (split_part(author, '/'::text, 1), id);
CREATE INDEX "Binding_sessionId_idx" ON public."Binding" USING btree ("sessionId");
CREATE INDEX "Call_answeredAt_machineId_idx" ON public."Call" USING btree ("answeredAt", "machineId");
CREATE INDEX "Claim_sessionId_idx" ON public."Claim" USING btree ("sessionId");
CREATE UNIQUE INDEX "DriveCall_driveId_key_key" ON public."DriveCall" USING btree ("driveId", key);
CREATE INDEX "Drive_createdAt_id_idx" ON public."Drive" USING btree ("createdAt", id);
CREATE INDEX "Drive_sessionId_idx" ON public."Drive" USING btree ("sessionId");
CREATE INDEX "Drive_state_machineId_createdAt_idx" ON public."Drive" USING btree (state, "machineId", "createdAt");
CREATE UNIQUE INDEX "Machine_keyHash_key" ON public."Machine" USING btree ("keyHash");
CREATE UNIQUE INDEX "Machine_name_key" ON public."Machine" USING btree (name);
CREATE INDEX "Outbox_createdAt_idx" ON public."Outbox" USING btree ("createdAt");
CREATE INDEX "Outbox_dueAt_idx" ON public."Outbox" USING btree ("dueAt");
CREATE INDEX "Outbox_notificationId_idx" ON public."Outbox" USING btree ("notificationId");
CREATE UNIQUE INDEX "Project_repo_key" ON public."Project" USING btree (repo);
CREATE UNIQUE INDEX "PushSubscription_endpoint_key" ON public."PushSubscription" USING btree (endpoint);
CREATE INDEX "PushSubscription_tokenHash_idx" ON public."PushSubscription" USING btree ("tokenHash");
CREATE INDEX "Session_activity_idx" ON public."Session" USING btree (activity);
CREATE UNIQUE INDEX "Session_agentKeyHash_key" ON public."Session" USING btree ("agentKeyHash");
CREATE INDEX "Session_createdAt_id_idx" ON public."Session" USING btree ("createdAt", id);
CREATE UNIQUE INDEX "Session_liveName_key" ON public."Session" USING btree ("liveName");
CREATE INDEX "Session_machineId_status_idx" ON public."Session" USING btree ("machineId", status);
CREATE INDEX "Session_name_createdAt_idx" ON public."Session" USING btree (name, "createdAt");
CREATE INDEX "Session_needSince_idx" ON public."Session" USING btree ("needSince");
CREATE INDEX "Session_parentId_idx" ON public."Session" USING btree ("parentId");
CREATE INDEX "Session_status_idx" ON public."Session" USING btree (status);
CREATE INDEX "Session_wakeAt_idx" ON public."Session" USING btree ("wakeAt");
CREATE INDEX "Token_parentHash_idx" ON public."Token" USING btree ("parentHash");
CREATE UNIQUE INDEX "Token_userId_name_key" ON public."Token" USING btree ("userId", name);
CREATE UNIQUE INDEX "Turn_sessionId_author_key_key" ON public."Turn" USING btree ("sessionId", author, key);
CREATE UNIQUE INDEX "Turn_sessionId_number_key" ON public."Turn" USING btree ("sessionId", number);
CREATE INDEX "Turn_sessionId_state_number_idx" ON public."Turn" USING btree ("sessionId", state, number);
CREATE INDEX "Turn_state_expiresAt_idx" ON public."Turn" USING btree (state, "expiresAt");
CREATE UNIQUE INDEX "User_name_key" ON public."User" USING btree (name);
CREATE UNIQUE INDEX "Webhook_name_key" ON public."Webhook" USING btree (name);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public."Audit" FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
ALTER TABLE ONLY public."Binding"
    ADD CONSTRAINT "Binding_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES public."Session"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Binding"
    ADD CONSTRAINT "Binding_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Call"
    ADD CONSTRAINT "Call_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES public."Machine"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."DriveAsk"
    ADD CONSTRAINT "DriveAsk_driveId_fkey" FOREIGN KEY ("driveId") REFERENCES public."Drive"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."DriveCall"
    ADD CONSTRAINT "DriveCall_driveId_fkey" FOREIGN KEY ("driveId") REFERENCES public."Drive"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Drive"
    ADD CONSTRAINT "Drive_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES public."Machine"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES public."Session"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Invite"
    ADD CONSTRAINT "Invite_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."LoginLink"
    ADD CONSTRAINT "LoginLink_tokenHash_fkey" FOREIGN KEY ("tokenHash") REFERENCES public."Token"(hash) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Machine"
    ADD CONSTRAINT "Machine_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."PushSubscription"
    ADD CONSTRAINT "PushSubscription_tokenHash_fkey" FOREIGN KEY ("tokenHash") REFERENCES public."Token"(hash) ON UPDATE SET NULL ON DELETE CASCADE;
ALTER TABLE ONLY public."Session"
    ADD CONSTRAINT "Session_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES public."Machine"(id) ON UPDATE CASCADE ON DELETE SET NULL;
ALTER TABLE ONLY public."Session"
    ADD CONSTRAINT "Session_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."SetAside"
    ADD CONSTRAINT "SetAside_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES public."Machine"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Token"
    ADD CONSTRAINT "Token_parentHash_fkey" FOREIGN KEY ("parentHash") REFERENCES public."Token"(hash) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Token"
    ADD CONSTRAINT "Token_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public."Turn"
    ADD CONSTRAINT "Turn_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES public."Session"(id) ON UPDATE CASCADE ON DELETE RESTRICT;
