-- CreateTable
CREATE TABLE "Total" (
    "series" TEXT NOT NULL,
    "labels" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Total_pkey" PRIMARY KEY ("series","labels")
);
