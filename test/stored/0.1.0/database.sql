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
INSERT INTO public."Audit" VALUES (1, '2027-01-04 16:28:43.532+00', 'root', 'invite', NULL, '{"owner": "root"}');
INSERT INTO public."Audit" VALUES (2, '2027-01-04 16:28:44.459+00', 'root', 'join', NULL, '{"machine": "main"}');
INSERT INTO public."Audit" VALUES (3, '2027-01-04 16:28:44.69+00', 'root', 'user-add', NULL, '{"role": "member", "user": "member"}');
INSERT INTO public."Audit" VALUES (4, '2027-01-04 16:28:44.7+00', 'root', 'token-add', NULL, '{"user": "root", "token": "ci"}');
INSERT INTO public."Audit" VALUES (5, '2027-01-04 16:28:44.725+00', 'root', 'project-set', NULL, '{"name": "app", "repo": "{{DIR}}/work/app", "tool": "demo", "labels": {}}');
INSERT INTO public."Audit" VALUES (6, '2027-01-04 16:28:44.799+00', 'root', 'start', 's-a6434edd11afabf1', '{"dir": "{{DIR}}/work", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (7, '2027-01-04 16:28:44.799+00', 'root', 'rules', 's-a6434edd11afabf1', '{"deny": [], "allow": ["make"]}');
INSERT INTO public."Audit" VALUES (8, '2027-01-04 16:28:44.937+00', 'root', 'prompt', 's-a6434edd11afabf1', '{"text": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "turnId": "t-008cc5c4014a3c39"}');
INSERT INTO public."Audit" VALUES (9, '2027-01-04 16:28:44.981+00', 'root', 'prompt', 's-a6434edd11afabf1', '{"text": "[[ask:make]]", "turnId": "t-449ef38263c8bb56"}');
INSERT INTO public."Audit" VALUES (10, '2027-01-04 16:28:45.604+00', '(rule)', 'answer', 's-a6434edd11afabf1', '{"id": "d-503a0b6382957a23", "body": "$ make", "rule": "allow make", "label": "Yes", "title": "Do you want to proceed?", "picked": "1"}');
INSERT INTO public."Audit" VALUES (11, '2027-01-04 16:28:45.619+00', 'root', 'prompt', 's-a6434edd11afabf1', '{"text": "[[fail:no luck]]", "turnId": "t-232eefb5896c8aa3"}');
INSERT INTO public."Audit" VALUES (12, '2027-01-04 16:28:45.649+00', 'root', 'grant', 's-a6434edd11afabf1', '{"user": "member", "level": "view"}');
INSERT INTO public."Audit" VALUES (13, '2027-01-04 16:28:45.659+00', 'root', 'finish', 's-a6434edd11afabf1', '{}');
INSERT INTO public."Audit" VALUES (14, '2027-01-04 16:28:45.728+00', 'root', 'start', 's-cbe7e79f5c1bd25e', '{"dir": "{{DIR}}/work/app", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (15, '2027-01-04 16:28:45.848+00', 'root', 'prompt', 's-cbe7e79f5c1bd25e', '{"text": "Begin the work", "turnId": "t-cbd7bf787e9316a2"}');
INSERT INTO public."Audit" VALUES (16, '2027-01-04 16:28:45.887+00', 'root', 'plan-save', NULL, '{"plan": "opens"}');
INSERT INTO public."Audit" VALUES (17, '2027-01-04 16:28:45.977+00', 'root', 'drive', NULL, '{"goal": "The shop opens", "drive": "v-aa232d38ffd02d8c", "machine": "main", "confirmDangerous": true}');
INSERT INTO public."Audit" VALUES (18, '2027-01-04 16:28:47.448+00', 'root', 'webhook-add', NULL, '{"name": "chat", "types": ["session.waiting", "session.limited", "session.failed", "session.finished", "session.stopped"], "format": "standard", "origin": "{{SITE}}"}');
INSERT INTO public."Audit" VALUES (19, '2027-01-04 16:28:47.475+00', 'root', 'start', 's-e021c1c5cafa7427', '{"dir": "{{DIR}}/work", "env": [], "args": [], "tool": "demo"}');
INSERT INTO public."Audit" VALUES (20, '2027-01-04 16:28:47.606+00', 'root', 'prompt', 's-e021c1c5cafa7427', '{"text": "[[work:3000]][[say:A late reply]]", "turnId": "t-f56493d14422bf12"}');
INSERT INTO public."Call" VALUES ('c-4043c900f71566d2', 2, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%1", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": null, "workspace": "{{DIR}}/work", "agentKeyHash": "3fbf67b38d71f4de11703d27a1d6c8391399ffaf50e84496073a654322e0d658", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}}', '2027-01-04 16:28:44.799+00', '2027-01-04 16:28:44.838+00');
INSERT INTO public."Call" VALUES ('c-f3232e80e2814790', 3, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', 't-008cc5c4014a3c39', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 16:28:44.937+00', '2027-01-04 16:28:44.974+00');
INSERT INTO public."Call" VALUES ('c-5912e35ac5d6681c', 4, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', 't-449ef38263c8bb56', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 16:28:44.981+00', '2027-01-04 16:28:45.005+00');
INSERT INTO public."Call" VALUES ('c-944b381e3a5e638d', 5, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', NULL, 'pane.answer', NULL, NULL, '{"ok": true, "result": {}}', '2027-01-04 16:28:45.005+00', '2027-01-04 16:28:45.612+00');
INSERT INTO public."Call" VALUES ('c-b9dc7974838b6cfb', 6, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', 't-232eefb5896c8aa3', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 16:28:45.619+00', '2027-01-04 16:28:45.655+00');
INSERT INTO public."Call" VALUES ('c-68fd2701506310ee', 7, 'm-a25a60b828df33e6', 's-a6434edd11afabf1', NULL, 'pane.stop', NULL, NULL, '{"ok": true, "result": {"ok": true}}', '2027-01-04 16:28:45.659+00', '2027-01-04 16:28:45.685+00');
INSERT INTO public."Call" VALUES ('c-b7fe025ba2f7e972', 9, 'm-a25a60b828df33e6', 's-cbe7e79f5c1bd25e', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%2", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": "muster-s-cbe7e79f5c1bd25e", "worktree": {"repo": null, "settings": {"ci": true, "deny": [], "allow": [], "fixCi": false, "plans": [], "handoff": "none", "followUp": false, "cloudPrefix": "claude/", "dangerWords": [], "minCoverage": 0, "checkRetries": 2, "timeoutMinutes": 30}}, "workspace": "{{DIR}}/main/worker/worktrees/app-f66274c047a9/s-cbe7e79f5c1bd25e", "agentKeyHash": "0a0c776962a924a53cc0b32c118b9578eee47006992a458cd4fc7f43e436582e", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```\n\nWord the pull request. The first line is its title, of at most 100 characters:\n```open-pr\nFix the login redirect\nWhat changed, and why.\n```\n\nSay that the work is complete and checked. Say it again in any later turn, or it no longer holds:\n```ready-for-merge\n```\n\nYou are in a git worktree and on a branch that were made for this session. Stay on that branch. Do not push or open a pull request unless you are asked to. List work that remains in TODO_<session name>.agent.md: an open entry there withholds a merge."}}', '2027-01-04 16:28:45.728+00', '2027-01-04 16:28:45.796+00');
INSERT INTO public."Call" VALUES ('c-ebfd75253cd6f26e', 10, 'm-a25a60b828df33e6', 's-cbe7e79f5c1bd25e', 't-cbd7bf787e9316a2', 'pane.send', NULL, NULL, '{"ok": true, "result": {"held": null}}', '2027-01-04 16:28:45.848+00', '2027-01-04 16:28:45.872+00');
INSERT INTO public."Call" VALUES ('c-8ee7ea4f3c111362', 12, 'm-a25a60b828df33e6', 's-e021c1c5cafa7427', NULL, 'pane.start', NULL, NULL, '{"ok": true, "result": {"fake": true, "pane": {"id": "%3", "socket": "{{DIR}}/main/worker/tmux.sock"}, "branch": null, "workspace": "{{DIR}}/work", "agentKeyHash": "cd420e5c76493e017f4531cd4b9d0029880ba3b90c920b4f2e82f3cee53a9a56", "systemPrompt": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}}', '2027-01-04 16:28:47.475+00', '2027-01-04 16:28:47.509+00');
INSERT INTO public."Call" VALUES ('c-f0f1c68126d20821', 13, 'm-a25a60b828df33e6', 's-e021c1c5cafa7427', 't-f56493d14422bf12', 'pane.send', '{"text": "[[work:3000]][[say:A late reply]]", "turnId": "t-f56493d14422bf12", "command": false, "sessionId": "s-e021c1c5cafa7427"}', NULL, NULL, '2027-01-04 16:28:47.606+00', NULL);
INSERT INTO public."Drive" VALUES ('v-aa232d38ffd02d8c', 'm-a25a60b828df33e6', 'u-0000000000000000', 'root', NULL, NULL, NULL, 'The shop opens', '{}', NULL, NULL, false, false, 'ended', false, NULL, 2, '{"hud": "shown", "url": "{{SITE}}/", "mode": "local", "target": "headless"}', '[]', '{"ok": true, "url": "{{SITE}}/", "filmed": false, "applied": {"hud": "shown", "url": "{{SITE}}/", "mode": "local", "target": "headless"}, "ignored": [], "summary": "1 check held.", "verdict": "yes"}', '2027-01-04 16:28:45.966+00', '2027-01-04 16:28:47.409+00');
INSERT INTO public."DriveAsk" VALUES ('v-aa232d38ffd02d8c', 1, '{"done": false, "calls": []}');
INSERT INTO public."DriveAsk" VALUES ('v-aa232d38ffd02d8c', 2, '{"done": false, "calls": []}');
INSERT INTO public."DriveCall" VALUES ('v-aa232d38ffd02d8c', 0, '{"tool":"browser.assert","args":{"that":{"text":{"target":{"role":"heading"},"equals":"Shop"}}}}', '{"ok":true,"result":{"seen":"\"Shop\""},"ms":117}', NULL, NULL);
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 1, '2027-01-04 16:28:44.797+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 2, '2027-01-04 16:28:44.797+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 3, '2027-01-04 16:28:44.834+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/work"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 4, '2027-01-04 16:28:44.834+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 5, '2027-01-04 16:28:44.879+00', '{"kind": "session-update", "sessionId": "demo-9260-1799080124870"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 6, '2027-01-04 16:28:44.929+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 7, '2027-01-04 16:28:44.929+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 8, '2027-01-04 16:28:44.936+00', '{"kind": "intent", "text": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 9, '2027-01-04 16:28:44.936+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-008cc5c4014a3c39"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 10, '2027-01-04 16:28:44.936+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-008cc5c4014a3c39"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 11, '2027-01-04 16:28:44.966+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 12, '2027-01-04 16:28:44.973+00', '{"kind": "driver", "event": {"type": "start", "prompt": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "turnId": "t-008cc5c4014a3c39"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 13, '2027-01-04 16:28:44.973+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-008cc5c4014a3c39"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 14, '2027-01-04 16:28:44.973+00', '{"kind": "driver", "event": {"type": "action", "label": "Read"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 15, '2027-01-04 16:28:44.973+00', '{"kind": "usage", "turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 16, '2027-01-04 16:28:44.973+00', '{"kind": "driver", "event": {"text": "You said: Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "type": "result", "turnId": "t-008cc5c4014a3c39"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 17, '2027-01-04 16:28:44.973+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-008cc5c4014a3c39"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 18, '2027-01-04 16:28:44.973+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 19, '2027-01-04 16:28:44.973+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 20, '2027-01-04 16:28:44.98+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-449ef38263c8bb56"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 21, '2027-01-04 16:28:44.98+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-449ef38263c8bb56"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 22, '2027-01-04 16:28:44.992+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 23, '2027-01-04 16:28:45.003+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[ask:make]]", "turnId": "t-449ef38263c8bb56"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 24, '2027-01-04 16:28:45.003+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-449ef38263c8bb56"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 25, '2027-01-04 16:28:45.003+00', '{"kind": "status", "mode": "unknown", "status": "waiting"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 26, '2027-01-04 16:28:45.003+00', '{"id": "d-503a0b6382957a23", "body": "$ make", "kind": "choice", "title": "Do you want to proceed?", "options": [{"id": "1", "label": "Yes"}, {"id": "2", "label": "No"}], "permission": {"deny": "2", "allow": "1", "command": "make"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 27, '2027-01-04 16:28:45.603+00', '{"id": "d-503a0b6382957a23", "body": "$ make", "kind": "answer", "rule": "allow make", "label": "Yes", "title": "Do you want to proceed?", "author": "(rule)", "picked": "1"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 28, '2027-01-04 16:28:45.611+00', '{"kind": "driver", "event": {"text": "Approved.", "type": "result", "turnId": "t-449ef38263c8bb56"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 29, '2027-01-04 16:28:45.611+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-449ef38263c8bb56"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 30, '2027-01-04 16:28:45.611+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 31, '2027-01-04 16:28:45.611+00', '{"id": "d-503a0b6382957a23", "kind": "choice-withdrawn"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 32, '2027-01-04 16:28:45.611+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 33, '2027-01-04 16:28:45.611+00', '{"by": "rule", "id": "d-503a0b6382957a23", "kind": "choice-resolved", "label": "Yes", "author": "(rule)", "picked": "1"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 34, '2027-01-04 16:28:45.618+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-232eefb5896c8aa3"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 35, '2027-01-04 16:28:45.618+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-232eefb5896c8aa3"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 36, '2027-01-04 16:28:45.634+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[fail:no luck]]", "turnId": "t-232eefb5896c8aa3"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 37, '2027-01-04 16:28:45.634+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-232eefb5896c8aa3"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 38, '2027-01-04 16:28:45.634+00', '{"kind": "driver", "event": {"type": "error", "turnId": "t-232eefb5896c8aa3", "message": "no luck"}}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 39, '2027-01-04 16:28:45.634+00', '{"kind": "turn", "state": "failed", "author": "root", "reason": "no luck", "turnId": "t-232eefb5896c8aa3"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 40, '2027-01-04 16:28:45.634+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 41, '2027-01-04 16:28:45.648+00', '{"kind": "log", "message": "root set the access of member to view"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 42, '2027-01-04 16:28:45.651+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 43, '2027-01-04 16:28:45.651+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 44, '2027-01-04 16:28:45.683+00', '{"kind": "handoff", "reason": "not-armed", "outcome": "skipped"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 45, '2027-01-04 16:28:45.683+00', '{"kind": "status", "mode": "unknown", "status": "ended"}');
INSERT INTO public."Event" VALUES ('s-a6434edd11afabf1', 46, '2027-01-04 16:28:45.683+00', '{"ok": true, "kind": "end"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 1, '2027-01-04 16:28:45.727+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 2, '2027-01-04 16:28:45.727+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 3, '2027-01-04 16:28:45.793+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/main/worker/worktrees/app-f66274c047a9/s-cbe7e79f5c1bd25e"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 4, '2027-01-04 16:28:45.793+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```\n\nWord the pull request. The first line is its title, of at most 100 characters:\n```open-pr\nFix the login redirect\nWhat changed, and why.\n```\n\nSay that the work is complete and checked. Say it again in any later turn, or it no longer holds:\n```ready-for-merge\n```\n\nYou are in a git worktree and on a branch that were made for this session. Stay on that branch. Do not push or open a pull request unless you are asked to. List work that remains in TODO_<session name>.agent.md: an open entry there withholds a merge."}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 5, '2027-01-04 16:28:45.793+00', '{"kind": "branch", "branch": "muster-s-cbe7e79f5c1bd25e"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 6, '2027-01-04 16:28:45.838+00', '{"kind": "session-update", "sessionId": "demo-9298-1799080125834"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 7, '2027-01-04 16:28:45.842+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 8, '2027-01-04 16:28:45.842+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 9, '2027-01-04 16:28:45.847+00', '{"kind": "intent", "text": "Begin the work"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 10, '2027-01-04 16:28:45.847+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-cbd7bf787e9316a2"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 11, '2027-01-04 16:28:45.847+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-cbd7bf787e9316a2"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 12, '2027-01-04 16:28:45.866+00', '{"kind": "status", "mode": "manual", "status": "working"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 13, '2027-01-04 16:28:45.871+00', '{"kind": "driver", "event": {"type": "start", "prompt": "Begin the work", "turnId": "t-cbd7bf787e9316a2"}}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 14, '2027-01-04 16:28:45.871+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-cbd7bf787e9316a2"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 15, '2027-01-04 16:28:45.871+00', '{"kind": "driver", "event": {"text": "You said: Begin the work", "type": "result", "turnId": "t-cbd7bf787e9316a2"}}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 16, '2027-01-04 16:28:45.871+00', '{"kind": "turn", "state": "done", "author": "root", "turnId": "t-cbd7bf787e9316a2"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 17, '2027-01-04 16:28:45.871+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-cbe7e79f5c1bd25e', 18, '2027-01-04 16:28:45.871+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 1, '2027-01-04 16:28:47.474+00', '{"pr": false, "kind": "handoff-armed", "push": false, "merge": false}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 2, '2027-01-04 16:28:47.474+00', '{"kind": "status", "mode": "unknown", "status": "starting"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 3, '2027-01-04 16:28:47.504+00', '{"fake": true, "kind": "session", "driver": "demo", "workspace": "{{DIR}}/work"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 4, '2027-01-04 16:28:47.504+00', '{"kind": "system-prompt", "text": "# Muster\n\nYou are running under Muster. People follow this session from a timeline, and may not be watching your terminal.\n\nTo tell Muster something, put a fenced block in the final message of your turn, at the start of a line, with one of the tags below. A tag does nothing inside another code block.\n\nName the session once you know what it is about:\n```set-session-name\nfix-login-redirect\n```\n\nAsk a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \"multi\": true for a checklist, \"file\" for a markdown file to approve, and \"stop\": true on an option that ends the session:\n```await-choices\n{\"title\": \"Which database?\", \"options\": [{\"label\": \"Postgres\", \"detail\": \"Already deployed\"}, {\"label\": \"SQLite\"}], \"recommended\": \"Postgres\"}\n```\n\nShow a plan or a report without waiting. The same heading replaces the earlier one:\n```show-markdown\n# Plan\n1. The first step\n```\n\nReport something that only the user can fix. The first line is the headline:\n```error\nThe staging token has expired\nRenew it, then ask me to go on.\n```"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 5, '2027-01-04 16:28:47.547+00', '{"kind": "session-update", "sessionId": "demo-9458-1799080127544"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 6, '2027-01-04 16:28:47.601+00', '{"kind": "status", "mode": "manual", "status": "idle"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 7, '2027-01-04 16:28:47.601+00', '{"kind": "settled"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 8, '2027-01-04 16:28:47.605+00', '{"kind": "intent", "text": "[[work:3000]][[say:A late reply]]"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 9, '2027-01-04 16:28:47.605+00', '{"kind": "turn", "state": "queued", "author": "root", "turnId": "t-f56493d14422bf12"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 10, '2027-01-04 16:28:47.605+00', '{"kind": "turn", "state": "dispatched", "author": "root", "turnId": "t-f56493d14422bf12"}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 11, '2027-01-04 16:28:47.631+00', '{"kind": "driver", "event": {"type": "start", "prompt": "[[work:3000]][[say:A late reply]]", "turnId": "t-f56493d14422bf12"}}');
INSERT INTO public."Event" VALUES ('s-e021c1c5cafa7427', 12, '2027-01-04 16:28:47.631+00', '{"kind": "turn", "state": "delivered", "author": "root", "turnId": "t-f56493d14422bf12"}');
INSERT INTO public."Machine" VALUES ('m-a25a60b828df33e6', 'main', 'u-0000000000000000', 'b1ada8d4ad85403607dc50a7515a77ff7faadcc89782e4b8be48fe8631b4eb27', '{"apps": [{"key": "22d6e9bd6f956166", "url": "{{SITE}}", "gaps": [], "name": "127.0.0.1:44823", "stack": [], "adapters": [], "channels": ["ui", "net", "log"], "notApplicable": []}], "load": 0.505, "roots": ["{{DIR}}/work"], "tools": [{"id": "claude", "version": null, "installed": false}, {"id": "codex", "version": null, "installed": false}, {"id": "gemini", "version": null, "installed": false}, {"id": "qwen", "version": null, "installed": false}, {"id": "copilot", "version": null, "installed": false}, {"id": "opencode", "version": null, "installed": false}, {"id": "command-code", "version": null, "installed": false}, {"id": "antigravity", "version": null, "installed": false}, {"id": "vibe-local", "version": null, "installed": false}, {"id": "demo", "version": "0.1.0", "installed": true}], "faults": [], "labels": {"os": "any"}, "shared": false, "backlog": 0, "machine": {"id": "m-a25a60b828df33e6", "name": "main"}, "version": "0.1.0", "capacity": null, "protocol": 1, "unsynced": [{"root": "~/main/worker", "runs": 1, "linked": true}], "devServers": [], "unreachable": [], "capabilities": ["tool-session", "drive-spec", "hud", "frames", "target:headless"]}', '2027-01-04 16:28:47.415+00', '[]', false, 3, NULL, 'w-c06cc22b23cff16c', '516069c3-1c3b-486e-a982-1bde3a741762', '2027-01-04 16:28:51.186+00', 1799080124485042, '2027-01-04 16:28:44.444+00');
INSERT INTO public."Plan" VALUES ('u-0000000000000000', 'opens', NULL, '{"name":"The shop opens","steps":[{"tool":"browser.assert","args":{"that":{"text":{"target":{"role":"heading"},"equals":"Shop"}}}}]}', '2027-01-04 16:28:45.886+00');
INSERT INTO public."Project" VALUES ('app', '{{DIR}}/work/app', '{"tool": "demo", "labels": {}}');
INSERT INTO public."Session" VALUES ('s-cbe7e79f5c1bd25e', 'unsaved', 'unsaved', 'demo', 'm-a25a60b828df33e6', 'u-0000000000000000', '{}', 'idle', NULL, 'manual', false, NULL, NULL, '{"id": "%2", "socket": "{{DIR}}/main/worker/tmux.sock"}', false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, '0a0c776962a924a53cc0b32c118b9578eee47006992a458cd4fc7f43e436582e', NULL, NULL, '{"fake": true, "branch": "muster-s-cbe7e79f5c1bd25e", "driver": "demo", "intent": "Begin the work", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "running", "settledAt": "2027-01-04T16:28:45.871Z", "updatedAt": "2027-01-04T16:28:45.871Z", "workspace": "{{DIR}}/main/worker/worktrees/app-f66274c047a9/s-cbe7e79f5c1bd25e", "turnsBegun": 1, "agentSessionId": "demo-9298-1799080125834"}', 8, 18, 1, 0, '2027-01-04 16:28:45.727+00', NULL, NULL, NULL, '{"asked": {"worktree": true}, "worktree": {"repo": null, "settings": {"ci": true, "deny": [], "allow": [], "fixCi": false, "plans": [], "handoff": "none", "followUp": false, "cloudPrefix": "claude/", "dangerWords": [], "minCoverage": 0, "checkRetries": 2, "timeoutMinutes": 30}}, "allowance": {"since": 1799080125793, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}}', NULL);
INSERT INTO public."Session" VALUES ('s-a6434edd11afabf1', 'finished', NULL, 'demo', 'm-a25a60b828df33e6', 'u-0000000000000000', '{"u-fcb3aea8bd37e905": "view"}', 'ended', NULL, 'unknown', false, NULL, NULL, NULL, false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"fake": true, "usage": {"turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}, "driver": "demo", "intent": "Привет, 世界 [[use:Read]][[usage:120,30,0.25]]", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "done", "trouble": "a turn ended as failed: no luck", "updatedAt": "2027-01-04T16:28:45.683Z", "workspace": "{{DIR}}/work", "turnsBegun": 3, "handoffResult": {"reason": "not-armed", "outcome": "skipped"}, "agentSessionId": "demo-9260-1799080124870"}', 19, 46, 3, 0, '2027-01-04 16:28:44.796+00', NULL, NULL, NULL, '{"rules": {"deny": [], "allow": ["make"]}, "usage": {"tool": {"kind": "usage", "turns": 1, "costUsd": 0.25, "inputTokens": 120, "outputTokens": 30, "cacheReadTokens": 0, "cacheCreationTokens": 0}}, "allowance": {"since": 1799080124834, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}, "toldTrouble": "a turn ended as failed: no luck"}', NULL);
INSERT INTO public."Session" VALUES ('s-e021c1c5cafa7427', 'spooled', 'spooled', 'demo', 'm-a25a60b828df33e6', 'u-0000000000000000', '{}', 'idle', NULL, 'manual', false, NULL, NULL, '{"id": "%3", "socket": "{{DIR}}/main/worker/tmux.sock"}', false, NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, 'cd420e5c76493e017f4531cd4b9d0029880ba3b90c920b4f2e82f3cee53a9a56', NULL, NULL, '{"fake": true, "driver": "demo", "intent": "[[work:3000]][[say:A late reply]]", "handoff": {"pr": false, "push": false, "merge": false}, "outcome": "running", "updatedAt": "2027-01-04T16:28:47.631Z", "workspace": "{{DIR}}/work", "turnsBegun": 1, "agentSessionId": "demo-9458-1799080127544"}', 7, 12, 1, 1, '2027-01-04 16:28:47.474+00', NULL, NULL, NULL, '{"allowance": {"since": 1799080127504, "turns": 0, "usage": {"turns": 0, "inputTokens": 0, "outputTokens": 0, "cacheReadTokens": 0, "cacheCreationTokens": 0}}}', NULL);
INSERT INTO public."Token" VALUES ('d58a4d81c8af0daa36d4fc2b22ed83c5526c5ffdef61de0279f535409ae0e23e', 'first', 'u-0000000000000000', '2027-01-04 16:28:43.459+00', NULL, NULL);
INSERT INTO public."Token" VALUES ('40992156096a94f72368962845bbef4faa65379c6f3211e8bebb14e6d4ee7ddb', 'first', 'u-fcb3aea8bd37e905', '2027-01-04 16:28:44.687+00', NULL, NULL);
INSERT INTO public."Token" VALUES ('8c46d9b1b69f845e686c40ac4ef78f85a13250a4082057fbf8e2eeb2bf0ff3a7', 'ci', 'u-0000000000000000', '2027-01-04 16:28:44.7+00', NULL, NULL);
INSERT INTO public."Total" VALUES ('muster_cost_usd_total', '{"tool":"demo"}', 0.25, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_tokens_total', '{"kind":"input","tool":"demo"}', 120, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_tokens_total', '{"kind":"output","tool":"demo"}', 30, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.025"}', 3, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.05"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.1"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.25"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"0.5"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"10"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"2.5"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_count', '{}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_delivery_seconds_sum', '{}', 0.1, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_handoffs_total', '{"outcome":"skipped","reason":"not-armed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"+Inf","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"1","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"120","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"14400","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"15","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"1800","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"30","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"300","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"3600","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"5","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"60","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"600","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_bucket', '{"le":"86400","need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_count', '{"need":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_need_wait_seconds_sum', '{"need":"failed"}', 0.024, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_sessions_ended_total', '{"outcome":"done"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_sessions_started_total', '{}', 2, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"0.05"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"0.25"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"120"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"14400"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"15"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"1800"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"300"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"3600"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"600"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_bucket', '{"le":"86400"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_count', '{}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_wait_seconds_sum', '{}', 0.1, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"+Inf"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"1"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"120"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"14400"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"15"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"1800"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"30"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"300"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"3600"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"5"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"60"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"600"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_bucket', '{"le":"86400"}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_count', '{}', 4, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turn_work_seconds_sum', '{}', 0.608, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Total" VALUES ('muster_turns_total', '{"state":"done"}', 3, '2027-01-04 16:28:45.12+00');
INSERT INTO public."Total" VALUES ('muster_turns_total', '{"state":"failed"}', 1, '2027-01-04 16:28:46.119+00');
INSERT INTO public."Turn" VALUES ('t-008cc5c4014a3c39', 's-a6434edd11afabf1', 1, 'done', 'Привет, 世界 [[use:Read]][[usage:120,30,0.25]]', 'You said: Привет, 世界 [[use:Read]][[usage:120,30,0.25]]', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 16:28:44.936+00', NULL, '2027-01-04 16:28:44.973+00', '2027-01-04 16:28:44.973+00');
INSERT INTO public."Turn" VALUES ('t-449ef38263c8bb56', 's-a6434edd11afabf1', 2, 'done', '[[ask:make]]', 'Approved.', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 16:28:44.98+00', NULL, '2027-01-04 16:28:45.003+00', '2027-01-04 16:28:45.611+00');
INSERT INTO public."Turn" VALUES ('t-232eefb5896c8aa3', 's-a6434edd11afabf1', 3, 'failed', '[[fail:no luck]]', NULL, NULL, 'root', false, NULL, NULL, 'no luck', '2027-01-04 16:28:45.618+00', NULL, '2027-01-04 16:28:45.634+00', '2027-01-04 16:28:45.634+00');
INSERT INTO public."Turn" VALUES ('t-cbd7bf787e9316a2', 's-cbe7e79f5c1bd25e', 1, 'done', 'Begin the work', 'You said: Begin the work', 'channel', 'root', false, NULL, NULL, NULL, '2027-01-04 16:28:45.847+00', NULL, '2027-01-04 16:28:45.871+00', '2027-01-04 16:28:45.871+00');
INSERT INTO public."Turn" VALUES ('t-f56493d14422bf12', 's-e021c1c5cafa7427', 1, 'delivered', '[[work:3000]][[say:A late reply]]', NULL, NULL, 'root', false, NULL, NULL, NULL, '2027-01-04 16:28:47.605+00', NULL, '2027-01-04 16:28:47.631+00', NULL);
INSERT INTO public."User" VALUES ('u-0000000000000000', 'root', 'admin', 'd58a4d81c8af0daa36d4fc2b22ed83c5526c5ffdef61de0279f535409ae0e23e', NULL, '2027-01-04 16:28:43.424+00');
INSERT INTO public."User" VALUES ('u-fcb3aea8bd37e905', 'member', 'member', '', NULL, '2027-01-04 16:28:44.687+00');
INSERT INTO public."Webhook" VALUES ('h-1aa42e72d53988b7', 'chat', '{{SITE}}/hook', 'standard', '{session.waiting,session.limited,session.failed,session.finished,session.stopped}', 'whsec_B1x/y/dttLu4Yr/Bm/5lDIjgz0Rzl7qdfG9nOGOBuk8=', NULL, NULL, '2027-01-04 16:28:47.446+00');
INSERT INTO public._prisma_migrations VALUES ('672d0104-0bb2-41e8-9586-b93fe23ba3c0', '9d8d960d3e14ce05fd43484c75852a7a5f14d49fd5d3d2d96423a0578e979bef', '2027-01-04 16:28:42.909188+00', '0001_start', NULL, NULL, '2027-01-04 16:28:42.909188+00', 1);
INSERT INTO public._prisma_migrations VALUES ('07b3aadc-bf47-426e-acf6-3884f472b171', '605752c383c201f61d70fa53e00b4fb355c85ee58c27bd6f1b3abd20385717a0', '2027-01-04 16:28:42.961334+00', '0002_append_only_audit', NULL, NULL, '2027-01-04 16:28:42.961334+00', 1);
INSERT INTO public._prisma_migrations VALUES ('c7fa0f0b-6216-4c80-82d7-cd952a747bb5', 'cd05eefb92ac1e879a83dafa750f0e476f1b582ca257c5a3f6892f23821956ea', '2027-01-04 16:28:42.963911+00', '0003_runs', NULL, NULL, '2027-01-04 16:28:42.963911+00', 1);
INSERT INTO public._prisma_migrations VALUES ('59528ea9-cddf-43d2-9f92-4758c2a5f78b', '65f4a3fb0acc893bfc9570d2ab2d81a8b6409dcc2f57b1beed37f5b585613196', '2027-01-04 16:28:42.969747+00', '0004_browser_logins', NULL, NULL, '2027-01-04 16:28:42.969747+00', 1);
INSERT INTO public._prisma_migrations VALUES ('729db78e-1b7b-4f19-9668-ef0c2fe961c5', '2057810653b11ee2f7262b97e47b7ff1c76e763c84544caff4cf7acd474908f2', '2027-01-04 16:28:42.974719+00', '0005_metrics', NULL, NULL, '2027-01-04 16:28:42.974719+00', 1);
INSERT INTO public._prisma_migrations VALUES ('efbde400-fce1-4c43-bb6f-e44ec646cad9', '79ea05c22d5c59baa3f1f96216c82d1e29a938f6703e41bc70449b81dde52db7', '2027-01-04 16:28:42.977716+00', '0006_notifications', NULL, NULL, '2027-01-04 16:28:42.977716+00', 1);
INSERT INTO public._prisma_migrations VALUES ('7f53369f-b951-40a7-988f-2e02d2149f26', 'f3d6f3ede70285e403b756b40ac2415382a46457b34fef209b0f9a614c6c03d2', '2027-01-04 16:28:42.991779+00', '0007_drives', NULL, NULL, '2027-01-04 16:28:42.991779+00', 1);
INSERT INTO public._prisma_migrations VALUES ('aa2c6446-cd50-4ae9-812b-62827046cbb0', 'd80c3b13980206a34fe1e822672076e2229368c9948f82445cf5fa8890021ae4', '2027-01-04 16:28:43.005696+00', '0008_audit_by_user', NULL, NULL, '2027-01-04 16:28:43.005696+00', 1);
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
