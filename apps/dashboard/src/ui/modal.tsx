import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { Copyable } from './form.js';

function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <form method="dialog" className="stack">
        <h2 id={heading}>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}

/** A button that asks first. */
export function Confirm({
  label,
  title,
  onConfirm,
  disabled,
  tone = 'danger',
  children,
}: {
  label: string;
  tone?: 'danger' | 'primary';
  title: string;
  onConfirm: () => void;
  disabled?: boolean;
  children: ReactNode;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Modal title={title} onClose={() => setOpen(false)}>
          <p>{children}</p>
          <div className="row end">
            <button>Cancel</button>
            <button className={tone} onClick={onConfirm}>
              {label}
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}

export function ShownOnce({
  title,
  secret,
  onClose,
  children,
}: {
  title: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Modal title={title} onClose={onClose}>
      <p>{children}</p>
      <Copyable text={secret} />
      <div className="row end">
        <button className="primary">Done</button>
      </div>
    </Modal>
  );
}
