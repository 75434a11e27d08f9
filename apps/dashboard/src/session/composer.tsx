import { ArrowUp } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Session } from '#protocol';
import { hasNoAgent } from '#protocol/plain';
import { api, newKey } from '../api/client.js';
import { useAction, useMe, useSteering } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Form } from '../ui/form.js';
import { QueuedTurns } from './queued-turns.js';

/** The key stays with the text until that is accepted, so sending it again after a lost answer cannot double it. */
interface Draft {
  text: string;
  key: string;
}

function draftOf(text: string): Draft {
  return { text, key: newKey() };
}

function useDraft(session: string): [Draft, (draft: Draft) => void] {
  const name = `muster-draft-${useMe().id}-${session}`;
  const [draft, setDraft] = useState(
    () => (JSON.parse(sessionStorage.getItem(name) ?? 'null') as Draft | null) ?? draftOf(''),
  );
  useEffect(() => {
    sessionStorage.removeItem(name);
    try {
      if (draft.text) sessionStorage.setItem(name, JSON.stringify(draft));
    } catch {
      // Storage is full. The draft is still in the page, though it will not outlive a reload.
    }
  }, [name, draft]);
  return [draft, setDraft];
}

/** On a touch screen there is no Shift, so Enter starts a line. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (
    event.key !== 'Enter' ||
    event.shiftKey ||
    event.nativeEvent.isComposing ||
    matchMedia('(pointer: coarse)').matches
  )
    return;
  event.preventDefault();
  event.currentTarget.form!.requestSubmit();
}

export function Composer({ session }: { session: Session }): ReactNode {
  const { id, access, status } = session;
  const [draft, setDraft] = useDraft(id);
  const sending = useAction();
  const interrupt = useSteering();
  const send = (): void => {
    if (draft.text.trim() && !sending.isPending)
      sending.mutate(() => api.send(id, draft.text, { key: draft.key }), {
        onSuccess: () => setDraft(draftOf('')),
      });
  };

  return (
    <>
      <QueuedTurns session={session} />
      <Problem error={sending.error ?? interrupt.error} />
      {access !== 'view' && !hasNoAgent(status) && (
        <Form className="composer" onSend={send}>
          <textarea
            aria-label="Prompt"
            placeholder={status === 'idle' ? 'Send a prompt' : 'Queue a prompt'}
            data-main-input
            rows={1}
            value={draft.text}
            readOnly={sending.isPending}
            onChange={({ target }) => setDraft(draftOf(target.value))}
            onKeyDown={sendOnEnter}
          />
          {status === 'working' && access === 'control' && (
            <button
              type="button"
              disabled={interrupt.isPending}
              onClick={() => interrupt.mutate(() => api.interrupt(id))}
            >
              Interrupt
            </button>
          )}
          <button
            className="primary icon"
            aria-label="Send"
            disabled={!draft.text.trim() || sending.isPending}
          >
            <ArrowUp size={18} />
          </button>
        </Form>
      )}
    </>
  );
}
