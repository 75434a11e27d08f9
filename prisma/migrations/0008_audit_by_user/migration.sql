-- An agent's rows are written as `owner/session`, and count as its owner's. Prisma's schema cannot state this index.
CREATE INDEX "Audit_user_id_idx" ON "Audit" (split_part(author, '/', 1), id);
