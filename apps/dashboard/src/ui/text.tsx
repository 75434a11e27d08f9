import { lazy, memo, Suspense, useState, type ReactNode } from 'react';
import { Fallback } from './feedback.js';
import { count } from './format.js';
import { isCheapMarkdown } from './markdown-cost.js';

const MarkdownBody = lazy(() => import('./markdown-body.js'));

const OPENING = 3000;

export function PlainText({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(text.length <= OPENING);
  return (
    <div className="plain">
      {isWhole ? text : `${text.slice(0, OPENING).toWellFormed()}… `}
      {!isWhole && (
        <button className="link" onClick={() => setWhole(true)}>
          Show all {count(text.length)} characters
        </button>
      )}
    </div>
  );
}

export const Markdown = memo(({ text }: { text: string }): ReactNode => {
  const plain = <PlainText text={text} />;
  if (!isCheapMarkdown(text)) return plain;
  return (
    <Fallback to={plain}>
      <Suspense fallback={plain}>
        <div className="markdown">
          <MarkdownBody text={text} />
        </div>
      </Suspense>
    </Fallback>
  );
});

/** Marks that reorder or hide text are spelt out, so that what a person approves is what they read. */
export function exactly(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
