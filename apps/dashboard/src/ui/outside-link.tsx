import type { ReactNode } from 'react';

/** An address from an agent or a worker is a link only if it is a web page's, and otherwise stays text. */
export function OutsideLink({
  href,
  children,
}: {
  href: string | undefined;
  children?: ReactNode;
}): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return children ?? href;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children ?? href}
    </a>
  );
}
