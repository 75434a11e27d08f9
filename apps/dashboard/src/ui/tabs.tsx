import type { KeyboardEvent, ReactNode } from 'react';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Name extends string>({
  label,
  names,
  current,
  onPick,
}: {
  label: string;
  names: readonly Name[];
  current: Name;
  onPick: (name: Name) => void;
}): ReactNode {
  const step = ({ key, currentTarget }: KeyboardEvent): void => {
    if (!STEPS[key]) return;
    const at = (names.indexOf(current) + STEPS[key] + names.length) % names.length;
    onPick(names[at]!);
    (currentTarget.children[at] as HTMLElement).focus();
  };
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={step}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onPick(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
