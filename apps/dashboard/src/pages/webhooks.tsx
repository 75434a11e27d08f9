import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { allNamed } from '#client';
import type { AddedWebhook, Webhook, WebhookFormat } from '#protocol';
import { api } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { Loaded, Problem } from '../ui/feedback.js';
import { Form, Select } from '../ui/form.js';
import { Confirm, ShownOnce } from '../ui/modal.js';
import { Section, Table } from '../ui/page.js';
import { Age } from '../ui/time.js';

function LastAttempt({ webhook: { lastAt, lastError } }: { webhook: Webhook }): ReactNode {
  if (!lastAt) return <span className="muted">None yet</span>;
  return (
    <span className={lastError ? 'bad' : 'good'}>
      {lastError ?? 'Delivered'}, <Age since={lastAt} /> ago
    </span>
  );
}

export function Webhooks(): ReactNode {
  const webhooks = useQuery({
    queryKey: ['webhooks'],
    queryFn: () => allNamed((page) => api.webhooks(page)),
  });
  const adding = useAction<AddedWebhook>('webhooks');
  const action = useAction('webhooks');
  return (
    <Section title="Webhooks">
      <p className="muted">Each hears when any session waits, is limited, fails or finishes.</p>
      <Loaded query={webhooks}>
        {(all) =>
          all.length > 0 && (
            <Table
              label="Webhooks"
              head={['Name', 'To', 'Last attempt', '']}
              numeric={3}
              rows={all.map((webhook) => [
                webhook.name,
                webhook.name,
                webhook.origin,
                <LastAttempt key="last" webhook={webhook} />,
                <div key="actions" className="row end unbroken">
                  <button
                    disabled={action.isPending}
                    onClick={() => action.mutate(() => api.testWebhook(webhook.name))}
                  >
                    Test
                  </button>
                  <Confirm
                    label="Remove"
                    title={`Remove ${webhook.name}?`}
                    onConfirm={() => action.mutate(() => api.removeWebhook(webhook.name))}
                  >
                    What has not been sent to it is dropped.
                  </Confirm>
                </div>,
              ])}
            />
          )
        }
      </Loaded>
      <Form
        className="row"
        onSend={({ name = '', url = '', format }, form) =>
          adding.mutate(() => api.addWebhook({ name, url, format: format as WebhookFormat }), {
            onSuccess: () => form.reset(),
          })
        }
      >
        <input
          name="name"
          aria-label="The webhook’s name"
          placeholder="Name"
          required
          size={12}
          autoCapitalize="off"
        />
        <input
          name="url"
          type="url"
          aria-label="The webhook’s URL"
          placeholder="https://…"
          required
          autoComplete="off"
        />
        <Select
          name="format"
          aria-label="The webhook’s format"
          options={{ standard: 'Standard Webhooks', slack: 'Slack' }}
        />
        <button disabled={adding.isPending}>Add webhook</button>
      </Form>
      <Problem error={adding.error ?? action.error} />
      {adding.data && (
        <ShownOnce title="Its signing secret" secret={adding.data.secret} onClose={adding.reset}>
          It is shown once. The receiver checks each signature with it.
        </ShownOnce>
      )}
    </Section>
  );
}
