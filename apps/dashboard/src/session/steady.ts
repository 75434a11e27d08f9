import { useCallback, useEffect, useState, type RefCallback } from 'react';

/** A tap that comes this soon after a control has appeared or moved was meant for what was there before. */
const STEADY_MS = 350;
const SLIGHT_PIXELS = 4;

function lineageOf(element: Element): Element[] {
  return element.parentElement ? [element, ...lineageOf(element.parentElement)] : [element];
}

/** Counts the times that the element has been pushed up or down. Scrolling is the person's own doing. */
export function useMoves(): [moves: number, ref: RefCallback<Element>] {
  const [moves, setMoves] = useState(0);
  const ref = useCallback((element: Element) => {
    const lineage = lineageOf(element);
    const topOf = (): number =>
      lineage.reduce((top, each) => top + each.scrollTop, element.getBoundingClientRect().top);
    let top = topOf();
    const sizes = new ResizeObserver(() => {
      const before = top;
      top = topOf();
      if (Math.abs(top - before) > SLIGHT_PIXELS) setMoves((count) => count + 1);
    });
    for (const each of lineage) {
      sizes.observe(each);
      if (each.previousElementSibling) sizes.observe(each.previousElementSibling);
    }
    return () => sizes.disconnect();
  }, []);
  return [moves, ref];
}

/** False for a moment at first, and after each change of `subject`. */
export function useSteady(subject: string): boolean {
  const [steadyAt, setSteadyAt] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSteadyAt(subject), STEADY_MS);
    return () => {
      clearTimeout(timer);
      setSteadyAt(undefined);
    };
  }, [subject]);
  return steadyAt === subject;
}
