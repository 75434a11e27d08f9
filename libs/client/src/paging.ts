import { MAX_PAGE_SIZE } from '#protocol/plain';

/** Reads every page. `page` is given the last item so far, and how many there are. */
export async function allPages<T>(
  page: (last: T | undefined, limit: number, offset: number) => Promise<T[]>,
): Promise<T[]> {
  const all: T[] = [];
  for (;;) {
    const items = await page(all.at(-1), MAX_PAGE_SIZE, all.length);
    all.push(...items);
    if (items.length < MAX_PAGE_SIZE) return all;
  }
}

export function allNamed<T extends { name: string }>(
  page: (query: { after?: string; limit: number }) => Promise<T[]>,
): Promise<T[]> {
  return allPages<T>((last, limit) => page({ after: last?.name, limit }));
}
