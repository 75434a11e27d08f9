-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "activity" TEXT,
ADD COLUMN     "need" TEXT,
ADD COLUMN     "needSince" TIMESTAMPTZ(3),
ADD COLUMN     "run" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "wakeAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "Claim" (
    "repo" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("repo","key")
);

-- CreateIndex
CREATE INDEX "Claim_sessionId_idx" ON "Claim"("sessionId");

-- CreateIndex
CREATE INDEX "Session_wakeAt_idx" ON "Session"("wakeAt");

-- CreateIndex
CREATE INDEX "Session_needSince_idx" ON "Session"("needSince");
