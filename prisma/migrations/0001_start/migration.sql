-- CreateEnum
CREATE TYPE "Role" AS ENUM ('admin', 'member', 'viewer');

-- CreateEnum
CREATE TYPE "SessionStatus" AS ENUM ('queued', 'starting', 'idle', 'working', 'waiting', 'limited', 'unknown', 'exited', 'lost', 'ended');

-- CreateEnum
CREATE TYPE "TurnState" AS ENUM ('queued', 'dispatched', 'delivered', 'done', 'failed', 'interrupted', 'cancelled', 'unconfirmed');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "configuredHash" TEXT NOT NULL DEFAULT '',
    "removedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "name" TEXT NOT NULL,
    "repo" TEXT NOT NULL,
    "defaults" JSONB NOT NULL,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Audit" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "author" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "sessionId" TEXT,
    "detail" JSONB NOT NULL,

    CONSTRAINT "Audit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Invite" (
    "hash" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invite_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Machine" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "keyHash" TEXT NOT NULL,
    "report" JSONB,
    "reportedAt" TIMESTAMPTZ(3),
    "notices" JSONB NOT NULL DEFAULT '[]',
    "draining" BOOLEAN NOT NULL DEFAULT false,
    "placements" INTEGER NOT NULL DEFAULT 0,
    "removedAt" TIMESTAMPTZ(3),
    "leaseWorker" TEXT,
    "leaseSocket" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),
    "uplinkSeq" BIGINT NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Machine_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SetAside" (
    "machineId" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "record" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SetAside_pkey" PRIMARY KEY ("machineId","seq")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "liveName" TEXT,
    "tool" TEXT NOT NULL,
    "machineId" TEXT,
    "ownerId" TEXT NOT NULL,
    "grants" JSONB NOT NULL DEFAULT '{}',
    "status" "SessionStatus" NOT NULL,
    "detail" TEXT,
    "mode" TEXT NOT NULL DEFAULT 'unknown',
    "draft" BOOLEAN NOT NULL DEFAULT false,
    "background" TEXT,
    "choice" JSONB,
    "pane" JSONB,
    "autoFinish" BOOLEAN NOT NULL DEFAULT false,
    "modeTarget" TEXT,
    "resetsAt" TEXT,
    "screen" TEXT,
    "adopted" BOOLEAN NOT NULL DEFAULT false,
    "resumeAfterLimit" BOOLEAN NOT NULL DEFAULT false,
    "relaunches" JSONB,
    "pending" JSONB,
    "repo" TEXT,
    "parentId" TEXT,
    "agentKeyHash" TEXT,
    "keylessClient" TEXT,
    "ending" JSONB,
    "meta" JSONB NOT NULL,
    "version" INTEGER NOT NULL,
    "lastSeq" INTEGER NOT NULL DEFAULT 0,
    "lastTurn" INTEGER NOT NULL DEFAULT 0,
    "openTurns" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Turn" (
    "id" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "state" "TurnState" NOT NULL,
    "text" TEXT NOT NULL,
    "reply" TEXT,
    "replySource" TEXT,
    "author" TEXT NOT NULL,
    "command" BOOLEAN NOT NULL DEFAULT false,
    "key" TEXT,
    "held" TEXT,
    "reason" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "deliveredAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Turn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Call" (
    "id" TEXT NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "machineId" TEXT NOT NULL,
    "sessionId" TEXT,
    "turnId" TEXT,
    "tool" TEXT NOT NULL,
    "args" JSONB,
    "deadline" TIMESTAMPTZ(3),
    "outcome" JSONB,
    "enqueuedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "answeredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Call_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "sessionId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "event" JSONB NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("sessionId","seq")
);

-- CreateTable
CREATE TABLE "Binding" (
    "userId" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "boundByProvider" BOOLEAN NOT NULL,
    "boundAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Binding_pkey" PRIMARY KEY ("userId","clientId","key")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_name_key" ON "User"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Project_repo_key" ON "Project"("repo");

-- CreateIndex
CREATE INDEX "Audit_sessionId_id_idx" ON "Audit"("sessionId", "id");

-- CreateIndex
CREATE INDEX "Audit_action_id_idx" ON "Audit"("action", "id");

-- CreateIndex
CREATE INDEX "Audit_at_idx" ON "Audit"("at");

-- CreateIndex
CREATE UNIQUE INDEX "Token_userId_name_key" ON "Token"("userId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Machine_name_key" ON "Machine"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Machine_keyHash_key" ON "Machine"("keyHash");

-- CreateIndex
CREATE UNIQUE INDEX "Session_liveName_key" ON "Session"("liveName");

-- CreateIndex
CREATE UNIQUE INDEX "Session_agentKeyHash_key" ON "Session"("agentKeyHash");

-- CreateIndex
CREATE INDEX "Session_name_createdAt_idx" ON "Session"("name", "createdAt");

-- CreateIndex
CREATE INDEX "Session_createdAt_id_idx" ON "Session"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Session_status_idx" ON "Session"("status");

-- CreateIndex
CREATE INDEX "Session_machineId_status_idx" ON "Session"("machineId", "status");

-- CreateIndex
CREATE INDEX "Session_parentId_idx" ON "Session"("parentId");

-- CreateIndex
CREATE INDEX "Turn_sessionId_state_number_idx" ON "Turn"("sessionId", "state", "number");

-- CreateIndex
CREATE INDEX "Turn_state_expiresAt_idx" ON "Turn"("state", "expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Turn_sessionId_number_key" ON "Turn"("sessionId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Turn_sessionId_author_key_key" ON "Turn"("sessionId", "author", "key");

-- CreateIndex
CREATE INDEX "Call_answeredAt_machineId_idx" ON "Call"("answeredAt", "machineId");

-- CreateIndex
CREATE INDEX "Binding_sessionId_idx" ON "Binding"("sessionId");

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invite" ADD CONSTRAINT "Invite_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Machine" ADD CONSTRAINT "Machine_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SetAside" ADD CONSTRAINT "SetAside_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES "Machine"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES "Machine"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Turn" ADD CONSTRAINT "Turn_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Call" ADD CONSTRAINT "Call_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES "Machine"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Binding" ADD CONSTRAINT "Binding_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Binding" ADD CONSTRAINT "Binding_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
