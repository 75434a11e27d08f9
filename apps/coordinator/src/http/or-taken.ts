import { isUniqueViolation } from '#db';
import { Refusal } from '#protocol';

/** The unique index is the check, so two requests for one name cannot both pass it. */
export function orTaken<T>(saved: Promise<T>, detail: string, fix: string): Promise<T> {
  return saved.catch((error: unknown) => {
    throw isUniqueViolation(error) ? new Refusal('E_NAME_TAKEN', detail, fix) : error;
  });
}
