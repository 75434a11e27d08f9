-- CreateEnum
CREATE TYPE "DriveState" AS ENUM ('queued', 'running', 'ended');

-- CreateTable
CREATE TABLE "Drive" (
    "id" TEXT NOT NULL,
    "machineId" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "sessionId" TEXT,
    "starterId" TEXT,
    "driverId" TEXT,
    "goal" TEXT NOT NULL,
    "spec" TEXT NOT NULL,
    "appKey" TEXT,
    "appUrl" TEXT,
    "wantsTab" BOOLEAN NOT NULL,
    "record" BOOLEAN NOT NULL,
    "state" "DriveState" NOT NULL,
    "takesCalls" BOOLEAN NOT NULL,
    "closure" JSONB,
    "lastAsk" INTEGER NOT NULL,
    "applied" JSONB,
    "ignored" JSONB NOT NULL,
    "result" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Drive_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DriveCall" (
    "driveId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "step" TEXT NOT NULL,
    "outcome" TEXT,
    "key" TEXT,
    "enqueuedAt" TIMESTAMPTZ(3),

    CONSTRAINT "DriveCall_pkey" PRIMARY KEY ("driveId","seq")
);

-- CreateTable
CREATE TABLE "DriveAsk" (
    "driveId" TEXT NOT NULL,
    "ask" INTEGER NOT NULL,
    "reply" JSONB NOT NULL,

    CONSTRAINT "DriveAsk_pkey" PRIMARY KEY ("driveId","ask")
);

-- CreateTable
CREATE TABLE "Plan" (
    "ownerId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("ownerId","name")
);

-- CreateIndex
CREATE INDEX "Drive_state_machineId_createdAt_idx" ON "Drive"("state", "machineId", "createdAt");

-- CreateIndex
CREATE INDEX "Drive_createdAt_id_idx" ON "Drive"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Drive_sessionId_idx" ON "Drive"("sessionId");

-- CreateIndex
CREATE UNIQUE INDEX "DriveCall_driveId_key_key" ON "DriveCall"("driveId", "key");

-- AddForeignKey
ALTER TABLE "Drive" ADD CONSTRAINT "Drive_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES "Machine"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DriveCall" ADD CONSTRAINT "DriveCall_driveId_fkey" FOREIGN KEY ("driveId") REFERENCES "Drive"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DriveAsk" ADD CONSTRAINT "DriveAsk_driveId_fkey" FOREIGN KEY ("driveId") REFERENCES "Drive"("id") ON DELETE CASCADE ON UPDATE CASCADE;
