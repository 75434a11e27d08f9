import { Refusal } from '#protocol';

const MOST_FAILED_LOGINS = 30;
const WINDOW_MS = 60_000;

const MOST_REMEMBERED = 50_000;

/**
 * Limits guessing, for each address on this replica. A secret that has worked here before is still tried,
 * so one guesser behind a shared address locks out nobody who is already at work.
 */
export class LoginLimit {
  private windowEndsAt = 0;
  private readonly failures = new Map<string, number>();
  private readonly known = new Set<string>();

  async guard<T>(address: string, secretHash: string, attempt: () => Promise<T>): Promise<T> {
    if (this.known.has(secretHash))
      return attempt().catch((error: unknown) => this.failed(secretHash, error));

    if (performance.now() > this.windowEndsAt) {
      this.windowEndsAt = performance.now() + WINDOW_MS;
      this.failures.clear();
    }
    if ((this.failures.get(address) ?? 0) >= MOST_FAILED_LOGINS) {
      throw new Refusal(
        'E_TOO_MANY',
        `This address has had ${MOST_FAILED_LOGINS} failed logins in a minute.`,
        'Check the token, and try again in a minute.',
      );
    }

    try {
      const result = await attempt();
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      this.known.add(secretHash);
      return result;
    } catch (error) {
      if (isWrongSecret(error)) this.failures.set(address, (this.failures.get(address) ?? 0) + 1);
      throw error;
    }
  }

  private failed(secretHash: string, error: unknown): never {
    if (isWrongSecret(error)) this.known.delete(secretHash);
    throw error;
  }
}

function isWrongSecret(error: unknown): boolean {
  return error instanceof Refusal && error.problem.status === 401;
}
