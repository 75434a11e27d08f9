export abstract class CoordinatorConfig {
  abstract readonly databaseUrl: string;
  abstract readonly redisUrl: string;
  abstract readonly host: string;
  abstract readonly port: number;
  /** The address that people use, where a proxy stands in front. */
  abstract readonly publicUrl?: string;
  /** Becomes a token of the first admin. */
  abstract readonly adminToken?: string;
  /** Opens `/metrics`, and nothing else. */
  abstract readonly metricsToken?: string;
  /** Timelines of sessions, and steps of drives, that ended longer ago are deleted. Without it, all are kept. */
  abstract readonly retentionDays?: number;
  /** Push services that browsers may name, besides the well-known ones. */
  abstract readonly pushOrigins?: string[];
  abstract readonly adminName: string;
}
