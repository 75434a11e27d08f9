import type { DrivenPage } from '../browser/contract.js';

const FRAME_MS = 1000;

/** The coordinator keeps a picture for a minute, so one that has not changed is sent again in time. */
const REPEAT_MS = 30_000;

/** Sends a picture a second until the returned function is called, which sends the last. A failure is never fatal. */
export function film(page: DrivenPage, send: (jpeg: string) => Promise<unknown>): () => Promise<void> {
  let last = { jpeg: '', at: 0 };
  let shot: Promise<void> | undefined;
  const take = async (): Promise<void> => {
    const jpeg = await page.frame();
    if (!jpeg || (jpeg === last.jpeg && Date.now() - last.at < REPEAT_MS)) return;
    await send(jpeg);
    last = { jpeg, at: Date.now() };
  };
  const shoot = (): Promise<void> =>
    (shot ??= take()
      .catch(() => undefined)
      .finally(() => (shot = undefined)));
  const timer = setInterval(() => void shoot(), FRAME_MS);
  void shoot();
  return async () => {
    clearInterval(timer);
    await shot;
    await shoot();
  };
}
