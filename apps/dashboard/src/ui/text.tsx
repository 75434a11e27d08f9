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
