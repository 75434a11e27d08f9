import { Check, Copy } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';

/** A form's values by name, trimmed. An empty one is undefined. */
export type Fields = Record<string, string | undefined>;

function fieldsOf(form: HTMLFormElement): Fields {
  return Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, (value as string).trim() || undefined]),
  );
}

export function Form({
  onSend,
  ...props
}: ComponentProps<'form'> & { onSend: (fields: Fields, form: HTMLFormElement) => void }): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        onSend(fieldsOf(event.currentTarget), event.currentTarget);
      }}
    />
  );
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small className="muted">{hint}</small>}
    </div>
  );
}

export function Tick({ children, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="tick">
      <input type="checkbox" {...props} />
      <span>{children}</span>
    </label>
  );
}

/** `any` words the empty value. */
export function Select({
  options,
  any,
  ...props
}: ComponentProps<'select'> & {
  options: readonly string[] | Record<string, string>;
  any?: string;
}): ReactNode {
  const pairs = Array.isArray(options)
    ? (options as string[]).map((each) => [each, each])
    : Object.entries(options);
  return (
    <select {...props}>
      {any && <option value="">{any}</option>}
      {pairs.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A browser has a clipboard only on HTTPS and loopback. Elsewhere a click selects the text. */
export function Copyable({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div className="copyable">
      <code>{text}</code>
      {isSecureContext && (
        <button
          type="button"
          className="icon"
          aria-label="Copy"
          onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
        >
          {copied === text ? <Check size={16} /> : <Copy size={16} />}
        </button>
      )}
    </div>
  );
}
