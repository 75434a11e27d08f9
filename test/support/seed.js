/** Stores copies of a session's row, named `seed-1` and so on, as a large fleet would have them. */
export function seedSessions(cluster, id, count, fields = {}) {
  return cluster.sql(
    `INSERT INTO "Session" SELECT (jsonb_populate_record(s, jsonb_build_object(
       'id', 's-' || left(md5(s.id || $3::jsonb::text || n), 16), 'name', 'seed-' || n, 'liveName', null, 'agentKeyHash', null, 'pane', null,
       'lastSeq', 0, 'createdAt', s."createdAt" - n * interval '1 second') || $3::jsonb)).*
     FROM "Session" s, generate_series(1, $2::int) n WHERE s.id = $1`,
    [id, count, JSON.stringify(fields)],
  );
}

/** Lengthens a session's timeline with replies of differing heights, from `Reply 1` on. */
export function seedEvents(cluster, id, count) {
  return cluster.sql(
    `WITH s AS (UPDATE "Session" SET "lastSeq" = "lastSeq" + $2, version = version + 1 WHERE id = $1 RETURNING *)
     INSERT INTO "Event" SELECT id, "lastSeq" - $2 + n, now(), jsonb_build_object('kind', 'driver', 'event',
       jsonb_build_object('type', 'text', 'text', 'Reply ' || n || repeat(E'\n\nAnd **more** of it.', n % 3)))
     FROM s, generate_series(1, $2::int) n`,
    [id, count],
  );
}
