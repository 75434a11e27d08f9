import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { OutsideLink } from './outside-link.js';

/** These have rows of their own on the timeline. */
const SIGNAL = /^language-(await-choices|show-markdown|error|set-session-name|ready-for-merge|open-pr)$/;

const COMPONENTS: Components = {
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // Loading a picture would tell its host who is reading, and whatever the agent has put in the address.
  img: ({ src, alt }) => <OutsideLink href={src}>{alt || 'A picture'}</OutsideLink>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'Open'} />
  ),
  pre: ({ node, children }) => {
    const [code] = node!.children;
    const tag = code?.type === 'element' ? SIGNAL.exec(String(code.properties.className))?.[1] : undefined;
    return tag ? (
      <details className="signal">
        <summary>{tag}</summary>
        <pre>{children}</pre>
      </details>
    ) : (
      <pre>{children}</pre>
    );
  },
};

/** HTML in the text is shown as text. */
export default function MarkdownBody({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
