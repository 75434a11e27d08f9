import type { WebhookEvent } from '#protocol';

function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Slack's mentions and links need `<`. Others who take its format act on a bare `@`, so a zero-width space follows. */
function inert(text: string): string {
  return escapeMarkup(text).replaceAll('@', '@\u200b');
}

function plain(text: string): object {
  return { type: 'plain_text', text: inert(text), emoji: false };
}

/** Only the link, which holds no text of an agent's, is markup. */
export function slackMessage({ data: { title, body, url, session } }: WebhookEvent): object {
  const facts = session ? [session.owner, session.tool, session.machine].filter(Boolean).join(' · ') : '';
  const context = [
    ...(facts ? [plain(facts)] : []),
    ...(url ? [{ type: 'mrkdwn', text: `<${escapeMarkup(url)}|Open in Muster>`, verbatim: true }] : []),
  ];
  return {
    text: inert(body ? `${title}: ${body}` : title),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: plain(body ? `${title}\n${body}` : title) },
      ...(context.length > 0 ? [{ type: 'context', elements: context }] : []),
    ],
  };
}
