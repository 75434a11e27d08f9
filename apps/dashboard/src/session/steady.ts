import { useEffect, useState } from 'react';

/** A tap that comes this soon after a control has appeared or moved was meant for what was there before. */
const STEADY_MS = 350;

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
