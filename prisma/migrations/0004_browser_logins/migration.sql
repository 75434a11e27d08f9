-- AlterTable
ALTER TABLE "Token" ADD COLUMN     "expiresAt" TIMESTAMPTZ(3),
ADD COLUMN     "parentHash" TEXT;

-- CreateTable
CREATE TABLE "LoginLink" (
    "hash" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "LoginLink_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "Token_parentHash_idx" ON "Token"("parentHash");

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_parentHash_fkey" FOREIGN KEY ("parentHash") REFERENCES "Token"("hash") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LoginLink" ADD CONSTRAINT "LoginLink_tokenHash_fkey" FOREIGN KEY ("tokenHash") REFERENCES "Token"("hash") ON DELETE CASCADE ON UPDATE CASCADE;
