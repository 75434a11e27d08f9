import { useQuery } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_PAGE_SIZE } from '#protocol/plain';
import { api } from '../api/client.js';
import { useStore } from '../api/store.js';
import type { Timeline } from '../api/timeline.js';
import { Empty, Loaded } from '../ui/feedback.js';
import { Markdown } from '../ui/text.js';

/** The agent's views and its system prompt, which may lie before the part of the timeline that has been read. */
export function Documents({ session, timeline }: { session: string; timeline: Timeline }): ReactNode {
  const { entries } = useStore(timeline.store);
  const stored = useQuery({
    queryKey: ['documents', session],
    queryFn: () =>
      Promise.all([
        api.events(session, { kind: 'view', limit: MAX_PAGE_SIZE }),
        api.events(session, { kind: 'system-prompt', limit: 1 }),
      ]),
  });
  return (
    <Loaded query={stored}>
      {(pages) => {
        const events = [...pages.flat(), ...entries].map(({ event }) => event);
        const views = new Map(events.filter((event) => event.kind === 'view').map((view) => [view.id, view]));
        const prompt = events.findLast((event) => event.kind === 'system-prompt');
        return (
          <div className="stack">
            {views.size === 0 && (
              <Empty icon={FileText} title="No documents yet">
                <p>Plans and reports that the agent shows appear here.</p>
              </Empty>
            )}
            {[...views.values()].map(({ id, title, markdown }) => (
              <article key={id} className="card stack">
                <h2>{title}</h2>
                <Markdown text={markdown} />
              </article>
            ))}
            {prompt && (
              <details className="folded">
                <summary>System prompt</summary>
                <pre>{prompt.text}</pre>
              </details>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
