import { useSearchParams } from 'wouter';

interface Binding {
  value: string;
  onChange(event: { target: { value: string } }): void;
}

/** Filters live in the address, so that a view can be bookmarked and is there on the way back. */
export function useFilters(): [
  Record<string, string | undefined>,
  (name: string, otherwise?: string) => Binding,
] {
  const [params, setParams] = useSearchParams();
  const filters = Object.fromEntries(params);
  const bind = (name: string, otherwise: string = ''): Binding => ({
    value: filters[name] ?? otherwise,
    onChange: ({ target }) => {
      const entries = Object.entries({ ...filters, [name]: target.value }).filter(([, value]) => value);
      setParams(entries, { replace: true });
    },
  });
  return [filters, bind];
}
